//! What is said about a tournament, as paragraphs and tables of plain text.
//! Each format lays these out in its own way, and escapes them for its own medium.

use std::io;

use super::{board, replay};
use crate::report::sheet::Sheet;
use crate::results::Millis;
use crate::results::duel::{Duel, Standing, Tally};
use crate::stats::sprt::Hypothesis;
use crate::support::text::{count, list};
use crate::support::units;

/// Beyond this a cross table no longer fits 80 columns, and each pairing gets a row instead.
const WIDEST_CROSS_TABLE: usize = 8;
const MOST_FORFEITS_SHOWN: usize = 4;

pub enum Part {
    Paragraph(String),
    Table(Sheet),
    /// Lines that are safe to print, and must keep their layout.
    Drawing(String),
}

pub fn parts(duel: &Duel) -> io::Result<Vec<Part>> {
    let mut parts = vec![Part::Paragraph(conditions(duel)), results(duel)];
    match duel.setup.bots.len() {
        ..=2 => {}
        3..=WIDEST_CROSS_TABLE => parts.push(cross_table(duel)),
        _ => parts.push(pairings(duel)),
    }
    parts.push(move_times(duel));
    parts.extend(forfeits(duel)?);
    parts.extend([sprt(duel), min_score(duel)].into_iter().flatten().map(Part::Paragraph));
    Ok(parts)
}

pub fn conditions(duel: &Duel) -> String {
    let (setup, rules) = (&duel.setup, duel.setup.rules);
    let mut text = format!(
        "League {}, {} from seed {}, with {:?} for the first answer and then {:?}.",
        rules.league,
        count(duel.games.count(), "game"),
        setup.first_seed,
        rules.first_time_limit_ms.0,
        rules.time_limit_ms.0
    );
    if !duel.shards.is_empty() {
        text += &format!(" Only shard {}.", list(&duel.shards));
    }
    if duel.interrupted {
        text += &format!(" Incomplete: {} were planned.", setup.numbers_in(&duel.shards).count());
    }
    text
}

fn table<const N: usize>(headers: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Part {
    Part::Table(Sheet { rows: rows.map(Vec::from).collect(), ..Sheet::new(headers, 1..N) })
}

fn results(duel: &Duel) -> Part {
    let row = |(_, bot): (usize, &Standing)| {
        let [wins, draws, losses, score, elo, interval] = figures(&bot.tally);
        let forfeits = bot.forfeits.values().map(|forfeits| forfeits.games).sum::<u32>();
        [bot.name.clone(), wins, draws, losses, score, elo, interval, forfeits.to_string()]
    };
    let headers = ["Bot", "Wins", "Draws", "Losses", "Score", "Elo", "95% interval", "Forfeits"];
    table(headers, duel.standings.ranked().into_iter().map(row))
}

fn pairings(duel: &Duel) -> Part {
    let rows = duel.standings.pairings.iter().map(|pairing| {
        let [wins, draws, losses, score, elo, interval] = figures(&pairing.tallies[0]);
        let [bot, opponent] = pairing.bots.map(|bot| &duel.setup.bots[bot]);
        [format!("{bot} against {opponent}"), wins, draws, losses, score, elo, interval]
    });
    table(["Pairing", "Wins", "Draws", "Losses", "Score", "Elo", "95% interval"], rows)
}

/// Wins, draws, losses, score, Elo and its interval.
pub fn figures(tally: &Tally) -> [String; 6] {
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

fn cross_table(duel: &Duel) -> Part {
    let ranked = duel.standings.ranked();
    let row = |(rank, &(bot, standing)): (usize, &(usize, &Standing))| {
        let score = |&(opponent, _): &(usize, _)| {
            percent(duel.standings.between(bot, opponent).and_then(|tally| tally.score))
        };
        [format!("#{rank} {}", standing.name)].into_iter().chain(ranked.iter().map(score)).collect()
    };
    let ranks = (1..=ranked.len()).map(|rank| format!("#{rank}"));
    let headers = ["Score against".to_owned()].into_iter().chain(ranks);
    Part::Table(Sheet {
        rows: (1..).zip(&ranked).map(row).collect(),
        ..Sheet::new(headers, 1..1 + ranked.len())
    })
}

fn move_times(duel: &Duel) -> Part {
    let shown = |time: Option<Millis>| time.map_or_else(dash, |time| units::time(time.0));
    let row = |(_, bot): (usize, &Standing)| {
        [
            bot.name.clone(),
            shown(bot.move_times.map(|times| times.median_ms)),
            shown(bot.move_times.map(|times| times.p99_ms)),
            shown(bot.move_times.map(|times| times.worst_ms)),
            shown(bot.first_move_times.map(|times| times.worst_ms)),
        ]
    };
    let headers = ["Move times", "Median", "99th percentile", "Worst", "Worst first move"];
    table(headers, duel.standings.ranked().into_iter().map(row))
}

/// Each bot's forfeits by cause, then the first few in full.
fn forfeits(duel: &Duel) -> io::Result<Vec<Part>> {
    let offenders = || duel.standings.bots.iter().filter(|bot| !bot.forfeits.is_empty());
    let by_cause = |bot: &Standing| {
        let causes = bot.forfeits.iter().map(|(cause, forfeits)| format!("{} {cause}", forfeits.games));
        Part::Paragraph(format!("Forfeits of {}: {}.", bot.name, list(causes)))
    };
    let mut parts: Vec<Part> = offenders().map(by_cause).collect();
    for forfeits in offenders().flat_map(|bot| bot.forfeits.values()).take(MOST_FORFEITS_SHOWN) {
        let Some(game) = duel.games.get(forfeits.first)? else { continue };
        parts.push(Part::Paragraph(replay::headline(&duel.setup.bots, &game)));
        parts.push(Part::Drawing(replay::evidence(duel.setup.rules.league, &game)));
    }
    if !parts.is_empty() {
        parts.push(Part::Paragraph(board::LEGEND.to_owned()));
    }
    Ok(parts)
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
