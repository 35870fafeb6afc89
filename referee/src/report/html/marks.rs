//! How a cell of the grid shows its verdict, and its change from the baseline.

use serde::Serialize;

use crate::model::Verdict;
use crate::report::changes;
use crate::store::ChangeKind;

/// What a cell says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "String")]
pub enum Outcome {
    Judged(Verdict),
    /// The case counts for nobody.
    Void,
}

/// How an outcome looks. The sign alone tells it from every other.
#[derive(Clone, Serialize)]
pub struct Mark {
    pub sign: char,
    pub tone: &'static str,
    pub count: usize,
}

#[derive(Serialize)]
pub struct ChangeCount {
    pub name: &'static str,
    pub look: &'static str,
    pub count: usize,
}

impl From<Outcome> for String {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Judged(verdict) => verdict.to_string(),
            Outcome::Void => "void".to_owned(),
        }
    }
}

impl Mark {
    pub fn of(outcome: Outcome, count: usize) -> Self {
        let Outcome::Judged(verdict) = outcome else { return Self { sign: '∅', tone: "idle", count } };
        let (sign, tone) = match verdict {
            Verdict::Accepted => ('✓', "good"),
            Verdict::NotShortest => ('+', "near"),
            Verdict::Unsolved => ('?', "bad"),
            Verdict::IllegalRoll => ('✕', "bad"),
            Verdict::BadOutput => ('#', "bad"),
            Verdict::WrongAnswer => ('W', "bad"),
            Verdict::TimeLimit => ('T', "limit"),
            Verdict::MemoryLimit => ('M', "limit"),
            Verdict::OutputLimit => ('O', "limit"),
            Verdict::Crash => ('!', "broken"),
            Verdict::BuildError => ('B', "broken"),
            Verdict::Skipped => ('–', "idle"),
            Verdict::JudgeError => ('J', "idle"),
        };
        Self { sign, tone, count }
    }
}

impl ChangeCount {
    pub fn of(kind: ChangeKind, count: usize) -> Self {
        let look = match kind {
            ChangeKind::Broke | ChangeKind::NewFailure => "regression",
            ChangeKind::KnownFailure => "known",
            ChangeKind::Fixed | ChangeKind::Improved | ChangeKind::New | ChangeKind::Gone => "gain",
        };
        Self { name: changes::name(kind), look, count }
    }
}
