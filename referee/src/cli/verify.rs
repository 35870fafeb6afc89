//! `referee verify`

use std::path::PathBuf;

use anyhow::Result;

use super::flags::{JobsFlag, LimitFlags, PackageFlags, ReportFlags};
use super::progress;
use super::settings::Settings;
use crate::problem::package::Trials;
use crate::support::exit::Exit;

/// Judge a problem package's own submissions, and check that each gets what its folder expects
///
/// Exits 0 if they all do, and 1 on a surprise. A language that is not installed is skipped, and named.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee verify problems/sum
  referee verify sum.zip --junit junit.xml")]
pub struct Args {
    /// A package's folder or zip [default: `problem` in referee.yaml, or else this folder]
    path: Option<PathBuf>,
    #[command(flatten)]
    package: PackageFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut settings = Settings::load()?;
        let path = self.path.or(settings.problem.clone()).unwrap_or(".".into());
        let (problem, builder) =
            self.package.open(&path, &self.limits, &mut settings, self.reports.outputs())?;
        let conditions = self.limits.conditions(&settings);
        let time_limit = self.limits.time_limit(&settings);
        let trials = Trials {
            problem: &problem,
            builder: &builder,
            conditions,
            jobs: self.jobs.get(),
            listener: &progress::show,
        };
        let verification = trials.verify(time_limit)?;
        self.reports.emit(&verification)?;
        Ok(verification.exit())
    }
}
