//! `referee stress`

mod boards;
mod own;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::flags::{JobsFlag, JudgingFlags, MakingFlags};
use super::given_flags;
use super::settings::Settings;
use crate::model::Verdict;
use crate::program::Program;
use crate::report::explain;
use crate::report::terminal::{indent, paragraph};
use crate::support::exit::Exit;
use crate::support::text::count;
use crate::support::units::TimeSpan;
use crate::support::{files, interrupt};

/// Search for the smallest input that a solver gets wrong
#[derive(clap::Args)]
#[command(after_help = "\
Without a generator, the inputs are CodinDice boards.

Examples:
  referee stress fast.cpp --generator gen.py --solution brute.py
  referee stress my_solver.py
  referee stress ./solver --max-dice 10 --count 100000 --budget 5min")]
pub struct Args {
    /// An executable, a source file, a folder or a command line
    solver: String,
    /// For CodinDice: the largest boards to try [default: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=15))]
    max_dice: Option<u8>,
    /// Stop after this many inputs
    #[arg(long, alias = "boards", value_name = "K", default_value = "3000")]
    count: NonZeroUsize,
    /// Stop after this long
    #[arg(long, alias = "duration", value_name = "TIME", default_value = "20s")]
    budget: TimeSpan,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The folder that the case is added to, or a board's suite [default: regressions, or regressions.yaml]
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    #[command(flatten)]
    making: MakingFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    jobs: JobsFlag,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut settings = Settings::load()?;
        let is_set_up = settings.problem.is_some() || settings.generator.is_some();
        let (text, exit) = if !given_flags::<MakingFlags>().is_empty() || is_set_up && self.max_dice.is_none()
        {
            own::run(&self, settings)?
        } else {
            settings.forget_problem();
            boards::run(&self, &settings)?
        };
        files::print(&text)?;
        Ok(if interrupt::requested() { Exit::Interrupted } else { exit })
    }

    fn solver(&self, settings: &Settings) -> Result<Program> {
        self.judging
            .solvers::<()>(std::slice::from_ref(&self.solver), settings, &[])?
            .pop()
            .context("no solver")
    }
}

/// The report on a solver that could not be judged at all.
fn unjudged(solver: &Program, verdict: Verdict, why: &str) -> (String, Exit) {
    let why = explain::build_error(&solver.into()).unwrap_or_else(|| paragraph(why));
    (format!("{verdict}:\n{}", indent(&why)), verdict.exit())
}

/// The words before "solver fails".
fn opening(passed: usize, noun: &str) -> String {
    match passed {
        0 => "The".to_owned(),
        _ => format!("After {} it got right, the", count(passed, noun)),
    }
}
