//! How CodinDice looks in reports: boards, rolls and replays.

pub mod board;
pub mod catalogue;
mod replays;
pub mod story;

use std::collections::HashSet;
use std::io;

use reference_solver::codindice::Roll;

use super::{dice_of, evidence_of};
use crate::model::{Record, RollEvidence, Verdict};
use crate::report::html::{Grid, GridSource, Subject};
use crate::report::terminal::paragraph;
use crate::report::{CsvColumn, Measure, Presenter, Scale};
use crate::support::text::{count, list};

pub struct Boards;

impl Presenter for Boards {
    fn subject(&self) -> &'static Subject {
        &Subject {
            name: "CodinDice",
            styles: &[include_str!("page/puzzle.css")],
            scripts: &[
                include_str!("page/puzzle-board.js"),
                include_str!("page/replay.js"),
                include_str!("page/main.js"),
            ],
        }
    }

    fn inputs(&self) -> &'static str {
        "boards"
    }

    fn evidence(&self, record: &Record) -> String {
        let (evidence, mut text) = (evidence_of(record), String::new());
        if let Some(position) = &evidence.board {
            let moment = match (evidence.failed_roll, evidence.rolls) {
                (Some(number), _) => format!("before roll {number}"),
                (None, Some(rolls @ 1..)) if record.verdict != Verdict::NotShortest => {
                    format!("after roll {rolls}")
                }
                _ => "at the start".to_owned(),
            };
            text += &format!("The board {moment}:\n{}", board::draw(position));
        }
        if evidence.answer.len() > 1 {
            let (kept, length) = (evidence.answer.len(), evidence.rolls_given.or(evidence.rolls));
            let label = match length.filter(|&length| length > kept) {
                Some(length) => format!("The answer (the first {kept} of {length} rolls)"),
                None => "The answer".to_owned(),
            };
            text += &rolls_after(&label, &evidence.answer);
        }
        if !evidence.shortest.is_empty() {
            text += &shortest(&evidence.shortest);
        }
        text
    }

    fn legend(&self, records: &[&Record]) -> Option<&'static str> {
        records.iter().any(|record| evidence_of(record).board.is_some()).then_some(board::LEGEND)
    }

    fn caveat(&self, records: &[&Record]) -> Option<String> {
        let mut seen = HashSet::new();
        let liberties = records.iter().filter_map(|record| evidence_of(record).leniency.as_ref());
        let liberties =
            list(liberties.filter(|kind| seen.insert(*kind)).map(|kind| kind.trim_start_matches("a ")));
        (!liberties.is_empty()).then(|| format!("CodinGame would refuse the {liberties} that passed here."))
    }

    fn failure_size(&self, record: &Record) -> Option<usize> {
        evidence_of(record).board.as_ref().map(|board| board.dice.len())
    }

    fn measure(&self) -> Option<Measure> {
        Some(Measure { header: "Rolls/best", of: rolls })
    }

    fn scale(&self) -> Option<Scale> {
        Some(Scale { header: "Dice", unit: "die", units: "dice", of: |case| dice_of(case).len() })
    }

    fn csv_columns(&self) -> &'static [CsvColumn] {
        &[
            ("rolls", |record| evidence_of(record).rolls),
            ("optimal", |record| evidence_of(record).optimal),
            ("failed_roll", |record| evidence_of(record).failed_roll),
        ]
    }

    fn grid(&self, source: &GridSource) -> io::Result<Grid> {
        Grid::new::<replays::Tracks>(self, source)
    }
}

/// Rolls against the optimum. A sum is shown only if every answer in it solved its puzzle.
fn rolls(records: &[&Record]) -> String {
    let is_comparable = |record: &&Record| {
        records.len() == 1 || matches!(record.verdict, Verdict::Accepted | Verdict::NotShortest)
    };
    let sum = |part: fn(&RollEvidence) -> Option<usize>| {
        let total =
            records.iter().try_fold(0usize, |total, record| total.checked_add(part(evidence_of(record))?));
        total.map_or("-".to_owned(), |total| total.to_string())
    };
    let rolls =
        if records.iter().all(is_comparable) { sum(|evidence| evidence.rolls) } else { "-".to_owned() };
    format!("{rolls}/{}", sum(|evidence| evidence.optimal))
}

pub fn shortest(rolls: &[Roll]) -> String {
    rolls_after(&format!("A shortest solution ({})", count(rolls.len(), "roll")), rolls)
}

fn rolls_after(label: &str, rolls: &[Roll]) -> String {
    const MOST_SHOWN: usize = 100;
    // A roll is not split over two lines.
    let joined = rolls.iter().take(MOST_SHOWN).map(|roll| roll.to_string().replace(' ', "_"));
    paragraph(&format!("{label}: {}{}", list(joined), if rolls.len() > MOST_SHOWN { ", …" } else { "" }))
        .replace('_', " ")
}
