//! `grading` in `problem.yaml`. Older packages keep their groups' rules there, and problemtools still lets those
//! win over each group's own.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::values::WordList;
use crate::support::yaml::Scalar;

pub const KEYS: &str =
    "objective show_test_data_groups custom_scoring accept_score reject_score range on_reject";

#[derive(Default, Deserialize)]
pub struct Grading {
    objective: Option<Scalar<String>>,
    on_reject: Option<Scalar<String>>,
    pub accept_score: Option<Scalar<f64>>,
    pub reject_score: Option<Scalar<f64>>,
    pub range: Option<WordList>,
}

impl Grading {
    /// Whether fewer points are better.
    pub fn minimises(&self) -> Result<bool> {
        match self.objective.as_ref().map(|Scalar(word)| word.to_lowercase()).as_deref() {
            None | Some("max") => Ok(false),
            Some("min") => Ok(true),
            Some(other) => bail!("objective: {other:?} is neither max nor min"),
        }
    }

    /// In the words of a group's settings.
    pub fn on_reject(&self) -> Option<Scalar<String>> {
        let word = match &*self.on_reject.as_ref()?.0.to_lowercase() {
            "first_error" => "break".to_owned(),
            "grade" => "continue".to_owned(),
            "worst_error" => return None,
            same => same.to_owned(),
        };
        Some(Scalar(word))
    }
}
