//! What a caller asks of the generator.
//! A recipe that no board can meet is refused at once, where that is plain without a search.

use std::ops::RangeInclusive;

use crate::codindice::{Puzzle, PuzzleError};

/// The kind of board that a [`Generator`](super::Generator) makes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// How many dice, iron included.
    pub dice: usize,
    /// How many of them are iron.
    pub iron: usize,
    /// The length of the shortest solution. A wide range gives lengths typical of the number of dice.
    pub rolls: RangeInclusive<usize>,
    /// Whether a board may have several shortest solutions.
    pub allow_ties: bool,
}

/// Why no board can meet a [`Recipe`].
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The numbers of dice are not those of a puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// Every die would be iron.
    #[error("all {0} dice would be iron, and a board needs one that rolls")]
    AllIron(usize),
    /// The range of lengths holds none from 1 up.
    #[error("no unsolved board takes from {} to {} rolls", .0.start(), .0.end())]
    NoLength(RangeInclusive<usize>),
    /// The range of lengths starts beyond the search's reach.
    #[error("a solution of {0} rolls is longer than the {max} that the search can find", max = u8::MAX)]
    TooLong(usize),
}

impl Recipe {
    /// The recipe, with lengths that start at 1 or more.
    pub(super) fn checked(self) -> Result<Recipe, RecipeError> {
        Puzzle::check_counts(self.dice, self.iron)?;
        let rolls = (*self.rolls.start()).max(1)..=*self.rolls.end();
        if self.iron == self.dice {
            Err(RecipeError::AllIron(self.dice))
        } else if rolls.is_empty() {
            Err(RecipeError::NoLength(self.rolls))
        } else if *rolls.start() > u8::MAX.into() {
            Err(RecipeError::TooLong(*rolls.start()))
        } else {
            Ok(Recipe { rolls, ..self })
        }
    }

    /// The lengths worth aiming at: the upper half of those that are allowed and not unusually long.
    pub(super) fn aims(&self) -> RangeInclusive<usize> {
        let typical = 2 * (self.dice - self.iron) + 2;
        let longest = typical.clamp(*self.rolls.start(), *self.rolls.end());
        longest.div_ceil(2).max(*self.rolls.start())..=longest
    }
}
