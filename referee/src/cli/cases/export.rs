//! `referee cases export`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use reference_solver::codindice::{Outcome, Solver};

use super::SuiteArguments;
use crate::cli::flags::{JobsFlag, SearchFlags};
use crate::cli::outputs::Outputs;
use crate::cli::progress;
use crate::model::split_id;
use crate::problem::codindice::search_each;
use crate::problem::codindice::suite::{Case, puzzle_file};
use crate::support::console;
use crate::support::exit::{Exit, RefereeFault};
use crate::support::files::{self, Destination};
use crate::support::interrupt;
use crate::support::text::count;

/// Write each case as NAME.in, with a shortest solution in NAME.out
#[derive(clap::Args)]
#[command(after_help = "\
With several suites, each file's name starts with its suite's.

Example:
  referee cases export rules --to tests/")]
pub struct Args {
    #[command(flatten)]
    suites: SuiteArguments,
    /// The folder to write into
    #[arg(long, value_name = "DIR", help_heading = None)]
    to: PathBuf,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    search: SearchFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let suites = self.suites.load()?;
        let cases: Vec<&Case> = suites.iter().flat_map(|suite| &suite.cases).collect();
        let stems = files::safe_stems(
            cases.iter().map(|case| if suites.len() == 1 { split_id(&case.id).1 } else { &case.id }),
        );
        let names =
            stems.iter().flat_map(|stem| ["in", "out"].map(|extension| format!("{stem}.{extension}")));
        Outputs::default().and_folder(&self.to, names).reading_suites(&suites).check()?;
        interrupt::catch()?;
        let jobs = self.jobs.get();
        let answers = search_each(
            &progress::show,
            "solving",
            &cases,
            &self.search.budget(jobs),
            jobs,
            |case, reference| answer_to(case, reference),
        );
        let answers = answers.context("interrupted")?.into_iter().collect::<Result<Vec<String>>>()?;

        for ((case, answer), stem) in cases.iter().zip(answers).zip(stems) {
            Destination::File(self.to.join(format!("{stem}.in"))).write_text(&case.puzzle.to_string())?;
            Destination::File(self.to.join(format!("{stem}.out"))).write_text(&answer)?;
        }
        console::note(format_args!("wrote {} into {}", count(cases.len(), "case"), self.to.display()));
        Ok(Exit::Success)
    }
}

fn answer_to(case: &Case, reference: &mut Solver) -> Result<String> {
    match case.solved_by(reference) {
        Outcome::Solved(rolls) => Ok(puzzle_file::answer_text(rolls)),
        Outcome::Unsolvable => bail!("case {} has no solution, so nothing was written", case.id),
        Outcome::Undecided => {
            bail!(RefereeFault(format!("case {} was not decided in time, so nothing was written", case.id)))
        }
    }
}
