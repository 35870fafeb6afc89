//! A bot that is ready to play: starting it, and why it gave no answer.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{Fault, Limits};
use crate::launch::{Dialogue, ENDLESS_LINE_BYTES, LaunchError, Launcher, NoAnswer};
use crate::model::Verdict;
use crate::program::{BuildError, Program, Runnable};
use crate::support::exit::RefereeFault;
use crate::support::text::excerpt;

/// Of a line that is not a move.
pub const KEPT_CHARACTERS: usize = 60;

pub struct Entrant {
    pub name: Arc<str>,
    pub runnable: Runnable,
    pub time_factor: f64,
}

impl TryFrom<Program> for Entrant {
    type Error = anyhow::Error;

    fn try_from(Program { name, time_factor, state, .. }: Program) -> Result<Self> {
        match state {
            Ok(runnable) => Ok(Self { name, runnable, time_factor }),
            Err(BuildError::BuildFailed { reason, log } | BuildError::Obstructed { reason, log }) => {
                Err(anyhow!("cannot start {name}: {reason}\n{log}"))
            }
            Err(error) => Err(anyhow!("cannot start {name}: {error}")),
        }
    }
}

impl Entrant {
    /// The last `stderr_bytes` of its stderr are kept.
    pub fn start<'a>(
        &self,
        launcher: &'a mut Launcher,
        limits: Limits,
        stderr_bytes: usize,
    ) -> Result<Dialogue<'a>> {
        launcher
            .converse(
                &self.runnable.invocation,
                limits.memory_limit_bytes,
                stderr_bytes,
                limits.clock.is_fair(),
            )
            .map_err(|error| match error {
                LaunchError::CannotStart(cause) => anyhow!("cannot start {}: {cause}", self.name),
                error => anyhow!(error).context(RefereeFault(format!("cannot start {}", self.name))),
            })
    }

    /// Why it gave no answer in the `time` that it had. `stderr` is the end of what it wrote there.
    pub fn explain(
        &self,
        silence: NoAnswer,
        time: Duration,
        is_first: bool,
        stderr: &str,
        limits: Limits,
    ) -> (Fault, String) {
        match silence {
            NoAnswer::Ended { ending, unfinished } => {
                let ending = self.runnable.true_ending(ending, stderr, limits.memory_limit_bytes);
                let fault = match ending.verdict() {
                    Verdict::TimeLimit => Fault::Timeout,
                    Verdict::MemoryLimit => Fault::MemoryLimit,
                    Verdict::OutputLimit => Fault::OutputLimit,
                    _ => Fault::Crash,
                };
                (fault, format!("its program {ending}{}", mention(&unfinished)))
            }
            NoAnswer::Late { unfinished } => {
                let never_spoke = unfinished.is_empty() && is_first;
                let hint = if never_spoke { " (does it flush its output after each line?)" } else { "" };
                (Fault::Timeout, format!("it did not answer within {time:?}{}{hint}", mention(&unfinished)))
            }
            NoAnswer::EndlessLine => {
                (Fault::OutputLimit, format!("it printed {ENDLESS_LINE_BYTES} bytes without ending the line"))
            }
        }
    }
}

fn mention(unfinished: &str) -> String {
    match unfinished {
        "" => String::new(),
        text => format!(", and had printed {:?} with no line end", excerpt(text, KEPT_CHARACTERS)),
    }
}
