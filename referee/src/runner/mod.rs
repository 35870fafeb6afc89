//! Runs programs on the cases of any [`Problem`], and gives back results. It sends [`Event`]s and never prints.

mod attempt;
mod cache;
mod case_runner;
mod events;
mod hunt;
mod instructions;
mod kept_output;
mod matrix;
mod policy;
pub mod pool;
mod problem;
pub mod review;
mod rounds;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Contestant, NoAttempt};
pub use cache::ResultCache;
pub use case_runner::{CaseRunner, Harness};
pub use events::{Event, Listener, Progress};
pub use hunt::Hunt;
pub use instructions::Valgrind;
pub use kept_output::KeptOutput;
pub use matrix::Matrix;
pub use policy::{Cutoff, Policy, Recall, Scope};
pub use problem::Problem;
pub use rounds::Rounds;
