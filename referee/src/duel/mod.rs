//! Dice Duel: its rules, one game between programs, its record, its review and its look in reports.

mod conditions;
mod game_runner;
mod record;
pub mod report;
mod review;
mod reviews;
pub mod rules;

pub use conditions::{DiceDuel, Rules};
pub use game_runner::{Finished, GameRunner};
pub use record::GameRecord;
pub use review::{Cost, Lead, Mistake, Review};
pub use rules::StartPosition;

pub type Duel = crate::tournament::Tournament<DiceDuel>;
pub type Setup = crate::tournament::Setup<DiceDuel>;
