//! Where each solver stands on a problem with scores, how it differs from the first, and the score gate's ruling.
//! All of it is worked out from the records.

mod breakdown;
mod relative;

use std::collections::HashSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use breakdown::{Slice, slices};
pub use relative::{ScoredCase, relative};

use super::bench::Interval;
use super::{Command, Results};
use crate::model::{Record, Verdict};
use crate::stats::interval::Estimate;
use crate::stats::paired::Differences;
use crate::stats::sample::mean;

/// Worked out from `results`, and worked out again when the file is read.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Scores {
    /// How many cases count: those that give a score, and on which every solver was judged.
    pub cases: usize,
    /// In the order of `solvers`.
    pub standings: Vec<ScoreStanding>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ScoreStanding {
    pub solver: Arc<str>,
    /// The mean of its scores as percentages of each case's best. A failure is 0.
    pub relative: f64,
    /// Over the cases that it did not fail.
    pub mean_score: Option<f64>,
    pub failures: usize,
    /// On how many cases nobody did better.
    pub bests: usize,
    /// On how many cases everybody else did worse.
    pub unique_bests: usize,
    /// Null for the first solver.
    pub difference: Option<Difference>,
    /// Null for the first solver, and without `--max-loss`.
    pub gate: Option<ScoreGate>,
}

/// A solver's relative score less another's, case by case.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// In percentage points.
    pub mean: Interval,
    /// If the interval holds 0: roughly how many more cases would settle it.
    pub more_cases: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreGate {
    /// The whole interval is within the limit.
    Passed,
    /// The interval holds the limit. This passes too.
    Unsure,
    /// Some cases were not judged, or the first solver got none right.
    Undecided,
    /// The whole interval is beyond the limit.
    TooMuchLoss,
    /// It fails a case that the first solver gets right.
    Broke,
}

impl Difference {
    pub fn of(differences: &[f64]) -> Option<Self> {
        let differences = Differences::of(differences)?;
        let Estimate { centre, margin } = differences.estimate();
        let end = |side: f64| margin.map(|margin| centre + side * margin);
        let mean = Interval { estimate: centre, low: end(-1.0), high: end(1.0) };
        let is_settled = mean.is_above(0.0) || mean.is_below(0.0);
        Some(Self { mean, more_cases: differences.more_needed().filter(|_| !is_settled) })
    }
}

impl ScoreGate {
    pub fn fails(self) -> bool {
        matches!(self, Self::TooMuchLoss | Self::Broke)
    }
}

impl ScoreStanding {
    /// Of the solver in this place, without a ruling.
    pub fn of(solver: usize, name: &Arc<str>, cases: &[&ScoredCase]) -> Self {
        let earned: Vec<f64> = cases.iter().filter_map(|case| case.records[solver].earned()).collect();
        let bests = || cases.iter().filter(|case| case.is_best(solver));
        let is_alone = |case: &&&ScoredCase| {
            (0..case.records.len()).filter(|&other| case.is_best(other)).nth(1).is_none()
        };
        let differences: Vec<f64> =
            cases.iter().map(|case| case.relative(solver) - case.relative(0)).collect();
        Self {
            solver: name.clone(),
            relative: mean(cases.iter().map(|case| case.relative(solver))),
            failures: cases.len() - earned.len(),
            mean_score: (!earned.is_empty()).then(|| mean(earned)),
            bests: bests().count(),
            unique_bests: bests().filter(is_alone).count(),
            difference: if solver > 0 { Difference::of(&differences) } else { None },
            gate: None,
        }
    }
}

impl Results {
    /// Works out `scores` from the records.
    pub fn rank_scores(&mut self) {
        let has_scores = self.max_loss.is_some() || self.results.iter().any(|record| record.score.is_some());
        self.scores = (has_scores && self.command == Command::Run).then(|| {
            let cases = self.scored_cases();
            let cases: Vec<&ScoredCase> = cases.iter().collect();
            let standing = |place: usize| {
                let standing = ScoreStanding::of(place, &self.solvers[place].name, &cases);
                let limit = self.max_loss.filter(|_| place > 0);
                ScoreStanding { gate: limit.map(|limit| self.score_gate(&standing, limit)), ..standing }
            };
            Scores { cases: cases.len(), standings: (0..self.solvers.len()).map(standing).collect() }
        });
    }

    fn score_gate(&self, standing: &ScoreStanding, max_loss: f64) -> ScoreGate {
        let least = -100.0 * max_loss;
        let is_complete = self.why_incomplete().is_none() && self.unjudged_cases() == 0;
        match standing.difference.map(|difference| difference.mean) {
            _ if self.first_breakage(&standing.solver).is_some() => ScoreGate::Broke,
            Some(mean) if mean.is_below(least) => ScoreGate::TooMuchLoss,
            Some(mean) if is_complete && self.first_solver_has_a_score() => {
                if mean.low.is_some_and(|low| low >= least) { ScoreGate::Passed } else { ScoreGate::Unsure }
            }
            _ => ScoreGate::Undecided,
        }
    }

    /// The first failure of `solver` on a case that the first solver gets right.
    pub fn first_breakage(&self, solver: &str) -> Option<&Record> {
        let right = self.of_first_solver().filter(|record| record.verdict == Verdict::Accepted);
        let right: HashSet<&str> = right.map(|record| &*record.case).collect();
        let has_failed = |record: &&Record| record.bears_on_scores() && record.earned().is_none();
        let mut failures = self.results.iter().filter(|record| *record.solver == *solver).filter(has_failed);
        failures.find(|record| right.contains(&*record.case))
    }

    /// The cases on which the score gate excuses a failure, since the first solver fails them too.
    /// If that solver gets nothing right, there is nothing to compare with and no excuse.
    pub(super) fn excused_by_score_gate(&self) -> HashSet<&str> {
        let excuses = self.max_loss.is_some() && self.first_solver_has_a_score();
        let failed = self.of_first_solver().filter(|record| excuses && record.verdict.is_failure());
        failed.map(|record| &*record.case).collect()
    }

    pub fn score_rulings(&self) -> impl Iterator<Item = ScoreGate> {
        self.scores.iter().flat_map(|scores| &scores.standings).filter_map(|standing| standing.gate)
    }

    fn first_solver_has_a_score(&self) -> bool {
        self.of_first_solver().any(|record| record.earned().is_some())
    }

    fn of_first_solver(&self) -> impl Iterator<Item = &Record> {
        self.results
            .iter()
            .filter(|record| self.solvers.first().is_some_and(|first| first.name == record.solver))
    }
}
