//! The setting in which results were had: the limits and rules of the run, and the machine.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::launch::platform;
use crate::launch::sandbox::guards_in_force;
use crate::model::Millis;
use crate::support::cores;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Conditions {
    /// CPU time per case, where it was set for every suite alike.
    pub time_limit_ms: Option<Millis>,
    /// CPU time per case in a suite that sets none.
    pub default_time_limit_ms: Millis,
    pub memory_limit_bytes: u64,
    pub output_limit_bytes: u64,
    pub input: Input,
    /// Whether answers were compared as CodinGame compares them.
    pub strict: bool,
    pub sandbox: bool,
}

/// What a solver gets on stdin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// The puzzle's own text, as on CodinGame
    #[serde(alias = "Text", alias = "TEXT")]
    Text,
    /// The case as YAML, holding `dice` alone
    #[serde(alias = "Yaml", alias = "YAML")]
    Yaml,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Machine {
    /// The version of the referee.
    pub referee: String,
    pub system: String,
    pub cores: usize,
    /// `linux`, or `portable`, whose limits and figures are looser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub launcher: Option<String>,
    /// In the sandbox: the guards that held, named as `referee doctor` names them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guards: Option<Vec<String>>,
}

impl Conditions {
    pub fn time_limit_for(&self, suite_limit: Option<Duration>) -> Duration {
        self.time_limit_ms.map(|limit| limit.0).or(suite_limit).unwrap_or(self.default_time_limit_ms.0)
    }
}

impl Machine {
    pub fn this_one() -> Self {
        Self {
            referee: env!("CARGO_PKG_VERSION").to_owned(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            cores: cores().get(),
            launcher: Some(platform::launcher_name().to_owned()),
            guards: guards_in_force()
                .map(|guards| guards.iter().map(|guard| guard.name().to_owned()).collect()),
        }
    }
}
