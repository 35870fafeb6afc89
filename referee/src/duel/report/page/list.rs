//! The list of games on a page, the controls that narrow it, and the data of their replays.

use std::io;

use askama::Template;
use reference_solver::duel::Player;
use serde::Serialize;

use super::games::Game;
use crate::duel::record::{Duel, GameRecord, Setup};
use crate::duel::report::links::GameResult;
use crate::report::document::{Block, Cell, Column, Table, Tone};
use crate::report::html::{Page, embed};
use crate::support::text::printable;

#[derive(Template)]
#[template(path = "controls.html")]
struct Controls<'a> {
    bots: &'a [Bot],
    shortfall: Option<String>,
    has_many_games: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tournament<'a> {
    bots: &'a [Bot],
    /// With those that the page does not hold.
    games_played: usize,
}

#[derive(Serialize)]
struct Bot {
    name: String,
    short: String,
}

pub fn add(duel: &Duel, games: &[GameRecord], shortfall: Option<String>, page: &mut Page) -> io::Result<()> {
    let setup = &duel.setup;
    let bots: &Vec<Bot> =
        &setup.bots.iter().map(|bot| Bot { name: printable(bot), short: page.names.get(bot) }).collect();
    let controls =
        Controls { bots, shortfall, has_many_games: games.len() > 1 }.render().map_err(io::Error::other)?;
    let headers = ["Game", "Moved first", "Moved second", "Score", "Winner", "Moves", "Ending"];
    let list = Table::new("Games", headers.map(Column::text), games.iter().map(|game| row(setup, game)));
    page.document.add(Table { subtitle: "Choose one to replay it.", controls, ..list });

    let tournament = embed(&Tournament { bots, games_played: duel.games.count() })?;
    let games = embed(&games.iter().map(|game| Game::of(setup, game, &page.names)).collect::<Vec<_>>())?;
    for (id, data) in [("tournament-data", tournament), ("game-data", games)] {
        page.document
            .add(Block::Widget(format!(r#"<script id="{id}" type="application/json">{data}</script>"#)));
    }
    Ok(())
}

fn row(setup: &Setup, game: &GameRecord) -> Vec<Cell> {
    let name = |player: Player| setup.bots[game.players[player.index()]].as_str();
    let [first, second] = game.scores;
    vec![
        Cell::figure(Some(game.number.into()), |number| format!("Game {number}"))
            .linked(format!("#game-{}", game.number)),
        Cell::text(name(Player::First)),
        Cell::text(name(Player::Second)),
        Cell::figure(Some((first - second).into()), |_| format!("{first} : {second}")),
        Cell::text(game.winner().map_or("draw", name)),
        Cell::number(game.moves.len() as f64),
        match game.ending {
            ending if ending.is_forfeit() => Cell::text(format!("forfeit: {ending}")).toned(Tone::Bad),
            ending => Cell::text(ending),
        },
    ]
}
