//! The exit codes that users' scripts depend on.

use crate::support::interrupt;

/// Ordered so that the greater of two is the one to report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// All is well or, where scores are the result, the work was done.
    Success = 0,
    /// A solver failed or regressed, a board is unsolvable, or a case is wrong.
    Failure = 1,
    /// Bad usage or bad input.
    BadInput = 2,
    /// The search budget ran out, or the referee's own machinery failed.
    Undecided = 3,
    Interrupted = 130,
}

/// Context for an error that is the machine's or the referee's fault. Any other error is bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RefereeFault(pub String);

impl Exit {
    pub fn for_error(error: &anyhow::Error) -> Self {
        if interrupt::requested() {
            Self::Interrupted
        } else if error.is::<RefereeFault>() {
            Self::Undecided
        } else {
            Self::BadInput
        }
    }
}
