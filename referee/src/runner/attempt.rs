//! The solver that a problem is handed, and what the problem hands back.

use std::io;

use crate::launch::{Captured, Ending, Invocation, LaunchError, Launcher, Limits, Spool, error_line};
use crate::model::{Judgement, Usage, Verdict};
use crate::program::Runnable;

/// A solver that is ready to run, with its limits on this case.
pub struct Contestant<'a> {
    pub runnable: &'a Runnable,
    pub limits: Limits,
    pub output_bytes: u64,
    pub launcher: &'a mut Launcher,
}

/// How a solver fared on one case.
pub struct Attempt<E> {
    pub judgement: Judgement<E>,
    pub ending: Ending,
    pub usage: Usage,
    /// The end of the solver's stderr.
    pub stderr: String,
}

/// Why a solver was not judged.
#[derive(Debug, thiserror::Error)]
pub enum NoAttempt {
    #[error("{0}")]
    FaultyCase(String),
    #[error(transparent)]
    Launch(#[from] LaunchError),
}

impl From<io::Error> for NoAttempt {
    fn from(error: io::Error) -> Self {
        Self::Launch(error.into())
    }
}

impl Contestant<'_> {
    pub fn invocation(&self, arguments: &[String]) -> Invocation {
        let mut invocation = self.runnable.invocation.clone();
        invocation.args.extend_from_slice(arguments);
        invocation
    }

    /// How a run ended, allowing for a runtime that dies of its own limit on memory.
    pub fn true_ending<T>(&self, run: &Captured<T>) -> Ending {
        self.runnable.true_ending(run.ending, &run.stderr_tail, self.limits.memory_bytes)
    }

    /// The usual attempt: the solver reads `input`, and if it ends well then `judge` rules on what it printed.
    pub fn answer<E: Default>(
        &mut self,
        arguments: &[String],
        input: Spool,
        judge: impl FnOnce(Spool) -> io::Result<Judgement<E>>,
    ) -> Result<Attempt<E>, NoAttempt> {
        let run = self.launcher.stream(&self.invocation(arguments), self.limits, input, self.output_bytes)?;
        let (ending, Captured { ending: seen, usage, stdout, stderr_tail: stderr, .. }) =
            (self.true_ending(&run), run);
        if ending == Ending::SUCCESS {
            return Ok(Attempt { judgement: judge(stdout)?, ending, usage, stderr });
        }
        let mut message = ending.to_string();
        if ending != seen {
            message += ", going by what it printed";
        }
        if matches!(ending, Ending::Exited(_))
            && judge(stdout).is_ok_and(|answer| answer.verdict == Verdict::Accepted)
        {
            message += " after printing a right answer, but must exit with code 0";
        }
        if let Some(line) = error_line(&stderr).filter(|_| ending.verdict() == Verdict::Crash) {
            message += &format!(": {line}");
        }
        Ok(Attempt { judgement: Judgement::new(ending.verdict(), message), ending, usage, stderr })
    }
}
