//! The list of games on a page, the controls that narrow it, and the data of their replays.

use std::io;

use askama::Template;
use serde::Serialize;

use crate::report::document::{Block, Cell, Column, Content, Table, Tone};
use crate::report::html::{Page, embed};
use crate::support::text::printable;
use crate::tournament::report::links::GameResult;
use crate::tournament::report::{NO_RESULT, Narrator};
use crate::tournament::{Fixture, Record, Setup};

/// Whom a page is for. Only the owner has the file with all of the games.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Owner,
    Student,
}

#[derive(Template)]
#[template(path = "controls.html")]
struct Controls<'a> {
    bots: &'a [Bot],
    shortfall: Option<String>,
    has_many_games: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    bots: &'a [Bot],
    /// With those that the page does not hold.
    games_played: usize,
    is_for_owner: bool,
}

#[derive(Serialize)]
struct Bot {
    name: String,
    short: String,
}

pub fn add<G: Narrator>(
    setup: &Setup<G>,
    games_played: usize,
    games: &[G::Record],
    shortfall: Option<String>,
    reader: Reader,
    page: &mut Page,
) -> io::Result<()> {
    let bots: &Vec<Bot> =
        &setup.bots.iter().map(|bot| Bot { name: printable(bot), short: page.names.get(bot) }).collect();
    let controls =
        Controls { bots, shortfall, has_many_games: games.len() > 1 }.render().map_err(io::Error::other)?;
    let seats = &["Moved first", "Moved second", "Moved third", "Moved fourth"][..setup.game.seats()];
    let headers = ["Game"].iter().chain(seats).chain(&["Score", "Winner", "Moves", "Ending"]);
    let is_reviewed = games.iter().any(|game| G::mistakes(game).is_some());
    let headers = headers.chain(is_reviewed.then_some(&"Mistakes"));
    let mistakes =
        |game| Cell::figure(G::mistakes(game).map(|number| number as f64), |number| number.to_string());
    let rows =
        games.iter().map(|game| row(setup, game).into_iter().chain(is_reviewed.then(|| mistakes(game))));
    let list = Table::new("Games", headers.map(Column::text), rows);
    page.document.add(Table { subtitle: "Choose one to replay it.", controls, ..list });

    let overview = embed(&Overview { bots, games_played, is_for_owner: reader == Reader::Owner })?;
    let games = embed(&games.iter().map(|game| G::film(setup, game, &page.names)).collect::<Vec<_>>())?;
    for (id, data) in [("tournament-data", overview), ("game-data", games)] {
        page.document
            .add(Block::Widget(format!(r#"<script id="{id}" type="application/json">{data}</script>"#)));
    }
    Ok(())
}

fn row<G: Narrator>(setup: &Setup<G>, game: &G::Record) -> Vec<Cell> {
    let (bots, Fixture { number, players, .. }) = (&setup.bots, game.fixture());
    let mut row = vec![
        Cell::figure(Some(number.into()), |_| format!("Game {number}")).linked(format!("#game-{number}")),
    ];
    row.extend(players.iter().map(|&bot| Cell::text(&bots[bot])));
    let Ok(outcome) = game.outcome() else {
        row.extend([(); 3].map(|()| Content::NoFigure.into()));
        row.push(Cell::text(NO_RESULT).toned(Tone::Neutral));
        return row;
    };
    let lead = outcome.scores.first().zip(outcome.scores.iter().skip(1).max());
    let scores: Vec<String> = outcome.scores.iter().map(i64::to_string).collect();
    let no_winner = if outcome.is_cut_short { "none" } else { "draw" };
    row.extend([
        Cell::figure(lead.map(|(&first, &best)| first as f64 - best as f64), |_| scores.join(" : ")),
        Cell::text(outcome.winner().map_or(no_winner, |seat| &bots[players[seat]])),
        Cell::figure(setup.game.times_answers().then(|| game.answers().count() as f64), |moves| {
            moves.to_string()
        }),
        match outcome.forfeit() {
            Some((_, fault)) => Cell::text(format!("forfeit: {fault}")).toned(Tone::Bad),
            None => Cell::text(&outcome.ending),
        },
    ]);
    row
}
