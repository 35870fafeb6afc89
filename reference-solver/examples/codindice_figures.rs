//! Measures the CodinDice solver: whole processes on a file of boards, or a survey of random boards.
//! Run it with `cargo run --release --example codindice_figures -- --help`.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use reference_solver::codindice::{Budget, Outcome, Puzzle, Solver};
use serde_json::Value;

/// Measures the CodinDice solver on one core.
#[derive(Parser)]
enum Figure {
    /// Time whole processes on one thread, on each board of a file, beside a baseline if one is given
    Boards {
        /// A file such as reference-solver/tests/data/codindice/crowded.jsonl
        file: PathBuf,
        solver: PathBuf,
        /// Another build of reference-solver. It gets 40 s for a board, and the solver its default
        baseline: Option<PathBuf>,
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
    optimal: Value,
}

struct Run {
    dice: usize,
    time: Duration,
    is_decided: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    match Figure::parse() {
        Figure::Boards { file, solver, baseline } => boards(&file, &solver, baseline.as_deref()),
        Figure::Survey { boards } => survey(boards),
    }
}

fn boards(file: &Path, solver: &Path, baseline: Option<&Path>) -> Result<(), Box<dyn Error>> {
    let mut programs = vec![("solver", solver, "20s", Vec::new())];
    programs.extend(baseline.map(|path| ("baseline", path, "40s", Vec::new())));
    for line in std::fs::read_to_string(file)?.lines() {
        let row: Row = serde_json::from_str(line)?;
        print!("{}", row.name);
        for (_, program, time_limit, runs) in &mut programs {
            let run = run(program, time_limit, &row)?;
            print!(" {:>9.1?}{}", run.time, if run.is_decided { "" } else { " (undecided)" });
            runs.push(run);
        }
        println!();
    }
    for (role, _, _, runs) in programs {
        println!("{role}: {}", summary(runs.iter()));
        for dice in runs.iter().map(|run| run.dice).collect::<BTreeSet<_>>() {
            println!("  {dice:>2} dice: {}", summary(runs.iter().filter(|run| run.dice == dice)));
        }
    }
    Ok(())
}

/// Fails if the program's answer is not the one that the row knows.
fn run(program: &Path, time_limit: &str, row: &Row) -> Result<Run, Box<dyn Error>> {
    let mut command = Command::new(program);
    command.args(["--threads", "1", "--time-limit", time_limit]);
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().ok_or("no stdin")?.write_all(row.input.as_bytes())?;
    let output = child.wait_with_output()?;
    let time = started.elapsed();
    let answer = match output.status.code() {
        Some(0) => Some(Value::from(String::from_utf8(output.stdout)?.lines().count())),
        Some(1) => Some(Value::from("unsolvable")),
        Some(3) => None,
        _ => return Err(format!("{} failed on {}: {}", program.display(), row.name, output.status).into()),
    };
    if let Some(answer) = answer.as_ref().filter(|&answer| *answer != row.optimal && row.optimal != "unknown")
    {
        return Err(
            format!("{} answers {answer} on {}, not {}", program.display(), row.name, row.optimal).into()
        );
    }
    Ok(Run { dice: row.input.parse::<Puzzle>()?.dice().len(), time, is_decided: answer.is_some() })
}

fn summary<'a>(runs: impl Iterator<Item = &'a Run> + Clone) -> String {
    let undecided = runs.clone().filter(|run| !run.is_decided).count();
    let mut times: Vec<Duration> = runs.map(|run| run.time).collect();
    times.sort();
    let Some(slowest) = times.last() else { return "no boards".to_owned() };
    let (total, median) = (times.iter().sum::<Duration>(), times[times.len() / 2]);
    let slow = times.iter().filter(|&&time| time > Duration::from_secs(1)).count();
    format!(
        "total {total:.2?}, median {median:.1?}, slowest {slowest:.2?}, {slow} over 1 s, {undecided} undecided"
    )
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
