//! Reads and writes records, cases and the problem as format 1 has them.

use std::sync::Arc;

use reference_solver::codindice::{Die, Roll};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::problem::PackageInfo;
use super::{CaseInfo, ProblemInfo, dice};
use crate::model::{
    CaseContent, CaseData, Details, Evidence, Millis, Position, Record, RollEvidence, Verdict, split_id,
};

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Record")]
pub struct SavedRecord {
    solver: Arc<str>,
    /// `suite/name`, or else the case's path in its package.
    case: Arc<str>,
    verdict: Verdict,
    /// Why the verdict is not `accepted`.
    #[serde(default)]
    message: String,
    /// The case's points, in a package that gives them.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    /// In a problem with scores: what the solver or the scorer printed as `[DATA] name = value`.
    #[serde(default, skip_serializing_if = "CaseData::is_empty")]
    data: CaseData,
    /// How many legal rolls the answer made. Null if no answer was judged.
    rolls: Option<usize>,
    /// After an illegal roll: how many rolls the whole answer had.
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls_given: Option<usize>,
    optimal: Option<usize>,
    /// The roll, counted from 1, that broke a rule or lost the optimum.
    failed_roll: Option<usize>,
    /// Null, like `cpu_ms` and `peak_kib`, if the solver did not run.
    wall_ms: Option<Millis>,
    cpu_ms: Option<Millis>,
    peak_kib: Option<u64>,
    /// The answer's rolls, up to and including an illegal one, and at most 256 of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "rolls")]
    #[schemars(with = "Vec<String>")]
    answer: Vec<Roll>,
    /// After a failure: a shortest solution. For `not-shortest` it follows the answer up to `failed_roll`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "rolls")]
    #[schemars(with = "Vec<String>")]
    shortest: Vec<Roll>,
    /// After a failure: the board just before `failed_roll`, or else where the answer left it.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<SavedPosition>,
    /// Something in the answer's form that passed here, and that CodinGame would refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    leniency: Option<String>,
    /// What explains the verdict, in a package.
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Details>,
    /// The last 2 KiB of the solver's stderr.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    stderr: String,
}

/// A board as the judge saw it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Position")]
struct SavedPosition {
    #[serde(with = "dice")]
    #[schemars(with = "Vec<dice::DieEntry>")]
    dice: Vec<Die>,
    /// The die that Rossi stands on.
    rossi: usize,
    /// The dice that he can walk to.
    group: Vec<usize>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CaseInfo")]
pub struct SavedCase {
    id: Arc<str>,
    /// Left out if it is the id up to its first slash.
    #[serde(skip_serializing_if = "Option::is_none")]
    suite: Option<Arc<str>>,
    /// Empty if the board is not known.
    #[serde(default, with = "dice")]
    #[schemars(with = "Vec<dice::DieEntry>")]
    dice: Vec<Die>,
    /// In a package: a digest of the input and the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<String>,
    /// Under `grade`: whether the case itself is at fault, and so counts for nobody.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    void: bool,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            solver,
            case,
            verdict,
            message,
            score,
            data,
            evidence,
            wall_ms,
            cpu_ms,
            peak_kib,
            stderr,
            ..
        } = self.clone();
        let (of_rolls, details) = match evidence {
            Evidence::None => Default::default(),
            Evidence::CodinDice(rolls) => (*rolls, None),
            Evidence::Package(details) => (RollEvidence::default(), Some(*details)),
        };
        let RollEvidence { rolls, rolls_given, optimal, failed_roll, answer, shortest, board, leniency } =
            of_rolls;
        let board = board.map(|Position { dice, rossi, group }| SavedPosition { dice, rossi, group });
        #[rustfmt::skip]
        let saved = SavedRecord {
            solver, case, verdict, message, score, data, wall_ms, cpu_ms, peak_kib, stderr,
            rolls, rolls_given, optimal, failed_roll, answer, shortest, board, leniency, details,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[rustfmt::skip]
        let SavedRecord {
            solver, case, verdict, message, score, data, wall_ms, cpu_ms, peak_kib, stderr,
            rolls, rolls_given, optimal, failed_roll, answer, shortest, board, leniency, details,
        } = SavedRecord::deserialize(deserializer)?;
        let board = board.map(|SavedPosition { dice, rossi, group }| Position { dice, rossi, group });
        let of_rolls =
            RollEvidence { rolls, rolls_given, optimal, failed_roll, answer, shortest, board, leniency };
        let evidence = details.map_or_else(|| of_rolls.into(), Evidence::from);
        // Whoever reads the record knows its case, and puts the suite right.
        let suite = split_id(&case).0.into();
        Ok(Self {
            solver,
            case,
            suite,
            verdict,
            message,
            score,
            data,
            evidence,
            wall_ms,
            cpu_ms,
            peak_kib,
            stderr,
        })
    }
}

impl Serialize for CaseInfo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (dice, digest) = match self.content.clone() {
            CaseContent::Unknown => Default::default(),
            CaseContent::Board(dice) => (dice, None),
            CaseContent::Digest(digest) => (Vec::new(), Some(digest)),
        };
        let suite = (*self.suite != *split_id(&self.id).0).then(|| self.suite.clone());
        SavedCase { id: self.id.clone(), suite, dice, digest, void: self.void }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CaseInfo {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedCase { id, suite, dice, digest, void } = SavedCase::deserialize(deserializer)?;
        let content = match digest {
            _ if !dice.is_empty() => CaseContent::Board(dice),
            Some(digest) => CaseContent::Digest(digest),
            None => CaseContent::Unknown,
        };
        let suite = suite.unwrap_or_else(|| split_id(&id).0.into());
        Ok(Self { id, suite, content, void })
    }
}

/// Results that name no problem are of CodinDice.
pub mod problem {
    use super::*;

    pub fn serialize<S: Serializer>(problem: &ProblemInfo, serializer: S) -> Result<S::Ok, S::Error> {
        match problem {
            ProblemInfo::CodinDice => serializer.serialize_none(),
            ProblemInfo::Package(package) => package.serialize(serializer),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ProblemInfo, D::Error> {
        let package = Option::<PackageInfo>::deserialize(deserializer)?;
        Ok(package.map_or(ProblemInfo::CodinDice, ProblemInfo::Package))
    }
}

/// Rolls are saved as a solver prints them: `"0 RIGHT"`.
mod rolls {
    use serde::de::Error;

    use super::*;

    pub fn serialize<S: Serializer>(rolls: &[Roll], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(rolls.iter().map(Roll::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Roll>, D::Error> {
        let parse = |line: &String| {
            dice::parse_roll(line).ok_or_else(|| D::Error::custom(format!("{line:?} is not a roll")))
        };
        Vec::<String>::deserialize(deserializer)?.iter().map(parse).collect()
    }
}
