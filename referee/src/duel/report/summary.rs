//! The sentences and tables of a tournament.

use std::collections::BTreeMap;
use std::io;

use super::links::{self, GameResult};
use super::{board, replay};
use crate::duel::record::{Cost, Duel, GameTally, Setup, Standing};
use crate::model::Millis;
use crate::report::document::{Block, Cell, Column, Content, Document, Medium, Table};
use crate::stats::sprt::Hypothesis;
use crate::support::text::{count, excerpt, list};
use crate::support::units;

/// Beyond this a cross table no longer fits 80 columns, and each pairing gets a row instead.
const WIDEST_CROSS_TABLE: usize = 8;
const MOST_FORFEITS_SHOWN: usize = 4;

const WHY_FORGIVEN: &str = "The machine was busy, and waiting for a core is not charged. A bot that itself \
                            watches the wall clock may be too slow for CodinGame: try --clock wall --jobs 1.";
pub const NO_FORGIVING: &str = "The system did not tell how long the bots waited for a core, so nothing was \
                                forgiven: other work on the machine can cause a timeout.";

/// The bots with their indices, best score first.
pub type Ranked<'a> = [(usize, &'a Standing)];

pub fn document(duel: &Duel) -> io::Result<Document> {
    let (mut document, ranked) = (Document::default(), duel.standings.ranked());
    document.say([conditions(duel)]);
    document.add(standings(&ranked));
    match duel.setup.bots.len() {
        ..=2 => {}
        3..=WIDEST_CROSS_TABLE => document.add(cross_table(duel, &ranked)),
        _ => document.add(pairings(duel)),
    }
    document.add(move_times("Move times", &ranked));
    document.say(forgiven(duel));
    add_forfeits(duel, &mut document)?;
    document.say(reviews(duel)?);
    document.say(sprt(duel));
    document.say(min_score(duel));
    Ok(document)
}

/// For each bot, its mistakes, and where to find the first ones that cost a game.
fn reviews(duel: &Duel) -> io::Result<Vec<String>> {
    const MOST_NAMED: usize = 5;
    let mut by_bot: BTreeMap<usize, (usize, Vec<String>)> = BTreeMap::new();
    for game in duel.games.iter() {
        let game = game?;
        // Games are reviewed in order.
        let Some(review) = &game.review else { break };
        for mistake in &review.mistakes {
            let (mistakes, fatal) = by_bot.entry(game.players[(mistake.turn - 1) % 2]).or_default();
            *mistakes += 1;
            if matches!(mistake.cost, Cost::DieAndGame | Cost::Game) && fatal.len() < MOST_NAMED {
                fatal.push(format!("game {} turn {}", game.number, mistake.turn));
            }
        }
    }
    let sentence = |(bot, (mistakes, fatal)): (usize, (usize, Vec<String>))| {
        let examples = if fatal.is_empty() {
            String::new()
        } else {
            format!(" Some that cost the game: {}.", list(fatal))
        };
        format!("The review finds {} by {}.{examples}", count(mistakes, "mistake"), duel.setup.bots[bot])
    };
    Ok(by_bot.into_iter().map(sentence).collect())
}

pub fn conditions(duel: &Duel) -> String {
    let (setup, rules) = (&duel.setup, duel.setup.rules);
    let mut text = format!(
        "League {}, {} from {}, with {:?} for the first answer and then {:?}{}.",
        rules.league,
        count(duel.games.count(), "game"),
        starts(setup),
        rules.first_time_limit_ms.0,
        rules.time_limit_ms.0,
        if rules.clock.is_fair() { "" } else { " on the plain wall clock" }
    );
    for (bot, factor) in setup.bots.iter().zip(&setup.time_factors).filter(|&(_, &factor)| factor != 1.0) {
        text += &format!(" {bot} had {factor} times as long.");
    }
    if !duel.shards.is_empty() {
        text += &format!(" Only shard {}.", list(&duel.shards));
    }
    if duel.interrupted && setup.runs.is_empty() {
        let planned = setup.numbers_in(&duel.shards).count();
        text += &format!(" Incomplete: {planned} {} planned.", if planned == 1 { "was" } else { "were" });
    } else if duel.interrupted {
        text += " Incomplete: a run was stopped early.";
    }
    text
}

