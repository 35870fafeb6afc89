//! `referee verify`

use std::path::PathBuf;

use anyhow::Result;

use super::flags::{JobsFlag, LimitFlags, PackageFlags, ReportFlags};
use super::progress;
use super::settings::Settings;
use crate::problem::package::Trials;
use crate::support::exit::Exit;

/// Check a problem: its inputs, its answers, and that right solutions pass and wrong ones fail
///
/// A package's own submissions are held to what their folders expect. Exits 0 if all is as expected, and 1 on a
/// surprise or a fault in the problem. Whatever cannot be checked here is named.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee verify problems/sum
  referee verify sum --right model.cpp --wrong overflow.c greedy.py
  referee verify sum.zip --junit junit.xml")]
pub struct Args {
    /// A package's folder or zip, or a plain folder of cases [default: `problem` in referee.yaml, or else this folder]
    path: Option<PathBuf>,
    /// Solutions that every case must accept
    #[arg(long, value_name = "SOLVER", num_args = 1.., alias = "solution")]
    right: Vec<String>,
    /// Solutions that some case must catch
    #[arg(long, value_name = "SOLVER", num_args = 1..)]
    wrong: Vec<String>,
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
        let (right, wrong) = match (self.right, self.wrong) {
            (right, wrong) if right.is_empty() && wrong.is_empty() => {
                (settings.right.clone().unwrap_or_default(), settings.wrong.clone().unwrap_or_default())
            }
            flags => flags,
        };
        self.reports.outputs().reading(right.iter().chain(&wrong)).check()?;
        let named = PackageFlags::solutions(&right, &wrong, &settings, &builder)?;
        let verification = trials.verify(named, time_limit)?;
        self.reports.emit(&verification)?;
        Ok(verification.exit())
    }
}
