//! A starting board: 2 to 15 dice on distinct cells.
//! A `Puzzle` is valid by construction, though it may have no solution.

use super::random::Random;
use super::{Cell, Face};

/// A die on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Die {
    /// Where it stands.
    pub cell: Cell,
    /// Where its six is.
    pub face: Face,
}

/// A starting board. Rossi stands on die 0. It displays as, and parses from, the puzzle's wire text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    dice: Vec<Die>,
}

/// Why some dice are not a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There are too few dice, or too many.
    #[error("a puzzle has {min} to {max} dice, not {0}", min = Puzzle::MIN_DICE, max = Puzzle::MAX_DICE)]
    DiceCount(usize),
    /// Two dice stand on one cell.
    #[error("dice {first} and {second} are both on {cell}")]
    SharedCell {
        /// The earlier die.
        first: usize,
        /// The later die.
        second: usize,
        /// The cell that they share.
        cell: Cell,
    },
    /// More iron dice were asked for than dice.
    #[error("{iron} of {dice} dice cannot be iron")]
    IronCount {
        /// How many dice in all.
        dice: usize,
        /// How many of them iron.
        iron: usize,
    },
}

impl Puzzle {
    /// The fewest dice in a puzzle.
    pub const MIN_DICE: usize = 2;
    /// The most dice in a puzzle.
    pub const MAX_DICE: usize = 15;

    /// A puzzle of these dice, in id order.
    pub fn new(dice: Vec<Die>) -> Result<Puzzle, PuzzleError> {
        Self::check_counts(dice.len(), 0)?;
        (1..=dice.len()).try_for_each(|count| Self::check_last_cell(&dice[..count]))?;
        Ok(Puzzle { dice })
    }

    /// A board of `dice` dice, `iron` of them iron, with uniformly random cells, faces and order.
    /// A seed gives the same board on any machine.
    pub fn random(dice: usize, iron: usize, seed: u64) -> Result<Puzzle, PuzzleError> {
        Self::check_counts(dice, iron)?;
        let mut random = Random::new(seed);
        let mut cells: Vec<Cell> = Cell::all().collect();
        random.shuffle(&mut cells);
        let mut faces = vec![Face::Iron; iron];
        faces.resize_with(dice, || Face::ROLLING[random.below(Face::ROLLING.len())]);
        random.shuffle(&mut faces);
        Puzzle::new(cells.into_iter().zip(faces).map(|(cell, face)| Die { cell, face }).collect())
    }

    /// The dice, in id order.
    pub fn dice(&self) -> &[Die] {
        &self.dice
    }

    /// Checks that the last of these dice has its cell to itself.
    pub(super) fn check_last_cell(dice: &[Die]) -> Result<(), PuzzleError> {
        if let Some((&Die { cell, .. }, earlier)) = dice.split_last()
            && let Some(first) = earlier.iter().position(|die| die.cell == cell)
        {
            return Err(PuzzleError::SharedCell { first, second: earlier.len(), cell });
        }
        Ok(())
    }

    pub(super) fn check_counts(dice: usize, iron: usize) -> Result<(), PuzzleError> {
        if !(Self::MIN_DICE..=Self::MAX_DICE).contains(&dice) {
            return Err(PuzzleError::DiceCount(dice));
        }
        if iron > dice {
            return Err(PuzzleError::IronCount { dice, iron });
        }
        Ok(())
    }
}
