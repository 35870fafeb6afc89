//! The page of a tournament: the standings, Elo with its intervals, the cross table and the games.

mod list;
mod sample;

use std::cmp::Ordering;
use std::io;

use self::sample::Sample;
use super::summary::{self, Ranked};
use super::{Narrator, links};
use crate::report::document::{Cell, Column, Content, Table, Tone};
use crate::report::html::chart::{Axis, IntervalChart, IntervalRow};
use crate::report::html::{Page, ShortNames};
use crate::stats::elo::Elo;
use crate::store::Shard;
use crate::support::text::count;
use crate::tournament::standings::{GameTally, Standing};
use crate::tournament::{Record, Setup, Tournament};

pub(super) use self::list::{Reader, add as add_games};
pub(super) use self::sample::by_turns;

/// A larger class has too many cells, and most of them are empty.
const WIDEST_CROSS_TABLE_OF_A_CLASS: usize = 30;

/// The list of games, which a game's own script starts.
pub const SCRIPT: &str = include_str!("list.js");

/// A page that opens on the replay of one game.
pub fn of_game<G: Narrator>(tournament: &Tournament<G>, game: G::Record) -> io::Result<Page> {
    let players = game.fixture().players;
    let mut page = start(tournament, &players);
    let names: Vec<String> = players.iter().map(|&bot| page.names.get(&tournament.setup.bots[bot])).collect();
    game.outcome()
        .iter()
        .flat_map(|outcome| &outcome.scores)
        .zip(&names)
        .for_each(|(score, name)| page.headline(score, name));
    page.find([G::outcome(&game, &names)]);
    list::add(&tournament.setup, tournament.games.count(), &[game], None, Reader::Owner, &mut page)?;
    Ok(page)
}

/// A page about these `bots`, by their indices.
fn start<G: Narrator>(tournament: &Tournament<G>, bots: &[usize]) -> Page {
    let names = ShortNames::of(tournament.setup.bots.iter().map(String::as_str));
    let title = match *bots {
        [one, other] => [one, other].map(|bot| names.get(&tournament.setup.bots[bot])).join(" against "),
        _ => format!("A tournament of {}", count(bots.len(), "bot")),
    };
    let mut page = Page::new(G::SUBJECT, &title);
    page.names = names;
    page.ran_on(&tournament.machine);
    page
}

pub fn of<G: Narrator>(tournament: &Tournament<G>) -> io::Result<Page> {
    if tournament.setup.is_single_game()
        && let Some(game) = tournament.games.get(1)?
    {
        let mut page = of_game(tournament, game)?;
        page.find(G::findings(tournament)?);
        return Ok(page);
    }
    let ranked = tournament.standings.ranked();
    let bots: Vec<&Standing> = ranked.iter().map(|&(_, bot)| bot).collect();
    let mut page = start(tournament, &Vec::from_iter(0..tournament.setup.bots.len()));
    page.headline_count(tournament.games.count(), "game");
    if let Some(leader) = bots.first() {
        let label = format!("best score, {}", page.names.get(&leader.name));
        page.headline(summary::percent(leader.tally.score), &label);
    }
    page.headline_count(bots.iter().map(|bot| bot.tally.draws as usize).sum::<usize>() / 2, "draw");
    let forfeits = bots.iter().flat_map(|bot| bot.forfeits.values());
    page.headline_count(forfeits.map(|forfeits| forfeits.games as usize).sum(), "forfeit");
    page.find(
        [Some(summary::conditions(tournament)), summary::sprt(tournament), summary::min_score(tournament)]
            .into_iter()
            .flatten(),
    );

    page.find(summary::method(&tournament.setup));
    page.find(summary::some_of(G::findings(tournament)?.into_iter(), ""));
    page.note(Shard::caveat(&tournament.shards));
    page.note(summary::unjudged(tournament));
    page.note(summary::forgiven(tournament));

    page.document.add(summary::standings(&ranked));
    elo(&tournament.setup, &bots, &page.names).iter().try_for_each(|chart| page.add_widget(chart))?;
    if !tournament.setup.is_class() || bots.len() <= WIDEST_CROSS_TABLE_OF_A_CLASS {
        page.document.add(cross_table(tournament, &ranked));
    }
    page.document.add_all(tournament.setup.game.times_answers().then(|| summary::move_times("Bot", &ranked)));
    let Sample { games, shortfall } = Sample::of(tournament)?;
    list::add(&tournament.setup, tournament.games.count(), &games, shortfall, Reader::Owner, &mut page)?;
    Ok(page)
}

fn elo<G: Narrator>(setup: &Setup<G>, bots: &[&Standing], names: &ShortNames) -> Option<IntervalChart> {
    let ends = |elo: Elo| [elo.low.unwrap_or(f64::NEG_INFINITY), elo.high.unwrap_or(f64::INFINITY)];
    let axis = Axis::covering(bots.iter().filter_map(|bot| bot.elo()).flat_map(ends).chain([0.0]), 20.0);
    let row = |bot: &&Standing| {
        let elo = bot.elo()?;
        let [estimate, range] = summary::elo_figures(Some(elo));
        let [low, high] = ends(elo);
        Some(IntervalRow {
            name: names.get(&bot.name),
            estimate: axis.tick(elo.estimate.unwrap_or(low + high), estimate),
            ends: Some([low, high].map(|end| axis.place(end))),
            range,
        })
    };
    let rows: Vec<IntervalRow> = bots.iter().filter_map(row).collect();
    let base = if setup.needs_ratings() { "the mean of all bots" } else { "each bot's opponents" };
    let trials = if setup.game.seats() == 2 { "pairs of games" } else { "seeds" };
    (!rows.is_empty()).then(|| IntervalChart {
        title: "Elo",
        subtitle: format!("Above {base}, with 95% intervals over {trials}. An arrow means no bound."),
        par: axis.tick(0.0, 0),
        limit: None,
        rows,
    })
}

fn cross_table<G: Narrator>(tournament: &Tournament<G>, ranked: &Ranked) -> Table {
    let cell = |bot: usize, opponent: usize| {
        let Some(&GameTally { wins, draws, losses, score, .. }) = tournament.standings.between(bot, opponent)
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
            .linked(links::between(&tournament.setup.bots[bot], &tournament.setup.bots[opponent]))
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
