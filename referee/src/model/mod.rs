//! Plain values that all stages share. Nothing here does I/O or knows a game.

mod case;
mod opaque;
mod record;
mod usage;
mod verdict;

pub use case::{Case, Suite, filter, split_id};
pub use opaque::{Opaque, Payload};
pub use record::{Judgement, Record};
pub use usage::{Millis, Usage};
pub use verdict::{Tally, Verdict};
