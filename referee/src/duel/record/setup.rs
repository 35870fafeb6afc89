//! What a tournament is, before any game is played: the bots, the rules and the schedule.
//! A game's number alone tells its seed and its players, so shards need no coordination.

use std::ops::Not;
use std::time::Duration;

use anyhow::{Result, ensure};
use reference_solver::duel::{League, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::duel::Entrant;
use crate::duel::rules::{Game, StartPosition};
use crate::launch::Dialogue;
use crate::model::Millis;
use crate::stats::sprt::Sprt;
use crate::store::Shard;

/// The cross table grows with its square.
const MOST_BOTS: usize = 100;
const MOST_GAMES: u64 = 10_000_000;

pub const NOT_IN_PAIRS: &str =
    "the number of games must be even and above zero, since each seed is played from both sides";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// Their names. Everything else refers to a bot by its index here.
    pub bots: Vec<String>,
    /// What each bot's clocks were multiplied by, for its language. Empty if that is 1 for all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub time_factors: Vec<f64>,
    pub rules: Rules,
    pub schedule: Schedule,
    /// For each two bots that meet. It is even, since each seed is played from both sides, or 1 for a single match.
    pub games_per_pairing: u32,
    /// The seed of each pairing's first two games. The next two have the next seed, and so on.
    pub first_seed: i64,
    /// If several runs were added up: the seeds of each, which take the place of those from `first_seed`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
    /// The board that every game starts on, instead of its seed's, as the first player's input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub position: Option<StartPosition>,
    pub sprt: Option<Sprt>,
    /// Whether the exit code is 1 unless the SPRT passes.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub must_pass: bool,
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

/// Seeds that follow each other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub first_seed: i64,
    /// How many there are.
    pub seeds: u32,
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
    /// Whether they ask for the fair clock, and this system has only the plain one.
    pub fn cannot_forgive(self) -> bool {
        self.clock.is_fair() && !Dialogue::can_forgive()
    }
}

impl Clock {
    pub fn is_fair(&self) -> bool {
        *self == Self::Fair
    }
}

impl Run {
    /// A seed with an opening that both have. Only a seed's low 48 bits count.
    pub fn seed_shared_with(self, other: Self) -> Option<i64> {
        let holds =
            |run: Self, seed: i64| seed.wrapping_sub(run.first_seed).rem_euclid(1 << 48) < run.seeds.into();
        [self.first_seed, other.first_seed].into_iter().find(|&seed| holds(self, seed) && holds(other, seed))
    }
}

impl Setup {
    /// One game between two bots yet to be named, in which the first moves first.
    pub fn single_game(rules: Rules, seed: i64, position: Option<StartPosition>) -> Self {
        Self {
            bots: Vec::new(),
            time_factors: Vec::new(),
            rules,
            schedule: Schedule::RoundRobin,
            games_per_pairing: 1,
            first_seed: seed,
            runs: Vec::new(),
            position,
            sprt: None,
            must_pass: false,
            min_score: None,
        }
    }

    /// With these bots' names and time factors.
    pub fn played_by(mut self, entrants: &[Entrant]) -> Self {
        self.bots = entrants.iter().map(|entrant| entrant.name.to_string()).collect();
        if entrants.iter().any(|entrant| entrant.time_factor != 1.0) {
            self.time_factors = entrants.iter().map(|entrant| entrant.time_factor).collect();
        }
        self
    }

    pub fn is_single_game(&self) -> bool {
        self.games_per_pairing == 1 && self.bots.len() == 2
    }

    pub fn check(&self) -> Result<()> {
        ensure!((2..=MOST_BOTS).contains(&self.bots.len()), "a tournament takes from 2 to {MOST_BOTS} bots");
        ensure!(self.is_single_game() || self.is_in_pairs(), NOT_IN_PAIRS);
        let seeds: u64 = self.runs.iter().map(|run| u64::from(run.seeds)).sum();
        ensure!(
            self.runs.is_empty() || 2 * seeds == u64::from(self.games_per_pairing),
            "the runs must have one seed for every two games of a pairing"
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

    pub fn is_in_pairs(&self) -> bool {
        self.games_per_pairing > 0 && self.games_per_pairing.is_multiple_of(2)
    }

    /// A game before its first move.
    pub fn opening(&self, seed: i64) -> Game {
        let league = self.rules.league;
        self.position
            .as_ref()
            .map_or_else(|| Game::new(seed, league), |start| Game::on(start.board(), league))
    }

    /// The time that `bot` has for its answer on `turn`, counted from 1.
    pub fn clock(&self, bot: usize, turn: usize) -> Duration {
        let is_first = turn <= Player::BOTH.len();
        let Millis(limit) = if is_first { self.rules.first_time_limit_ms } else { self.rules.time_limit_ms };
        limit.mul_f64(self.time_factors.get(bot).copied().unwrap_or(1.0))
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
        let mut players = pairings[index / 2 % pairings.len()];
        players.rotate_left(index % 2);
        Fixture { number, seed: self.seed_of(self.round_of(number)), players }
    }

    /// A round is the games of one seed. They count from 0.
    pub fn round_of(&self, number: u32) -> u32 {
        (number - 1) / 2 / self.pairings().count() as u32
    }

    /// The game of that round between these players, if they meet.
    pub fn number_of(&self, round: u32, [first, second]: [usize; 2]) -> Option<u32> {
        let pairing = self.pairings().position(|bots| bots == [first.min(second), first.max(second)])?;
        Some(2 * (round * self.pairings().count() as u32 + pairing as u32) + 1 + u32::from(first > second))
    }

    fn seed_of(&self, mut round: u32) -> i64 {
        for run in &self.runs {
            if round < run.seeds {
                return run.first_seed.wrapping_add(round.into());
            }
            round -= run.seeds;
        }
        self.first_seed.wrapping_add(round.into())
    }

    /// Its seeds, whether it is one run or a sum of several.
    pub fn runs(&self) -> Vec<Run> {
        let only = Run { first_seed: self.first_seed, seeds: self.games_per_pairing.div_ceil(2) };
        if self.runs.is_empty() { vec![only] } else { self.runs.clone() }
    }

    pub fn set_runs(&mut self, runs: Vec<Run>) {
        let Some(first) = runs.first() else { return };
        self.first_seed = first.first_seed;
        self.games_per_pairing = runs.iter().map(|run| 2 * run.seeds).sum();
        self.runs = runs;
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
