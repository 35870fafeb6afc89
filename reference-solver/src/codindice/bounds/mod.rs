//! Lower bounds on the rolls that a position still needs.

mod assignment;
mod ending;
mod jam;
mod perimeter;
mod pose_values;
mod potential;
mod region;
mod target;
#[cfg(test)]
mod tests;

pub use assignment::{Assignment, Outbid};
pub use ending::Endings;
pub use jam::DirectSteps;
pub use perimeter::Perimeter;
pub use potential::{Features, Potential};
pub use target::Target;
