//! Grading a class: its submissions, their scores, and what the teacher, each student and the platform are told.

mod assessment;
mod class_folder;
mod copies;
mod download;
pub mod feedback;
pub mod feedback_folder;
pub mod feedback_page;
pub mod feedback_zip;
mod games;
mod gradebook;
pub mod gradescope;
mod mark;
mod mark_sheet;
mod names;
mod policy;
mod reckoning;
mod redaction;
pub mod regrade;
mod report;
mod roster;
mod score;
mod source_folder;
mod submission;
mod suspect_cases;
mod trial;

pub use class_folder::{Intake, Notices};
pub use games::{GameGrades, review_forfeits};
pub use gradebook::Gradebook;
pub use mark::FinalMark;
pub use policy::Policy;
pub use report::Grades;
pub use roster::{Class, Naming};
pub use source_folder::SourceFolder;
pub use submission::Submission;
pub use trial::{Shortcuts, Trial};
