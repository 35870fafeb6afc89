//! CodinDice: boards, their wire text, and an exact solver.
//!
//! ```
//! use reference_solver::codindice::{Budget, Outcome, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "2\n0 0 WEST\n2 0 TOP\n".parse()?;
//! let Outcome::Solved(rolls) = Solver::new(Budget::default()).solve(&puzzle) else {
//!     panic!("one roll solves this board");
//! };
//! assert_eq!(rolls[0].to_string(), "0 RIGHT");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod budget;
mod cell;
#[doc(hidden)]
pub mod command;
mod cpu;
mod face;
mod generate;
mod notation;
mod packed;
mod proof;
mod puzzle;
mod random;
mod roll;
mod search;
mod solver;
mod word;

pub use budget::Budget;
pub use cell::Cell;
pub use face::Face;
pub use generate::{Generator, Recipe, RecipeError};
pub use notation::ParsePuzzleError;
pub use puzzle::{Die, Puzzle, PuzzleError};
pub use roll::{Direction, Roll};
pub use solver::{Outcome, Solver, Uniqueness};
pub use word::ParseWordError;
