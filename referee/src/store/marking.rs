//! What `grade` saves beside the verdicts, so that a later report gives the same marks.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::merit::{Against, QualityRule, Speed, SpeedRule};
use crate::model::Verdict;

/// The rules that turn verdicts into marks, for the whole class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Marking {
    /// The mark for passing everything.
    pub maximum: f64,
    /// The suites that earn nothing unless they earn everything.
    pub all_or_nothing: Vec<String>,
    /// The share of its mark that late work loses, from 0 to 1.
    pub late_penalty: f64,
    /// The further share that it loses for each day or part of one.
    pub late_penalty_per_day: f64,
    /// Marks for a relative score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<QualityRule>,
    /// Marks for time against the teacher's solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<SpeedRule>,
}

/// What is known of a submission and its author, apart from how it ran.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Student {
    /// The platform whose download it came in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    /// The student's id there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The student's team, if a Moodle worksheet gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// When it was handed in, by the platform's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted: Option<String>,
    /// Absent if it is not known whether the work was late.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lateness: Option<Lateness>,
    /// The same for submissions whose sources differ only in file names and line ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// What the teacher should know of it. None of this changes the mark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// What the teacher decided for this student.
    #[serde(rename = "override", skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// Canvas's id of the student's latest file, by which it places feedback.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<u64>,
    /// Under `grade --baseline`: what the student had there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<EarlierMark>,
    /// Under marks for speed, if it passed every case that counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Speed>,
    /// What a leaderboard calls the student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EarlierMark {
    /// False if the baseline does not have this student.
    pub was_graded: bool,
    pub score: Option<f64>,
    /// If the mark has changed: the cases that now earn something else.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<CaseChange>,
    /// The points for `quality` and for `speed`, if there were any.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub merits: BTreeMap<String, f64>,
}

/// A verdict is null where the case was missing or void.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseChange {
    pub case: Arc<str>,
    pub was: Option<Verdict>,
    pub now: Option<Verdict>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Github,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lateness {
    /// Days or parts of one after the deadline: 0 is on time. Null is late by an unknown time.
    pub days: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    /// The mark, whatever was earned.
    pub mark: Option<f64>,
    /// Points that are added to the mark, or taken from it.
    pub adjust: Option<f64>,
    /// The days that count for the late penalty, whatever the platform says.
    pub days_late: Option<u64>,
    pub reason: String,
}

impl Default for Marking {
    fn default() -> Self {
        Self {
            maximum: 100.0,
            all_or_nothing: Vec::new(),
            late_penalty: 0.0,
            late_penalty_per_day: 0.0,
            quality: None,
            speed: None,
        }
    }
}

impl Marking {
    pub fn check(&self) -> Result<()> {
        ensure!(self.maximum > 0.0, "marking.maximum must be above 0");
        self.speed.iter().try_for_each(SpeedRule::check)?;
        self.quality.iter().try_for_each(QualityRule::check)?;
        ensure!(
            self.weight_of_merits() < 1.0 + 1e-9,
            "the weights of marking.quality and speed add up to over 100%"
        );
        Ok(())
    }

    /// The points that quality and speed leave for passing the cases.
    pub fn points_for_cases(&self) -> f64 {
        let share = 1.0 - self.weight_of_merits();
        if share < 1e-9 { 0.0 } else { share * self.maximum }
    }

    fn weight_of_merits(&self) -> f64 {
        self.quality.iter().map(|rule| rule.weight).chain(self.speed.iter().map(|rule| rule.weight)).sum()
    }

    pub fn needs_solution(&self) -> bool {
        self.speed.is_some() || self.quality.as_ref().is_some_and(|rule| rule.against != Against::Class)
    }

    /// Whether one student's mark depends on the others' work.
    pub fn needs_class(&self) -> bool {
        self.quality.as_ref().is_some_and(|rule| rule.against != Against::Solution)
    }

    pub fn penalises_lateness(&self) -> bool {
        self.late_penalty > 0.0 || self.late_penalty_per_day > 0.0
    }
}

impl Student {
    /// The lateness that the penalty goes by.
    pub fn counted_lateness(&self) -> Option<Lateness> {
        let decided = self.decision.as_ref().and_then(|decision| decision.days_late);
        decided.map(|days| Lateness { days: Some(days) }).or(self.lateness)
    }
}

impl Lateness {
    pub const ON_TIME: Self = Self { days: Some(0) };
    pub const LATE: Self = Self { days: None };

    pub fn of_seconds(seconds: u64) -> Self {
        Self { days: Some(seconds.div_ceil(24 * 60 * 60)) }
    }

    pub fn is_late(self) -> bool {
        self != Self::ON_TIME
    }
}

impl fmt::Display for Lateness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.days {
            Some(0) => f.write_str("on time"),
            Some(1) => f.write_str("1 day late"),
            Some(days) => write!(f, "{days} days late"),
            None => f.write_str("late"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Github => "GitHub Classroom",
        })
    }
}

/// Keeps a value out of a saved file while it says nothing.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
