//! One finished game: who played, each line that they printed, and how it ended.
//! The boards are not kept, since the judge can replay them from the seed.

use std::cmp::Ordering;

use anyhow::{Result, ensure};
use reference_solver::duel::{League, Player};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fixture, Setup};
use crate::duel::rules::{GameEnding, Replay};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameRecord {
    /// From 1. Games 1 and 2 are the same seed from both sides, and so on.
    pub number: u32,
    pub seed: i64,
    /// The indices in `setup.bots` of player 0, who moves first, and player 1.
    pub players: [usize; 2],
    /// Player 0's and player 1's: the dice left, but 0 for a player with no move and -1 for a forfeit.
    pub scores: [i8; 2],
    pub ending: GameEnding,
    /// The ending in words. Unless it is the turn limit, it is about the loser.
    pub explanation: String,
    /// Each line printed, from player 0's first. After `invalid-move` the last is the invalid one, cut short if long.
    pub moves: Vec<String>,
    /// How long each of `moves` took, in microseconds.
    pub times_us: Vec<u32>,
    /// After a forfeit: the end of what the loser wrote to stderr.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

impl GameRecord {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<Player> {
        match self.scores[0].cmp(&self.scores[1]) {
            Ordering::Greater => Some(Player::First),
            Ordering::Equal => None,
            Ordering::Less => Some(Player::Second),
        }
    }

    pub fn forfeited_by(&self) -> Option<Player> {
        self.winner().filter(|_| self.ending.is_forfeit()).map(Player::opponent)
    }

    /// Its boards and paths, turn by turn.
    pub fn replay(&self, league: League) -> Replay {
        Replay::new(self.seed, league, &self.moves)
    }

    pub(super) fn check(&self, setup: &Setup) -> Result<()> {
        let fixture = Fixture { number: self.number, seed: self.seed, players: self.players };
        ensure!(
            (1..=setup.game_count()).contains(&self.number) && setup.fixture(self.number) == fixture,
            "its number, seed and players do not fit the setup"
        );
        ensure!(self.times_us.len() == self.moves.len(), "it must have one time for each move");
        let replay = self.replay(setup.rules.league);
        let went_silent = self.ending.is_forfeit() && self.ending != GameEnding::InvalidMove;
        ensure!(
            replay.turns.len() == self.moves.len()
                && replay.ending() == (!went_silent).then_some(self.ending)
                && replay.game.scores(self.ending) == self.scores,
            "its moves do not lead to its ending and scores"
        );
        Ok(())
    }
}
