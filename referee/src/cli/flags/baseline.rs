//! Which earlier results the verdict gate compares with.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::settings::Settings;
use crate::report::changes;
use crate::store::{Baseline, Results, json};
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::text::count;

#[derive(clap::Args)]
#[command(next_help_heading = "Verdict gate")]
pub struct BaselineFlags {
    /// Compare with results saved by --save-baseline or --json, and fail only on what broke or is new and fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Run without the gate, even if referee.yaml names a baseline
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
    /// Run without the gate, and save the verdicts alone: saving them again changes only the lines that differ
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "shard", "only_failed", "fail_fast"])]
    pub save_baseline: Option<Destination>,
}

impl BaselineFlags {
    pub fn path<'a>(&'a self, settings: &'a Settings) -> Option<&'a Path> {
        self.baseline
            .as_deref()
            .or(settings.baseline.as_deref())
            .filter(|_| !self.no_baseline && self.save_baseline.is_none())
    }

    /// Whether `--no-baseline --json FILE` saves the baseline, rather than some other results.
    pub fn renews(&self, file: &Path, settings: &Settings) -> bool {
        let is_the_file = |named: &PathBuf| named.canonicalize().ok() == file.canonicalize().ok();
        self.no_baseline && settings.baseline.as_ref().is_none_or(is_the_file)
    }

    /// Gives the exit code, in which the failures that were saved are known ones.
    pub fn save(&self, results: &Results) -> Result<Exit> {
        let Some(file) = self.save_baseline.as_ref().filter(|_| !results.interrupted) else {
            return Ok(results.exit());
        };
        if let Some(solver) = results.solvers.iter().find(|solver| solver.build_error.is_some()) {
            console::warn(format_args!(
                "{file} is not saved, since {} cannot be run and a baseline of that would excuse everything",
                solver.name
            ));
            return Ok(results.exit());
        }
        let names: Vec<_> = results.solvers.iter().map(|solver| solver.name.clone()).collect();
        let earlier = file.regular_file().and_then(|path| Baseline::read(path, &names, &results.cases).ok());
        let changes = earlier.map(|earlier| {
            format!("; since the last one: {}", changes::counts(&earlier.compare(results).changes))
        });
        file.write(|out| json::write(&results.as_baseline(), out))?;
        console::note(format_args!(
            "saved {} in {file}{}",
            count(results.results.len(), "verdict"),
            changes.unwrap_or_default()
        ));
        Ok(if results.exit() == Exit::Failure { Exit::Success } else { results.exit() })
    }
}
