//! `referee stress`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::flags::{JobsFlag, JudgingFlags};
use super::outputs::{Holds, Outputs};
use super::settings::Settings;
use super::{given_flags, progress};
use crate::model::{Record, Verdict};
use crate::problem::codindice::stress::{Failure, Hunt, Stress};
use crate::problem::codindice::suite::Regressions;
use crate::problem::codindice::view::{Boards, board};
use crate::report::explain;
use crate::report::terminal::{indent, paragraph};
use crate::runner::Harness;
use crate::support::exit::Exit;
use crate::support::files::{self, Destination};
use crate::support::interrupt;
use crate::support::text::{count, printable};
use crate::support::units::TimeSpan;

/// Search for the smallest board that a CodinDice solver gets wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee stress my_solver.py
  referee stress ./solver --max-dice 10 --boards 100000 --duration 5min")]
pub struct Args {
    /// An executable, a source file, a folder or a command line
    solver: String,
    /// The largest boards to try
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u8).range(2..=15))]
    max_dice: u8,
    /// Stop after this many boards
    #[arg(long, value_name = "K", default_value = "3000")]
    boards: NonZeroUsize,
    /// Stop after this long
    #[arg(long, value_name = "TIME", default_value = "20s")]
    duration: TimeSpan,
    /// The same seed tries the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The suite that the board is added to
    #[arg(long, value_name = "FILE", default_value = "regressions.yaml")]
    save: PathBuf,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    jobs: JobsFlag,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let settings = Settings::load()?;
        let outputs = Outputs::default().and([Destination::File(self.save.clone())], Holds::Suite);
        outputs
            .running(std::slice::from_ref(&self.solver), &settings)
            .reading(self.judging.limits.programs.languages_file())
            .check()?;
        let regressions = Regressions::open(&self.save)?;
        interrupt::catch()?;
        let program = self
            .judging
            .solvers::<()>(std::slice::from_ref(&self.solver), &settings, &[])?
            .pop()
            .context("no solver")?;
        let problem = self.judging.codindice(&settings, self.jobs.get());
        let stress = Stress {
            program: &program,
            harness: &Harness::new(&problem, self.judging.conditions(&settings), &progress::show),
            seed: self.seed,
            most_dice: self.max_dice.into(),
            most_boards: self.boards.get(),
            duration: self.duration.0,
            jobs: self.jobs.get(),
        };
        let Hunt { passed, failure } = stress.hunt();
        let (text, exit) = match failure {
            None => (
                format!(
                    "No failure on {}. Another --seed or a higher --max-dice tries others.\n",
                    count(passed, "board")
                ),
                Exit::Success,
            ),
            Some(Failure { record, .. })
                if matches!(record.verdict, Verdict::BuildError | Verdict::JudgeError) =>
            {
                let why =
                    explain::build_error(&(&program).into()).unwrap_or_else(|| paragraph(&record.message));
                (format!("{}:\n{}", record.verdict, indent(&why)), record.verdict.exit())
            }
            Some(failure) => (
                self.save_and_explain(stress.shrink(failure), passed, &regressions, &settings)?,
                Exit::Failure,
            ),
        };
        files::print(&text)?;
        Ok(if interrupt::requested() { Exit::Interrupted } else { exit })
    }

    fn save_and_explain(
        &self,
        Failure { case, record, .. }: Failure,
        passed: usize,
        regressions: &Regressions,
        settings: &Settings,
    ) -> Result<String> {
        let name = format!("{}-{}-dice", record.verdict, case.puzzle.dice().len());
        let record = Record { case: regressions.add(&name, &case.puzzle, case.optimal)?.into(), ..record };
        let suite = self.save.to_string_lossy();
        let flags = given_flags::<JudgingFlags>();
        let words = ["referee", "run", &self.solver, "--cases", &suite]
            .into_iter()
            .chain(flags.iter().map(String::as_str));
        let again = shlex::try_join(words.chain(settings.baseline.as_ref().map(|_| "--no-baseline")))?;
        let opening = match passed {
            0 => "The".to_owned(),
            _ => format!("After {} it got right, the", count(passed, "board")),
        };
        Ok(format!(
            "{opening} solver fails on this input:\n{}\n{}\n{}\n\nThe board is saved. To try it again:\n  {}\n",
            indent(&case.puzzle.to_string()),
            explain::failure(&record, &Boards),
            board::LEGEND,
            printable(&again)
        ))
    }
}
