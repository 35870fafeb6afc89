//! Runs programs on the cases of any [`Problem`], and gives back results. It sends [`Event`]s and never prints.

mod cache;
mod case_runner;
mod choice;
mod events;
mod instructions;
mod matrix;
pub mod pool;
mod problem;
mod review;
mod rounds;
#[cfg(test)]
mod tests;

pub use cache::ResultCache;
pub use case_runner::{CaseRunner, Harness};
pub use events::{Event, Listener, Progress};
pub use instructions::Valgrind;
pub use matrix::Matrix;
pub use problem::Problem;
pub use rounds::Rounds;
