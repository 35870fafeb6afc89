//! One line of an answer: a die and the direction in which it tips.
//! These are plain values; whether a roll is legal is the caller's question.

use std::fmt;
use std::str::FromStr;

use super::word::{self, ParseWordError};

/// The way a die tips.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// To x - 1.
    Left,
    /// To x + 1.
    Right,
    /// To y - 1.
    Up,
    /// To y + 1.
    Down,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

    fn name(self) -> &'static str {
        match self {
            Direction::Left => "LEFT",
            Direction::Right => "RIGHT",
            Direction::Up => "UP",
            Direction::Down => "DOWN",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Direction {
    type Err = ParseWordError;

    fn from_str(text: &str) -> Result<Direction, ParseWordError> {
        word::parse("direction", text, &Direction::ALL, Direction::name)
    }
}

/// One roll, displayed as a line of an answer: `0 RIGHT`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Roll {
    /// The die's place in the puzzle, from 0.
    pub die: usize,
    /// The way it tips.
    pub direction: Direction,
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.die, self.direction)
    }
}
