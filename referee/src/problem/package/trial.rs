//! Builds a package's own submissions, and judges them on as few cases as settle how they fare.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::read::{Expectation, Submission};
use super::{Case, PackageProblem, digest};
use crate::launch::Launcher;
use crate::model::{Judgement, Millis, Record, Verdict};
use crate::program::{BuildError, Program, ProgramBuilder};
use crate::runner::{Harness, Listener, Progress, pool};
use crate::store::Conditions;
use crate::store::package::Group;
use crate::support::interrupt;

/// What all runs of a package's own submissions share.
pub struct Trials<'a> {
    pub problem: &'a PackageProblem,
    pub builder: &'a ProgramBuilder,
    /// Each step sets its own time limit.
    pub conditions: Conditions,
    pub jobs: NonZeroUsize,
    pub listener: Listener<'a>,
}

pub struct Trial {
    pub submission: Submission,
    pub program: Program,
    /// One for each case.
    records: Vec<OnceLock<Record>>,
    /// Each with the index of the case after which it holds.
    stops: Mutex<Vec<(usize, Cutoff)>>,
}

/// What need not be run.
enum Cutoff {
    Everything,
    Suite(Arc<str>),
}

/// A submission that this machine cannot run, and why.
pub type Skipped = (String, String);

impl Trials<'_> {
    pub(super) fn build(&self, submissions: Vec<Submission>) -> Result<(Vec<Trial>, Vec<Skipped>)> {
        let progress = Progress::start(self.listener, "building", submissions.len());
        let build = |launcher: &mut Launcher, Submission { name, files, hints, .. }: &Submission| {
            let is_known = |name: &&String| self.builder.languages().iter().any(|own| own.name == **name);
            progress.step(match hints.language.as_ref().filter(|language| !is_known(language)) {
                Some(language) => Err(format!("the language {language} is not known")),
                None => Ok(self.builder.build_with(name, &files.path, hints, launcher)),
            })
        };
        let programs = pool::map(&submissions, self.jobs, Launcher::default, build).context("interrupted")?;
        let (mut trials, mut skipped) = (Vec::new(), Vec::new());
        for (submission, program) in submissions.into_iter().zip(programs) {
            match program {
                Ok(Program { state: Err(error), .. }) if self.is_beyond_this_machine(&submission, &error) => {
                    skipped.push((submission.name, error.to_string()));
                }
                Ok(program) => {
                    let records = self.problem.package.cases().map(|_| OnceLock::new()).collect();
                    trials.push(Trial { submission, program, records, stops: Mutex::default() });
                }
                Err(why) => skipped.push((submission.name, why)),
            }
        }
        Ok((trials, skipped))
    }

    fn is_beyond_this_machine(&self, submission: &Submission, error: &BuildError) -> bool {
        let mut files = WalkDir::new(&submission.files.path).into_iter().flatten();
        match error {
            BuildError::Machine(_) => true,
            BuildError::Unclear(_) => !files.any(|file| self.builder.is_source(file.path())),
            BuildError::BuildFailed { .. } | BuildError::Obstructed { .. } => false,
        }
    }

    pub(super) fn harness(&self, time_limit: Duration) -> Harness<'_, PackageProblem> {
        let conditions =
            Conditions { default_time_limit_ms: Millis(time_limit), time_limit_ms: None, ..self.conditions };
        Harness::new(self.problem, conditions, self.listener)
    }

    pub(super) fn judge(&self, trials: &[&Trial], time_limit: Duration) -> Result<()> {
        let (harness, package) = (self.harness(time_limit), &self.problem.package);
        let cases: Vec<&Case> = package.cases().collect();
        let twins = self.twins(&cases);
        let steps = cases.len() * trials.len();
        let progress = Progress::start(self.listener, "judging", steps);
        let new_runner = || harness.case_runner();
        pool::for_each(steps, self.jobs, new_runner, |runner, step| {
            let (index, trial) = (step / trials.len(), trials[step % trials.len()]);
            let (case, twin) = (cases[index], trial.records[twins[index]].get());
            let record = if let Some(why) = trial.reason_to_skip(case, index) {
                Some(Record::of(&trial.program.name, case, Judgement::<()>::new(Verdict::Skipped, why)))
            } else if let Some(twin) = twin.filter(|twin| twin.verdict != Verdict::Skipped) {
                let score = twin.score.filter(|_| case.award == cases[twins[index]].award);
                let score = score.or(case
                    .award
                    .points(None)
                    .ok()
                    .flatten()
                    .filter(|_| twin.verdict == Verdict::Accepted));
                Some(Record { case: case.id.clone(), suite: case.suite.clone(), score, ..twin.clone() })
            } else {
                runner.run(&trial.program, case, None)
            };
            let Some(record) = progress.step(record) else { return ControlFlow::Break(()) };
            trial.stops().extend(self.stop_after(trial, &record).map(|stop| (index, stop)));
            trial.records[index].get_or_init(|| record);
            ControlFlow::Continue(())
        });
        ensure!(!interrupt::requested(), "interrupted");
        Ok(())
    }

    /// For each case, the first one whose result can stand for it. Subtasks often share cases.
    fn twins(&self, cases: &[&Case]) -> Vec<usize> {
        let mut firsts = HashMap::new();
        let may_get_a_score = !self.problem.validators.is_empty();
        let key = |case: &Case| if may_get_a_score { digest::of_case(case) } else { digest::of_run(case) };
        cases.iter().enumerate().map(|(index, case)| *firsts.entry(key(case)).or_insert(index)).collect()
    }

    /// Whether a submission's later cases can be left out after this result.
    fn stop_after(&self, trial: &Trial, record: &Record) -> Option<Cutoff> {
        if trial.submission.sets_time_limit {
            return (record.verdict == Verdict::TimeLimit).then_some(Cutoff::Everything);
        }
        let stops = |group: &Group| group.name == *record.suite && group.stop_on_reject;
        let needs_every_case =
            trial.submission.expectations.iter().any(|own| matches!(own, Expectation::Cases(_)));
        let is_settled =
            record.verdict.is_failure() && !needs_every_case && self.problem.package.groups.iter().any(stops);
        is_settled.then(|| Cutoff::Suite(record.suite.clone()))
    }
}

impl Trial {
    fn stops(&self) -> MutexGuard<'_, Vec<(usize, Cutoff)>> {
        self.stops.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reason_to_skip(&self, case: &Case, index: usize) -> Option<&'static str> {
        self.stops().iter().filter(|(after, _)| *after < index).find_map(|(_, stop)| match stop {
            Cutoff::Everything => Some("not run, after a time-out"),
            Cutoff::Suite(suite) => {
                (*suite == case.suite).then_some("not run, after a rejection in its group")
            }
        })
    }

    pub fn records(&self) -> Vec<&Record> {
        self.records.iter().filter_map(OnceLock::get).collect()
    }

    /// The CPU time of a run, as a language without a time factor would count it.
    pub fn time_of(&self, record: &Record) -> Option<Duration> {
        Duration::try_from_secs_f64(record.cpu_ms?.0.as_secs_f64() / self.program.time_factor).ok()
    }
}
