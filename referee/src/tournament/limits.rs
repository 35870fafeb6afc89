//! The limits under which bots play.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::first_change;
use crate::launch::Dialogue;
use crate::model::Millis;

/// What every bot is held to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// For each bot's first answer.
    pub first_time_limit_ms: Millis,
    /// For each later answer.
    pub time_limit_ms: Millis,
    #[serde(default, skip_serializing_if = "Clock::is_fair")]
    pub clock: Clock,
    pub memory_limit_bytes: u64,
    pub sandbox: bool,
}

/// What counts toward the time limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    /// The wall clock, less the time spent waiting for a core
    #[default]
    #[serde(alias = "Fair", alias = "FAIR")]
    Fair,
    /// The plain wall clock, as on CodinGame
    #[serde(alias = "Wall", alias = "WALL")]
    Wall,
}

impl Limits {
    /// Whether they ask for the fair clock, and this system has only the plain one.
    pub fn cannot_forgive(self) -> bool {
        self.clock.is_fair() && !Dialogue::can_forgive()
    }

    pub(super) fn flag_that_differs(self, other: Self) -> Option<&'static str> {
        let Self { first_time_limit_ms, time_limit_ms, clock, memory_limit_bytes, sandbox } = self;
        first_change([
            ("--first-time-limit", first_time_limit_ms != other.first_time_limit_ms),
            ("--time-limit", time_limit_ms != other.time_limit_ms),
            ("--clock", clock != other.clock),
            ("--memory-limit", memory_limit_bytes != other.memory_limit_bytes),
            ("--sandbox", sandbox != other.sandbox),
        ])
    }
}

impl Clock {
    pub fn is_fair(&self) -> bool {
        *self == Self::Fair
    }
}
