//! The page of a Dice Duel tournament: the standings, Elo with its intervals, the cross table and the games.
//! Its sentences and figures are those of the terminal.

use std::cmp::Ordering;
use std::io::{self, Write};

use askama::Template;

use super::chart::{Axis, IntervalChart, IntervalRow};
use super::frame::Frame;
use super::games::Games;
use super::table::{Cell, Table};
use crate::report::duel::summary;
use crate::results::Millis;
use crate::results::duel::{Duel, Standing, Tally};
use crate::support::text::{count, list, printable};

#[derive(Template)]
#[template(path = "duel.html")]
struct DuelPage {
    frame: Frame,
    standings: Table,
    elo: Option<IntervalChart>,
    cross_table: Table,
    move_times: Table,
    games: Games,
}

pub fn write(duel: &Duel, out: &mut dyn Write) -> io::Result<()> {
    let ranked = duel.standings.ranked();
    let bots: Vec<&Standing> = ranked.iter().map(|&(_, bot)| bot).collect();
    let page = DuelPage {
        frame: frame(duel, &bots),
        standings: standings(&bots),
        elo: elo(&bots),
        cross_table: cross_table(duel, &ranked),
        move_times: move_times(&bots),
        games: Games::of(duel)?,
    };
    page.write_into(out)
}

fn frame(duel: &Duel, bots: &[&Standing]) -> Frame {
    let mut frame = Frame::new(&match &duel.setup.bots[..] {
        [one, other] => format!("{one} against {other}"),
        bots => format!("A tournament of {}", count(bots.len(), "bot")),
    });
    frame.ran_on(&duel.machine);
    frame.headline(duel.games.count(), "games");
    if let Some(leader) = bots.first() {
        frame.headline(summary::percent(leader.tally.score), &format!("best score, {}", leader.name));
    }
    frame.headline(bots.iter().map(|bot| bot.tally.draws).sum::<u32>() / 2, "draws");
    let forfeits = bots.iter().flat_map(|bot| bot.forfeits.values());
    frame.headline(forfeits.map(|forfeits| forfeits.games).sum::<u32>(), "forfeits");
    frame.find(
        [Some(summary::conditions(duel)), summary::sprt(duel), summary::min_score(duel)]
            .into_iter()
            .flatten(),
    );
    frame
}

fn standings(bots: &[&Standing]) -> Table {
    let row = |bot: &&Standing| {
        let Tally { wins, draws, losses, score, .. } = bot.tally;
        let forfeits = bot.forfeits.iter().map(|(cause, forfeits)| format!("{} {cause}", forfeits.games));
        let mut row = vec![Cell::text(&bot.name), Cell::bar(score, |_| summary::percent(score))];
        row.extend([wins, draws, losses].map(|games| Cell::number(Some(games.into()))));
        row.push(Cell::remark(&list(forfeits)));
        row
    };
    Table::new("Standings", ["Bot", "Score", "Wins", "Draws", "Losses", "Forfeits"], bots.iter().map(row))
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

fn cross_table(duel: &Duel, ranked: &[(usize, &Standing)]) -> Table {
    let cell = |tally: Option<&Tally>| {
        let Some(&Tally { wins, draws, losses, score, .. }) = tally else { return Cell::number(None) };
        let class = match wins.cmp(&losses) {
            Ordering::Greater => "figure good",
            Ordering::Equal => "figure idle",
            Ordering::Less => "figure bad",
        };
        Cell::figure(score, |_| format!("{} · {wins}–{draws}–{losses}", summary::percent(score)))
            .styled(class)
    };
    let row = |&(bot, standing): &(usize, &Standing)| {
        let cells = ranked.iter().map(|&(opponent, _)| cell(duel.standings.between(bot, opponent)));
        [Cell::text(&standing.name)].into_iter().chain(cells).collect()
    };
    let headers = ["Bot"].into_iter().chain(ranked.iter().map(|(_, bot)| bot.name.as_str()));
    Table::new("Cross table", headers, ranked.iter().map(row))
        .subtitled("The row's score against the column, and its wins–draws–losses.")
}

fn move_times(bots: &[&Standing]) -> Table {
    let row = |bot: &&Standing| {
        let later = bot.move_times.map(|times| [times.median_ms, times.p99_ms, times.worst_ms]);
        let times = later.map_or([None; 3], |times| times.map(Some)).into_iter();
        let times = times.chain([bot.first_move_times.map(|times| times.worst_ms)]);
        let cells = times.map(|time| Cell::time(time.map(|Millis(time)| time)));
        [Cell::text(&bot.name)].into_iter().chain(cells).collect()
    };
    Table::new(
        "Move times",
        ["Bot", "Median", "99th percentile", "Worst", "Worst first move"],
        bots.iter().map(row),
    )
}
