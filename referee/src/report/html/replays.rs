//! The CodinDice replays of a page: every position as the judge computed it, for as many results as there is
//! room for. What several results share, such as a board or a shortest solution, is stored once.

use std::collections::HashMap;
use std::hash::Hash;
use std::io;

use reference_solver::codindice::{Cell, Die, Direction, Face, Puzzle, Roll};
use serde::Serialize;

use super::assets::embed;
use crate::judge::codindice::{Board, positions};
use crate::report::explain;
use crate::results::{CaseInfo, Record, SolverRecords};
use crate::support::text::{printable, printable_lines};

/// With the grid of 100 solvers by 200 cases, these keep a page under 10 MB.
const BYTES_FOR_FAILURES: usize = 7_000_000;
const BYTES_FOR_THE_REST: usize = 1_000_000;
/// Where whole ones would crowd out replays.
const SHORT_STDERR_BYTES: usize = 120;

#[derive(Default, Serialize)]
pub struct Replays<'a> {
    starts: Shelf<&'a str, Start>,
    tracks: Shelf<(&'a str, &'a [Roll]), Vec<Step>>,
    stories: Shelf<Story, Story>,
    /// By solver and case.
    #[serde(skip)]
    kept: HashMap<(&'a str, &'a str), usize>,
    #[serde(skip)]
    shortens_stderr: bool,
}

/// One result. `start`, `answer` and `shortest` are indices on the other shelves.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Story {
    start: usize,
    answer: usize,
    shortest: usize,
    /// The die and the direction of a roll that the judge refused, which follows `answer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<(usize, u8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_roll: Option<usize>,
    rolls: Option<usize>,
    message: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    stderr: String,
}

#[derive(Serialize)]
struct Start {
    dice: Vec<Pose>,
    rossi: usize,
    group: u32,
}

/// A cell, counted in reading order, and where the six is.
#[derive(Serialize)]
struct Pose(u8, u8);

/// The die that rolled, its direction, its cell and six afterwards, and Rossi's group afterwards.
#[derive(Serialize)]
struct Step(usize, u8, u8, u8, u32);

/// Values that are stored once each, and their size in the page.
#[derive(Serialize)]
#[serde(transparent)]
struct Shelf<K, V> {
    values: Vec<V>,
    #[serde(skip)]
    indices: HashMap<K, usize>,
    #[serde(skip)]
    bytes: usize,
}

impl<'a> Replays<'a> {
    /// Failures come first: each solver's most telling one, then each solver's second, and so on.
    pub fn choose(cases: &[&'a CaseInfo], solvers: &[SolverRecords<'a>]) -> io::Result<Self> {
        let mut failures: Vec<(usize, &Record)> = solvers
            .iter()
            .flat_map(|solver| explain::most_telling(&solver.records).into_iter().enumerate())
            .collect();
        failures.sort_by_key(|&(turn, _)| turn);
        let mut rest: Vec<&Record> = all_records(solvers).filter(|record| !is_failure(record)).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut rest);

