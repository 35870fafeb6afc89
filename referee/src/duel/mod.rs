//! Dice Duel whole: its rules, one game between programs, tournaments, their record and their reports.

mod game_runner;
pub mod record;
pub mod report;
mod rules;
mod tournament;

pub use game_runner::{Entrant, Finished, GameRunner};
pub use tournament::Tournament;
