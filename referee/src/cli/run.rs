//! `referee run`

use std::num::NonZeroUsize;

use anyhow::Result;

use super::flags::{JobsFlag, JudgingFlags, ReportFlags, SelectionFlags};
use super::settings::Settings;
use crate::execute::Matrix;
use crate::launch::interrupt;
use crate::results::{Command, Part, Results, Shard};
use crate::support::exit::Exit;

/// Judge CodinDice solvers on cases, and print the timing table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee run
  referee run 'python3 my_solver.py' --cases rules
  referee run old.cpp new.cpp reference --json results.json")]
pub struct Args {
    /// `reference`, an executable, a source file, a folder or a command line [default: reference]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Stop at the first case that is not accepted
    #[arg(long)]
    fail_fast: bool,
    /// Skip the rest of a suite after N time-outs in a row; 0 never skips
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip_after: usize,
    /// Judge only share K of N of the cases; `referee report` merges the shares
    #[arg(long, value_name = "K/N", help_heading = "Cases")]
    shard: Option<Shard>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let settings = Settings::load()?;
        self.reports.check()?;
        let mut suites = self.selection.suites(&settings)?;
        interrupt::catch()?;
        let programs = self.judging.solvers(&self.solvers, &settings, &suites)?;
        let names = programs.iter().map(|program| &*program.name);
        let part = self.shard.map(|shard| Part::new(shard, names, &suites));
        if let Some(part) = &part {
            let mut dealer = part.dealer();
            suites.iter_mut().for_each(|suite| suite.cases.retain(&mut dealer));
        }
        let matrix = Matrix {
            command: Command::Run,
            programs: &programs,
            suites: &suites,
            conditions: &self.judging.conditions(&settings),
            search: self.judging.search.budget(self.jobs.get()),
            jobs: self.jobs.get(),
            fail_fast: self.fail_fast,
            skip_after: NonZeroUsize::new(self.skip_after),
            journal: None,
        };
        let results = Results { part, ..matrix.run() };
        self.reports.emit(&results)?;
        Ok(results.exit())
    }
}
