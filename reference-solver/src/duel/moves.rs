//! A move as a bot states it: a cell and a path.
//! Holding one says nothing of whether it is legal.

use super::Cell;

/// One step of a path, written as its first letter. It means the same for both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards row 8.
    Up,
    /// Towards row 1.
    Down,
    /// Towards column H.
    Right,
    /// Towards column A.
    Left,
}

impl Direction {
    /// The four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Right, Self::Left];
}

/// A bot's answer, written `A1 URR`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The cell of the die to move.
    pub from: Cell,
    /// The steps it takes.
    pub path: Vec<Direction>,
}
