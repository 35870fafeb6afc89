//! One program on one case, from its input to its record.

use std::time::Duration;

use super::{Listener, Problem};
use crate::launch::{Capture, Captured, Ending, LaunchError, Launcher, Limits, error_line};
use crate::model::{Case, Judgement, Millis, Record, Suite, Verdict};
use crate::program::{BuildError, Program, Runnable};
use crate::store::{Command, Conditions, FORMAT, Machine, Results, SolverInfo, SuiteInfo};
use crate::support::interrupt;

/// What every run of one command shares.
pub struct Harness<'a, P> {
    pub problem: &'a P,
    pub conditions: Conditions,
    pub listener: Listener<'a>,
    pub(super) new_launcher: fn() -> Box<dyn Capture>,
}

/// Runs and judges, one case at a time. Each worker thread has its own.
pub struct CaseRunner<'a, P: Problem> {
    harness: &'a Harness<'a, P>,
    launcher: Box<dyn Capture>,
    judge: P::Judge,
}

impl<'a, P: Problem> Harness<'a, P> {
    pub fn new(problem: &'a P, conditions: Conditions, listener: Listener<'a>) -> Self {
        Self { problem, conditions, listener, new_launcher: || Box::new(Launcher::default()) }
    }

    pub fn case_runner(&self) -> CaseRunner<'_, P> {
        CaseRunner { harness: self, launcher: (self.new_launcher)(), judge: self.problem.new_judge() }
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
    pub fn results(&self, command: Command, programs: &[Program], suites: &[Suite<P::Content>]) -> Results {
        let suite_info = |suite: &Suite<_>| SuiteInfo {
            name: suite.name.clone(),
            weight: suite.weight,
            hidden: suite.hidden,
            time_limit_ms: Some(Millis(self.conditions.time_limit_for(suite.time_limit))),
        };
        Results {
            format: FORMAT,
            command,
            problem: self.problem.package(),
            interrupted: interrupt::requested(),
            machine: Some(Machine::this_one()),
            conditions: Some(self.conditions.clone()),
            solvers: programs.iter().map(Into::into).collect(),
            suites: suites.iter().map(suite_info).collect(),
            cases: self.problem.case_infos(suites),
            ..Results::default()
        }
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
        let problem = self.harness.problem;
        let unjudged = |verdict, why: String| {
            Record::of(&program.name, case, Judgement::<P::Evidence>::new(verdict, why))
        };
        if problem.needs_proof(case)
            && let Some(flaw) = problem.flaw(&mut self.judge, case)
        {
            return unjudged(Verdict::JudgeError, flaw);
        }
        match self.run_and_judge(runnable, case, limits) {
            Ok(Captured { stdout: judgement, usage, stderr_tail, .. }) => {
                Record { stderr: stderr_tail, ..Record::of(&program.name, case, judgement).with_usage(usage) }
            }
            Err(error @ LaunchError::CannotStart(_)) => unjudged(Verdict::BuildError, error.to_string()),
            Err(error) => unjudged(Verdict::JudgeError, error.to_string()),
        }
    }

    /// The run, with the judgement in the place of its output.
    fn run_and_judge(
        &mut self,
        runnable: &Runnable,
        case: &Case<P::Content>,
        limits: Limits,
    ) -> Result<Captured<Judgement<P::Evidence>>, LaunchError> {
        let Harness { problem, conditions, .. } = self.harness;
        let mut invocation = runnable.invocation.clone();
        invocation.args.extend_from_slice(problem.arguments(case));
        if let Some(judged) = problem.interact(&mut self.judge, case, (runnable, &invocation), limits)? {
            return Ok(judged);
        }
        let input = problem.input(case)?;
        let Captured { ending, usage, stdout, stderr_tail } =
            self.launcher.stream(&invocation, limits, input, conditions.output_limit_bytes)?;
        let judgement = match runnable.true_ending(ending, &stderr_tail, limits.memory_bytes) {
            Ending::SUCCESS => problem.judge_answer(&mut self.judge, case, stdout)?,
            ending => {
                let mut message = ending.to_string();
                if matches!(ending, Ending::Exited(_))
                    && let Ok(answer) = problem.judge_answer(&mut self.judge, case, stdout)
                    && answer.verdict == Verdict::Accepted
                {
                    message += " after printing a right answer, but must exit with code 0";
                }
                if let Some(line) = error_line(&stderr_tail).filter(|_| ending.verdict() == Verdict::Crash) {
                    message += &format!(": {line}");
                }
                problem.explain_failure(&mut self.judge, case, Judgement::new(ending.verdict(), message))
            }
        };
        Ok(Captured { ending, usage, stdout: judgement, stderr_tail })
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
            problem: error.map(BuildError::to_string),
            build_log: error.and_then(BuildError::build_log).map(str::to_owned),
            ..Self::default()
        }
    }
}
