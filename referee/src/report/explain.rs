//! Tells why an answer failed: the rule, the board at that moment, and what would have worked.

use std::collections::HashSet;

use reference_solver::codindice::Roll;

use super::board;
use super::table::LOG_WIDTH;
use crate::results::{Record, SolverInfo, Verdict};
use crate::support::text::{count, list, printable, printable_lines};

const STDERR_LINES: usize = 8;
const INDENT: &str = "  ";

/// A heading that names the case and the verdict, and under it the evidence.
pub fn failure(record: &Record) -> String {
    format!("{}: {}\n{}", printable(&record.case), record.verdict, indent(&evidence(record)))
}

pub fn evidence(record: &Record) -> String {
    let mut text = paragraph(&record.message);
    if let Some(position) = &record.board {
        let moment = match (record.failed_roll, record.rolls) {
            (Some(number), _) => format!("before roll {number}"),
            (None, Some(rolls @ 1..)) if record.verdict != Verdict::NotShortest => {
                format!("after roll {rolls}")
            }
            _ => "at the start".to_owned(),
        };
        text += &format!("The board {moment}:\n{}", board::draw(position));
    }
    if record.answer.len() > 1 {
        text += &rolls_after("The answer", &record.answer);
    }
    if !record.shortest.is_empty() {
        text += &shortest(&record.shortest);
    }
    let stderr: Vec<&str> = record.stderr.trim_end().lines().collect();
    if !stderr.is_empty() {
        text += "The end of stderr:\n";
        text += &quoted(&stderr[stderr.len().saturating_sub(STDERR_LINES)..].join("\n"));
    }
    text
}

pub fn shortest(rolls: &[Roll]) -> String {
    rolls_after(&format!("A shortest solution ({})", count(rolls.len(), "roll")), rolls)
}

/// Why a solver could not be run at all, with what its compiler said.
pub fn problem(solver: &SolverInfo) -> Option<String> {
    Some(paragraph(solver.problem.as_ref()?) + &quoted(solver.build_log.as_deref().unwrap_or_default()))
}

/// One note for all the liberties that the answers took.
pub fn leniency<'a>(records: impl IntoIterator<Item = &'a Record>) -> Option<String> {
    let mut seen = HashSet::new();
    let liberties = list(
        records.into_iter().filter_map(|record| record.leniency.as_ref()).filter(|kind| seen.insert(*kind)),
    );
    (!liberties.is_empty()).then(|| format!("CodinGame would refuse the {liberties} that passed here."))
}

/// The failures, those that teach the most first: one of each verdict, and the smaller boards before the larger.
pub fn most_telling<'a>(records: &[&'a Record]) -> Vec<&'a Record> {
    let mut failures: Vec<&Record> =
        records.iter().copied().filter(|record| record.verdict.is_failure()).collect();
    failures.sort_by_key(|record| record.board.as_ref().map(|board| board.dice.len()));
    let mut seen = HashSet::new();
    let (firsts, repeats): (Vec<_>, Vec<_>) =
        failures.into_iter().partition(|record| seen.insert(record.verdict));
    firsts.into_iter().chain(repeats).collect()
}

/// Text from anywhere, made safe and wrapped to fit a log even when it is indented.
pub fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(usize::from(LOG_WIDTH) - INDENT.len());
    textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub fn indent(text: &str) -> String {
    textwrap::indent(text, INDENT)
}

/// A program's own words. The bar keeps them from passing for ours, or for a CI runner's commands.
pub fn quoted(text: &str) -> String {
    printable_lines(text).lines().map(|line| format!("| {line}\n")).collect()
}

fn rolls_after(label: &str, rolls: &[Roll]) -> String {
    const MOST_SHOWN: usize = 100;
    // A roll is not split over two lines.
    let joined = rolls.iter().take(MOST_SHOWN).map(|roll| roll.to_string().replace(' ', "_"));
    paragraph(&format!("{label}: {}{}", list(joined), if rolls.len() > MOST_SHOWN { ", …" } else { "" }))
        .replace('_', " ")
}
