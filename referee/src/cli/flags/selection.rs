//! Which cases a command works on.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::settings::Settings;
use crate::problem::codindice::suite::{self, Suite};

#[derive(clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct SelectionFlags {
    /// A suite file, a folder of them, a built-in suite or `all`; repeatable [default: the usual built-in suites]
    #[arg(long, value_name = "SUITE")]
    pub cases: Vec<PathBuf>,
    /// Keep only cases whose id (suite/name) contains TEXT; repeatable
    #[arg(long, value_name = "TEXT")]
    pub filter: Vec<String>,
}

impl SelectionFlags {
    pub fn suites(&self, settings: &Settings) -> Result<Vec<Suite>> {
        suite::select(settings.cases_unless(&self.cases), &self.filter)
    }
}
