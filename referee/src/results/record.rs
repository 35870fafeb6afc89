//! One solver on one case: the verdict, its evidence and what the run cost.

use std::sync::Arc;
use std::time::Duration;

use reference_solver::codindice::{Die, Roll};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Verdict;
use crate::case;
use crate::judge::codindice::Board;
use crate::model::Usage;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    pub solver: Arc<str>,
    /// `suite/name`.
    pub case: Arc<str>,
    pub verdict: Verdict,
    /// Why the verdict is not `accepted`.
    #[serde(default)]
    pub message: String,
    /// How many legal rolls the answer made. Null if no answer was judged.
    pub rolls: Option<usize>,
    pub optimal: Option<usize>,
    /// The roll, counted from 1, that broke a rule or lost the optimum.
    pub failed_roll: Option<usize>,
    /// Null, like `cpu_ms` and `peak_kib`, if the solver did not run.
    pub wall_ms: Option<Millis>,
    pub cpu_ms: Option<Millis>,
    pub peak_kib: Option<u64>,
    /// The answer's rolls, up to and including an illegal one, and at most 256 of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "rolls")]
    #[schemars(with = "Vec<String>")]
    pub answer: Vec<Roll>,
    /// After a failure: a shortest solution. For `not-shortest` it follows the answer up to `failed_roll`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "rolls")]
    #[schemars(with = "Vec<String>")]
    pub shortest: Vec<Roll>,
    /// After a failure: the board just before `failed_roll`, or else where the answer left it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Position>,
    /// Something in the answer's form that passed here, and that CodinGame would refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leniency: Option<String>,
    /// The last 2 KiB of the solver's stderr.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

/// A board as the judge saw it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    #[serde(with = "case::dice")]
    #[schemars(with = "Vec<case::dice::DieEntry>")]
    pub dice: Vec<Die>,
    /// The die that Rossi stands on.
    pub rossi: usize,
    /// The dice that he can walk to.
    pub group: Vec<usize>,
}

/// A time, written in milliseconds to the microsecond.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "f64")]
pub struct Millis(pub Duration);

impl Record {
    /// The most rolls of an answer that are kept. No known board needs half as many.
    pub const MOST_ROLLS: usize = 256;

    /// A verdict with no evidence yet.
    pub fn new(solver: &Arc<str>, case: &Arc<str>, verdict: Verdict, message: impl ToString) -> Self {
        Self {
            solver: solver.clone(),
            case: case.clone(),
            verdict,
            message: message.to_string(),
            rolls: None,
            optimal: None,
            failed_roll: None,
            wall_ms: None,
            cpu_ms: None,
            peak_kib: None,
            answer: Vec::new(),
            shortest: Vec::new(),
            board: None,
            leniency: None,
            stderr: String::new(),
        }
    }

    pub fn with_usage(self, usage: Usage) -> Self {
        // Cut to what is saved, so that a report made later shows the same figures.
        let millis = |time: Duration| Some(Millis(Duration::from_micros(time.as_micros() as u64)));
        Self {
            wall_ms: millis(usage.wall),
            cpu_ms: millis(usage.cpu),
            peak_kib: Some(usage.peak_kib),
            ..self
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        Some(Usage { wall: self.wall_ms?.0, cpu: self.cpu_ms?.0, peak_kib: self.peak_kib? })
    }

    pub fn suite(&self) -> &str {
        case::split_id(&self.case).0
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        Self { dice: board.dice().to_vec(), rossi: board.rossi(), group: board.rossis_group() }
    }
}

impl Millis {
    pub fn as_f64(self) -> f64 {
        self.0.as_micros() as f64 / 1000.0
    }
}

impl Serialize for Millis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let milliseconds = f64::deserialize(deserializer)?;
        if !(0.0..1e12).contains(&milliseconds) {
            return Err(serde::de::Error::custom(format!("{milliseconds} ms is not a possible time")));
        }
        Ok(Self(Duration::from_micros((milliseconds * 1000.0).round() as u64)))
    }
}

/// Rolls are saved as a solver prints them: `"0 RIGHT"`.
mod rolls {
    use serde::de::Error;

    use super::*;
    use crate::judge::codindice::parse_roll;

    pub fn serialize<S: Serializer>(rolls: &[Roll], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(rolls.iter().map(Roll::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Roll>, D::Error> {
        let parse = |line: &String| {
            parse_roll(line).ok_or_else(|| D::Error::custom(format!("{line:?} is not a roll")))
        };
        Vec::<String>::deserialize(deserializer)?.iter().map(parse).collect()
    }
}
