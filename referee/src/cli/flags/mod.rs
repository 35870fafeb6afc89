//! Flags that several commands share, and what each group turns into. A flag means the same wherever it applies.

mod baseline;
mod class;
mod games;
mod history;
mod judging;
mod leaderboard;
mod live;
mod making;
mod marks;
mod problem;
mod programs;
mod reports;
mod selection;
mod solution;
mod variants;

use std::num::NonZeroUsize;

use crate::support;
pub use baseline::BaselineFlags;
pub use class::ClassFlags;
pub use games::{GameFlags, ReviewFlags};
pub use history::HistoryFlags;
pub use judging::{JudgingFlags, LimitFlags, SearchFlags};
pub use leaderboard::LeaderboardFlag;
pub use live::LiveFlags;
pub use making::MakingFlags;
pub use marks::{MarkFlags, settle_lateness};
pub use problem::{PackageFlags, ProblemFlags};
pub use programs::ProgramFlags;
pub use reports::{ReportFlags, note_caveat};
pub use selection::SelectionFlags;
pub use solution::{SolutionFlag, TeachersSolution};
pub use variants::{NamedProgram, ParamFlags};

#[derive(clap::Args)]
pub struct JobsFlag {
    /// How many to run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", help_heading = "Limits")]
    jobs: Option<NonZeroUsize>,
}

impl JobsFlag {
    pub fn get(&self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(support::cores)
    }
}
