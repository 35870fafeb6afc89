//! Builds the solutions that a problem is verified with, and judges them on as few cases as settle how they fare.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::read::{Bound, Expectation, Expectations, Submission};
use super::{Case, PackageProblem, Suite, digest};
use crate::launch::Launcher;
use crate::model::{Millis, Record, Verdict};
use crate::program::{BuildError, Program, ProgramBuilder};
use crate::runner::{Cutoff, Harness, Listener, Matrix, Policy, Progress, Recall, Scope, pool};
use crate::store::Conditions;
use crate::store::problem::{Aggregation, Group};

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
    pub program: Program,
    pub expectations: Expectations,
    /// One for each case, once it has been judged.
    records: Vec<Record>,
}

/// The cases that a solution is run on.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    All,
    /// Those on which the time limit must leave room for it.
    Bounding,
}

/// Subtasks often share cases, and one run stands for all that are alike. The key is a solver and a digest.
struct Twins<'a> {
    known: Mutex<HashMap<(Arc<str>, String), Record>>,
    is_wanted: &'a (dyn Fn(&Program, &Case) -> bool + Sync),
}

/// A submission that this machine cannot run, and why.
pub type Skipped = (String, String);

impl Trials<'_> {
    pub(super) fn build(&self, submissions: &[Submission]) -> Result<(Vec<Trial>, Vec<Skipped>)> {
        let progress = Progress::start(self.listener, "building", submissions.len());
        let build = |launcher: &mut Launcher, Submission { name, files, hints, .. }: &Submission| {
            let is_known = |name: &&String| self.builder.languages().iter().any(|own| own.name == **name);
            progress.step(match hints.language.as_ref().filter(|language| !is_known(language)) {
                Some(language) => Err(format!("the language {language} is not known")),
                None => Ok(self.builder.build_with(name, &files.path, hints, launcher)),
            })
        };
        let programs = pool::map(submissions, self.jobs, Launcher::default, build).context("interrupted")?;
        let (mut trials, mut skipped) = (Vec::new(), Vec::new());
        for (submission, program) in submissions.iter().zip(programs) {
            match program {
                Ok(Program { state: Err(error), .. }) if self.is_beyond_this_machine(submission, &error) => {
                    skipped.push((submission.name.clone(), error.to_string()));
                }
                Ok(program) => trials.push(Trial::new(program, submission.expectations.clone())),
                Err(why) => skipped.push((submission.name.clone(), why)),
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

    pub(super) fn judge(
        &self,
        trials: &mut [&mut Trial],
        time_limit: Duration,
        coverage: Coverage,
    ) -> Result<()> {
        let named = |name: &str| trials.iter().find(|trial| *trial.program.name == *name);
        let cutoff = |record: &Record| self.cutoff(named(&record.solver)?, record);
        let is_wanted = &|program: &Program, case: &Case| {
            coverage == Coverage::All
                || named(&program.name).is_some_and(|trial| trial.expectations.bounds(&case.id, Bound::Lower))
        };
        let twins = Twins { known: Mutex::default(), is_wanted };
        let matrix = Matrix {
            harness: &self.harness(time_limit),
            programs: trials.iter().map(|trial| &trial.program).collect(),
            suites: &self.problem.package.suites,
            jobs: self.jobs,
            policy: Policy { cutoff: &cutoff, memory: Some(&twins), ..Policy::default() },
        };
        let results = matrix.run();
        ensure!(!results.interrupted, "interrupted");
        trials.iter_mut().for_each(|trial| trial.records.clear());
        for (record, index) in results.results.into_iter().zip((0..trials.len()).cycle()) {
            trials[index].records.push(record);
        }
        Ok(())
    }

    /// Whether the time limit must leave room for it on every case.
    pub(super) fn always_bounds(&self, trial: &Trial) -> bool {
        self.problem.package.cases().all(|case| trial.expectations.bounds(&case.id, Bound::Lower))
    }

    /// Whether a solution's later cases can be left out after this result.
    fn cutoff(&self, trial: &Trial, record: &Record) -> Option<Cutoff> {
        if record.verdict == Verdict::TimeLimit && (trial.is_always_accepted() || self.always_bounds(trial)) {
            return Some(Cutoff { scope: Scope::Program, reason: "not run, after a time-out" });
        }
        let stops = |group: &Group| {
            group.name == *record.suite
                && (group.stop_on_reject || group.aggregation == Aggregation::PassFail)
        };
        let needs_every_case = trial.expectations.each.iter().any(|own| matches!(own, Expectation::Cases(_)));
        let is_settled =
            record.verdict.is_failure() && !needs_every_case && self.problem.package.groups.iter().any(stops);
        is_settled
            .then_some(Cutoff { scope: Scope::Suite, reason: "not run, after a rejection in its group" })
    }
}

impl Recall<PackageProblem> for Twins<'_> {
    fn recall_or(
        &self,
        harness: &Harness<PackageProblem>,
        program: &Program,
        _: &Suite,
        case: &Case,
        run: &mut dyn FnMut() -> Option<Record>,
    ) -> Option<Record> {
        if !(self.is_wanted)(program, case) {
            return Some(Record::unjudged(&program.name, case, Verdict::Skipped, ""));
        }
        // Without a validator the points are the case's own, so cases that differ only in those are alike.
        let has_validator = !harness.problem.validators.is_empty();
        let key =
            (program.name.clone(), if has_validator { digest::of_case(case) } else { digest::of_run(case) });
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(twin) = known().get(&key).cloned() else {
            return run().inspect(|record| drop(known().insert(key, record.clone())));
        };
        let score = match twin.verdict {
            Verdict::Accepted if !has_validator => case.award.points(None).ok().flatten(),
            _ => twin.score,
        };
        Some(Record { case: case.id.clone(), suite: case.suite.clone(), score, ..twin })
    }
}

impl Trial {
    pub fn new(program: Program, expectations: Expectations) -> Self {
        Self { program, expectations, records: Vec::new() }
    }

    /// Whether any failure is a surprise.
    pub fn is_always_accepted(&self) -> bool {
        self.expectations
            .each
            .iter()
            .any(|own| matches!(own, Expectation::Cases(rule) if rule.accepts_only()))
    }

    pub fn records(&self) -> Vec<&Record> {
        self.records.iter().collect()
    }

    /// The CPU time of a run, as a language without a time factor would count it.
    pub fn time_of(&self, record: &Record) -> Option<Duration> {
        Duration::try_from_secs_f64(record.cpu_ms?.0.as_secs_f64() / self.program.time_factor).ok()
    }
}
