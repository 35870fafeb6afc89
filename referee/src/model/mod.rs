//! Plain values that all stages share. Nothing here does I/O or knows a game.

mod usage;
mod verdict;

pub use usage::Usage;
pub use verdict::{Tally, Verdict};
