//! A die on the board: who owns it, where it stands and which way it is turned.
//! These are plain values; how they change in a move is the move generator's business.

use super::Cell;

/// One of the two sides. In a bot's input, `First` is whoever receives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Player 0, who starts on row 1 and moves first.
    First,
    /// Player 1, who starts on row 8.
    Second,
}

impl Player {
    /// Both players, in the order of their indices.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1, as the game numbers its players.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// The number on each side of a die. Opposite faces are 1 and 6, 2 and 3, and 4 and 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Faces {
    /// The number of cells that the die's next move must cover.
    pub top: u8,
    /// The side towards row 1.
    pub front: u8,
    /// The side on the board.
    pub bottom: u8,
    /// The side towards row 8.
    pub back: u8,
    /// The side towards column A.
    pub left: u8,
    /// The side towards column H.
    pub right: u8,
}

/// Takes the faces in the order of the wire text: top, front, bottom, back, left, right.
impl From<[u8; 6]> for Faces {
    fn from([top, front, bottom, back, left, right]: [u8; 6]) -> Self {
        Self { top, front, bottom, back, left, right }
    }
}

/// Gives the faces in the order of the wire text.
impl From<Faces> for [u8; 6] {
    fn from(Faces { top, front, bottom, back, left, right }: Faces) -> Self {
        [top, front, bottom, back, left, right]
    }
}

/// A die in play, written as a line of a bot's input: `0 A1 4 1 5 6 2 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    /// Who may move it.
    pub owner: Player,
    /// Where it stands.
    pub cell: Cell,
    /// Which way it is turned.
    pub faces: Faces,
}
