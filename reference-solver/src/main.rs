//! The `reference-solver` binary: a CodinDice puzzle on stdin, a shortest solution on stdout.
//! It speaks the puzzle's own protocol, so a referee can judge it like any other solver.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::available_parallelism;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Parser;
use reference_solver::codindice::{Budget, Outcome, ParsePuzzleError, Puzzle, Solver};

const MAX_INPUT: ByteSize = ByteSize::mib(1);
const MIN_MEMORY: ByteSize = ByteSize::mib(32);

/// Reads a CodinDice puzzle on stdin and prints a shortest solution, one roll a line.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  printf '2\\n0 0 WEST\\n2 0 TOP\\n' | reference-solver\n\n\
                  Exit codes: 0 solved, 1 proven unsolvable, 2 bad input, 3 undecided."
)]
struct Options {
    /// Give up after this long
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = humantime::parse_duration)]
    time_limit: Duration,
    /// Keep the process under this much memory
    #[arg(long, value_name = "SIZE", default_value = "512MiB", value_parser = parse_memory)]
    memory_limit: usize,
    /// Threads for long searches; the answer is the same with any number [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("the puzzle has no solution")]
    Unsolvable,
    #[error("cannot read stdin: {0}")]
    Read(io::Error),
    #[error("stdin: more than {MAX_INPUT}, which is too long for a puzzle")]
    TooLong,
    #[error("stdin: {0}")]
    Parse(#[from] ParsePuzzleError),
    #[error("undecided after {}; a larger --time-limit or --memory-limit may decide it", humantime::format_duration(*.0))]
    Undecided(Duration),
    #[error("cannot write to stdout: {0}")]
    Write(io::Error),
}

fn main() -> ExitCode {
    let Err(failure) = run(&Options::parse()) else {
        return ExitCode::SUCCESS;
    };
    // If stderr is closed too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "reference-solver: {failure}");
    ExitCode::from(match failure {
        Failure::Unsolvable => 1,
        Failure::Read(_) | Failure::TooLong | Failure::Parse(_) => 2,
        Failure::Undecided(_) | Failure::Write(_) => 3,
    })
}

fn run(options: &Options) -> Result<(), Failure> {
    let mut budget = Budget::default();
    budget.time = Some(options.time_limit);
    budget.memory_bytes = options.memory_limit;
    budget.threads = options.threads.or_else(|| available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let answer: String = match Solver::new(budget).solve(&read_puzzle()?) {
        Outcome::Solved(rolls) => rolls.iter().map(|roll| format!("{roll}\n")).collect(),
        Outcome::Unsolvable => return Err(Failure::Unsolvable),
        Outcome::Undecided => return Err(Failure::Undecided(options.time_limit)),
    };
    match io::stdout().write_all(answer.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Write(error)),
        _ => Ok(()),
    }
}

fn read_puzzle() -> Result<Puzzle, Failure> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_INPUT.as_u64() + 1).read_to_end(&mut bytes).map_err(Failure::Read)?;
    if bytes.len() as u64 > MAX_INPUT.as_u64() {
        return Err(Failure::TooLong);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.parse()?)
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let size: ByteSize = text.parse().map_err(|_| "expected a size such as 512MiB")?;
    if size < MIN_MEMORY {
        return Err(format!("the solver needs at least {MIN_MEMORY}"));
    }
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}
