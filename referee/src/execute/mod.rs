//! Carries programs and cases through launch and judge, and gives back results. It prints no result.

pub mod assess;
pub mod audit;
pub mod duel;
mod examiner;
pub mod generation;
mod journal;
mod matrix;
pub mod pool;
mod rounds;
pub mod stress;

pub use examiner::CaseRunner;
pub use journal::Journal;
pub use matrix::Matrix;
pub use rounds::Rounds;
