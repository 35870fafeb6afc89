//! What `bench` adds to the results: how it measured, and every time that it took.
//! All of its figures are pure functions of that.

mod figures;
mod gate;
mod growth;
mod summary;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use figures::Figures;
pub use gate::{Gate, SlowCase, Slowdown};
pub use growth::Growth;
pub use summary::{Interval, Standing};

use super::{CaseInfo, Results};
use crate::model::{Millis, Record, Verdict};
use crate::stats::interval::Plan;
use crate::support::exit::Exit;

/// A benchmark. In each round, every solver ran every case once.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Bench {
    pub method: Method,
    /// How many rounds were timed.
    pub rounds: usize,
    pub stop: StopReason,
    /// Under the speed gate: the cases that the first solver did not get right, on which nobody is timed or blamed.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub left_out: BTreeSet<Arc<str>>,
    /// The length of each case's input, where that is a file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub input_bytes: BTreeMap<Arc<str>, u64>,
    /// Worked out from `timings`, in their order, and worked out again when the file is read.
    #[serde(default)]
    pub standings: Vec<Standing>,
    /// Of the solvers that were accepted on every run that counts, in the order of `solvers`.
    pub timings: Vec<Timing>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Method {
    pub clock: Clock,
    /// Rounds that were judged but not timed.
    pub warmup: usize,
    /// The number of rounds, if it was fixed in advance.
    pub runs: Option<usize>,
    /// The margin at which an interval is tight, as a share: 0.02 is 2%.
    pub precision: f64,
    /// How much slower than the first solver the others may be, as a share.
    pub max_slowdown: Option<f64>,
}

/// What solvers are compared by.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    /// From start to exit
    Wall,
    /// Spent on a core, by all threads and children together
    #[serde(alias = "CPU")]
    Cpu,
    /// Counted by Valgrind, so that other work on the machine changes nothing
    #[serde(alias = "Instructions", alias = "INSTRUCTIONS")]
    Instructions,
}

/// Why no more rounds were run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Stop")]
pub enum StopReason {
    /// The fixed number was reached.
    Runs,
    /// Every interval was within the precision.
    Tight,
    /// Every interval lay on one side of the speed gate's limit.
    Decided,
    /// The time budget ran out.
    Budget,
    /// Too few solvers were still right.
    Failed,
    Interrupted,
}

/// One solver's times.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Timing {
    pub solver: Arc<str>,
    /// Its least time on a trivial case, which is nearly all start-up.
    pub startup_ms: Option<Millis>,
    /// In the order of `cases`, without those that were left out.
    pub series: Vec<Series>,
}

/// One solver on one case, with a time per round.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Series {
    pub case: Arc<str>,
    pub wall_ms: Vec<Millis>,
    pub cpu_ms: Vec<Millis>,
    pub peak_kib: u64,
    /// Under `--clock instructions`: the count of a second run in each round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub instructions: Vec<u64>,
}

impl Method {
    pub fn plan(&self) -> Plan {
        if self.runs.is_some() { Plan::Fixed } else { Plan::Sequential }
    }
}

impl Clock {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall time",
            Self::Cpu => "CPU time",
            Self::Instructions => "instructions",
        }
    }
}

impl Series {
    /// The time of all `cases` together, in each round.
    pub fn totals(cases: &[Self], clock: Clock) -> Vec<f64> {
        let mut totals = vec![0.0; cases.first().map_or(0, |series| series.wall_ms.len())];
        for series in cases {
            totals.iter_mut().zip(series.times(clock)).for_each(|(total, time)| *total += time);
        }
        totals
    }

    /// For each round, the logarithm of the total of `own` over that of `base`.
    pub fn log_ratios_of_totals(own: &[Self], base: &[Self], clock: Clock) -> Vec<f64> {
        let totals = Self::totals(own, clock).into_iter().zip(Self::totals(base, clock));
        totals.map(|(own, base)| (own / base).ln()).collect()
    }

    /// In milliseconds or instructions, and never zero, so that each has a logarithm.
    pub fn times(&self, clock: Clock) -> impl Iterator<Item = f64> {
        let (times, counts): (&[Millis], &[u64]) = match clock {
            Clock::Wall => (&self.wall_ms, &[]),
            Clock::Cpu => (&self.cpu_ms, &[]),
            Clock::Instructions => (&[], &self.instructions),
        };
        times
            .iter()
            .map(|time| time.as_f64())
            .chain(counts.iter().map(|&count| count as f64))
            .map(|time| time.max(0.001))
    }
}

impl Bench {
    /// The cases that the timings have a series for.
    pub fn timed_cases<'a>(&self, results: &'a Results) -> impl Iterator<Item = &'a CaseInfo> {
        results.cases.iter().filter(|case| !self.left_out.contains(&case.id))
    }

    /// Whether `record` keeps its solver from being ranked.
    pub fn blames(&self, record: &Record) -> bool {
        record.verdict != Verdict::Accepted && !self.left_out.contains(&record.case)
    }

    /// Refuses times that do not line up with the rest of `results`.
    pub(super) fn check(&self, results: &Results) -> Result<()> {
        ensure!(self.rounds > 0 || self.timings.is_empty(), "bench: there are timings, but no rounds");
        let by_solver = results.by_solver();
        let right = by_solver.iter().filter(|own| !own.records.iter().any(|record| self.blames(record)));
        let mut right: HashSet<&str> = right.map(|own| &*own.solver.name).collect();
        for Timing { solver, series, .. } in &self.timings {
            ensure!(
                right.remove(&**solver),
                "bench: {solver} is timed twice, or was not accepted on every case"
            );
            ensure!(
                series.iter().map(|series| &series.case).eq(self.timed_cases(results).map(|case| &case.id))
                    && series.iter().all(|series| [
                        series.wall_ms.len(),
                        series.cpu_ms.len(),
                        series.times(self.method.clock).count()
                    ] == [self.rounds; 3]),
                "bench: {solver} must have a time for each of the {} rounds, on each of the cases",
                self.rounds
            );
        }
        Ok(())
    }

    /// The gate blames only the later solvers. A failure of the first that was not left out leaves it undecided.
    pub(super) fn exit(&self, results: &Results) -> Exit {
        let is_first = |solver: &str| results.solvers.first().is_some_and(|first| *first.name == *solver);
        let failures = || results.results.iter().filter(|record| self.blames(record));
        let is_blamed = |record: &Record| self.method.max_slowdown.is_none() || !is_first(&record.solver);
        // It fails the gate even if every case is left out.
        let does_not_build = |record: &Record| record.verdict == Verdict::BuildError && is_blamed(record);
        if results.results.iter().any(|record| record.verdict == Verdict::JudgeError) {
            Exit::Undecided
        } else if failures().any(is_blamed)
            || results.results.iter().any(does_not_build)
            || self.rulings().any(|gate| gate == Gate::TooSlow)
        {
            Exit::Failure
        } else {
            failures().next().map_or(Exit::Success, |_| Exit::Undecided)
        }
    }
}
