//! The front end of `reference-solver` and `referee solve`: their flags, and what they say of a puzzle.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;
use std::time::Duration;

use bytesize::ByteSize;

use super::{Budget, Outcome, Puzzle, Solver};

/// The program itself takes most of this.
pub const LEAST_MEMORY: ByteSize = ByteSize::mib(32);

#[derive(Debug, clap::Args)]
pub struct Options {
    /// How long to search before the board is undecided
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_time)]
    time_limit: Duration,
    /// Keep the process under this much memory
    #[arg(long, value_name = "SIZE", default_value = "512MiB", value_parser = parse_memory)]
    memory_limit: usize,
    /// Threads for long searches. The answer is the same for any number [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("unsolvable: it is proven that the puzzle has no solution")]
    Unsolvable,
    #[error("undecided after {}; a larger --time-limit or --memory-limit may decide it", humantime::format_duration(*.0))]
    Undecided(Duration),
}

impl Options {
    /// A shortest solution, one roll a line.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<String, Failure> {
        let budget = Budget {
            time: Some(self.time_limit),
            memory_bytes: self.memory_limit,
            threads: self.threads.or_else(|| available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN),
            ..Budget::default()
        };
        match Solver::new(budget).solve(puzzle) {
            Outcome::Solved(rolls) => Ok(rolls.iter().map(|roll| format!("{roll}\n")).collect()),
            Outcome::Unsolvable => Err(Failure::Unsolvable),
            Outcome::Undecided => Err(Failure::Undecided(self.time_limit)),
        }
    }
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(&text.trim().to_lowercase())
        .map_err(|_| "expected a time with a unit, such as 2s")
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let size: ByteSize = text.trim().parse().map_err(|_| "expected a size such as 512MiB")?;
    if size < LEAST_MEMORY {
        return Err(format!("the solver needs at least {LEAST_MEMORY}"));
    }
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}
