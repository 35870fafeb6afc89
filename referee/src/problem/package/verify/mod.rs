//! Checks a problem, and that each solution fares as is expected of it.

mod checks;
mod expectations;
mod finding;
mod pypy;
mod report;

use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result, ensure};

use super::InputValidators;
use super::read::{Expectations, Submission, Submissions};
use super::time_limit::LONGEST_MEASURED;
use super::trial::{Coverage, Skipped, Trial, Trials};
use crate::model::Record;
use crate::program::Program;
use crate::runner::{CaseRunner, Event, pool};
use crate::store::Results;
use crate::support::exit::{Exit, RefereeFault};
use crate::support::text::list;
use crate::support::units;
use checks::Checks;
use finding::Finding;
use pypy::Reserves;

pub struct Verification {
    /// As a run of the submissions would have saved them.
    results: Results,
    checks: Checks,
    findings: Vec<Finding>,
    skipped: Vec<Skipped>,
    passed_over: Vec<String>,
    time_limit: Duration,
    is_inferred: bool,
    uses_pypy: bool,
}

/// The solutions that the user names, besides a package's own.
pub struct NamedSolutions {
    pub right: Vec<Program>,
    pub wrong: Vec<Program>,
}

impl Trials<'_> {
    /// With no `time_limit`, it is the one that `run` would have.
    pub fn verify(&self, named: NamedSolutions, time_limit: Option<Duration>) -> Result<Verification> {
        let package = &self.problem.package;
        let Submissions { filed, passed_over } = package.submissions()?;
        ensure!(
            filed.iter().any(|own| own.expectations.is_right)
                || !named.right.is_empty()
                || !named.wrong.is_empty(),
            "there is nothing in submissions/accepted to verify the problem with: name solutions with --right and --wrong"
        );
        let (built, validators) = self.beside_input_validators(|| self.build(&filed));
        let (mut trials, skipped) = built?;
        let mut reserves = self.move_to_pypy(&filed, &mut trials);
        for (programs, is_right) in [(named.right, true), (named.wrong, false)] {
            for program in programs {
                let name = &program.name;
                ensure!(trials.iter().all(|own| own.program.name != *name), "{name} is named twice");
                trials.push(Trial::new(program, Expectations::of_named(is_right)));
            }
        }
        let reasons = || list(skipped.iter().map(|(name, why)| format!("{name} ({why})")));
        trials
            .first()
            .with_context(|| RefereeFault(format!("no submission can be run here: {}", reasons())))?;

        let mut checks = self.check_problem(&validators)?;
        if !trials.iter().any(|trial| trial.expectations.is_right) {
            checks.not_made.push("that a right solution passes, since none was run".to_owned());
        }

        let is_measured =
            time_limit.is_none() && filed.iter().any(|own| self.bounding_cases(own).contains(&true));
        let inferred = if is_measured { self.measure(&filed, &mut trials, &mut reserves)? } else { None };
        let usual = if is_measured {
            package.limits().time_resolution
        } else {
            self.conditions.default_time_limit_ms.0
        };
        let limit = time_limit.or(inferred).unwrap_or(usual);
        if is_measured && inferred.is_none() {
            let warning = format!(
                "no accepted submission passes here, so the time limit is only a guess: {}",
                units::time(limit)
            );
            (self.listener)(Event::Warning(warning));
        }
        let mut others: Vec<_> =
            trials.iter_mut().filter(|trial| !(is_measured && self.always_bounds(trial))).collect();
        self.judge(&mut others, limit, Coverage::All)?;
        self.fall_back(&mut others, &mut reserves, limit)?;

        let generous = self.harness(limit.mul_f64(package.limits().time_margin.max(1.0)));
        let find = |runner: &mut CaseRunner<_>, trial: &Trial| self.finding(trial, limit, &reserves, runner);
        let findings =
            pool::map(&trials, self.jobs, || generous.case_runner(), find).context("interrupted")?;

        let by_trial: Vec<Vec<&Record>> = trials.iter().map(Trial::records).collect();
        let on_case = |index: usize| by_trial.iter().filter_map(move |own| own.get(index).copied().cloned());
        let records = (0..package.cases().count()).flat_map(on_case).collect();
        let programs: Vec<_> = trials.into_iter().map(|trial| trial.program).collect();
        let results = Results { results: records, ..self.harness(limit).results(&programs, &package.suites) };
        let (is_inferred, uses_pypy) = (inferred.is_some(), reserves.is_pypy_in_use());
        Ok(Verification {
            results,
            checks,
            findings,
            skipped,
            passed_over,
            time_limit: limit,
            is_inferred,
            uses_pypy,
        })
    }

    /// Builds them during `work`, if more than one job is allowed. Compiling is most of a small package's time.
    fn beside_input_validators<T>(&self, work: impl FnOnce() -> T) -> (T, InputValidators) {
        let build = || InputValidators::build(&self.problem.package, self.builder);
        thread::scope(|scope| {
            let beside =
                (self.jobs.get() > 1).then(|| thread::Builder::new().spawn_scoped(scope, build).ok());
            let done = work();
            let joined = beside
                .flatten()
                .map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            (done, joined.unwrap_or_else(build))
        })
    }

    /// Runs each solution on the cases where it bounds the time limit, and infers that.
    fn measure(
        &self,
        filed: &[Submission],
        trials: &mut [Trial],
        reserves: &mut Reserves,
    ) -> Result<Option<Duration>> {
        let (mut wholly, mut partly): (Vec<_>, Vec<_>) =
            trials.iter_mut().partition(|trial| self.always_bounds(trial));
        self.judge(&mut wholly, LONGEST_MEASURED, Coverage::All)?;
        self.fall_back(&mut wholly, reserves, LONGEST_MEASURED)?;
        self.judge(&mut partly, LONGEST_MEASURED, Coverage::Bounding)?;
        wholly.append(&mut partly);
        let limit = self.limit_for(&wholly);
        // `grade` runs Python in CPython, for which PyPy's times would leave no room.
        if let Some(limit) = limit.filter(|_| !reserves.is_pypy_in_use()) {
            self.keep_time_limit(limit, self.time_limit_file(filed)?);
        }
        Ok(limit)
    }
}

impl Verification {
    pub fn exit(&self) -> Exit {
        if self.results.exit() == Exit::Undecided {
            Exit::Undecided
        } else if self.checks.faults() > 0
            || self.findings.iter().any(|finding| !finding.surprises.is_empty())
        {
            Exit::Failure
        } else {
            Exit::Success
        }
    }
}
