//! Lower bounds on the rolls that a position still needs.
//! Each file opens with the argument that its bound never overestimates.

mod assignment;
mod ending;
mod lanes;

pub use assignment::Assignment;
pub use ending::{Ending, Endings};
pub use lanes::{Lanes, Portable};
