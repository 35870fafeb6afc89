//! The record of a tournament: how it was set up, every game, and the standings that follow.
//! It is what `referee duel --json` saves, and all that a report may read.

use std::io;
use std::ops::Not;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fixtures::Fixtures;
use super::standings::Standings;
use super::{Game, GameLog, Plan, Record, Roster, Setup};
use crate::stats::sprt::Hypothesis;
use crate::store::{FORMAT, Machine, Saved, Shard};
use crate::support::exit::Exit;

/// A tournament, or one shard of it.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "G: Game")]
#[schemars(bound = "G: Game", rename = "TournamentOf{G}")]
pub struct Tournament<G: Game> {
    /// The version of this format.
    pub format: u32,
    pub command: Command,
    /// Whether it was stopped early. Games that were under way are left out.
    pub interrupted: bool,
    pub machine: Machine,
    /// Whether the system could not tell how long bots waited for a core, so that the fair clock forgave nothing.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub could_not_forgive: bool,
    pub setup: Setup<G>,
    /// For each bot, a digest that changes when its program does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fingerprints: Vec<String>,
    /// The shards whose games it holds. Empty if it is the whole tournament.
    pub shards: Vec<Shard>,
    /// With `--class`: the students, and how they are marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Roster>,
    /// Worked out from `games`, and worked out again when the file is read.
    #[serde(skip_deserializing)]
    pub standings: Standings,
    /// In the order of their numbers.
    pub games: GameLog<G::Record>,
}

/// What tells this file from the results of other commands.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "DuelCommand")]
pub enum Command {
    Duel,
}

impl<G: Game> Tournament<G> {
    pub fn new(plan: Plan<G>, games: GameLog<G::Record>, interrupted: bool) -> io::Result<Self> {
        let Plan { setup, shards, fingerprints, class } = plan;
        let standings = Standings::of(&setup, &games)?;
        let machine = Machine::this_one();
        Ok(Self {
            format: FORMAT,
            command: Command::Duel,
            interrupted,
            machine,
            could_not_forgive: setup.game.times_answers() && setup.game.limits().cannot_forgive(),
            setup,
            fingerprints,
            shards,
            class,
            standings,
            games,
        })
    }

    pub fn plan(&self) -> Plan<G> {
        Plan {
            setup: self.setup.clone(),
            shards: self.shards.clone(),
            fingerprints: self.fingerprints.clone(),
            class: self.class.clone(),
        }
    }

    /// Every game is checked.
    pub fn read(saved: &Saved) -> Result<Self> {
        ensure!(saved.is_duel(), "{} does not hold the games of a tournament", saved.name);
        let read = || {
            let tournament: Self = saved.parse()?;
            tournament.setup.check()?;
            ensure!(
                [0, tournament.setup.bots.len()].contains(&tournament.fingerprints.len()),
                "it must have one fingerprint for each bot"
            );
            let fixtures = tournament.setup.fixtures();
            for game in tournament.games.iter() {
                let game = game?;
                check_game(&tournament.setup, &fixtures, &game)
                    .with_context(|| format!("game {}", game.fixture().number))?;
            }
            let planned = fixtures.numbers_in(&tournament.shards).count();
            let may_be_short = tournament.interrupted
                || tournament.setup.sprt.is_some()
                || !tournament.setup.runs.is_empty();
            ensure!(may_be_short || tournament.games.count() == planned, "it should hold {planned} games");
            Ok(tournament)
        };
        read().with_context(|| saved.name.clone())
    }

    pub fn exit(&self) -> Exit {
        if self.interrupted {
            Exit::Interrupted
        } else if self.standings.unjudged.is_some() {
            Exit::Undecided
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

pub(super) fn check_game<G: Game>(setup: &Setup<G>, fixtures: &Fixtures, game: &G::Record) -> Result<()> {
    ensure!(fixtures.has(&game.fixture()), "its number, seed and players do not fit the setup");
    G::check(setup, game)
}
