//! `referee solve`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use reference_solver::codindice::{Budget, Outcome, Solver};

use crate::case::puzzle_file;
use crate::results::Input;
use crate::support::exit::Exit;
use crate::support::units::{MemorySize, TimeSpan};
use crate::support::{console, cores, files};

/// The program itself takes most of this.
const LEAST_MEMORY: ByteSize = ByteSize::mib(32);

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
    /// How long to search before the board is undecided
    #[arg(long, value_name = "TIME", default_value = "20s")]
    time_limit: TimeSpan,
    /// The most memory to use
    #[arg(long, value_name = "SIZE", default_value = "512MiB")]
    memory_limit: MemorySize,
    /// Threads for long searches. The answer is the same for any number [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The form of the puzzle
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    input: Input,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        ensure!(
            ByteSize(self.memory_limit.0) >= LEAST_MEMORY,
            "--memory-limit must be at least {LEAST_MEMORY}"
        );
        let puzzle = match self.input {
            Input::Text => puzzle_file::read(&self.puzzle)?,
            Input::Yaml => puzzle_file::read_yaml(&self.puzzle)?,
        };
        let mut budget = Budget::default();
        budget.time = Some(self.time_limit.0);
        budget.memory_bytes = usize::try_from(self.memory_limit.0).unwrap_or(usize::MAX);
        budget.threads = self.threads.unwrap_or_else(cores);
        match Solver::new(budget).solve(&puzzle) {
            Outcome::Solved(rolls) => {
                files::print(&puzzle_file::answer_text(&rolls))?;
                Ok(Exit::Success)
            }
            Outcome::Unsolvable => {
                console::note("unsolvable: it is proven that no rolls solve this board");
                Ok(Exit::Failure)
            }
            Outcome::Undecided => {
                console::note("undecided: the search ran out of time (--time-limit gives it longer)");
                Ok(Exit::Undecided)
            }
        }
    }
}
