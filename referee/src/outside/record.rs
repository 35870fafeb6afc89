//! One game under an outside referee: who played, how they placed, and all that we saw of it.

use std::ops::Not;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tournament::{Answer, Fault, Fixture, Outcome, Record, Transcript, ending_of};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "OutsideGameRecord")]
pub struct GameRecord {
    /// From 1.
    pub number: u32,
    pub seed: i64,
    /// The index in `setup.bots` of the bot in each seat.
    pub players: Vec<usize>,
    /// For each seat, how many placed above it. Empty if the referee failed.
    pub ranks: Vec<usize>,
    /// For each seat, if the referee gave them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
    /// Whether the referee could not go on after a forfeit. The other bots then have no result between them.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub cut_short: bool,
    /// What the referee did instead of giving a result. The game counts for nobody.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// With `relay`: each time that a bot was asked for an answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<Turn>,
    #[serde(default, skip_serializing_if = "Transcript::is_empty")]
    pub stderr_by_turn: Transcript,
    /// The end of the referee's stderr, and what it printed beside its result.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
    /// A shell command that plays it again.
    pub command: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Forfeit {
    pub seat: usize,
    pub fault: Fault,
    /// From 1, if it is known.
    pub turn: Option<usize>,
    pub explanation: String,
    /// With `relay`: the end of what the bot wrote there.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    pub seat: usize,
    /// All that the bot was sent since its last turn.
    pub input: String,
    /// The lines that it finished.
    pub output: String,
    /// The time that it was charged, in microseconds. Null if it gave no whole answer.
    pub time_us: Option<u32>,
    pub wall_time_us: Option<u32>,
}

/// For each of `keys`, how many are lower.
pub fn ranks_by<K: Ord>(keys: &[K]) -> Vec<usize> {
    keys.iter().map(|own| keys.iter().filter(|&other| other < own).count()).collect()
}

impl GameRecord {
    pub fn stderr_bytes(&self) -> usize {
        self.stderr_by_turn.bytes() + self.log.len()
    }

    /// Keeps at most `budget` bytes of each seat's stderr, and of the referee's. Why it failed is always kept.
    pub fn fit_stderr(&mut self, budget: usize) {
        self.stderr_by_turn.fit(budget, |turn| self.turns[turn - 1].seat);
        let least = if self.failure.is_some() { crate::launch::STDERR_BYTES } else { 0 };
        self.log = ending_of(&self.log, budget.max(least));
    }

    pub fn check(&self) -> Result<()> {
        let seats = self.players.len();
        ensure!(
            self.ranks.len() == if self.failure.is_some() { 0 } else { seats },
            "it must have a rank for each seat, or else a failure"
        );
        ensure!(
            ranks_by(&self.ranks) == self.ranks,
            "each rank must be the number of seats that placed higher"
        );
        ensure!([0, seats].contains(&self.scores.len()), "it must have a score for each seat, or none");
        let named = self.turns.iter().map(|turn| turn.seat);
        ensure!(
            named.chain(self.forfeits.iter().map(|forfeit| forfeit.seat)).all(|seat| seat < seats),
            "it names a seat that it does not have"
        );
        let mut turns =
            self.stderr_by_turn.turns().chain(self.forfeits.iter().filter_map(|forfeit| forfeit.turn));
        ensure!(
            turns.all(|turn| (1..=self.turns.len()).contains(&turn)),
            "it names a turn that it does not have"
        );
        Ok(())
    }
}

impl Record for GameRecord {
    fn fixture(&self) -> Fixture {
        Fixture { number: self.number, seed: self.seed, players: self.players.clone() }
    }

    fn renumbered(self, Fixture { number, players, .. }: Fixture) -> Self {
        Self { number, players, ..self }
    }

    fn outcome(&self) -> Result<Outcome, &str> {
        if let Some(failure) = &self.failure {
            return Err(failure);
        }
        let fault_of = |seat| self.forfeits.iter().find(|forfeit| forfeit.seat == seat).map(|it| it.fault);
        Ok(Outcome {
            ranks: self.ranks.clone(),
            scores: self.scores.clone(),
            forfeits: (0..self.players.len()).map(fault_of).collect(),
            ending: self.forfeits.first().map_or("finished".to_owned(), |forfeit| forfeit.fault.to_string()),
            is_cut_short: self.cut_short,
        })
    }

    fn answers(&self) -> impl Iterator<Item = Answer> {
        let answer = |turn: &Turn| {
            Some(Answer { seat: turn.seat, charged_us: turn.time_us?, wall_us: turn.wall_time_us })
        };
        self.turns.iter().filter_map(answer)
    }

    fn last_words(&self, seat: usize) -> &str {
        self.forfeits.iter().find(|forfeit| forfeit.seat == seat).map_or("", |forfeit| &forfeit.stderr)
    }
}
