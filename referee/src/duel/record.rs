//! One finished game: who played, each line that they printed, and how it ended.
//! The boards are not kept, since the judge can replay them from the seed.

use std::cmp::Ordering;
use std::time::Duration;

use anyhow::{Result, ensure};
use reference_solver::duel::Player;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::{GameEnding, Replay};
use super::{Review, Setup};
use crate::tournament::{Answer, Fault, Fixture, Outcome, Record, Transcript};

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
    /// The time that each of `moves` was charged, in microseconds.
    pub times_us: Vec<u32>,
    /// How long each took on the wall clock. Files of the first release lack it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wall_times_us: Vec<u32>,
    /// After a forfeit: the end of what the loser wrote to stderr.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    #[serde(default, skip_serializing_if = "Transcript::is_empty")]
    pub stderr_by_turn: Transcript,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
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
    pub fn replay(&self, setup: &Setup) -> Replay {
        Replay::new(setup.opening(self.seed), &self.moves)
    }

    /// How many times a bot was sent a board.
    pub fn turns_asked(&self) -> usize {
        self.moves.len() + usize::from(self.went_silent())
    }

    /// The wall time of the move on `turn`, counted from 1, if it was over the limit and was forgiven.
    pub fn forgiven_time(&self, setup: &Setup, turn: usize) -> Option<Duration> {
        let wall = Duration::from_micros((*self.wall_times_us.get(turn - 1)?).into());
        (wall > setup.clock(self.players[(turn - 1) % 2], turn)).then_some(wall)
    }

    /// Keeps at most `budget` bytes of each player's stderr.
    pub fn fit_stderr(&mut self, budget: usize) {
        self.stderr_by_turn.fit(budget, |turn| turn % 2);
    }

    fn went_silent(&self) -> bool {
        self.ending.is_forfeit() && self.ending != GameEnding::InvalidMove
    }

    /// Replays it, to check that it ends as it says.
    pub fn check(&self, setup: &Setup) -> Result<()> {
        ensure!(
            self.times_us.len() == self.moves.len()
                && [0, self.moves.len()].contains(&self.wall_times_us.len()),
            "it must have one time for each move"
        );
        let replay = self.replay(setup);
        ensure!(
            replay.turns.len() == self.moves.len()
                && replay.ending() == (!self.went_silent()).then_some(self.ending)
                && replay.game.scores(self.ending) == self.scores,
            "its moves do not lead to its ending and scores"
        );
        let fits = |review: &Review| {
            review.scores.len() <= self.moves.len()
                && review.mistakes.iter().all(|mistake| review.score_after(mistake.turn).is_some())
        };
        ensure!(self.review.as_ref().is_none_or(fits), "its review is of moves that it does not have");
        Ok(())
    }
}

impl Record for GameRecord {
    fn fixture(&self) -> Fixture {
        Fixture { number: self.number, seed: self.seed, players: self.players.to_vec() }
    }

    fn renumbered(self, Fixture { number, players, .. }: Fixture) -> Self {
        Self { number, players: [players[0], players[1]], ..self }
    }

    fn outcome(&self) -> Result<Outcome, &str> {
        let fault = FORFEITS.iter().find(|(ending, _)| *ending == self.ending).map(|&(_, fault)| fault);
        Ok(Outcome {
            ranks: Player::BOTH.map(|player| usize::from(self.winner() == Some(player.opponent()))).to_vec(),
            scores: self.scores.map(i64::from).to_vec(),
            forfeits: Player::BOTH
                .map(|player| fault.filter(|_| self.forfeited_by() == Some(player)))
                .to_vec(),
            ending: self.ending.to_string(),
            is_cut_short: false,
        })
    }

    fn answers(&self) -> impl Iterator<Item = Answer> {
        self.times_us.iter().enumerate().map(|(index, &charged_us)| Answer {
            seat: index % 2,
            charged_us,
            wall_us: self.wall_times_us.get(index).copied(),
        })
    }

    fn last_words(&self, seat: usize) -> &str {
        if self.forfeited_by().map(Player::index) == Some(seat) { &self.stderr } else { "" }
    }
}

const FORFEITS: [(GameEnding, Fault); 5] = [
    (GameEnding::InvalidMove, Fault::InvalidMove),
    (GameEnding::Timeout, Fault::Timeout),
    (GameEnding::Crash, Fault::Crash),
    (GameEnding::MemoryLimit, Fault::MemoryLimit),
    (GameEnding::OutputLimit, Fault::OutputLimit),
];

impl From<Fault> for GameEnding {
    fn from(fault: Fault) -> Self {
        FORFEITS.iter().find(|(_, own)| *own == fault).map_or(Self::InvalidMove, |&(ending, _)| ending)
    }
}
