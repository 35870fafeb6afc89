//! How one solution fared: its verdict and points, its surprises, and how near it came to the time limit.

use std::time::Duration;

use super::expectations::{Surprise, catching};
use super::pypy::Reserves;
use crate::model::Verdict;
use crate::problem::package::PackageProblem;
use crate::problem::package::read::{Bound, Expectation};
use crate::problem::package::trial::{Trial, Trials};
use crate::runner::CaseRunner;
use crate::support::units;

pub struct Finding {
    pub name: String,
    pub verdict: Verdict,
    pub points: Option<f64>,
    /// Its longest run. For one that must time out, this is measured past the limit.
    pub slowest: Option<Duration>,
    pub surprises: Vec<Surprise>,
    /// What its author should know, though it fails no check.
    pub remarks: Vec<String>,
}

impl Trials<'_> {
    /// `generous` has the time limit with its margin.
    pub(super) fn finding(
        &self,
        trial: &Trial,
        limit: Duration,
        reserves: &Reserves,
        generous: &mut CaseRunner<PackageProblem>,
    ) -> Finding {
        let (package, records, name) = (&self.problem.package, trial.records(), &trial.program.name);
        let mut slowest = records.iter().filter_map(|record| trial.time_of(record)).max();
        let mut is_too_close = false;
        for (case, record) in package.cases().zip(&records) {
            if record.verdict == Verdict::TimeLimit && trial.expectations.bounds(&case.id, Bound::Upper) {
                let Some(again) = generous.run(&trial.program, case, None) else { break };
                slowest = slowest.max(trial.time_of(&again));
                is_too_close = again.verdict != Verdict::TimeLimit;
                if !is_too_close {
                    break;
                }
            }
        }
        let margin = package.limits().time_margin;
        let too_close = is_too_close.then(|| {
            format!("{name} is too slow by less than {margin} times the limit, so it may pass on a faster machine.")
        });
        let must_be_caught = trial.expectations.each.iter().any(|own| matches!(own, Expectation::Caught));
        let caught = catching(package, &records).filter(|_| must_be_caught);
        let surprises = self.surprises(trial);
        let remarks = [
            caught.map(|record| format!("{name} is caught by {} ({}).", record.case, record.verdict)),
            too_close,
            self.lack_of_margin(trial, limit),
            reserves.remark(trial, !surprises.is_empty()),
        ];

        let first_failure = records.iter().map(|record| record.verdict).find(|verdict| verdict.is_failure());
        let whole = self.problem.outcome("", &records);
        let overall = whole.map(|whole| whole.verdict).filter(|verdict| verdict.is_failure());
        Finding {
            name: name.to_string(),
            verdict: overall.or(first_failure).unwrap_or(Verdict::Accepted),
            points: whole
                .filter(|whole| package.is_scoring() && whole.verdict != Verdict::JudgeError)
                .map(|whole| whole.points),
            slowest,
            surprises,
            remarks: remarks.into_iter().flatten().collect(),
        }
    }

    /// Of a solution that must finish, and does so with less room than an inferred limit would give it.
    fn lack_of_margin(&self, trial: &Trial, limit: Duration) -> Option<String> {
        let mut records = trial.records();
        records.retain(|record| {
            trial.is_always_accepted() || trial.expectations.bounds(&record.case, Bound::Lower)
        });
        let slowest = records.iter().max_by_key(|record| trial.time_of(record))?;
        let (time, multiplier) = (trial.time_of(slowest)?, self.problem.package.limits().time_multiplier);
        let has_finished = records.iter().all(|record| record.verdict != Verdict::TimeLimit);
        (has_finished && time.mul_f64(multiplier) > limit).then(|| {
            format!(
                "{} takes {} on {}. The limit should be {multiplier} times that, or it may fail on a slower machine.",
                trial.program.name,
                units::time(time),
                slowest.case
            )
        })
    }
}
