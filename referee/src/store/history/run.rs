//! One results file of a history, cut down to what compares it with the others.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use jiff::Timestamp;

use super::Stamp;
use crate::model::{CaseContent, Record, Tally};
use crate::store::bench::Clock;
use crate::store::{CaseInfo, Command, Conditions, Machine, ProblemInfo, Results, SolverRecords};
use crate::support::files;

const LARGEST_FILE: ByteSize = ByteSize::mib(512);

/// Stands for a case's id and content, and for which way its scores are better.
pub type CaseKey = u64;

pub struct Run {
    pub file: String,
    pub stamp: Stamp,
    pub problem: ProblemInfo,
    pub is_interrupted: bool,
    pub entries: Vec<SolverRun>,
    machine: Option<Machine>,
    conditions: Option<Conditions>,
    /// What `bench` compared. `run` has none.
    clock: Option<Clock>,
    /// The same for the same cases, in any order.
    cases: u64,
}

/// One solver in one run.
pub struct SolverRun {
    pub solver: Arc<str>,
    pub tally: Tally,
    /// The mean per case: wall time if `bench` compared that, and otherwise CPU time.
    pub time: Option<Duration>,
    /// A failure has none.
    pub scores: Vec<(CaseKey, Option<f64>)>,
}

impl Run {
    /// Results that were saved without a stamp are dated by their file.
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, LARGEST_FILE)?;
        let read = || {
            let results = Results::parse(&text)?;
            ensure!(results.command != Command::Grade, "it holds a class's marks");
            let stamp = match results.history.clone() {
                Some(stamp) => stamp,
                None => Stamp::at(Timestamp::try_from(path.metadata()?.modified()?)?),
            };
            Ok(Self::of(results, files::file_name(path), stamp))
        };
        read().with_context(|| files::name_of(path))
    }

    fn of(results: Results, file: String, stamp: Stamp) -> Self {
        let minimises = results.problem.minimises();
        let keys: HashMap<&str, CaseKey> =
            results.cases.iter().map(|case| (&*case.id, key(case, minimises))).collect();
        let clock = results.bench.as_ref().map(|bench| bench.method.clock);
        let has_scores =
            results.problem.gives_points() || results.results.iter().any(|record| record.score.is_some());
        let entry = |SolverRecords { solver, records, tally }: SolverRecords| {
            let ran = records.iter().filter(|record| record.usage().is_some()).count() as u32;
            let total =
                tally.usage.map(|usage| if clock == Some(Clock::Wall) { usage.wall } else { usage.cpu });
            let scored = records.iter().filter(|record| has_scores && record.bears_on_scores());
            SolverRun {
                solver: solver.name.clone(),
                time: total.and_then(|total| total.checked_div(ran)),
                scores: scored.map(|record: &&Record| (keys[&*record.case], record.earned())).collect(),
                tally,
            }
        };
        let entries = results.by_solver().into_iter().map(entry).collect();
        let cases = keys.into_values().fold(0, u64::wrapping_add);
        let Results { problem, interrupted, machine, conditions, .. } = results;
        Self { file, stamp, problem, is_interrupted: interrupted, entries, machine, conditions, clock, cases }
    }

    /// What keeps its figures from being compared with those of `other` as they stand.
    pub fn differences_from(&self, other: &Self) -> Vec<&'static str> {
        let machine = |run: &Self| {
            (run.machine.clone().map(|own| (own.system, own.cores)), run.stamp.processor.clone())
        };
        let is_same_problem = self.problem.own_name() == other.problem.own_name()
            && self.problem.minimises() == other.problem.minimises();
        let has_same_cases = self.cases == other.cases;
        let differences = [
            (machine(self) != machine(other), "machine"),
            (self.conditions != other.conditions, "limits"),
            (self.clock != other.clock, "way of timing"),
            (!is_same_problem && !self.problem.is_same_as(&other.problem), "problem or objective"),
            (is_same_problem && !has_same_cases, "cases"),
            (
                is_same_problem && has_same_cases && !self.problem.is_same_as(&other.problem),
                "version of the problem",
            ),
        ];
        differences.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect()
    }
}

fn key(case: &CaseInfo, minimises: bool) -> CaseKey {
    let mut hasher = DefaultHasher::new();
    (&case.id, minimises).hash(&mut hasher);
    match &case.content {
        CaseContent::Unknown => {}
        CaseContent::Board(dice) => dice.hash(&mut hasher),
        CaseContent::Digest(digest) => digest.hash(&mut hasher),
    }
    hasher.finish()
}
