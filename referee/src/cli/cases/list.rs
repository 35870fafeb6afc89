//! `referee cases list`

use anyhow::Result;

use super::SuiteArguments;
use crate::problem::codindice::view::catalogue;
use crate::report::terminal;
use crate::support::exit::Exit;
use crate::support::files;

/// List the suites or, if any are named, their cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee cases list
  referee cases list rules")]
pub struct Args {
    #[command(flatten)]
    suites: SuiteArguments,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let suites = self.suites.load()?;
        let table =
            if self.suites.are_given() { catalogue::cases(&suites) } else { catalogue::suites(&suites) };
        files::print(&terminal::table(&table))?;
        Ok(Exit::Success)
    }
}
