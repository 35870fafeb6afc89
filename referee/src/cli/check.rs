//! `referee check`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use reference_solver::codindice::Solver;

use super::flags::{SearchFlags, note_caveat};
use super::settings::Settings;
use crate::model::Record;
use crate::problem::codindice::assess;
use crate::problem::codindice::judge::Reading;
use crate::problem::codindice::suite::{self, Case, puzzle_file};
use crate::problem::codindice::view::{Boards, story};
use crate::report::Presenter;
use crate::support::exit::Exit;
use crate::support::files;

/// Replay one CodinDice answer, roll by roll
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee check puzzle.txt answer.txt
  echo '0 RIGHT' | referee check statement/two-dice -")]
pub struct Args {
    /// A puzzle text file, a case id, or - for stdin
    puzzle: PathBuf,
    /// A file of rolls, or - for stdin
    answer: PathBuf,
    /// Where to look for the case id; repeatable [default: the built-in suites]
    #[arg(long, value_name = "SUITE")]
    cases: Vec<PathBuf>,
    /// Refuse CRLF, lower case, extra spaces and blank lines, as CodinGame does
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    search: SearchFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        ensure!(
            self.puzzle != Path::new("-") || self.answer != Path::new("-"),
            "only one of PUZZLE and ANSWER can be stdin"
        );
        let case = self.case()?;
        let (answer, reading) = match self.strict {
            true => (files::read(&self.answer, puzzle_file::LARGEST_ANSWER)?, Reading::Strict),
            false => (puzzle_file::read_answer(&self.answer)?.into_bytes(), Reading::Lenient),
        };
        let mut reference = Solver::new(self.search.budget(NonZeroUsize::MIN));
        let record =
            Record::new(&"answer".into(), &case.id, assess::answer(&case, &answer, reading, &mut reference));
        files::print(&story::tell(&case.puzzle, &record))?;
        note_caveat(Boards.caveat(&[&record]));
        Ok(record.verdict.exit())
    }

    fn case(&self) -> Result<Case> {
        if self.puzzle == Path::new("-") || self.puzzle.exists() {
            let puzzle = puzzle_file::read(&self.puzzle)?;
            return Ok(Case::standalone(&files::name_of(&self.puzzle), puzzle));
        }
        let id = self.puzzle.to_string_lossy();
        suite::find(Settings::load()?.cases_unless(&self.cases), &id)
            .with_context(|| format!("{id} is not a file"))
    }
}
