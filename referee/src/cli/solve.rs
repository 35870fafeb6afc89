//! `referee solve`

use std::path::PathBuf;

use anyhow::Result;
use reference_solver::codindice::command::{Failure, Options};

use crate::problem::codindice::suite::puzzle_file;
use crate::store::Input;
use crate::support::exit::Exit;
use crate::support::{console, files};

/// Solve a CodinDice puzzle with the reference: the puzzle on stdin, a shortest solution on stdout
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  printf '2\\n0 0 WEST\\n2 0 TOP\\n' | referee solve

Exit codes:
  0 solved   1 proven unsolvable   2 bad input   3 undecided")]
pub struct Args {
    /// A file to read instead of stdin
    #[arg(default_value = "-", hide_default_value = true)]
    puzzle: PathBuf,
    #[command(flatten)]
    options: Options,
    /// The form of the puzzle
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    input: Input,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let puzzle = match self.input {
            Input::Text => puzzle_file::read(&self.puzzle)?,
            Input::Yaml => puzzle_file::read_yaml(&self.puzzle)?,
        };
        match self.options.solve(&puzzle) {
            Ok(answer) => files::print(&answer).map(|()| Exit::Success),
            Err(failure) => {
                console::note(&failure);
                Ok(if matches!(failure, Failure::Unsolvable) { Exit::Failure } else { Exit::Undecided })
            }
        }
    }
}
