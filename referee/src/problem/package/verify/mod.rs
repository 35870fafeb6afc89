//! Checks a problem, and that each of a package's own submissions fares as its folder and `submissions.yaml` say.

mod checks;
mod expectations;
mod report;

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::read::Submissions;
use super::score::Scoresheet;
use super::trial::{Skipped, Trial, Trials};
use crate::model::{Record, Verdict};
use crate::runner::{CaseRunner, Event, pool};
use crate::store::Results;
use crate::support::exit::{Exit, RefereeFault};
use crate::support::text::list;
use crate::support::units;
use checks::Checks;

pub struct Verification {
    /// As a run of the submissions would have saved them.
    results: Results,
    checks: Checks,
    findings: Vec<Finding>,
    skipped: Vec<Skipped>,
    passed_over: Vec<String>,
    time_limit: Duration,
    is_inferred: bool,
    time_margin: f64,
}

/// How one submission fared.
struct Finding {
    name: String,
    verdict: Verdict,
    points: Option<f64>,
    /// Its longest run. For one that must time out, this is measured past the limit.
    slowest: Option<Duration>,
    /// Whether it must time out, and yet finishes within the margin above the limit.
    is_too_close: bool,
    surprises: Vec<Surprise>,
}

struct Surprise {
    words: String,
    /// The result that shows it.
    record: Option<Record>,
}

impl Trials<'_> {
    /// With no `time_limit`, one is inferred.
    pub fn verify(&self, time_limit: Option<Duration>) -> Result<Verification> {
        let package = &self.problem.package;
        let Submissions { filed, passed_over } = package.submissions()?;
        ensure!(
            filed.iter().any(|submission| submission.name.starts_with("accepted/")),
            "there is nothing in submissions/accepted, so there is nothing to verify the package with"
        );
        let file = self.time_limit_file(filed.iter().filter(|submission| submission.sets_time_limit))?;
        let (mut trials, skipped) = self.build(filed)?;
        let reasons = || list(skipped.iter().map(|(name, why)| format!("{name} ({why})")));
        trials
            .first()
            .with_context(|| RefereeFault(format!("no submission can be run here: {}", reasons())))?;

        let checks = self.check_problem()?;

        let (mut measured, mut others): (Vec<_>, Vec<_>) =
            trials.iter_mut().partition(|trial| time_limit.is_none() && trial.submission.sets_time_limit);
        let inferred = if time_limit.is_none() { self.measure(&mut measured, file)? } else { None };
        let limit = time_limit.or(inferred).unwrap_or(package.limits().time_resolution);
        if time_limit.or(inferred).is_none() {
            let warning = format!(
                "no accepted submission passes here, so the time limit is only a guess: {}",
                units::time(limit)
            );
            (self.listener)(Event::Warning(warning));
        }
        self.judge(&mut others, limit)?;

        let time_margin = package.limits().time_margin;
        let generous = self.harness(limit.mul_f64(time_margin.max(1.0)));
        let find = |runner: &mut CaseRunner<_>, trial: &Trial| self.finding(trial, runner);
        let findings =
            pool::map(&trials, self.jobs, || generous.case_runner(), find).context("interrupted")?;

        let by_trial: Vec<Vec<&Record>> = trials.iter().map(Trial::records).collect();
        let on_case = |index: usize| by_trial.iter().filter_map(move |own| own.get(index).copied().cloned());
        let records = (0..package.cases().count()).flat_map(on_case).collect();
        let programs: Vec<_> = trials.into_iter().map(|trial| trial.program).collect();
        let results = Results { results: records, ..self.harness(limit).results(&programs, &package.suites) };
        let is_inferred = inferred.is_some();
        Ok(Verification {
            results,
            checks,
            findings,
            skipped,
            passed_over,
            time_limit: limit,
            is_inferred,
            time_margin,
        })
    }

    /// `generous` has the time limit with its margin.
    fn finding(&self, trial: &Trial, generous: &mut CaseRunner<super::PackageProblem>) -> Finding {
        let (package, records) = (&self.problem.package, trial.records());
        let sheet = Scoresheet::new(&package.groups, &records);
        let mut slowest = records.iter().filter_map(|record| trial.time_of(record)).max();
        let mut is_too_close = false;
        let timed_out =
            package.cases().zip(&records).filter(|(_, record)| record.verdict == Verdict::TimeLimit);
        for (case, _) in timed_out.filter(|_| trial.submission.must_time_out) {
            let Some(again) = generous.run(&trial.program, case, None) else { break };
            slowest = slowest.max(trial.time_of(&again));
            is_too_close = again.verdict != Verdict::TimeLimit;
            if !is_too_close {
                break;
            }
        }
        let first_failure = records.iter().map(|record| record.verdict).find(|verdict| verdict.is_failure());
        let whole = sheet.outcome("");
        let overall = whole.map(|whole| whole.verdict).filter(|verdict| verdict.is_failure());
        Finding {
            name: trial.submission.name.clone(),
            verdict: overall.or(first_failure).unwrap_or(Verdict::Accepted),
            points: whole
                .filter(|whole| package.is_scoring() && whole.verdict != Verdict::JudgeError)
                .map(|whole| whole.points),
            slowest,
            is_too_close,
            surprises: expectations::surprises(package, trial, &records, &sheet),
        }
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
