//! What is saved, and how it is read back: results, the journal of finished work, shards and baselines.

mod baseline;
pub mod bench;
pub mod dice;
pub mod history;
mod journal;
pub mod json;
mod marking;
mod merge;
pub mod merit;
mod part;
pub mod problem;
mod rerun;
mod results;
mod saved;
pub mod scores;
mod setting;
pub mod shard;
mod wire;

pub use baseline::{Baseline, Change, ChangeKind, Comparison};
pub use journal::{Journal, Place};
pub use marking::{CaseChange, Decision, EarlierMark, Lateness, Marking, Platform, Student};
pub use merge::ResultsMerger;
pub use part::Part;
pub use problem::ProblemInfo;
pub use results::{CaseInfo, Command, FORMAT, Results, SolverInfo, SolverRecords, SuiteInfo};
pub use saved::Saved;
pub use setting::{Conditions, Input, Machine};
pub use shard::Shard;
