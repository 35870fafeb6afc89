//! The verdicts, and their totals over many records.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Record, Usage};
use crate::support::exit::Exit;
use crate::support::text::list;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The answer is right. In CodinDice, its rolls are legal, solve the puzzle, and are the fewest that do.
    Accepted,
    /// Legal and solved, but longer.
    NotShortest,
    /// Every roll legal, but the puzzle not solved at the end.
    Unsolved,
    /// A roll breaks a rule.
    IllegalRoll,
    /// A line is not `id direction`.
    BadOutput,
    /// A package's comparison or validator rejected the answer.
    WrongAnswer,
    TimeLimit,
    /// Over the limit on memory or, in the sandbox, on processes.
    MemoryLimit,
    /// Over the limit on stdout or, in the sandbox, on disk.
    OutputLimit,
    /// A signal, or a non-zero exit.
    Crash,
    /// The source did not compile, or no program could be found in it.
    BuildError,
    /// Not run, and the message says why. It scores nothing.
    Skipped,
    /// The fault is the case's, the machine's or the referee's, never the solver's.
    JudgeError,
}

impl Verdict {
    /// Whether something went wrong on this very case. A skipped one says nothing of its own.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Accepted => Exit::Success,
            Self::JudgeError => Exit::Undecided,
            _ => Exit::Failure,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// Totals over some records: verdicts counted, times summed, and the highest peak of memory.
#[derive(Debug, Default)]
pub struct Tally {
    pub verdicts: BTreeMap<Verdict, usize>,
    /// `None` if nothing ran.
    pub usage: Option<Usage>,
}

impl Tally {
    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut tally = Self::default();
        for record in records {
            *tally.verdicts.entry(record.verdict).or_default() += 1;
            if let Some(usage) = record.usage() {
                let total = tally.usage.get_or_insert_default();
                total.wall += usage.wall;
                total.cpu += usage.cpu;
                total.peak_kib = total.peak_kib.max(usage.peak_kib);
            }
        }
        tally
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    pub fn total(&self) -> usize {
        self.verdicts.values().sum()
    }

    /// `2 unsolved, 1 crash`, or nothing if all were accepted.
    pub fn failures(&self) -> String {
        let failures = self.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Accepted);
        list(failures.map(|(verdict, count)| format!("{count} {verdict}")))
    }
}

/// `3 of 5 accepted; 2 crash`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let failures = self.failures();
        let separator = if failures.is_empty() { "" } else { "; " };
        write!(f, "{} of {} accepted{separator}{failures}", self.count(Verdict::Accepted), self.total())
    }
}
