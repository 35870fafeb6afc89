//! What a tournament is, before any game is played: the bots, the game and the schedule.

use std::ops::{Not, Range, RangeInclusive};
use std::time::Duration;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fixtures::{Fixtures, Ring};
use super::{Entrant, Game, Schedule};
use crate::model::Millis;
use crate::stats::sprt::Sprt;

/// The cross table grows with its square.
const MOST_BOTS: usize = 100;
/// A class has no cross table.
const MOST_BOTS_OF_A_CLASS: usize = 2000;
pub const SEATS: RangeInclusive<usize> = 2..=4;
const MOST_GAMES: u64 = 10_000_000;
const MOST_PAIRINGS: usize = 100_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SetupOf{G}")]
pub struct Setup<G> {
    /// Their names. Everything else refers to a bot by its index here.
    pub bots: Vec<String>,
    /// What each bot's clocks were multiplied by, for its language. Empty if that is 1 for all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub time_factors: Vec<f64>,
    #[serde(flatten)]
    pub game: G,
    pub schedule: Schedule,
    /// For the bots that meet in a game. Each seed is played once from each seat, so it is a multiple of their number, or 1 for a single match.
    pub games_per_pairing: u32,
    /// The seed of each pairing's first rotation of the seats. The next has the next seed, and so on.
    pub first_seed: i64,
    /// If several runs were added up: the seeds of each, which take the place of those from `first_seed`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
    pub sprt: Option<Sprt>,
    /// Whether the exit code is 1 unless the SPRT passes.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub must_pass: bool,
    /// The share of the points, from 0 to 1, that the first bot must win.
    pub min_score: Option<f64>,
}

/// Seeds that follow each other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub first_seed: i64,
    /// How many there are.
    pub seeds: u32,
}

impl Run {
    /// A seed that both have, if only its low `bits` count.
    pub fn seed_shared_with(self, other: Self, bits: u32) -> Option<i64> {
        let holds = |run: Self, seed: i64| {
            (i128::from(seed) - i128::from(run.first_seed)).rem_euclid(1 << bits) < run.seeds.into()
        };
        [self.first_seed, other.first_seed].into_iter().find(|&seed| holds(self, seed) && holds(other, seed))
    }
}

impl<G: Game> Setup<G> {
    /// One game between two bots yet to be named, in which the first moves first.
    pub fn single_game(game: G, seed: i64) -> Self {
        Self {
            bots: Vec::new(),
            time_factors: Vec::new(),
            game,
            schedule: Schedule::RoundRobin,
            games_per_pairing: 1,
            first_seed: seed,
            runs: Vec::new(),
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
        self.games_per_pairing == 1 && !self.is_class() && self.bots.len() == 2 && self.game.seats() == 2
    }

    /// Whether the Elo of a bot's score would say little, since it depends on whom the bot has met.
    pub fn needs_ratings(&self) -> bool {
        self.is_class() || self.bots.len() > 2 && self.game.seats() > 2
    }

    pub fn is_class(&self) -> bool {
        matches!(self.schedule, Schedule::Class { .. })
    }

    /// The bots that a class is marked against. Those before them are its students'.
    pub fn opponents(&self) -> Range<usize> {
        let opponents = if let Schedule::Class { opponents, .. } = self.schedule { opponents } else { 0 };
        self.bots.len().saturating_sub(opponents)..self.bots.len()
    }

    /// After this many games in a row without a result, the rest are not played. One bad rotation is not enough,
    /// nor is one student whose answers trip the referee.
    pub(super) fn most_failures(&self) -> usize {
        2 * self.game.seats() * self.opponents().len().max(1) + 1
    }

    pub fn check(&self) -> Result<()> {
        if self.is_class() {
            ensure!(
                self.bots.len() <= MOST_BOTS_OF_A_CLASS,
                "a class may have up to {MOST_BOTS_OF_A_CLASS} bots"
            );
        } else {
            ensure!(
                (2..=MOST_BOTS).contains(&self.bots.len()),
                "a tournament takes from 2 to {MOST_BOTS} bots"
            );
        }
        let seats = self.game.seats();
        ensure!(SEATS.contains(&seats), "a game takes from {} to {} players", SEATS.start(), SEATS.end());
        if !self.is_single_game() {
            self.check_rotations()?;
        }
        let seeds: u64 = self.runs.iter().map(|run| u64::from(run.seeds)).sum();
        ensure!(
            self.runs.is_empty() || seats as u64 * seeds == u64::from(self.games_per_pairing),
            "the runs must have one seed for each rotation of the seats"
        );
        ensure!(
            [0, self.bots.len()].contains(&self.time_factors.len())
                && self.time_factors.iter().all(|&factor| factor > 0.0 && factor <= 1000.0),
            "each bot's time factor must be above 0 and at most 1000"
        );
        let pairings = self.pairings().take(MOST_PAIRINGS + 1).count();
        ensure!(
            pairings <= MOST_PAIRINGS,
            "that makes over {MOST_PAIRINGS} pairings: try fewer bots, or --gauntlet"
        );
        let games = pairings as u64 * u64::from(self.games_per_pairing);
        ensure!(games <= MOST_GAMES, "that makes {games} games, and the limit is {MOST_GAMES}");
        if let Some(sprt) = self.sprt {
            ensure!(self.bots.len() == 2, "an SPRT compares exactly two bots");
            sprt.check().map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }

    pub fn check_rotations(&self) -> Result<()> {
        let seats = self.game.seats();
        let rule = match seats {
            2 => "even and above zero, since each seed is played from both sides".to_owned(),
            _ => format!("a multiple of {seats} and above zero, since each seed is played from each seat"),
        };
        let games = self.games_per_pairing as usize;
        ensure!(games > 0 && games.is_multiple_of(seats), "the number of games must be {rule}");
        Ok(())
    }

    /// The time that `bot` has for its first answer in a game, or for a later one.
    pub fn time_limit(&self, bot: usize, is_first: bool) -> Duration {
        let limits = self.game.limits();
        let Millis(limit) = if is_first { limits.first_time_limit_ms } else { limits.time_limit_ms };
        limit.mul_f64(self.time_factors.get(bot).copied().unwrap_or(1.0))
    }

    /// For a setup that has been checked.
    pub fn fixtures(&self) -> Fixtures {
        Fixtures {
            pairings: self.pairings().collect(),
            ring: Ring::new(self.opponents().start, self.game.seats()),
            seats: self.seats(),
            games_per_pairing: self.games_per_pairing,
            runs: self.runs(),
        }
    }

    /// Its seeds, whether it is one run or a sum of several.
    pub fn runs(&self) -> Vec<Run> {
        let only = Run { first_seed: self.first_seed, seeds: self.games_per_pairing.div_ceil(self.seats()) };
        if self.runs.is_empty() { vec![only] } else { self.runs.clone() }
    }

    pub fn set_runs(&mut self, runs: Vec<Run>) {
        let Some(first) = runs.first() else { return };
        self.first_seed = first.first_seed;
        self.games_per_pairing = runs.iter().map(|run| self.seats() * run.seeds).sum();
        self.runs = runs;
    }

    fn seats(&self) -> u32 {
        self.game.seats() as u32
    }

    fn pairings(&self) -> impl Iterator<Item = Vec<usize>> {
        self.schedule.pairings(self.bots.len(), self.game.seats())
    }
}
