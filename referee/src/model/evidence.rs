//! What each kind of problem keeps of a run and of a case. The stages carry these, and only that problem reads them.

use reference_solver::codindice::{Die, Roll};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What explains a verdict.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Evidence {
    #[default]
    None,
    CodinDice(Box<RollEvidence>),
    Package(Box<Details>),
}

/// What results keep of a case, by which a changed one is told.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum CaseContent {
    #[default]
    Unknown,
    Board(Vec<Die>),
    /// Of a package's input and answer.
    Digest(String),
}

/// What a CodinDice record holds beside its verdict. The saved record describes each field.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RollEvidence {
    pub rolls: Option<usize>,
    pub rolls_given: Option<usize>,
    pub optimal: Option<usize>,
    pub failed_roll: Option<usize>,
    pub answer: Vec<Roll>,
    pub shortest: Vec<Roll>,
    pub board: Option<Position>,
    pub leniency: Option<String>,
}

/// A board as the judge saw it.
#[derive(Debug, Clone, PartialEq)]
pub struct Position {
    pub dice: Vec<Die>,
    /// The die that Rossi stands on.
    pub rossi: usize,
    /// The dice that he can walk to.
    pub group: Vec<usize>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub around_expected: Option<Surroundings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub around_got: Option<Surroundings>,
}

/// Where a difference is in its line, and the starts of the lines around that.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Surroundings {
    /// The line's number, from 1.
    pub line: usize,
    /// The characters that come before the token that differs, in the line as it is kept.
    pub offset: usize,
    /// The characters of that token.
    pub length: usize,
    /// Whether the text ends where the token should be.
    pub has_ended: bool,
    pub above: Vec<String>,
    pub below: Vec<String>,
}

impl Evidence {
    pub fn rolls(&self) -> Option<&RollEvidence> {
        if let Self::CodinDice(rolls) = self { Some(rolls) } else { None }
    }

    pub fn details(&self) -> Option<&Details> {
        if let Self::Package(details) = self { Some(details) } else { None }
    }
}

impl From<RollEvidence> for Evidence {
    fn from(rolls: RollEvidence) -> Self {
        if rolls == RollEvidence::default() { Self::None } else { Self::CodinDice(rolls.into()) }
    }
}

impl From<Details> for Evidence {
    fn from(details: Details) -> Self {
        if details == Details::default() { Self::None } else { Self::Package(details.into()) }
    }
}

impl CaseContent {
    /// Whether both can be the same case.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self == other || [self, other].contains(&&Self::Unknown)
    }
}
