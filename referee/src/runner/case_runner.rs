//! One program on one case, from its input to its record.

use std::io::Read;
use std::time::Duration;

use super::{Attempt, Contestant, KeptOutput, Listener, NoAttempt, Problem};
use crate::launch::{LaunchError, Launcher, Limits, Recording, Track};
use crate::model::{Case, Judgement, Millis, Record, Suite, Verdict, data_in};
use crate::program::{BuildError, Program, Runnable};
use crate::store::{CaseInfo, Conditions, FORMAT, Machine, Part, Results, Shard, SolverInfo, SuiteInfo};
use crate::support::interrupt;

const RECORDED_STDERR_BYTES: u64 = 16 << 20;

/// What every run of one command shares.
pub struct Harness<'a, P> {
    pub problem: &'a P,
    pub conditions: Conditions,
    pub listener: Listener<'a>,
    pub kept_output: Option<&'a KeptOutput>,
    /// Whether records keep the `[DATA]` lines that solvers print.
    pub reads_data: bool,
}

/// Runs and judges, one case at a time. Each worker thread has its own.
pub struct CaseRunner<'a, P: Problem> {
    harness: &'a Harness<'a, P>,
    launcher: Launcher,
    judge: P::Judge,
}

impl<'a, P: Problem> Harness<'a, P> {
    pub fn new(problem: &'a P, conditions: Conditions, listener: Listener<'a>) -> Self {
        Self { problem, conditions, listener, kept_output: None, reads_data: false }
    }

    pub fn case_runner(&self) -> CaseRunner<'_, P> {
        CaseRunner { harness: self, launcher: Launcher::default(), judge: self.problem.new_judge() }
    }

    pub(super) fn limits(&self, program: &Program, suite_limit: Option<Duration>) -> Limits {
        let time = self.conditions.time_limit_for(suite_limit).mul_f64(program.time_factor);
        Limits { time: Some(time), memory_bytes: self.conditions.memory_limit_bytes }
    }

    /// The record of a program that was not started.
    pub(super) fn not_run(
        &self,
        program: &Program,
        case: &Case<P::Content>,
        verdict: Verdict,
        why: impl ToString,
    ) -> Record {
        let evidence = self.problem.prior_evidence(case);
        Record::of(&program.name, case, Judgement::with(verdict, why, evidence))
    }

    /// Results that list who ran on what, with no records yet.
    pub fn results<'p>(
        &self,
        programs: impl IntoIterator<Item = &'p Program>,
        suites: &[Suite<P::Content>],
    ) -> Results {
        let suite_info = |suite: &Suite<_>| SuiteInfo {
            name: suite.name.clone(),
            weight: suite.weight,
            hidden: suite.hidden,
            time_limit_ms: Some(Millis(self.conditions.time_limit_for(suite.time_limit))),
        };
        Results {
            format: FORMAT,
            problem: self.problem.info(),
            interrupted: interrupt::requested(),
            machine: Some(Machine::this_one()),
            conditions: Some(self.conditions.clone()),
            solvers: programs.into_iter().map(Into::into).collect(),
            suites: suites.iter().map(suite_info).collect(),
            cases: self.case_infos(suites),
            ..Results::default()
        }
    }

    pub fn case_infos(&self, suites: &[Suite<P::Content>]) -> Vec<CaseInfo> {
        let info = |case: &Case<_>| CaseInfo {
            id: case.id.clone(),
            suite: case.suite.clone(),
            content: self.problem.saved(case),
            void: false,
        };
        suites.iter().flat_map(|suite| &suite.cases).map(info).collect()
    }

    /// What marks results as one shard of `solvers` on `suites`.
    pub fn part<'s>(
        &self,
        shard: Shard,
        solvers: impl Iterator<Item = &'s str>,
        suites: &'s [Suite<P::Content>],
    ) -> Part {
        let cases = suites.iter().flat_map(|suite| &suite.cases);
        Part::new(shard, solvers, cases.map(|case| (&*case.id, self.problem.digest(case))))
    }
}

impl<P: Problem> CaseRunner<'_, P> {
    /// `None` if the user interrupted, since a run that was cut short proves nothing.
    pub fn run(
        &mut self,
        program: &Program,
        case: &Case<P::Content>,
        suite_limit: Option<Duration>,
    ) -> Option<Record> {
        let record = match &program.state {
            Ok(runnable) => self.launch(program, runnable, case, self.harness.limits(program, suite_limit)),
            Err(error) => self.harness.not_run(program, case, verdict_on(error), error),
        };
        (!interrupt::requested()).then_some(record)
    }

    fn launch(
        &mut self,
        program: &Program,
        runnable: &Runnable,
        case: &Case<P::Content>,
        limits: Limits,
    ) -> Record {
        let Harness { kept_output, reads_data, .. } = *self.harness;
        self.launcher.recording = Recording {
            stdout: Track::keeping(kept_output.map_or(0, |_| self.harness.conditions.output_limit_bytes)),
            stderr: Track::keeping(if kept_output.is_some() || reads_data {
                RECORDED_STDERR_BYTES
            } else {
                0
            }),
        };
        let mut record = self.attempt(program, runnable, case, limits);
        let recording = &mut self.launcher.recording;
        kept_output.inspect(|kept| kept.save(&record, recording));
        let mut start = Vec::new();
        if reads_data && recording.stderr.replay().and_then(|stderr| stderr.read_to_end(&mut start)).is_ok() {
            // The scorer's word counts over the solver's.
            let said = data_in(&format!("{}\n{}", String::from_utf8_lossy(&start), record.stderr));
            record.data = said.into_iter().chain(record.data).collect();
        }
        record
    }

    fn attempt(
        &mut self,
        program: &Program,
        runnable: &Runnable,
        case: &Case<P::Content>,
        limits: Limits,
    ) -> Record {
        let Harness { problem, conditions, .. } = self.harness;
        let output_bytes = conditions.output_limit_bytes;
        let solver = Contestant { runnable, limits, output_bytes, launcher: &mut self.launcher };
        match problem.attempt(&mut self.judge, case, solver) {
            Ok(Attempt { judgement, usage, stderr, .. }) => {
                Record { stderr, ..Record::of(&program.name, case, judgement).with_usage(usage) }
            }
            Err(error @ NoAttempt::Launch(LaunchError::CannotStart(_))) => {
                Record::unjudged(&program.name, case, Verdict::BuildError, error)
            }
            Err(error) => Record::unjudged(&program.name, case, Verdict::JudgeError, error),
        }
    }
}

fn verdict_on(error: &BuildError) -> Verdict {
    match error {
        BuildError::Unclear(_) | BuildError::BuildFailed { .. } | BuildError::Obstructed { .. } => {
            Verdict::BuildError
        }
        BuildError::Machine(_) => Verdict::JudgeError,
    }
}

impl From<&Program> for SolverInfo {
    fn from(program: &Program) -> Self {
        let error = program.state.as_ref().err();
        Self {
            name: program.name.clone(),
            language: program.language.clone(),
            time_factor: program.time_factor,
            entry: program.entry.clone(),
            build_error: error.map(BuildError::to_string),
            build_log: error.and_then(BuildError::build_log).map(str::to_owned),
            ..Self::default()
        }
    }
}
