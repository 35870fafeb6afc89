//! One program on one case, from its input to its record.

use std::time::Duration;

use reference_solver::codindice::{Budget, Solver};

use super::assess;
use crate::case::{self, Case};
use crate::judge::codindice::Reading;
use crate::launch::{Capture, Ending, LaunchError, Launcher, Limits};
use crate::program::{BuildError, Program, Runnable};
use crate::results::{Conditions, Input, Record, SolverInfo, Verdict};
use crate::support::interrupt;

/// Runs and judges, one case at a time. Each worker thread has its own.
pub struct CaseRunner<'a> {
    conditions: &'a Conditions,
    launcher: Launcher,
    reference: Solver,
}

impl<'a> CaseRunner<'a> {
    pub fn new(conditions: &'a Conditions, search: Budget) -> Self {
        Self { conditions, launcher: Launcher::default(), reference: Solver::new(search) }
    }

    /// `None` if the user interrupted, since a run or a search that was cut short proves nothing.
    pub fn examine(
        &mut self,
        program: &Program,
        case: &Case,
        suite_limit: Option<Duration>,
    ) -> Option<Record> {
        let record = match &program.state {
            Ok(runnable) => self.run(program, runnable, case, suite_limit),
            Err(error) => Record {
                optimal: case.optimal,
                ..Record::new(&program.name, &case.id, verdict_on(error), error)
            },
        };
        (!interrupt::requested()).then_some(record)
    }

    fn run(
        &mut self,
        program: &Program,
        runnable: &Runnable,
        case: &Case,
        suite_limit: Option<Duration>,
    ) -> Record {
        let record = |verdict, message: String| Record::new(&program.name, &case.id, verdict, message);
        if case.optimal.is_none()
            && let Err(flaw) = assess::proven(case, &mut self.reference)
        {
            return record(Verdict::JudgeError, flaw);
        }
        let conditions = self.conditions;
        let input = match conditions.input {
            Input::Text => case.puzzle.to_string(),
            Input::Yaml => case::dice::to_yaml(case.puzzle.dice(), ""),
        };
        let limits = limits_for(program, conditions, suite_limit);
        let run = match self.launcher.capture(
            &runnable.invocation,
            limits,
            input.as_bytes(),
            conditions.output_limit_bytes,
        ) {
            Ok(run) => run,
            Err(error @ LaunchError::CannotStart(_)) => {
                return record(Verdict::BuildError, error.to_string());
            }
            Err(error) => return record(Verdict::JudgeError, error.to_string()),
        };
        let judged = match runnable.true_ending(run.ending, &run.stderr_tail, limits.memory_bytes) {
            Ending::SUCCESS => {
                let reading = if conditions.strict { Reading::Strict } else { Reading::Lenient };
                assess::answer(&program.name, case, &run.stdout, reading, &mut self.reference)
            }
            ending => {
                assess::failure(record(ending.verdict(), ending.to_string()), case, &mut self.reference)
            }
        };
        Record { stderr: run.stderr_tail, ..judged.with_usage(run.usage) }
    }
}

pub(super) fn limits_for(
    program: &Program,
    conditions: &Conditions,
    suite_limit: Option<Duration>,
) -> Limits {
    let time = conditions.time_limit_for(suite_limit).mul_f64(program.time_factor);
    Limits { time: Some(time), memory_bytes: conditions.memory_limit_bytes }
}

fn verdict_on(error: &BuildError) -> Verdict {
    match error {
        BuildError::Unclear(_) | BuildError::BuildFailed { .. } => Verdict::BuildError,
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
            problem: error.map(BuildError::to_string),
            build_log: error.and_then(BuildError::build_log).map(str::to_owned),
        }
    }
}
