//! Lower bounds on the rolls that a position still needs.
//! Each file opens with the argument that its bound never overestimates.

mod assignment;
mod ending;
mod jam;
mod perimeter;
#[cfg(test)]
mod tests;

pub use assignment::{Assignment, Outbid};
pub use ending::{Ending, Endings};
pub use jam::DirectSteps;
pub use perimeter::Perimeter;
