//! Judges a CodinDice answer: reads its lines, replays its rolls, and says how it ends.

mod answer;
mod board;
#[cfg(test)]
mod properties;
mod shortest;

use std::fmt;

use reference_solver::codindice::{Puzzle, Roll};

use answer::{Answer, BadLine};
pub use answer::{Leniency, Reading};
pub use board::Board;
use board::{IllegalRoll, Unsolved};
pub use shortest::find_wrong_turn;

use crate::support::text::count;

#[derive(Debug)]
pub struct Replay {
    /// The legal rolls, up to the first fault.
    pub rolls: Vec<Roll>,
    /// The board after them.
    pub board: Board,
    pub fault: Option<Fault>,
    /// The first thing that passed here, and that CodinGame would refuse.
    pub leniency: Option<Leniency>,
}

/// Why an answer does not solve its puzzle.
#[derive(Debug, PartialEq)]
pub enum Fault {
    BadLine(BadLine),
    /// It is roll `number` of the `given` in the answer.
    IllegalRoll {
        number: usize,
        given: usize,
        roll: Roll,
        broken: IllegalRoll,
    },
    Unsolved {
        rolls: usize,
        lacking: Unsolved,
        solved_earlier: Option<usize>,
    },
}

pub fn replay(puzzle: &Puzzle, output: &[u8], reading: Reading) -> Replay {
    let Answer { mut rolls, bad_line, leniency } = Answer::read(output, reading);
    let mut board = Board::new(puzzle);
    let mut solved_earlier = None;
    let mut illegal = None;
    for (played, &roll) in rolls.iter().enumerate() {
        solved_earlier = solved_earlier.or_else(|| board.unsolved().is_none().then_some(played));
        if let Err(broken) = board.roll(roll) {
            illegal = Some(Fault::IllegalRoll { number: played + 1, given: rolls.len(), roll, broken });
            rolls.truncate(played);
            break;
        }
    }
    let unsolved =
        || Some(Fault::Unsolved { rolls: rolls.len(), lacking: board.unsolved()?, solved_earlier });
    let fault = illegal.or(bad_line.map(Fault::BadLine)).or_else(unsolved);
    Replay { rolls, board, fault, leniency }
}

/// The board before any roll and after each one, as far as the rolls are legal.
pub fn positions(puzzle: &Puzzle, rolls: &[Roll]) -> Vec<Board> {
    let mut board = Board::new(puzzle);
    let start = board.clone();
    let later = rolls.iter().map_while(|&roll| board.roll(roll).ok().map(|()| board.clone()));
    std::iter::once(start).chain(later).collect()
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadLine(line) => line.fmt(f),
            Self::IllegalRoll { number, roll, broken, .. } => write!(f, "roll {number} ({roll}): {broken}"),
            Self::Unsolved { rolls: 0, lacking, .. } => write!(f, "the answer is empty, but {lacking}"),
            Self::Unsolved { rolls, lacking, solved_earlier } => {
                write!(f, "after {}, {lacking}", count(*rolls, "roll"))?;
                match solved_earlier {
                    Some(earlier) => write!(f, " (the puzzle was solved after {})", count(*earlier, "roll")),
                    None => Ok(()),
                }
            }
        }
    }
}
