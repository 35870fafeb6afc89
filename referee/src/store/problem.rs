//! What results keep of their problem, so that they can be scored and explained without it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Verdict;

/// The problem that results are of.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum ProblemInfo {
    #[default]
    CodinDice,
    Package(PackageInfo),
}

/// The package, or plain folder of cases, that results are of.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PackageInfo {
    pub name: String,
    /// Changes whenever a case, or the way that it is judged, does.
    pub digest: String,
    /// In a scoring problem: how each group's points add up. The group without a name is the whole.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    /// Whether fewer points are better.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub minimises: bool,
    /// What the package's own grader answered, by a digest of what it was asked.
    #[serde(default, skip_serializing_if = "Grades::is_empty")]
    pub grades: Grades,
}

pub type Grades = BTreeMap<String, Outcome>;

/// How a solver fared in a case or a group.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub verdict: Verdict,
    pub points: f64,
}

impl ProblemInfo {
    pub fn is_codindice(&self) -> bool {
        *self == Self::CodinDice
    }

    /// What it calls itself, unless it is built in.
    pub fn own_name(&self) -> Option<&str> {
        match self {
            Self::CodinDice => None,
            Self::Package(package) => Some(&package.name),
        }
    }

    /// Whether both are one version of one problem, under whatever name.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Package(one), Self::Package(other)) => {
                (&one.digest, one.minimises) == (&other.digest, other.minimises)
            }
            _ => self == other,
        }
    }

    /// Takes over what other results of the same problem know of it.
    pub fn learn_from(&mut self, other: Self) {
        if let (Self::Package(own), Self::Package(other)) = (self, other) {
            own.grades.extend(other.grades);
        }
    }

    /// How its points add up. Empty if it gives none.
    pub fn groups(&self) -> &[Group] {
        match self {
            Self::CodinDice => &[],
            Self::Package(package) => &package.groups,
        }
    }

    pub fn gives_points(&self) -> bool {
        !self.groups().is_empty()
    }

    /// Whether its own rules give points, of which there is a most.
    pub fn has_best_score(&self) -> bool {
        self.groups().first().and_then(|whole| whole.most).is_some_and(|most| most > 0.0)
    }

    /// Whether its cases come from a folder, and so have no order but that of their names.
    pub fn lists_cases_by_name(&self) -> bool {
        matches!(self, Self::Package(_))
    }

    pub fn best_of(&self, scores: impl IntoIterator<Item = f64>) -> Option<f64> {
        scores.into_iter().reduce(if self.minimises() { f64::min } else { f64::max })
    }

    /// Whether fewer points are better.
    pub fn minimises(&self) -> bool {
        matches!(self, Self::Package(package) if package.minimises)
    }
}

/// A folder of cases, or of other groups.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Group {
    /// Its path under `data/`.
    pub name: String,
    /// How many cases it holds, apart from those of the groups inside it.
    pub cases: usize,
    pub aggregation: Aggregation,
    pub verdict: VerdictRule,
    pub accept_if_any_accepted: bool,
    pub ignore_sample: bool,
    /// Whether nothing counts after its first rejection.
    pub stop_on_reject: bool,
    /// The points of a rejected case.
    pub reject_score: f64,
    /// The most points that it can give. Null if there is no bound, or if fewer points are better.
    pub most: Option<f64>,
    /// It scores nothing unless every case of these groups is accepted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    /// If the package's own grader gives its verdict and its points: the arguments for that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grader_flags: Option<Vec<String>>,
}

impl Group {
    /// The samples' range is not held to, since they seldom count.
    pub fn is_exceeded_by(&self, points: f64) -> bool {
        self.name != "sample" && self.most.is_some_and(|most| points > most + 1e-5)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    #[default]
    Sum,
    Avg,
    Min,
    Max,
    /// `most` if every case is accepted, and otherwise nothing.
    PassFail,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictRule {
    #[default]
    WorstError,
    FirstError,
    AlwaysAccept,
}
