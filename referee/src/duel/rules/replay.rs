//! A finished game's lines, played again into boards and paths.
//! Whatever shows or checks a saved game starts here.

use reference_solver::duel::{Cell, Player};

use super::board::{Board, Played};
use super::game::{Game, GameEnding};
use super::invalid::InvalidMove;

pub struct Replay {
    pub opening: Board,
    /// One for each line, up to the end of the game or the first invalid move.
    pub turns: Vec<Turn>,
    /// The game after the last legal move.
    pub game: Game,
}

pub struct Turn {
    pub player: Player,
    pub outcome: Result<Played, InvalidMove>,
    /// The board after this turn.
    pub board: Board,
}

impl Replay {
    pub fn new(game: Game, lines: &[String]) -> Self {
        let mut replay = Self { opening: game.board().clone(), turns: Vec::new(), game };
        for line in lines {
            if replay.ending().is_some() {
                break;
            }
            let (player, outcome) = (replay.game.mover(), replay.game.play(line));
            replay.turns.push(Turn { player, outcome, board: replay.game.board().clone() });
        }
        replay
    }

    /// The board and the player to move at the start of `turn`, counted from 1.
    pub fn before(&self, turn: usize) -> Option<(&Board, Player)> {
        let played = turn.checked_sub(1)?;
        let mut boards = [&self.opening].into_iter().chain(self.turns.iter().map(|turn| &turn.board));
        Some((boards.nth(played)?, Player::BOTH[played % 2]))
    }

    /// The ending that the lines alone lead to. With none, the next player failed to answer.
    pub fn ending(&self) -> Option<GameEnding> {
        match self.turns.last() {
            Some(Turn { outcome: Err(_), .. }) => Some(GameEnding::InvalidMove),
            _ => self.game.ending(),
        }
    }
}

impl Turn {
    /// The cells that the die stood on, in order; for an invalid move, as far as it got.
    pub fn path(&self) -> &[Cell] {
        match &self.outcome {
            Ok(played) => &played.walk.cells,
            Err(invalid) => invalid.cells(),
        }
    }
}
