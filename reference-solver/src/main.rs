//! The `reference-solver` binary: a CodinDice puzzle on stdin, a shortest solution on stdout.
//! It speaks the puzzle's own protocol, so a referee can judge it like any other solver.

use std::io::{self, Read, Write};
use std::process::ExitCode;

use bytesize::ByteSize;
use clap::Parser;
use reference_solver::codindice::command::{self, Options};
use reference_solver::codindice::{ParsePuzzleError, Puzzle};

const MAX_INPUT: ByteSize = ByteSize::mib(1);

/// Reads a CodinDice puzzle on stdin and prints a shortest solution, one roll a line.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  printf '2\\n0 0 WEST\\n2 0 TOP\\n' | reference-solver\n\n\
                  Exit codes: 0 solved, 1 proven unsolvable, 2 bad input, 3 undecided."
)]
struct Cli {
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Search(#[from] command::Failure),
    #[error("cannot read stdin: {0}")]
    Read(io::Error),
    #[error("stdin: more than {MAX_INPUT}, which is too long for a puzzle")]
    TooLong,
    #[error("stdin: {0}")]
    Parse(#[from] ParsePuzzleError),
    #[error("cannot write to stdout: {0}")]
    Write(io::Error),
}

fn main() -> ExitCode {
    let Err(failure) = run(&Cli::parse().options) else {
        return ExitCode::SUCCESS;
    };
    // If stderr is closed too, the exit code is all that is left to say.
    let _ = writeln!(io::stderr(), "reference-solver: {failure}");
    ExitCode::from(match failure {
        Failure::Search(command::Failure::Unsolvable) => 1,
        Failure::Read(_) | Failure::TooLong | Failure::Parse(_) => 2,
        Failure::Search(command::Failure::Undecided(_)) | Failure::Write(_) => 3,
    })
}

fn run(options: &Options) -> Result<(), Failure> {
    let answer = options.solve(&read_puzzle()?)?;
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
