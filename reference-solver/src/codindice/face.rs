//! The side of a die that shows the six.
//! Nothing else about a die's orientation matters to the puzzle.

use std::fmt;
use std::str::FromStr;

use super::word::{self, ParseWordError};

/// Where a die's six is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    /// Upward, as the puzzle asks.
    Top,
    /// Against the board.
    Bottom,
    /// Toward smaller y.
    North,
    /// Toward larger y.
    South,
    /// Toward larger x.
    East,
    /// Toward smaller x.
    West,
    /// On top of a die that never moves.
    Iron,
}

impl Face {
    /// Every face.
    pub const ALL: [Face; 7] =
        [Face::Top, Face::Bottom, Face::North, Face::South, Face::East, Face::West, Face::Iron];

    /// The faces of a die that can roll.
    pub(super) const ROLLING: [Face; 6] =
        [Face::Top, Face::Bottom, Face::North, Face::South, Face::East, Face::West];

    fn name(self) -> &'static str {
        match self {
            Face::Top => "TOP",
            Face::Bottom => "BOTTOM",
            Face::North => "NORTH",
            Face::South => "SOUTH",
            Face::East => "EAST",
            Face::West => "WEST",
            Face::Iron => "IRON",
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Face {
    type Err = ParseWordError;

    fn from_str(text: &str) -> Result<Face, ParseWordError> {
        word::parse("face", text, &Face::ALL, Face::name)
    }
}
