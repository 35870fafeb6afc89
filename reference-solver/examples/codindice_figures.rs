//! Measures the CodinDice solver: whole processes on the dense test boards, or a survey of random boards.
//! Run it with `cargo run --release --example codindice_figures -- --help`.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use reference_solver::codindice::{Budget, Outcome, Puzzle, Solver};

/// Measures the CodinDice solver on one core.
#[derive(Parser)]
enum Figure {
    /// Time a solver's whole process on each dense test board whose optimum is known
    Dense {
        program: String,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Count the random boards, of every size and number of iron dice, that are decided in 1 s and in 20 s
    Survey {
        #[arg(default_value_t = 1000)]
        boards: u64,
    },
}

#[derive(serde::Deserialize)]
struct Row {
    name: String,
    input: String,
    optimal: serde_json::Value,
}

fn main() -> Result<(), Box<dyn Error>> {
    match Figure::parse() {
        Figure::Dense { program, arguments } => dense(Command::new(program).args(arguments)),
        Figure::Survey { boards } => survey(boards),
    }
}

fn dense(solver: &mut Command) -> Result<(), Box<dyn Error>> {
    let mut times = Vec::new();
    for line in include_str!("../tests/data/codindice/dense.jsonl").lines() {
        let row: Row = serde_json::from_str(line)?;
        if !row.optimal.is_number() {
            continue;
        }
        let started = Instant::now();
        let mut child = solver.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
        child.stdin.take().ok_or("no stdin")?.write_all(row.input.as_bytes())?;
        if !child.wait()?.success() {
            return Err(format!("the solver failed on {}", row.name).into());
        }
        let time = started.elapsed();
        println!("{} {time:>9.1?}", row.name);
        times.push(time);
    }
    times.sort();
    let (count, total) = (times.len(), times.iter().sum::<Duration>());
    println!(
        "{count} boards: total {total:.2?}, median {:.1?}, slowest {:.2?}",
        times[count / 2],
        times[count - 1]
    );
    Ok(())
}

fn survey(boards: u64) -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new(Budget::default());
    let mut random = fastrand::Rng::with_seed(0);
    let (mut quick, mut decided, mut unsolvable) = (0, 0, 0);
    for seed in 0..boards {
        let dice = random.u64(Puzzle::MIN_DICE as u64..=Puzzle::MAX_DICE as u64);
        let iron = random.u64(..dice);
        let puzzle = Puzzle::random(dice as usize, iron as usize, seed)?;
        let started = Instant::now();
        let outcome = solver.solve(&puzzle);
        let time = started.elapsed();
        decided += u64::from(outcome != Outcome::Undecided);
        unsolvable += u64::from(outcome == Outcome::Unsolvable);
        if time <= Duration::from_secs(1) {
            quick += 1;
        } else {
            let answer = match outcome {
                Outcome::Solved(rolls) => format!("{} rolls", rolls.len()),
                other => format!("{other:?}"),
            };
            println!("seed {seed}, {dice} dice, {iron} iron: {answer} in {time:.1?}");
        }
    }
    println!("of {boards} boards, {quick} decided in 1 s and {decided} in 20 s; {unsolvable} are unsolvable");
    Ok(())
}
