//! Dice Duel whole: its rules, one game between programs, tournaments, their record and their reports.

mod entrant;
mod game_runner;
pub mod record;
pub mod report;
mod resume;
mod reviews;
pub mod rules;
mod tournament;

pub use entrant::Entrant;
pub use game_runner::{Finished, GameRunner};
pub use resume::Checkpoint;
pub use rules::StartPosition;
pub use tournament::Tournament;
