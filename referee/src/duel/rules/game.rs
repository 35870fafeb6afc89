//! The course of a game: whose turn it is, when it ends and what it scores.
//! Clocks and processes are the caller's; it only tells this module how a bot failed.

use std::fmt;

use reference_solver::duel::{League, Player, TURN_LIMIT};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::{Board, Played};
use super::invalid::InvalidMove;
use super::opening::opening;
use super::stuck::{is_misjudged, is_stuck};

#[derive(Debug, Clone)]
pub struct Game {
    board: Board,
    league: League,
    moves_played: u8,
}

/// Why a game stopped. All but the turn limit concern the player who was to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GameEnding {
    /// All 200 moves were played.
    TurnLimit,
    /// The player had no die left.
    AllCaptured,
    /// The player's dice were walled in.
    NoValidMove,
    /// The player's line broke a rule.
    InvalidMove,
    /// The player did not finish a line in time.
    Timeout,
    /// The player's program ended without answering.
    Crash,
    /// The player's program used too much memory.
    MemoryLimit,
    /// The player printed an endless line, or wrote too much to disk.
    OutputLimit,
}

impl Game {
    pub fn new(seed: i64, league: League) -> Self {
        Self::on(opening(seed), league)
    }

    pub fn on(board: Board, league: League) -> Self {
        Self { board, league, moves_played: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of the turn to be played, from 1.
    pub fn turn(&self) -> usize {
        usize::from(self.moves_played) + 1
    }

    pub fn mover(&self) -> Player {
        Player::BOTH[usize::from(self.moves_played % 2)]
    }

    /// The ending, if the game is over before the mover is asked for a move.
    pub fn ending(&self) -> Option<GameEnding> {
        if self.moves_played >= TURN_LIMIT {
            Some(GameEnding::TurnLimit)
        } else if self.board.dice_of(self.mover()).next().is_none() {
            Some(GameEnding::AllCaptured)
        } else {
            is_stuck(&self.board, self.mover(), self.league).then_some(GameEnding::NoValidMove)
        }
    }

    /// Whether the arena's up/down quirk makes it wrong about the mover having a move.
    pub fn is_misjudged(&self) -> bool {
        is_misjudged(&self.board, self.mover(), self.league)
    }

    /// For a game that has no [`Game::ending`] yet. After an invalid move it is still the same turn.
    pub fn play(&mut self, line: &str) -> Result<Played, InvalidMove> {
        let played = self.board.play(self.mover(), self.league, line)?;
        self.moves_played += 1;
        Ok(played)
    }

    /// Each player's score if the game stops now. The higher wins.
    pub fn scores(&self, ending: GameEnding) -> [i8; 2] {
        Player::BOTH.map(|player| {
            if player != self.mover() || ending == GameEnding::TurnLimit {
                self.board.dice_of(player).count() as i8
            } else if ending.is_forfeit() {
                -1
            } else {
                0
            }
        })
    }
}

impl GameEnding {
    /// Whether the loser's program was at fault, rather than its play.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::TurnLimit | Self::AllCaptured | Self::NoValidMove)
    }
}

impl fmt::Display for GameEnding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
