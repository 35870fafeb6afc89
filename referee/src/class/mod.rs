//! Grading a class: its submissions, their scores, and what the teacher, each student and the platform are told.

mod copies;
mod download;
pub mod feedback;
mod feedback_folder;
pub mod feedback_page;
mod gradebook;
pub mod gradescope;
mod mark;
mod policy;
mod reckoning;
mod report;
mod roster;
mod score;
mod source_folder;
mod submission;
mod trial;

pub use feedback_folder::FeedbackFolder;
pub use gradebook::Gradebook;
pub use policy::Policy;
pub use report::Grades;
pub use roster::{Class, Naming};
pub use source_folder::SourceFolder;
pub use submission::Submission;
pub use trial::{Shortcuts, Trial};
