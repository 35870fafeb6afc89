//! The sentences and tables of a tournament.

use std::io;

use super::Narrator;
use super::links::{self, GameResult};
use crate::model::Millis;
use crate::report::document::{Block, Cell, Column, Content, Document, Medium, Table};
use crate::stats::elo::Elo;
use crate::stats::sprt::Hypothesis;
use crate::support::text::{count, excerpt, list};
use crate::support::units;
use crate::tournament::standings::{GameTally, Occurrences, Standing};
use crate::tournament::{Game, Limits, Setup, Tournament};

/// Beyond this a cross table no longer fits 80 columns, and each pairing gets a row instead.
const WIDEST_CROSS_TABLE: usize = 8;
const MOST_BOTS_NAMED: usize = 10;
const MOST_FORFEITS_SHOWN: usize = 4;

const WHY_FORGIVEN: &str = "The machine was busy, and waiting for a core is not charged. A bot that itself \
                            watches the wall clock may be too slow for CodinGame: try --clock wall --jobs 1.";
pub const NO_FORGIVING: &str = "The system did not tell how long the bots waited for a core, so nothing was \
                                forgiven: other work on the machine can cause a timeout.";

/// The bots with their indices, best score first.
pub type Ranked<'a> = [(usize, &'a Standing)];

pub fn document<G: Narrator>(tournament: &Tournament<G>) -> io::Result<Document> {
    let (mut document, ranked) = (Document::default(), tournament.standings.ranked());
    document.say([conditions(tournament)]);
    document.add(standings(&ranked));
    document.say(method(&tournament.setup));
    match tournament.setup.bots.len() {
        ..=2 => {}
        3..=WIDEST_CROSS_TABLE => document.add(cross_table(tournament, &ranked)),
        _ => document.add(pairings(tournament)),
    }
    document.add_all(tournament.setup.game.times_answers().then(|| move_times("Move times", &ranked)));
    document.say(forgiven(tournament));
    add_forfeits(tournament, &mut document)?;
    add_unjudged(tournament, &mut document)?;
    document.say(G::findings(tournament)?);
    document.say(sprt(tournament));
    document.say(min_score(tournament));
    Ok(document)
}

pub fn conditions<G: Narrator>(tournament: &Tournament<G>) -> String {
    let setup = &tournament.setup;
    let mut text = G::conditions(setup, &count(tournament.games.count(), "game"));
    let favoured = setup.bots.iter().zip(&setup.time_factors).filter(|&(_, &factor)| factor != 1.0);
    let favoured = favoured.filter(|_| setup.game.times_answers());
    text +=
        &some_of(favoured.map(|(bot, factor)| format!(" {bot} had {factor} times as long.")), " ").concat();
    if !tournament.shards.is_empty() {
        text += &format!(" Only shard {}.", list(&tournament.shards));
    }
    if tournament.interrupted && setup.runs.is_empty() {
        let planned = setup.fixtures().numbers_in(&tournament.shards).count();
        text += &format!(" Incomplete: {planned} {} planned.", if planned == 1 { "was" } else { "were" });
    } else if tournament.interrupted {
        text += " Incomplete: a run was stopped early.";
    }
    text
}

/// A sentence for each bot would fill a class's report.
pub fn some_of(mut sentences: impl Iterator<Item = String>, separator: &str) -> Vec<String> {
    let mut first: Vec<String> = sentences.by_ref().take(MOST_BOTS_NAMED).collect();
    let others = sentences.count();
    first.extend(
        (others > 0).then(|| format!("{separator}The like holds for {}.", count(others, "more bot"))),
    );
    first
}

/// How results are counted, where that is not plain.
pub fn method<G: Game>(setup: &Setup<G>) -> Option<String> {
    let rating =
        if setup.needs_ratings() { " Elo is a Bradley-Terry rating, above the mean of all." } else { "" };
    (setup.game.seats() > 2)
        .then(|| format!("A game is a win, a draw or a loss against each other bot in it.{rating}"))
}

pub fn unjudged<G: Game>(tournament: &Tournament<G>) -> Option<String> {
    let Occurrences { games, first } = tournament.standings.unjudged?;
    Some(format!(
        "Not counted, since the referee gave no result: {}, from game {first}.",
        count(games as usize, "game")
    ))
}

pub fn add_unjudged<G: Narrator>(tournament: &Tournament<G>, document: &mut Document) -> io::Result<()> {
    document.say(unjudged(tournament));
    tournament.standings.unjudged.map_or(Ok(()), |games| add_evidence(tournament, games.first, document))
}

fn add_evidence<G: Narrator>(
    tournament: &Tournament<G>,
    number: u32,
    document: &mut Document,
) -> io::Result<()> {
    if let Some(game) = tournament.games.get(number)? {
        document.say([G::headline(&tournament.setup, &game)]);
        document.add(Block::Drawing(G::evidence(&tournament.setup, &game)));
    }
    Ok(())
}

/// `1s for the first answer and then 50ms`.
pub fn clocks(Limits { first_time_limit_ms, time_limit_ms, clock, .. }: Limits) -> String {
    let plain = if clock.is_fair() { "" } else { " on the plain wall clock" };
    format!("{:?} for the first answer and then {:?}{plain}", first_time_limit_ms.0, time_limit_ms.0)
}