        let cases = cases.iter().map(|case| (&*case.id, &case.dice[..])).collect();
        let mut replays = Self::default();
        let failures = failures.iter().map(|&(_, record)| record);
        if !replays.fill(BYTES_FOR_FAILURES, failures.clone(), &cases)?
            && failures.clone().any(|record| record.stderr.len() > SHORT_STDERR_BYTES)
        {
            replays = Self { shortens_stderr: true, ..Self::default() };
            replays.fill(BYTES_FOR_FAILURES, failures, &cases)?;
        }
        replays.fill(BYTES_FOR_THE_REST, rest, &cases)?;
        Ok(replays)
    }

    pub fn index_of(&self, record: &Record) -> Option<usize> {
        self.kept.get(&(&*record.solver, &*record.case)).copied()
    }

    /// Says which replays were kept, unless all were.
    pub fn shortfall(&self, solvers: &[SolverRecords]) -> Option<String> {
        let (failures, rest): (Vec<_>, Vec<_>) = all_records(solvers).partition(|record| is_failure(record));
        if self.kept.len() == failures.len() + rest.len() && !self.shortens_stderr {
            return None;
        }
        let part = |records: &[&Record], noun: &str| match records
            .iter()
            .filter(|record| self.index_of(record).is_some())
            .count()
        {
            _ if records.is_empty() => None,
            kept if kept == records.len() => Some(format!("all {kept} {noun}")),
            kept => Some(format!("{kept} of the {} {noun}", records.len())),
        };
        let parts: Vec<_> =
            part(&failures, "failures").into_iter().chain(part(&rest, "other results")).collect();
        let stderr = if self.shortens_stderr { ", with only the very end of stderr" } else { "" };
        Some(format!("To stay small, this page keeps the replays of {}{stderr}.", parts.join(" and of ")))
    }

    /// Whether there was room for all.
    fn fill(
        &mut self,
        room: usize,
        records: impl IntoIterator<Item = &'a Record>,
        cases: &HashMap<&str, &[Die]>,
    ) -> io::Result<bool> {
        let full = self.bytes() + room;
        for record in records {
            if self.bytes() >= full {
                return Ok(false);
            }
            if let Some(puzzle) = cases.get(&*record.case).and_then(|dice| Puzzle::new(dice.to_vec()).ok()) {
                self.keep(record, &puzzle)?;
            }
        }
        Ok(true)
    }

    fn keep(&mut self, record: &'a Record, puzzle: &Puzzle) -> io::Result<()> {
        let mut track = |rolls: &'a [Roll]| self.tracks.place((&record.case, rolls), || steps(puzzle, rolls));
        let (answer, shortest) = (track(&record.answer)?, track(&record.shortest)?);
        let refused = record.answer.get(self.tracks.values[answer].len());
        let story = Story {
            start: self.starts.place(&record.case, || Start::of(&Board::new(puzzle)))?,
            answer,
            shortest,
            refused: refused.map(|roll| (roll.die, direction_code(roll.direction))),
            failed_roll: record.failed_roll,
            rolls: record.rolls,
            message: printable(&record.message),
            stderr: self.stderr_of(record),
        };
        let index = self.stories.place(story.clone(), || story)?;
        self.kept.insert((&record.solver, &record.case), index);
        Ok(())
    }

    fn stderr_of(&self, record: &Record) -> String {
        let stderr = record.stderr.trim_end();
        match stderr.len().checked_sub(SHORT_STDERR_BYTES).filter(|_| self.shortens_stderr) {
            Some(cut @ 1..) => format!("…{}", printable_lines(&stderr[stderr.ceil_char_boundary(cut)..])),
            _ => printable_lines(stderr),
        }
    }

    fn bytes(&self) -> usize {
        self.starts.bytes + self.tracks.bytes + self.stories.bytes
    }
}

impl<K: Eq + Hash, V: Serialize> Shelf<K, V> {
    fn place(&mut self, key: K, make: impl FnOnce() -> V) -> io::Result<usize> {
        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        let (index, value) = (self.values.len(), make());
        self.bytes += embed(&value)?.len() + ",".len();
        self.values.push(value);
        self.indices.insert(key, index);
        Ok(index)
    }
}

impl<K, V> Default for Shelf<K, V> {
    fn default() -> Self {
        Self { values: Vec::new(), indices: HashMap::new(), bytes: 0 }
    }
}

fn all_records<'a>(solvers: &[SolverRecords<'a>]) -> impl Iterator<Item = &'a Record> {
    solvers.iter().flat_map(|solver| solver.records.iter().copied())
}

fn is_failure(record: &Record) -> bool {
    record.verdict.is_failure()
}

fn steps(puzzle: &Puzzle, rolls: &[Roll]) -> Vec<Step> {
    let step = |(roll, after): (&Roll, &Board)| {
        let Pose(cell, six) = Pose::of(&after.dice()[roll.die]);
        Step(roll.die, direction_code(roll.direction), cell, six, group_bits(after))
    };
    rolls.iter().zip(&positions(puzzle, rolls)[1..]).map(step).collect()
}

impl Start {
    fn of(board: &Board) -> Self {
        Self {
            dice: board.dice().iter().map(Pose::of).collect(),
            rossi: board.rossi(),
            group: group_bits(board),
        }
    }
}

impl Pose {
    fn of(Die { cell, face }: &Die) -> Self {
        // In the order of `SIXES` in `scripts/codindice-board.js`.
        let six = match face {
            Face::Top => 0,
            Face::Bottom => 1,
            Face::North => 2,
            Face::South => 3,
            Face::East => 4,
            Face::West => 5,
            Face::Iron => 6,
        };
        Self(cell.y() * Cell::SIDE + cell.x(), six)
    }
}

/// In the order of `DIRECTIONS` in `scripts/codindice-board.js`.
fn direction_code(direction: Direction) -> u8 {
    match direction {
        Direction::Left => 0,
        Direction::Right => 1,
        Direction::Up => 2,
        Direction::Down => 3,
    }
}

fn group_bits(board: &Board) -> u32 {
    board.rossis_group().iter().map(|die| 1 << die).sum()
}
