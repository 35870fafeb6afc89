//! What a tournament is, before any game is played: the bots, the rules and the schedule.
//! A game's number alone tells its seed and its players, so shards need no coordination.

use std::time::Duration;

use anyhow::{Result, ensure};
use reference_solver::duel::{League, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Millis;
use crate::stats::sprt::Sprt;
use crate::store::Shard;

/// The cross table grows with its square.
const MOST_BOTS: usize = 100;
const MOST_GAMES: u64 = 10_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// Their names. Everything else refers to a bot by its index here.
    pub bots: Vec<String>,
    /// What each bot's clocks were multiplied by, for its language. Empty if that is 1 for all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub time_factors: Vec<f64>,
    pub rules: Rules,
    pub schedule: Schedule,
    /// For each two bots that meet. It is even, since each seed is played from both sides.
    pub games_per_pairing: u32,
    /// The seed of each pairing's first two games. The next two have the next seed, and so on.
    pub first_seed: i64,
    pub sprt: Option<Sprt>,
    /// The share of the points, from 0 to 1, that the first bot must win.
    pub min_score: Option<f64>,
}

/// The conditions of every game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rules {
    #[serde(with = "league_number")]
    #[schemars(with = "u8", range(min = 1, max = 2))]
    pub league: League,
    /// For each bot's first answer.
    pub first_time_limit_ms: Millis,
    /// For each later answer.
    pub time_limit_ms: Millis,
    pub memory_limit_bytes: u64,
    pub sandbox: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Schedule {
    /// Every bot meets every other.
    RoundRobin,
    /// The first bot meets each of the others.
    Gauntlet,
}

/// A game that is yet to be played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fixture {
    pub number: u32,
    pub seed: i64,
    /// The bots that are player 0 and player 1.
    pub players: [usize; 2],
}

impl Rules {
    /// The time for the answer on `turn`, counted from 1, before a language's factor.
    pub fn clock(self, turn: usize) -> Duration {
        if turn <= Player::BOTH.len() { self.first_time_limit_ms.0 } else { self.time_limit_ms.0 }
    }
}

impl Setup {
    pub fn check(&self) -> Result<()> {
        ensure!((2..=MOST_BOTS).contains(&self.bots.len()), "a tournament takes from 2 to {MOST_BOTS} bots");
        ensure!(
            self.games_per_pairing > 0 && self.games_per_pairing.is_multiple_of(2),
            "the number of games must be even and above zero, since each seed is played from both sides"
        );
        ensure!(
            [0, self.bots.len()].contains(&self.time_factors.len())
                && self.time_factors.iter().all(|&factor| factor > 0.0 && factor <= 1000.0),
            "each bot's time factor must be above 0 and at most 1000"
        );
        let games = self.pairings().count() as u64 * u64::from(self.games_per_pairing);
        ensure!(games <= MOST_GAMES, "that makes {games} games, and the limit is {MOST_GAMES}");
        if let Some(sprt) = self.sprt {
            ensure!(self.bots.len() == 2, "an SPRT compares exactly two bots");
            sprt.check().map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }

    /// The time that `bot` has for its answer on `turn`, counted from 1.
    pub fn clock(&self, bot: usize, turn: usize) -> Duration {
        self.rules.clock(turn).mul_f64(self.time_factors.get(bot).copied().unwrap_or(1.0))
    }

    /// Each two bots that meet, the lower index first.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        let bots = self.bots.len();
        let hosts = if self.schedule == Schedule::Gauntlet { 1 } else { bots };
        (0..hosts).flat_map(move |host| (host + 1..bots).map(move |guest| [host, guest]))
    }

    pub fn game_count(&self) -> u32 {
        self.pairings().count() as u32 * self.games_per_pairing
    }

    /// Games count from 1, and 1 and 2 are a pair. Every pairing plays a seed before any plays the next,
    /// so a tournament that is stopped early is still balanced.
    pub fn fixture(&self, number: u32) -> Fixture {
        let (index, pairings) = (number as usize - 1, self.pairings().collect::<Vec<_>>());
        let (round, pairing) = (index / 2 / pairings.len(), index / 2 % pairings.len());
        let mut players = pairings[pairing];
        players.rotate_left(index % 2);
        Fixture { number, seed: self.first_seed.wrapping_add(round as i64), players }
    }

    /// The numbers of the games in `shards`, or with none, of all. A pair is never split.
    pub fn numbers_in(&self, shards: &[Shard]) -> impl Iterator<Item = u32> {
        let is_dealt = |pair| shards.is_empty() || shards.iter().any(|shard| shard.takes(pair));
        (1..=self.game_count()).filter(move |&number| is_dealt((number as usize - 1) / 2))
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
