//! Which earlier results the verdict gate compares with.

use std::path::{Path, PathBuf};

use crate::cli::settings::Settings;

#[derive(clap::Args)]
#[command(next_help_heading = "Verdict gate")]
pub struct BaselineFlags {
    /// Compare with results saved by --json, and fail only on what broke or is new and fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Run without the gate, even if referee.yaml names a baseline
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
}

impl BaselineFlags {
    pub fn path<'a>(&'a self, settings: &'a Settings) -> Option<&'a Path> {
        self.baseline.as_deref().or(settings.baseline.as_deref()).filter(|_| !self.no_baseline)
    }
}
