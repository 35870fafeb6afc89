//! An outside referee's game as a tournament's game.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GameRecord, Setup};
use crate::model::Millis;
use crate::tournament::{Game, Limits, first_change};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OutsideGame {
    pub referee: Referee,
    /// With `arena` the referee has its own clocks, and only the memory limit applies.
    pub limits: Limits,
}

/// The program that knows the game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Referee {
    /// As `--referee` gave it.
    pub command: String,
    /// A digest that changes when its program does.
    pub fingerprint: String,
    pub protocol: Protocol,
    /// How many bots play in each game.
    pub players: usize,
    /// Whether it is told each game's seed.
    pub takes_seed: bool,
    /// With `arena`, for a whole game. With `relay`, for the referee's own part of one.
    pub game_time_limit_ms: Millis,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "RefereeProtocol")]
pub enum Protocol {
    /// The game's referee starts the bots, and prints their scores or ranks
    #[default]
    #[serde(alias = "Arena", alias = "ARENA")]
    Arena,
    /// We start the bots, and pass lines on as its ###Input and ###Output ask
    #[serde(alias = "Relay", alias = "RELAY")]
    Relay,
}

impl Game for OutsideGame {
    type Record = GameRecord;

    const SEED_BITS: u32 = i64::BITS;

    fn seats(&self) -> usize {
        self.referee.players
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn times_answers(&self) -> bool {
        self.referee.protocol == Protocol::Relay
    }

    fn flag_that_differs(&self, Self { referee: other, .. }: &Self) -> Option<&'static str> {
        let Referee { command, fingerprint, protocol, players, takes_seed, game_time_limit_ms } =
            &self.referee;
        first_change([
            ("--referee", *command != other.command),
            ("--referee-protocol", *protocol != other.protocol),
            ("--players", *players != other.players),
            ("--game-time-limit", *game_time_limit_ms != other.game_time_limit_ms),
            (
                "the program of --referee",
                *fingerprint != other.fingerprint || *takes_seed != other.takes_seed,
            ),
        ])
    }

    fn is_played_in(&self, shard: &Self) -> bool {
        let referee = Referee { fingerprint: self.referee.fingerprint.clone(), ..shard.referee.clone() };
        *self == Self { referee, limits: shard.limits }
    }

    fn check(_: &Setup, game: &GameRecord) -> Result<()> {
        game.check()
    }
}
