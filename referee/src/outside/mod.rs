//! Any game that has a referee program of its own, and the two protocols in which such programs speak.
//! What a bot does wrong costs it that game. What the referee does wrong leaves the game without a result.

mod arena;
mod conditions;
mod game_runner;
mod record;
mod relay;
mod report;

pub use conditions::{OutsideGame, Protocol, Referee};
pub use game_runner::{GameRunner, RefereeProgram};
use record::GameRecord;

type Setup = crate::tournament::Setup<OutsideGame>;
