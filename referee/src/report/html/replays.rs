//! The replays of a page, for as many results as there is room for. What several results share is stored once.

use std::collections::HashMap;
use std::hash::Hash;
use std::io;

use serde::Serialize;

use super::GridSource;
use super::assets::embed;
use crate::model::Record;
use crate::report::{Presenter, explain};
use crate::store::{CaseInfo, ChangeKind, SolverRecords};
use crate::support::text::{count, printable, printable_lines};

/// With the grid of 100 solvers by 200 cases, these keep a page under 10 MB.
const BYTES_FOR_FAILURES: usize = 7_000_000;
const BYTES_FOR_THE_REST: usize = 1_000_000;
/// Where whole ones would crowd out replays.
const SHORT_STDERR_BYTES: usize = 120;

/// A problem's part of a page's data. It holds what its replays share.
pub trait Replayer<'a>: Default + Serialize {
    /// What the grid shows of a case, beside its id.
    type Figures: Serialize;
    type Replay: Clone + Eq + Hash + Serialize;

    /// The figures that cases can be sorted by, each with its label.
    const ORDERS: &'static [(&'static str, &'static str)];

    fn figures<'r>(case: &CaseInfo, records: impl Iterator<Item = &'r Record>) -> Self::Figures;

    /// `None` if too little was saved of the case.
    fn replay(&mut self, case: &'a CaseInfo, record: &'a Record) -> io::Result<Option<Self::Replay>>;

    /// The size in the page of what it holds.
    fn bytes(&self) -> usize;
}

#[derive(Serialize)]
pub struct Replays<'a, R: Replayer<'a>> {
    #[serde(flatten)]
    shared: R,
    stories: Shelf<Story<R::Replay>, Story<R::Replay>>,
    /// By solver and case.
    #[serde(skip)]
    kept: HashMap<(&'a str, &'a str), usize>,
    #[serde(skip)]
    shortens_stderr: bool,
}

/// One result.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Story<T> {
    #[serde(flatten)]
    replay: T,
    message: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    stderr: String,
}

/// Values that are stored once each, and their size in the page.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Shelf<K, V> {
    pub values: Vec<V>,
    #[serde(skip)]
    indices: HashMap<K, usize>,
    #[serde(skip)]
    pub bytes: usize,
}

impl<'a, R: Replayer<'a>> Replays<'a, R> {
    fn new(shortens_stderr: bool) -> Self {
        Self { shared: R::default(), stories: Shelf::default(), kept: HashMap::new(), shortens_stderr }
    }

    /// Regressions come first, and then the other failures. Within each, solvers take turns with their most
    /// telling one. Of the results that did not fail, those that changed come first.
    pub fn choose(presenter: &dyn Presenter, source: &GridSource<'a>) -> io::Result<Self> {
        let is_regression = |record: &&Record| {
            matches!(source.change_in(record), Some(ChangeKind::Broke | ChangeKind::NewFailure))
        };
        let mut failures = Vec::new();
        for solver in runnable(source) {
            let (regressions, others): (Vec<_>, Vec<_>) =
                solver.records.iter().copied().partition(is_regression);
            for (urgency, records) in [regressions, others].iter().enumerate() {
                let turns = explain::most_telling(records, presenter).into_iter().enumerate();
                failures.extend(turns.map(|(turn, record)| ((urgency, turn), record)));
            }
        }
        failures.sort_by_key(|&(place, _)| place);
        let mut rest: Vec<&Record> =
            replayable(source).filter(|record| !record.verdict.is_failure()).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut rest);
        rest.sort_by_key(|record| source.change_in(record).unwrap_or(ChangeKind::KnownFailure));

        let cases = source.cases.iter().map(|&case| (&*case.id, case)).collect();
        let mut replays = Self::new(false);
        let failures = failures.iter().map(|&(_, record)| record);
        if !replays.fill(BYTES_FOR_FAILURES, failures.clone(), &cases)?
            && failures.clone().any(|record| record.stderr.len() > SHORT_STDERR_BYTES)
        {
            replays = Self::new(true);
            replays.fill(BYTES_FOR_FAILURES, failures, &cases)?;
        }
        replays.fill(BYTES_FOR_THE_REST, rest, &cases)?;
        Ok(replays)
    }

    pub fn index_of(&self, record: &Record) -> Option<usize> {
        self.kept.get(&(&*record.solver, &*record.case)).copied()
    }

    /// Says which replays were kept, unless all were.
    pub fn shortfall(&self, source: &GridSource) -> Option<String> {
        let (failures, rest): (Vec<_>, Vec<_>) =
            replayable(source).partition(|record| record.verdict.is_failure());
        if self.kept.len() == failures.len() + rest.len() && !self.shortens_stderr {
            return None;
        }
        let part = |records: &[&Record], noun: &str| match records
            .iter()
            .filter(|record| self.index_of(record).is_some())
            .count()
        {
            _ if records.is_empty() => None,
            1 if records.len() == 1 => Some(format!("the one {noun}")),
            kept if kept == records.len() => Some(format!("all {}", count(kept, noun))),
            kept => Some(format!("{kept} of the {}", count(records.len(), noun))),
        };
        let parts: Vec<_> =
            part(&failures, "failure").into_iter().chain(part(&rest, "other result")).collect();
        let stderr = if self.shortens_stderr { ", with only the very end of stderr" } else { "" };
        Some(format!("To stay small, this page keeps the replays of {}{stderr}.", parts.join(" and of ")))
    }

    /// Whether there was room for all.
    fn fill(
        &mut self,
        room: usize,
        records: impl IntoIterator<Item = &'a Record>,
        cases: &HashMap<&str, &'a CaseInfo>,
    ) -> io::Result<bool> {
        let full = self.bytes() + room;
        for record in records {
            if self.bytes() >= full {
                return Ok(false);
            }
            if let Some(case) = cases.get(&*record.case)
                && let Some(replay) = self.shared.replay(case, record)?
            {
                let story =
                    Story { replay, message: printable(&record.message), stderr: self.stderr_of(record) };
                let index = self.stories.place(story.clone(), || story)?;
                self.kept.insert((&record.solver, &record.case), index);
            }
        }
        Ok(true)
    }

    fn stderr_of(&self, record: &Record) -> String {
        let stderr = record.stderr.trim_end();
        match stderr.len().checked_sub(SHORT_STDERR_BYTES).filter(|_| self.shortens_stderr) {
            Some(cut @ 1..) => format!("…{}", printable_lines(&stderr[stderr.ceil_char_boundary(cut)..])),
            _ => printable_lines(stderr),
        }
    }

    fn bytes(&self) -> usize {
        self.shared.bytes() + self.stories.bytes
    }
}

impl<K: Eq + Hash, V: Serialize> Shelf<K, V> {
    pub fn place(&mut self, key: K, make: impl FnOnce() -> V) -> io::Result<usize> {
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

/// A solver that could not be run has one reason for all its results, and no replays.
fn runnable<'a>(source: &GridSource<'a>) -> impl Iterator<Item = &'a SolverRecords<'a>> {
    source.solvers.iter().copied().filter(|solver| solver.solver.build_error.is_none())
}

fn replayable<'a>(source: &GridSource<'a>) -> impl Iterator<Item = &'a Record> {
    runnable(source).flat_map(|solver| solver.records.iter().copied())
}
