//! `referee cases export`

mod kit;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use reference_solver::codindice::{Outcome, Solver};

use super::SuiteArguments;
use crate::cli::flags::{JobsFlag, LimitFlags, PackageFlags, SearchFlags};
use crate::cli::outputs::Outputs;
use crate::cli::settings::Settings;
use crate::cli::{given_flags, progress, refuse_flags};
use crate::model::split_id;
use crate::problem::codindice::search_each;
use crate::problem::codindice::suite::{Case, puzzle_file};
use crate::support::console;
use crate::support::exit::{Exit, RefereeFault};
use crate::support::files;
use crate::support::interrupt;
use crate::support::output_folder::{Origin, OutputFolder};
use crate::support::text::{count, excerpt, list};

const RECORD: &str = ".referee-cases";

/// Write a problem's open cases as a kit for students, or CodinDice cases as NAME.in and NAME.out
#[derive(clap::Args)]
#[command(after_help = "\
With several suites, each file's name starts with its suite's.

Examples:
  referee cases export --problem exercise --to kit/
  referee cases export rules --to tests/")]
pub struct Args {
    #[command(flatten)]
    suites: SuiteArguments,
    /// The folder to write into
    #[arg(long, value_name = "DIR", help_heading = None)]
    to: PathBuf,
    /// The package or folder to make a kit of, in which `referee run FILE` judges as `grade` will
    #[arg(long, value_name = "PATH", help_heading = "Problem", conflicts_with_all = ["suites", "cases", "filter"])]
    problem: Option<PathBuf>,
    #[command(flatten)]
    package: PackageFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    search: SearchFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if !self.suites.are_given() {
            let settings = Settings::load()?;
            if let Some(problem) = self.problem.clone().or(settings.problem.clone()) {
                return kit::run(&self, &problem, settings);
            }
        }
        refuse_flags(
            &[given_flags::<PackageFlags>(), given_flags::<LimitFlags>()].concat(),
            "needs --problem",
        )?;
        let suites = self.suites.load()?;
        let cases: Vec<&Case> = suites.iter().flat_map(|suite| &suite.cases).collect();
        let stems = files::safe_stems(
            cases.iter().map(|case| if suites.len() == 1 { split_id(&case.id).1 } else { &case.id }),
        );
        let names: Vec<String> = stems
            .iter()
            .flat_map(|stem| ["in", "out"].map(|extension| format!("{stem}.{extension}")))
            .collect();
        Outputs::default().and_folder(&self.to, names.clone()).reading_suites(&suites).check()?;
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

        let contents = cases.iter().zip(answers).flat_map(|(case, answer)| [case.puzzle.to_string(), answer]);
        self.write(&names.into_iter().zip(contents).collect::<Vec<_>>())?;
        console::note(format_args!("wrote {} into {}", count(cases.len(), "case"), self.to.display()));
        Ok(Exit::Success)
    }

    /// All of them or none, since an input that stayed would not go with its new answer.
    fn write(&self, files: &[(String, String)]) -> Result<()> {
        let folder = OutputFolder::open(&self.to, RECORD);
        let in_the_way = files.iter().filter(|(name, text)| !folder.can_take(name, text.as_bytes()));
        let in_the_way = list(in_the_way.map(|(name, _)| name));
        ensure!(
            in_the_way.is_empty(),
            "nothing was written, since these files in {} may be your own: {}; move them, or give --to another folder",
            self.to.display(),
            excerpt(&in_the_way, 300)
        );
        let written = files
            .iter()
            .try_for_each(|(name, text)| folder.write(name, text.as_bytes(), &Origin::Unknown).map(drop));
        folder.save_record().and(written)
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