fn starts(setup: &Setup) -> String {
    match &setup.runs[..] {
        _ if setup.position.is_some() => "a given position".to_owned(),
        [] | [_] => format!("seed {}", setup.first_seed),
        runs => format!(
            "{} runs (from seeds {})",
            runs.len(),
            excerpt(&list(runs.iter().map(|run| run.first_seed)), 60)
        ),
    }
}

/// What the fair clock did that CodinGame's would not have.
pub fn forgiven(duel: &Duel) -> Vec<String> {
    let of = |bot: &Standing| {
        let (moves, games) =
            (count(bot.forgiven.moves as usize, "move"), count(bot.forgiven.games as usize, "game"));
        let worst = units::time(bot.forgiven.worst_ms?.0);
        Some(format!(
            "Forgiven: {moves} of {} in {games}, over the limit on the wall clock (at worst {worst}).",
            bot.name
        ))
    };
    let mut sentences: Vec<String> = duel.standings.bots.iter().filter_map(of).collect();
    if !sentences.is_empty() {
        sentences.push(WHY_FORGIVEN.to_owned());
    }
    sentences.extend(duel.could_not_forgive.then(|| NO_FORGIVING.to_owned()));
    sentences
}

pub fn standings(ranked: &Ranked) -> Table {
    let row = |(_, bot): &(usize, &Standing)| {
        let GameTally { wins, draws, losses, score, .. } = bot.tally;
        let [.., elo, interval] = figures(&bot.tally);
        let forfeits = bot.forfeits.values().map(|forfeits| forfeits.games).sum::<u32>();
        let mut row = vec![
            Cell::text(&bot.name).linked(links::games_of(&bot.name)),
            Cell::share(score, percent(score)),
        ];
        let link = |games: u32, result| (games > 0).then(|| links::results_of(&bot.name, result));
        let results = [(wins, GameResult::Won), (draws, GameResult::Drew), (losses, GameResult::Lost)];
        row.extend(results.map(|(games, result)| Cell { link: link(games, result), ..Cell::number(games) }));
        row.extend([percent(score), elo, interval, forfeits.to_string()].map(Cell::from));
        row.push(Cell { link: link(forfeits, GameResult::Forfeited), ..Content::Remark(causes(bot)).into() });
        row
    };
    let mut columns = vec![Column::text("Bot"), Column::figures("Score").only_in(Medium::Page)];
    columns.extend(["Wins", "Draws", "Losses"].map(Column::figures));
    columns.extend(
        ["Score", "Elo", "95% interval", "Forfeits"].map(|name| Column::figures(name).only_in(Medium::Text)),
    );
    columns.push(Column::text("Forfeits").only_in(Medium::Page));
    let subtitle = "Choose a bot or a count to list its games.";
    Table { subtitle, ..Table::new("Standings", columns, ranked.iter().map(row)) }
}

fn pairings(duel: &Duel) -> Table {
    let rows = duel.standings.pairings.iter().map(|pairing| {
        let [bot, opponent] = pairing.bots.map(|bot| &duel.setup.bots[bot]);
        [format!("{bot} against {opponent}")].into_iter().chain(figures(&pairing.tallies[0]))
    });
    let figures = ["Wins", "Draws", "Losses", "Score", "Elo", "95% interval"].map(Column::figures);
    Table::new("Pairings", [Column::text("Pairing")].into_iter().chain(figures), rows)
}

/// Wins, draws, losses, score, Elo and its interval.
pub fn figures(tally: &GameTally) -> [String; 6] {
    let signed = |elo: Option<f64>, unbounded: &str| {
        elo.map_or(unbounded.to_owned(), |elo| format!("{:+}", elo.round() as i64).replace("+0", "0"))
    };
    let (estimate, interval) = tally.elo.map_or((dash(), dash()), |elo| {
        let unbounded = if elo.high.is_none() { "+inf" } else { "-inf" };
        (
            signed(elo.estimate, unbounded),
            format!("{} to {}", signed(elo.low, "-inf"), signed(elo.high, "+inf")),
        )
    });
    let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(|games| games.to_string());
    [wins, draws, losses, percent(tally.score), estimate, interval]
}