/// Where its seeds start.
pub fn seeds<G: Game>(setup: &Setup<G>) -> String {
    match &setup.runs[..] {
        [] | [_] => format!("seed {}", setup.first_seed),
        runs => format!(
            "{} runs (from seeds {})",
            runs.len(),
            excerpt(&list(runs.iter().map(|run| run.first_seed)), 60)
        ),
    }
}

/// What the fair clock did that CodinGame's would not have.
pub fn forgiven<G: Narrator>(tournament: &Tournament<G>) -> Vec<String> {
    let of = |bot: &Standing| {
        let (moves, games) =
            (count(bot.forgiven.moves as usize, "move"), count(bot.forgiven.games as usize, "game"));
        let worst = units::time(bot.forgiven.worst_ms?.0);
        Some(format!(
            "Forgiven: {moves} of {} in {games}, over the limit on the wall clock (at worst {worst}).",
            bot.name
        ))
    };
    let mut sentences: Vec<String> = some_of(tournament.standings.bots.iter().filter_map(of), "");
    if !sentences.is_empty() {
        sentences.push(WHY_FORGIVEN.to_owned());
    }
    sentences.extend(tournament.could_not_forgive.then(|| NO_FORGIVING.to_owned()));
    sentences
}

pub fn standings(ranked: &Ranked) -> Table {
    let row = |(_, bot): &(usize, &Standing)| {
        let GameTally { wins, draws, losses, score, .. } = bot.tally;
        let [elo, interval] = elo_figures(bot.elo());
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

fn pairings<G: Narrator>(tournament: &Tournament<G>) -> Table {
    let rows = tournament.standings.pairings.iter().map(|pairing| {
        let [bot, opponent] = pairing.bots.map(|bot| &tournament.setup.bots[bot]);
        [format!("{bot} against {opponent}")].into_iter().chain(figures(&pairing.tallies[0]))
    });
    let figures = ["Wins", "Draws", "Losses", "Score", "Elo", "95% interval"].map(Column::figures);
    Table::new("Pairings", [Column::text("Pairing")].into_iter().chain(figures), rows)
}

/// Wins, draws, losses, score, Elo and its interval.
fn figures(tally: &GameTally) -> [String; 6] {
    let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(|games| games.to_string());
    let [estimate, interval] = elo_figures(tally.elo);
    [wins, draws, losses, percent(tally.score), estimate, interval]
}

/// The estimate and its interval.
pub fn elo_figures(elo: Option<Elo>) -> [String; 2] {
    let signed = |elo: Option<f64>, unbounded: &str| {
        elo.map_or(unbounded.to_owned(), |elo| format!("{:+}", elo.round() as i64).replace("+0", "0"))
    };
    elo.map_or([dash(), dash()], |elo| {
        let unbounded = if elo.high.is_none() { "+inf" } else { "-inf" };
        [
            signed(elo.estimate, unbounded),
            format!("{} to {}", signed(elo.low, "-inf"), signed(elo.high, "+inf")),
        ]
    })
}

/// Opponents go by rank, to fit 80 columns.
fn cross_table<G: Narrator>(tournament: &Tournament<G>, ranked: &Ranked) -> Table {
    let row = |(rank, &(bot, standing)): (usize, &(usize, &Standing))| {
        let score = move |&(opponent, _): &(usize, _)| {
            percent(tournament.standings.between(bot, opponent).and_then(|tally| tally.score))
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
fn add_forfeits<G: Narrator>(tournament: &Tournament<G>, document: &mut Document) -> io::Result<()> {
    let offenders = || tournament.standings.bots.iter().filter(|bot| !bot.forfeits.is_empty());
    offenders().for_each(|bot| document.say([format!("Forfeits of {}: {}.", bot.name, causes(bot))]));
    for forfeits in offenders().flat_map(|bot| bot.forfeits.values()).take(MOST_FORFEITS_SHOWN) {
        add_evidence(tournament, forfeits.first, document)?;
    }
    document.say(offenders().next().and(G::LEGEND));
    Ok(())
}

pub fn causes(bot: &Standing) -> String {
    list(bot.forfeits.iter().map(|(cause, forfeits)| format!("{} {cause}", forfeits.games)))
}

pub fn sprt<G: Narrator>(tournament: &Tournament<G>) -> Option<String> {
    let (test, evidence) = tournament.setup.sprt.zip(tournament.standings.sprt)?;
    let ([bot, opponent], (elo0, elo1)) =
        ([0, 1].map(|bot| &tournament.setup.bots[bot]), (test.elo0, test.elo1));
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
    let pairs =
        count(evidence.pairs as usize, if tournament.setup.game.seats() == 2 { "pair" } else { "seed" });
    Some(format!(
        "SPRT {verdict}. LLR {:.2} after {pairs}, with bounds {lower:.2} and {upper:.2}.",
        evidence.llr
    ))
}

pub fn min_score<G: Narrator>(tournament: &Tournament<G>) -> Option<String> {
    let (bot, least) = (tournament.standings.bots.first()?, percent(tournament.setup.min_score));
    let relation = if tournament.meets_min_score()? { "meets" } else { "is below" };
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
