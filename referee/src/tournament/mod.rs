//! Tournaments of any game: who meets whom, playing on several threads, resuming, standings and reports.
//! It knows no game's rules. A game is whatever implements [`Game`], and [`report::Narrator`] for its reports.

mod entrant;
mod fixtures;
mod game;
mod limits;
mod log;
mod merge;
mod organiser;
mod plan;
mod ratings;
mod record;
pub mod report;
mod resume;
mod roster;
mod scoreboard;
mod setup;
mod standings;
mod stored;
mod times;
mod transcript;

pub use entrant::{Entrant, KEPT_CHARACTERS};
pub use fixtures::{Fixture, Schedule};
pub use game::{Answer, Fault, Game, Outcome, Record};
pub use limits::{Clock, Limits};
pub use log::GameLog;
pub use organiser::Organiser;
pub use plan::{Plan, first_change};
pub use record::Tournament;
pub use resume::{Checkpoint, journal_of};
pub use roster::Roster;
pub use setup::{SEATS, Setup};
pub use standings::{GameTally, Standing};
pub use stored::Stored;
pub use times::micros;
pub use transcript::{Transcript, ending_of};
