//! The rules as the search plays them: sets of cells, sets of steps and whole boards in machine words.
//! Dice are interchangeable here; they get their ids back when an answer is written.

mod cells;
mod pose;
mod position;
mod step;

pub use cells::Cells;
pub use pose::Pose;
pub use position::{Footprint, Position};
pub use step::{Step, Steps};
