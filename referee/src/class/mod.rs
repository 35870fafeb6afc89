//! Grading a class: its submissions, their scores, and what the teacher and each student are told.

pub mod feedback;
pub mod feedback_page;
pub mod gradescope;
mod report;
mod score;
mod submissions;

pub use report::Grades;
pub use submissions::{Class, Submission};
