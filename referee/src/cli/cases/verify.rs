//! `referee cases verify`

use anyhow::{Context, Result};

use super::SuiteArguments;
use crate::cli::flags::{JobsFlag, SearchFlags};
use crate::cli::progress;
use crate::problem::codindice::audit::{self, Finding};
use crate::problem::codindice::suite::Case;
use crate::report::terminal::paragraph;
use crate::support::exit::Exit;
use crate::support::files;
use crate::support::interrupt;
use crate::support::text::count;

/// Prove stored optima again, and report ties, unsolvable boards and duplicates
#[derive(clap::Args)]
#[command(after_help = "\
A wrong optimum or an unsolvable board is exit 1, and an undecided one exit 3.

Example:
  referee cases verify exam/ --unique")]
pub struct Args {
    #[command(flatten)]
    suites: SuiteArguments,
    /// Also fail on a tie for the shortest solution, and on a board that is there twice
    #[arg(long, help_heading = None)]
    unique: bool,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    search: SearchFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let suites = self.suites.load()?;
        let cases: Vec<&Case> = suites.iter().flat_map(|suite| &suite.cases).collect();
        interrupt::catch()?;
        let jobs = self.jobs.get();
        let findings =
            audit::verify(&cases, &self.search.budget(jobs), jobs, &progress::show).context("interrupted")?;

        let mut text: String =
            findings.iter().map(|(case, finding)| paragraph(&format!("{}: {finding}", case.id))).collect();
        let verdict = if findings.is_empty() {
            "every optimum is proven, no shortest solution is tied, and no board is there twice".to_owned()
        } else {
            count(findings.len(), "finding")
        };
        text += &paragraph(&format!("{} checked: {verdict}", count(cases.len(), "case")));
        files::print(&text)?;
        let exit_for = |finding: &Finding| match finding {
            Finding::Undecided => Exit::Undecided,
            Finding::Tied(..) | Finding::Duplicate(_) if !self.unique => Exit::Success,
            _ => Exit::Failure,
        };
        Ok(findings.iter().map(|(_, finding)| exit_for(finding)).max().unwrap_or(Exit::Success))
    }
}
