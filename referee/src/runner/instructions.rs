//! Counts a solver's instructions, by running it again under Valgrind's Cachegrind.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{CaseRunner, Harness, Problem};
use crate::model::{Case, Record, Verdict};
use crate::program::{Program, Runnable};
use crate::store::Conditions;
use crate::support::exit::RefereeFault;

/// The plain run has met the limits already. These only stop a runaway under Valgrind, which is slow and large.
const TIME_FACTOR: f64 = 200.0;
const EXTRA_MEMORY_BYTES: u64 = 2 << 30;

pub struct Valgrind {
    program: PathBuf,
    /// Each process of a run leaves its count here.
    counts: TempDir,
}

pub(super) struct Counter<'a, P: Problem> {
    valgrind: &'a Valgrind,
    runner: CaseRunner<'a, P>,
}

impl Valgrind {
    pub fn find() -> Result<Self> {
        let program = which::which("valgrind").ok();
        let program = program.context(
            "counting instructions needs valgrind, which is not on PATH (on Debian: apt install valgrind)",
        )?;
        let counts =
            tempfile::tempdir().context(RefereeFault("cannot make a temporary folder".to_owned()))?;
        Ok(Self { program, counts })
    }

    /// `plain` with room for Valgrind.
    pub(super) fn harness<'a, P: Problem>(plain: &Harness<'a, P>) -> Harness<'a, P> {
        let memory_limit_bytes = plain.conditions.memory_limit_bytes.saturating_add(EXTRA_MEMORY_BYTES);
        Harness { conditions: Conditions { memory_limit_bytes, ..plain.conditions.clone() }, ..*plain }
    }

    pub(super) fn counter<'a, P: Problem>(&'a self, harness: &'a Harness<P>) -> Counter<'a, P> {
        Counter { valgrind: self, runner: harness.case_runner() }
    }

    fn wrap(&self, program: &Program) -> Program {
        let copy =
            |runnable: &Runnable| Runnable { invocation: runnable.invocation.clone(), ..Runnable::default() };
        let mut wrapped =
            Program::new(&program.name, None, program.state.as_ref().map(copy).map_err(Clone::clone));
        wrapped.time_factor = program.time_factor * TIME_FACTOR;
        if let Ok(runnable) = &mut wrapped.state {
            let invocation = &mut runnable.invocation;
            let folder = self.counts.path().to_string_lossy().replace('%', "%%");
            let flags = "--tool=cachegrind --cache-sim=no --branch-sim=no --trace-children=yes --vgdb=no --quiet --main-stacksize=268435456";
            let own = std::mem::replace(&mut invocation.program, self.program.clone());
            let last = [format!("--cachegrind-out-file={folder}/%p"), own.to_string_lossy().into_owned()];
            invocation.args.splice(..0, flags.split(' ').map(String::from).chain(last));
        }
        wrapped
    }

    /// Adds up and removes the counts. `None` if there is none.
    fn take_total(&self) -> Option<u64> {
        let take = |file: fs::DirEntry| {
            let text = fs::read(file.path());
            fs::remove_file(file.path()).ok()?;
            String::from_utf8_lossy(&text.ok()?).rsplit_once("\nsummary:")?.1.trim().parse().ok()
        };
        fs::read_dir(&self.counts).ok()?.flatten().filter_map(take).reduce(u64::saturating_add)
    }
}

impl<P: Problem> Counter<'_, P> {
    /// The count for a solver that has just got `case` right, or else a `judge-error`. `None` if the user interrupted.
    pub fn count(
        &mut self,
        program: &Program,
        case: &Case<P::Content>,
        suite_limit: Option<Duration>,
    ) -> Option<Result<u64, Record>> {
        let record = self.runner.run(&self.valgrind.wrap(program), case, suite_limit)?;
        let message = match (record.verdict, self.valgrind.take_total()) {
            (Verdict::Accepted, Some(total)) => return Some(Ok(total)),
            (Verdict::Accepted, None) => "Valgrind gave no count of instructions".to_owned(),
            (verdict, _) => {
                format!("it is right by itself, but not under Valgrind ({verdict}: {})", record.message)
            }
        };
        Some(Err(Record {
            verdict: Verdict::JudgeError,
            message: message + "; --clock cpu needs no Valgrind",
            ..record
        }))
    }
}
