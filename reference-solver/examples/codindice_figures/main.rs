//! Measures the CodinDice solver, and looks for the boards on which it is slowest.
//! Run it with `cargo run --release --example codindice_figures -- --help`.

mod board;
mod climb;
mod comparison;
mod process;
mod survey;

use std::path::PathBuf;

use clap::Parser;

use self::board::Board;
use self::comparison::Comparison;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures the CodinDice solver on one core.
#[derive(Parser)]
enum Figure {
    /// Time whole processes on each board of a file
    Boards {
        /// A file such as reference-solver/tests/data/codindice/crowded.jsonl
        file: PathBuf,
        #[command(flatten)]
        comparison: Comparison,
    },
    /// Time whole processes on random boards with every count of dice and iron, most of them of the slow kinds
    Survey {
        #[arg(long, default_value_t = 3000)]
        boards: usize,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        comparison: Comparison,
    },
    /// Change one die at a time to make each board of a file slower, and print the results as such a file
    Climb {
        file: PathBuf,
        /// How many changes to try on each board
        #[arg(long, default_value_t = 30)]
        tries: usize,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

fn main() -> Result<()> {
    match Figure::parse() {
        Figure::Boards { file, comparison } => comparison.run(Board::read_all(&file)?),
        Figure::Survey { boards, seed, comparison } => comparison.run(survey::draw(boards, seed)?),
        Figure::Climb { file, tries, seed } => {
            for board in Board::read_all(&file)? {
                println!("{}", climb::slower(board, tries, seed).to_row()?);
            }
            Ok(())
        }
    }
}
