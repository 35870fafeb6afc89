//! Lower bounds on the rolls that a position still needs.

mod assignment;
mod division;
mod ending;
mod jam;
mod perimeter;
mod pose_values;
mod potential;
mod region;
mod target;
#[cfg(test)]
mod tests;
mod wastes;

pub use assignment::{Assignment, Outbid};
pub use division::Division;
pub use ending::Endings;
pub use jam::DirectSteps;
pub use perimeter::Perimeter;
pub use pose_values::{Census, PoseValues};
pub use potential::{Features, Potential};
pub use target::Target;
