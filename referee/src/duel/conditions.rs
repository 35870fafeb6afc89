//! Dice Duel as a tournament's game: its league, its limits and where it starts.

use std::time::Duration;

use anyhow::Result;
use reference_solver::duel::{League, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::{Game, StartPosition};
use super::{GameRecord, Setup};
use crate::tournament::{self, Limits, first_change};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DiceDuel {
    pub rules: Rules,
    /// The board that every game starts on, instead of its seed's, as the first player's input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub position: Option<StartPosition>,
}

/// The conditions of every game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rules {
    #[serde(with = "league_number")]
    #[schemars(with = "u8", range(min = 1, max = 2))]
    pub league: League,
    #[serde(flatten)]
    pub limits: Limits,
}

impl tournament::Game for DiceDuel {
    type Record = GameRecord;

    /// The state of `java.util.Random`, which draws the opening.
    const SEED_BITS: u32 = 48;

    fn seats(&self) -> usize {
        Player::BOTH.len()
    }

    fn limits(&self) -> Limits {
        self.rules.limits
    }

    fn flag_that_differs(&self, other: &Self) -> Option<&'static str> {
        first_change([
            ("--league", self.rules.league != other.rules.league),
            ("--position", self.position != other.position),
        ])
    }

    fn check(setup: &Setup, game: &GameRecord) -> Result<()> {
        game.check(setup)
    }
}

impl Setup {
    /// A game before its first move.
    pub fn opening(&self, seed: i64) -> Game {
        let DiceDuel { rules: Rules { league, .. }, position } = &self.game;
        position.as_ref().map_or_else(|| Game::new(seed, *league), |start| Game::on(start.board(), *league))
    }

    /// The time that `bot` has for its answer on `turn`, counted from 1.
    pub fn clock(&self, bot: usize, turn: usize) -> Duration {
        self.time_limit(bot, turn <= Player::BOTH.len())
    }
}

mod league_number {
    use reference_solver::duel::League;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(league: &League, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(if *league == League::One { 1 } else { 2 })
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<League, D::Error> {
        u8::deserialize(deserializer)?.to_string().parse().map_err(D::Error::custom)
    }
}
