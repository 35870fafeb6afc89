//! `referee cases import`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use reference_solver::codindice::{Outcome, Solver};

use crate::cli::flags::{JobsFlag, SearchFlags};
use crate::cli::outputs::{Holds, Outputs};
use crate::cli::progress;
use crate::model::Verdict;
use crate::problem::codindice::judge::Reading;
use crate::problem::codindice::suite::foreign::{self, Foreign};
use crate::problem::codindice::suite::{Case, suite_file};
use crate::problem::codindice::{assess, search_each};
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::interrupt;
use crate::support::text::{DistinctNames, count};

/// Make a suite of puzzle text files, .in files with their .out or .ans, or CodinGame's JSON export
#[derive(clap::Args)]
#[command(after_help = "\
The suite stores the optima that the reference proves. A wrong answer or an unsolvable board is reported \
and is exit 1; the unsolvable board is left out.

Examples:
  referee cases import tests/ > old.yaml
  referee cases import codindice.json --output site.yaml")]
pub struct Args {
    /// A file, a folder, or - for a puzzle on stdin
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Where to write the suite
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Destination,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    search: SearchFlags,
}

/// What the reference makes of a foreign case.
struct Checked {
    is_usable: bool,
    optimal: Option<usize>,
    complaint: Option<(String, Exit)>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut found = Vec::new();
        for path in &self.paths {
            found.extend(foreign::read(path)?);
        }
        ensure!(
            found.len() <= suite_file::MOST_CASES,
            "a suite holds at most {} cases",
            suite_file::MOST_CASES
        );
        let inputs = found.iter().flat_map(|foreign| &foreign.files);
        Outputs::default().and([self.output.clone()], Holds::Suite).reading(inputs).check()?;
        interrupt::catch()?;
        let jobs = self.jobs.get();
        let checked =
            search_each(&progress::show, "checking", &found, &self.search.budget(jobs), jobs, check)
                .context("interrupted")?;

        let (mut cases, mut taken, mut exit) = (Vec::new(), DistinctNames::default(), Exit::Success);
        for (foreign, Checked { is_usable, optimal, complaint }) in found.into_iter().zip(checked) {
            if let Some((complaint, its_exit)) = complaint {
                console::warn(format_args!("{}: {complaint}", foreign.origin));
                exit = exit.max(its_exit);
            }
            let name = taken.claim(&suite_file::name_from(&foreign.name));
            cases.extend(is_usable.then(|| Case::new("imported", &name, foreign.puzzle, optimal)));
        }
        if !cases.is_empty() {
            suite_file::write(&suite_file::to_yaml("Made by `referee cases import`.", &cases), &self.output)?;
        }
        console::note(format_args!("imported {}", count(cases.len(), "case")));
        Ok(exit)
    }
}

fn check(foreign: &Foreign, reference: &mut Solver) -> Checked {
    let case = Case::standalone(&foreign.name, foreign.puzzle.clone());
    let (is_usable, optimal, complaint) = match case.solved_by(reference) {
        Outcome::Unsolvable => {
            (false, None, Some(("left out, as the board has no solution".to_owned(), Exit::Failure)))
        }
        Outcome::Undecided => {
            (true, None, Some(("undecided in time, so it has no optimum".to_owned(), Exit::Undecided)))
        }
        Outcome::Solved(shortest) => {
            let judge =
                |answer: &String| assess::answer(&case, answer.as_bytes(), Reading::Lenient, reference);
            let wrong =
                foreign.answer.as_ref().map(judge).filter(|judgement| judgement.verdict != Verdict::Accepted);
            let complaint = wrong.map(|judgement| {
                (format!("the answer is {}: {}", judgement.verdict, judgement.message), Exit::Failure)
            });
            (true, Some(shortest.len()), complaint)
        }
    };
    Checked { is_usable, optimal, complaint }
}
