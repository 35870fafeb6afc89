//! Plain values that all stages share. Nothing here does I/O or knows a game's rules.

mod advice;
mod case;
mod data;
mod evidence;
mod record;
mod usage;
mod verdict;

pub use advice::Advice;
pub use case::{Case, Suite, filter, sort_by_name, split_id};
pub use data::{CaseData, data_in};
pub use evidence::{CaseContent, Details, Evidence, Lines, Position, RollEvidence, Surroundings};
pub use record::{Judgement, Record};
pub use usage::{Millis, Usage};
pub use verdict::{Tally, Verdict};
