//! What results keep of a problem package, so that they can be scored and explained without it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
}

impl PackageInfo {
    pub fn is_scoring(&self) -> bool {
        !self.groups.is_empty()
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

/// What a record of a package holds beside its verdict. Each text is cut short.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Details {
    /// After a failure: the start of the input.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input: String,
    /// After a validator's rejection: the start of the solver's output.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// Where the default comparison failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Lines>,
    /// After an interactive failure: the end of the exchange. `>` marks the solver's lines, and `<` the validator's.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub exchange: String,
    /// What the validator had to say to staff. Students never see it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub judge_message: String,
}

/// The line of the first difference, in the answer file and in the solver's output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lines {
    pub expected: String,
    pub got: String,
}

/// A digest of a case's input and answer.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct CaseDigest(pub String);
