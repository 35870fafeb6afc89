//! The page of a tournament: the standings, Elo with its intervals, the cross table and the games.

mod games;

use std::cmp::Ordering;
use std::io;

use reference_solver::duel::Player;

use super::replay;
use super::summary::{self, Ranked};
use crate::duel::record::{Duel, GameRecord, GameTally, Standing};
use crate::report::document::{Cell, Column, Content, Table, Tone};
use crate::report::html::chart::{Axis, IntervalChart, IntervalRow};
use crate::report::html::{Page, Subject};
use crate::support::text::{count, printable};

const SUBJECT: &Subject = &Subject {
    name: "Dice Duel",
    styles: &[include_str!("duel.css")],
    scripts: &[
        include_str!("duel-board.js"),
        include_str!("curve.js"),
        include_str!("replay.js"),
        include_str!("main.js"),
    ],
};

/// A page that opens on the replay of one game.
pub fn of_game(duel: &Duel, game: GameRecord) -> io::Result<Page> {
    let name = |player: Player| duel.setup.bots[game.players[player.index()]].clone();
    let mut page = Page::new(SUBJECT, &Player::BOTH.map(name).join(" against "));
    page.ran_on(&duel.machine);
    Player::BOTH.into_iter().for_each(|player| page.headline(game.scores[player.index()], &name(player)));
    page.find([replay::outcome(&game, name)]);
    games::add_list(&duel.setup, &[game], None, &mut page.document)?;
    Ok(page)
}

pub fn of(duel: &Duel) -> io::Result<Page> {
    if duel.setup.is_single_game()
        && let Some(game) = duel.games.get(1)?
    {
        return of_game(duel, game);
    }
    let ranked = duel.standings.ranked();
    let bots: Vec<&Standing> = ranked.iter().map(|&(_, bot)| bot).collect();
    let title = match &duel.setup.bots[..] {
        [one, other] => format!("{one} against {other}"),
        bots => format!("A tournament of {}", count(bots.len(), "bot")),
    };
    let mut page = Page::new(SUBJECT, &title);
    page.ran_on(&duel.machine);
    page.headline(duel.games.count(), "games");
    if let Some(leader) = bots.first() {
        page.headline(summary::percent(leader.tally.score), &format!("best score, {}", leader.name));
    }
    page.headline(bots.iter().map(|bot| bot.tally.draws).sum::<u32>() / 2, "draws");
    let forfeits = bots.iter().flat_map(|bot| bot.forfeits.values());
    page.headline(forfeits.map(|forfeits| forfeits.games).sum::<u32>(), "forfeits");
    page.find(
        [Some(summary::conditions(duel)), summary::sprt(duel), summary::min_score(duel)]
            .into_iter()
            .flatten(),
    );

    page.note(summary::forgiven(duel));

    page.document.add(summary::standings(&ranked));
    elo(&bots).iter().try_for_each(|chart| page.add_widget(chart))?;
    page.document.add_all([cross_table(duel, &ranked), summary::move_times("Bot", &ranked)]);
    games::add(duel, &mut page.document)?;
    Ok(page)
}

fn elo(bots: &[&Standing]) -> Option<IntervalChart> {
    let values =
        bots.iter().filter_map(|bot| bot.tally.elo).flat_map(|elo| [elo.low, elo.estimate, elo.high]);
    let axis = Axis::covering(values.flatten().chain([0.0]), 20.0);
    let row = |bot: &&Standing| {
        let elo = bot.tally.elo?;
        let [.., estimate, range] = summary::figures(&bot.tally);
        let (low, high) = (elo.low.unwrap_or(f64::NEG_INFINITY), elo.high.unwrap_or(f64::INFINITY));
        Some(IntervalRow {
            name: printable(&bot.name),
            estimate: axis.tick(elo.estimate.unwrap_or(low + high), estimate),
            ends: Some([low, high].map(|end| axis.place(end))),
            range,
        })
    };
    let rows: Vec<IntervalRow> = bots.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| IntervalChart {
        title: "Elo",
        subtitle: "Above each bot's opponents, with 95% intervals over pairs of games.".to_owned(),
        par: axis.tick(0.0, 0),
        limit: None,
        rows,
    })
}

fn cross_table(duel: &Duel, ranked: &Ranked) -> Table {
    let cell = |tally: Option<&GameTally>| {
        let Some(&GameTally { wins, draws, losses, score, .. }) = tally else {
            return Content::NoFigure.into();
        };
        let tone = match wins.cmp(&losses) {
            Ordering::Greater => Tone::Good,
            Ordering::Equal => Tone::Neutral,
            Ordering::Less => Tone::Bad,
        };
        Cell::figure(score, |_| format!("{} · {wins}–{draws}–{losses}", summary::percent(score))).toned(tone)
    };
    let row = |&(bot, standing): &(usize, &Standing)| {
        let cells = ranked.iter().map(move |&(opponent, _)| cell(duel.standings.between(bot, opponent)));
        [Cell::text(&standing.name)].into_iter().chain(cells)
    };
    let columns =
        [Column::text("Bot")].into_iter().chain(ranked.iter().map(|(_, bot)| Column::figures(&bot.name)));
    let subtitle = "The row's score against the column, and its wins–draws–losses.";
    Table { subtitle, ..Table::new("Cross table", columns, ranked.iter().map(row)) }
}
