//! Plain values that all stages share. Nothing here does I/O or knows a game's rules.

mod case;
mod evidence;
mod record;
mod usage;
mod verdict;

pub use case::{Case, Suite, filter, split_id};
pub use evidence::{CaseContent, Details, Evidence, Lines, Position, RollEvidence};
pub use record::{Judgement, Record};
pub use usage::{Millis, Usage};
pub use verdict::{Tally, Verdict};
