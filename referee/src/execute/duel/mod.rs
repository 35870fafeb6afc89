//! Plays Dice Duel between programs: one game, or a tournament of them on several threads.
//! The rules are the judge's and the processes are the launcher's; this joins the two.

mod tournament;
mod umpire;

pub use tournament::Tournament;
pub use umpire::{Entrant, Finished, GameRunner};