/// Opponents go by rank, to fit 80 columns.
fn cross_table(duel: &Duel, ranked: &Ranked) -> Table {
    let row = |(rank, &(bot, standing)): (usize, &(usize, &Standing))| {
        let score = move |&(opponent, _): &(usize, _)| {
            percent(duel.standings.between(bot, opponent).and_then(|tally| tally.score))
        };
        [format!("#{rank} {}", standing.name)].into_iter().chain(ranked.iter().map(score))
    };
    let ranks = (1..=ranked.len()).map(|rank| Column::figures(format!("#{rank}")));
    Table::new(
        "Cross table",
        [Column::text("Score against")].into_iter().chain(ranks),
        (1..).zip(ranked).map(row),
    )
}

pub fn move_times(first_header: &str, ranked: &Ranked) -> Table {
    let row = |(_, bot): &(usize, &Standing)| {
        let later = bot
            .move_times
            .map_or([None; 3], |times| [times.median_ms, times.p99_ms, times.worst_ms].map(Some));
        let times = later.into_iter().chain([bot.first_move_times.map(|times| times.worst_ms)]);
        [Cell::text(&bot.name)].into_iter().chain(times.map(|time| Cell::time(time.map(|Millis(time)| time))))
    };
    let figures = ["Median", "99th percentile", "Worst", "Worst first move"].map(Column::figures);
    Table::new("Move times", [Column::text(first_header)].into_iter().chain(figures), ranked.iter().map(row))
}

/// Each bot's forfeits by cause, then the first few in full.
fn add_forfeits(duel: &Duel, document: &mut Document) -> io::Result<()> {
    let offenders = || duel.standings.bots.iter().filter(|bot| !bot.forfeits.is_empty());
    offenders().for_each(|bot| document.say([format!("Forfeits of {}: {}.", bot.name, causes(bot))]));
    for forfeits in offenders().flat_map(|bot| bot.forfeits.values()).take(MOST_FORFEITS_SHOWN) {
        let Some(game) = duel.games.get(forfeits.first)? else { continue };
        document.say([replay::headline(&duel.setup, &game)]);
        document.add(Block::Drawing(replay::evidence(&duel.setup, &game)));
    }
    document.say(offenders().next().map(|_| board::LEGEND));
    Ok(())
}

fn causes(bot: &Standing) -> String {
    list(bot.forfeits.iter().map(|(cause, forfeits)| format!("{} {cause}", forfeits.games)))
}

pub fn sprt(duel: &Duel) -> Option<String> {
    let (test, evidence) = duel.setup.sprt.zip(duel.standings.sprt)?;
    let ([bot, opponent], (elo0, elo1)) = ([0, 1].map(|bot| &duel.setup.bots[bot]), (test.elo0, test.elo1));
    let verdict = match evidence.accepted {
        Some(Hypothesis::H1) => {
            format!("passed: {bot} leads {opponent} by {elo1} Elo or more, rather than {elo0}")
        }
        Some(Hypothesis::H0) => {
            format!("failed: {bot} leads {opponent} by {elo0} Elo or less, rather than {elo1}")
        }
        None => format!("undecided between {elo0} and {elo1} Elo: it needs more games"),
    };
    let (lower, upper) = test.bounds();
    let pairs = count(evidence.pairs as usize, "pair");
    Some(format!(
        "SPRT {verdict}. LLR {:.2} after {pairs}, with bounds {lower:.2} and {upper:.2}.",
        evidence.llr
    ))
}

pub fn min_score(duel: &Duel) -> Option<String> {
    let (bot, least) = (duel.standings.bots.first()?, percent(duel.setup.min_score));
    let relation = if duel.meets_min_score()? { "meets" } else { "is below" };
    Some(format!(
        "The score of {}, {}, {relation} the minimum of {least}.",
        bot.name,
        percent(bot.tally.score)
    ))
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or_else(dash, |share| format!("{:.1}%", 100.0 * share))
}

fn dash() -> String {
    "-".to_owned()
}
