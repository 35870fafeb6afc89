//! `referee cases show`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use reference_solver::codindice::{Outcome, Solver};

use crate::cli::flags::SearchFlags;
use crate::cli::settings::Settings;
use crate::problem::codindice::assess;
use crate::problem::codindice::suite;
use crate::problem::codindice::view::{self, story};
use crate::report::terminal::{indent, paragraph};
use crate::support::exit::Exit;
use crate::support::files;
use crate::support::text::printable;

/// Draw a case, and a shortest solution roll by roll
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee cases show statement/two-dice
  referee cases show exam/5-dice-001 --cases exam.yaml --puzzle | ./my_solver")]
pub struct Args {
    /// `suite/name`, or a name that only one case has
    id: String,
    /// Where to look before the built-in suites; repeatable
    #[arg(long, value_name = "SUITE")]
    cases: Vec<PathBuf>,
    /// Print only the puzzle's text, as a solver gets it
    #[arg(long)]
    puzzle: bool,
    #[command(flatten)]
    search: SearchFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let case = suite::find(Settings::load()?.cases_unless(&self.cases), &self.id)?;
        if self.puzzle {
            return files::print(&case.puzzle.to_string()).map(|()| Exit::Success);
        }
        let mut reference = Solver::new(self.search.budget(NonZeroUsize::MIN));
        let flaw = assess::proven(&case, &mut reference).err();
        let (rolls, solution, exit) = match case.solved_by(&mut reference) {
            Outcome::Solved(rolls) if flaw.is_none() => (&rolls[..], view::shortest(rolls), Exit::Success),
            Outcome::Solved(rolls) => (&rolls[..], view::shortest(rolls), Exit::Failure),
            Outcome::Unsolvable => (&[][..], String::new(), Exit::Failure),
            Outcome::Undecided => (&[][..], String::new(), Exit::Undecided),
        };
        files::print(&format!(
            "{}\n\nInput\n{}\n{}\n{solution}{}",
            printable(&case.id),
            indent(&case.puzzle.to_string()),
            story::rolls(&case.puzzle, rolls, None),
            flaw.map(|flaw| paragraph(&flaw)).unwrap_or_default()
        ))?;
        Ok(exit)
    }
}
