//! Which cases a command works on.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::settings::Settings;
use crate::model::{self, filter};
use crate::problem::codindice::suite::{self, Suite};
use crate::problem::package::{self, Package};
use crate::store::Results;
use crate::support::text::count;
use crate::support::{console, files};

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

    /// The CodinDice cases that failed in `file`. Unless suites are named, their boards come from the file itself.
    pub fn failed_in(&self, file: &Path, settings: &Settings) -> Result<Vec<Suite>> {
        only_failed(file, |earlier| {
            ensure!(earlier.problem.is_none(), "{} is not of CodinDice: add --problem", files::name_of(file));
            let saved = (self.cases.is_empty() && settings.cases.is_none())
                .then(|| suite::saved_suites(earlier))
                .flatten();
            saved.map_or_else(|| self.suites(settings), |saved| filter(saved, &self.filter))
        })
    }

    pub fn failed_in_package(&self, file: &Path, package: &Package) -> Result<Vec<package::Suite>> {
        only_failed(file, |_| package.select(&self.filter))
    }
}

fn only_failed<T>(
    file: &Path,
    select: impl FnOnce(&Results) -> Result<Vec<model::Suite<T>>>,
) -> Result<Vec<model::Suite<T>>> {
    let (name, earlier) = (files::name_of(file), Results::read(file)?);
    let failed = earlier.failed_cases();
    if failed.is_empty() {
        console::note(format_args!("nothing failed in {name}, so there is nothing to run"));
        return Ok(Vec::new());
    }
    let mut suites = select(&earlier)?;
    suites.iter_mut().for_each(|suite| suite.cases.retain(|case| failed.contains(&*case.id)));
    suites.retain(|suite| !suite.cases.is_empty());
    ensure!(!suites.is_empty(), "none of the cases that failed in {name} is among those selected");
    let left_out = failed.len().saturating_sub(suites.iter().map(|suite| suite.cases.len()).sum());
    if left_out > 0 {
        console::note(format_args!(
            "the selection leaves out {} that failed in {name}",
            count(left_out, "case")
        ));
    }
    Ok(suites)
}
