//! The record of a Dice Duel tournament: how it was set up, every game, and the standings that follow.
//! It is what `referee duel --json` saves, and all that a report may read.

mod game;
mod log;
mod merge;
mod plan;
mod review;
mod setup;
mod standings;
mod times;
mod transcript;

use std::io;
use std::ops::Not;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use game::GameRecord;
pub use log::GameLog;
pub use plan::Plan;
pub use review::{Cost, Lead, Mistake, Review};
pub use setup::{Clock, Fixture, NOT_IN_PAIRS, Rules, Run, Schedule, Setup};
pub use standings::{GameTally, Scoreboard, Standing, Standings};
pub use transcript::{Transcript, ending_of};

use crate::stats::sprt::Hypothesis;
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
    /// Whether the system could not tell how long bots waited for a core, so that the fair clock forgave nothing.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub could_not_forgive: bool,
    pub setup: Setup,
    /// For each bot, a digest that changes when its program does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fingerprints: Vec<String>,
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
    pub fn new(plan: Plan, games: GameLog, interrupted: bool) -> io::Result<Self> {
        let Plan { setup, shards, fingerprints } = plan;
        let standings = Standings::of(&setup, &games)?;
        let machine = Machine::this_one();
        Ok(Self {
            format: FORMAT,
            command: Command::Duel,
            interrupted,
            machine,
            could_not_forgive: setup.rules.cannot_forgive(),
            setup,
            fingerprints,
            shards,
            standings,
            games,
        })
    }

    pub fn plan(&self) -> Plan {
        Plan {
            setup: self.setup.clone(),
            shards: self.shards.clone(),
            fingerprints: self.fingerprints.clone(),
        }
    }

    /// Every game is replayed, to check that it ends as the file says.
    pub fn read(saved: &Saved) -> Result<Self> {
        ensure!(saved.is_duel(), "{} does not hold Dice Duel games", saved.name);
        let read = || {
            let duel: Self = saved.parse()?;
            duel.setup.check()?;
            ensure!(
                [0, duel.setup.bots.len()].contains(&duel.fingerprints.len()),
                "it must have one fingerprint for each bot"
            );
            for game in duel.games.iter() {
                let game = game?;
                game.check(&duel.setup).with_context(|| format!("game {}", game.number))?;
            }
            let planned = duel.setup.numbers_in(&duel.shards).count();
            let may_be_short = duel.interrupted || duel.setup.sprt.is_some() || !duel.setup.runs.is_empty();
            ensure!(may_be_short || duel.games.count() == planned, "it should hold {planned} games");
            Ok(duel)
        };
        read().with_context(|| saved.name.clone())
    }

    pub fn exit(&self) -> Exit {
        if self.interrupted {
            Exit::Interrupted
        } else if self.meets_min_score() == Some(false) || self.setup.must_pass && !self.passes_sprt() {
            Exit::Failure
        } else {
            Exit::Success
        }
    }

    fn passes_sprt(&self) -> bool {
        self.standings.sprt.is_some_and(|evidence| evidence.accepted == Some(Hypothesis::H1))
    }

    /// Whether the first bot scored as much as it had to. A part of a tournament cannot tell.
    pub fn meets_min_score(&self) -> Option<bool> {
        let score = self.standings.bots.first().and_then(|first| first.tally.score);
        let least = self.setup.min_score.filter(|_| self.shards.is_empty())?;
        // A score of exactly the minimum may differ from it by rounding.
        Some(score.is_some_and(|score| score >= least - 1e-12))
    }
}
