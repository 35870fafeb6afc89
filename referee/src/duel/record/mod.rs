//! The record of a Dice Duel tournament: how it was set up, every game, and the standings that follow.
//! It is what `referee duel --json` saves, and all that a report may read.

mod game;
mod log;
mod setup;
mod standings;
mod times;

use std::io;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use game::GameRecord;
pub use log::GameLog;
pub use setup::{Fixture, Rules, Schedule, Setup};
pub use standings::{GameTally, Scoreboard, Standing, Standings};

use crate::store::shard::Merger;
use crate::store::{FORMAT, Machine, Saved, Shard};
use crate::support::exit::Exit;

/// A Dice Duel tournament, or one shard of it.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Duel {
    /// The version of this format.
    pub format: u32,
    pub command: Command,
    /// Whether it was stopped early. Games that were under way are left out.
    pub interrupted: bool,
    pub machine: Machine,
    pub setup: Setup,
    /// The shards whose games it holds. Empty if it is the whole tournament.
    pub shards: Vec<Shard>,
    /// Worked out from `games`, and worked out again when the file is read.
    #[serde(skip_deserializing)]
    pub standings: Standings,
    /// In the order of their numbers.
    pub games: GameLog,
}

/// What tells this file from the results of other commands.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "DuelCommand")]
pub enum Command {
    Duel,
}

impl Duel {
    pub fn new(setup: Setup, shards: Vec<Shard>, games: GameLog, interrupted: bool) -> io::Result<Self> {
        let standings = Standings::of(&setup, &games)?;
        let machine = Machine::this_one();
        Ok(Self {
            format: FORMAT,
            command: Command::Duel,
            interrupted,
            machine,
            setup,
            shards,
            standings,
            games,
        })
    }

    /// Every game is replayed, to check that it ends as the file says.
    pub fn read(saved: &Saved) -> Result<Self> {
        ensure!(saved.is_duel(), "{} does not hold Dice Duel games", saved.name);
        let read = || {
            let duel: Self = saved.parse()?;
            duel.setup.check()?;
            for game in duel.games.iter() {
                let game = game?;
                game.check(&duel.setup).with_context(|| format!("game {}", game.number))?;
            }
            let planned = duel.setup.numbers_in(&duel.shards).count();
            let may_be_short = duel.interrupted || duel.setup.sprt.is_some();
            ensure!(may_be_short || duel.games.count() == planned, "it should hold {planned} games");
            Ok(duel)
        };
        read().with_context(|| saved.name.clone())
    }

    pub fn exit(&self) -> Exit {
        if self.interrupted {
            Exit::Interrupted
        } else if self.meets_min_score() == Some(false) {
            Exit::Failure
        } else {
            Exit::Success
        }
    }

    /// Whether the first bot scored as much as it had to. A part of a tournament cannot tell.
    pub fn meets_min_score(&self) -> Option<bool> {
        let score = self.standings.bots.first().and_then(|first| first.tally.score);
        let least = self.setup.min_score.filter(|_| self.shards.is_empty())?;
        // A score of exactly the minimum may differ from it by rounding.
        Some(score.is_some_and(|score| score >= least - 1e-12))
    }
}

/// Joins the shards of one tournament.
impl Merger for Duel {
    type File = Self;

    fn shards(file: &Self) -> &[Shard] {
        &file.shards
    }

    fn start(_: &str, first: Self) -> Result<Self> {
        Ok(first)
    }

    fn mismatch(&self, file: &Self) -> Option<&'static str> {
        if file.setup != self.setup {
            return Some("they are from tournaments with different bots or flags");
        }
        (file.shards.is_empty() || self.shards.is_empty()).then_some("they are not both shards")
    }

    fn add(&mut self, _: &str, file: Self) -> Result<()> {
        self.interrupted |= file.interrupted;
        Ok(file.games.iter().try_for_each(|game| self.games.push(&game?))?)
    }

    fn finish(self, shards: Vec<Shard>) -> Result<Self> {
        Ok(Self { shards, standings: Standings::of(&self.setup, &self.games)?, ..self })
    }
}
