//! `referee report`

use std::iter;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::duel;
use super::flags::ReportFlags;
use crate::results::duel::Duel;
use crate::results::{self, Baseline, Command, Results, Saved, Shard};
use crate::support::console;
use crate::support::exit::Exit;

const NO_BASELINE: &str = "--baseline applies only to the results of `referee run`";

/// Merge saved results, and render them again in any format
///
/// The exit code is the one that a single run with these results would have had.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee report results.json --verbose
  referee report shard-*.json --baseline baseline.json --junit junit.xml")]
pub struct Args {
    /// Files saved by --json: the shards of a run, or runs of other solvers or on other cases; - is stdin
    #[arg(value_name = "RESULTS.json", required = true)]
    files: Vec<PathBuf>,
    /// Report on the shards that are there, even if others are missing
    #[arg(long)]
    allow_missing: bool,
    /// Show this game of a Dice Duel tournament, move by move
    #[arg(long, value_name = "N", conflicts_with = "ReportFlags")]
    game: Option<u32>,
    /// Compare with these results, and fail only on what broke or is new and fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        self.reports.check()?;
        let mut others = self.files.iter().map(|path| Saved::read(path));
        let first = others.next().context("name a file to report on")??;
        if first.is_duel() || self.game.is_some() {
            return self.report_games(first, others);
        }
        self.report_verdicts(iter::once(Ok(first)).chain(others))
    }

    fn report_games(&self, first: Saved, others: impl Iterator<Item = Result<Saved>>) -> Result<Exit> {
        ensure!(self.baseline.is_none(), NO_BASELINE);
        self.reports.check_duel()?;
        let (duel, missing) = Duel::merge(first, others)?;
        if let Some(number) = self.game {
            return duel::show_game(&duel, number).map(|()| Exit::Success);
        }
        self.check_missing(&missing)?;
        self.reports.emit_duel(&duel)?;
        Ok(duel.exit().min(Exit::Undecided))
    }

    fn report_verdicts(&self, saved: impl Iterator<Item = Result<Saved>>) -> Result<Exit> {
        let parse = |saved: Saved| Ok((saved.name.clone(), saved.results()?));
        let mut files: Vec<(String, Results)> = saved.map(|saved| parse(saved?)).collect::<Result<_>>()?;
        if self.baseline.is_some() {
            files.iter_mut().for_each(|(_, results)| results.baseline = None);
        }
        let (mut results, missing) = results::merge(files)?;
        self.check_missing(&missing)?;
        if let Some(path) = &self.baseline {
            ensure!(results.command == Command::Run, NO_BASELINE);
            let names: Vec<_> = results.solvers.iter().map(|solver| solver.name.clone()).collect();
            let mut baseline = Baseline::read(path, &names, &results.cases)?;
            if results.part.is_some() {
                baseline.overlook_what_is_gone();
            }
            results.baseline = Some(baseline.compare(&results));
        }
        self.reports.emit(&results)?;
        // It was the saved run that was interrupted, and not this command.
        Ok(results.exit().min(Exit::Undecided))
    }

    fn check_missing(&self, missing: &[Shard]) -> Result<()> {
        if let Some(missing) = Shard::name_missing(missing) {
            ensure!(self.allow_missing, "{missing} (--allow-missing reports on the rest)");
            console::warn(missing);
        }
        Ok(())
    }
}
