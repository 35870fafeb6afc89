//! The page of a tournament: the standings, Elo with its intervals, the cross table and the games.

mod games;
mod list;
mod sample;

use std::cmp::Ordering;
use std::io;

use self::sample::Sample;
use super::summary::{self, Ranked};
use super::{links, replay};
use crate::duel::record::{Duel, GameRecord, GameTally, Standing};
use crate::report::document::{Cell, Column, Content, Table, Tone};
use crate::report::html::chart::{Axis, IntervalChart, IntervalRow};
use crate::report::html::{Page, ShortNames, Subject};
use crate::stats::elo::Elo;
use crate::support::text::count;

const SUBJECT: &Subject = &Subject {
    name: "Dice Duel",
    styles: &[include_str!("duel.css")],
    scripts: &[
        include_str!("duel-board.js"),
        include_str!("curve.js"),
        include_str!("replay.js"),
        include_str!("list.js"),
        include_str!("main.js"),
    ],
};

/// A page that opens on the replay of one game.
pub fn of_game(duel: &Duel, game: GameRecord) -> io::Result<Page> {
    let mut page = start(duel, &game.players);
    let names = game.players.map(|bot| page.names.get(&duel.setup.bots[bot]));
    game.scores.iter().zip(&names).for_each(|(score, name)| page.headline(score, name));
    page.find([replay::outcome(&game, |player| names[player.index()].clone())]);
    list::add(duel, &[game], None, &mut page)?;
    Ok(page)
}

/// A page about these `bots`, by their indices.
fn start(duel: &Duel, bots: &[usize]) -> Page {
    let names = ShortNames::of(duel.setup.bots.iter().map(String::as_str));
    let title = match *bots {
        [one, other] => [one, other].map(|bot| names.get(&duel.setup.bots[bot])).join(" against "),
        _ => format!("A tournament of {}", count(bots.len(), "bot")),
    };
    let mut page = Page::new(SUBJECT, &title);
    page.names = names;
    page.ran_on(&duel.machine);
    page
}

pub fn of(duel: &Duel) -> io::Result<Page> {
    if duel.setup.is_single_game()
        && let Some(game) = duel.games.get(1)?
    {
        return of_game(duel, game);
    }
    let ranked = duel.standings.ranked();
    let bots: Vec<&Standing> = ranked.iter().map(|&(_, bot)| bot).collect();
    let mut page = start(duel, &Vec::from_iter(0..duel.setup.bots.len()));
    page.headline_count(duel.games.count(), "game");
    if let Some(leader) = bots.first() {
        let label = format!("best score, {}", page.names.get(&leader.name));
        page.headline(summary::percent(leader.tally.score), &label);
    }
    page.headline_count(bots.iter().map(|bot| bot.tally.draws as usize).sum::<usize>() / 2, "draw");
    let forfeits = bots.iter().flat_map(|bot| bot.forfeits.values());
    page.headline_count(forfeits.map(|forfeits| forfeits.games as usize).sum(), "forfeit");
    page.find(
        [Some(summary::conditions(duel)), summary::sprt(duel), summary::min_score(duel)]
            .into_iter()
            .flatten(),
    );

    page.note(summary::forgiven(duel));

    page.document.add(summary::standings(&ranked));
    elo(&bots, &page.names).iter().try_for_each(|chart| page.add_widget(chart))?;
    page.document.add_all([cross_table(duel, &ranked), summary::move_times("Bot", &ranked)]);
    let Sample { games, shortfall } = Sample::of(duel)?;
    list::add(duel, &games, shortfall, &mut page)?;
    Ok(page)
}

fn elo(bots: &[&Standing], names: &ShortNames) -> Option<IntervalChart> {
    let ends = |elo: Elo| [elo.low.unwrap_or(f64::NEG_INFINITY), elo.high.unwrap_or(f64::INFINITY)];
    let axis = Axis::covering(bots.iter().filter_map(|bot| bot.tally.elo).flat_map(ends).chain([0.0]), 20.0);
    let row = |bot: &&Standing| {
        let elo = bot.tally.elo?;
        let [.., estimate, range] = summary::figures(&bot.tally);
        let [low, high] = ends(elo);
        Some(IntervalRow {
            name: names.get(&bot.name),
            estimate: axis.tick(elo.estimate.unwrap_or(low + high), estimate),
            ends: Some([low, high].map(|end| axis.place(end))),
            range,
        })
    };
    let rows: Vec<IntervalRow> = bots.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| IntervalChart {
        title: "Elo",
        subtitle:
            "Above each bot's opponents, with 95% intervals over pairs of games. An arrow means no bound."
                .to_owned(),
        par: axis.tick(0.0, 0),
        limit: None,
        rows,
    })
}

fn cross_table(duel: &Duel, ranked: &Ranked) -> Table {
    let cell = |bot: usize, opponent: usize| {
        let Some(&GameTally { wins, draws, losses, score, .. }) = duel.standings.between(bot, opponent)
        else {
            return Content::NoFigure.into();
        };
        let tone = match wins.cmp(&losses) {
            Ordering::Greater => Tone::Good,
            Ordering::Equal => Tone::Neutral,
            Ordering::Less => Tone::Bad,
        };
        Cell::figure(score, |_| format!("{} · {wins}–{draws}–{losses}", summary::percent(score)))
            .toned(tone)
            .linked(links::between(&duel.setup.bots[bot], &duel.setup.bots[opponent]))
    };
    let row = |&(bot, standing): &(usize, &Standing)| {
        let cells = ranked.iter().map(move |&(opponent, _)| cell(bot, opponent));
        [Cell::text(&standing.name)].into_iter().chain(cells)
    };
    let columns =
        [Column::text("Bot")].into_iter().chain(ranked.iter().map(|(_, bot)| Column::figures(&bot.name)));
    let subtitle =
        "The row's score against the column, and its wins–draws–losses. Choose one to list its games.";
    Table { subtitle, ..Table::new("Cross table", columns, ranked.iter().map(row)) }
}
