//! Times a solver beside other builds of it, checks that they all agree, and sums up.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::Result;
use crate::board::Board;
use crate::process::Run;

const SLOW: Duration = Duration::from_secs(1);
/// A board counts as lost if it takes twice as long as with a baseline, and this much more.
const GRACE: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Comparison {
    solver: PathBuf,
    /// Other builds of reference-solver, which must give the same rolls
    baselines: Vec<PathBuf>,
    /// The wall time that each program gets for a board
    #[arg(long, default_value = "20s", value_parser = humantime::parse_duration)]
    time_limit: Duration,
    /// Give a baseline two thirds of the time that the solver took, which is enough to find lost boards
    #[arg(long)]
    quick: bool,
    /// Write the boards that take the solver over 1 s, or that it loses, to this file
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
}

/// A board, and the runs of the solver and then of each baseline.
struct Heat {
    board: Board,
    runs: Vec<Run>,
}

impl Comparison {
    pub fn run(&self, boards: Vec<Board>) -> Result<()> {
        let heats: Vec<Heat> = boards.into_iter().map(|board| self.heat(board)).collect::<Result<_>>()?;
        let mut by_kind = BTreeMap::<_, Vec<&Run>>::new();
        for heat in &heats {
            by_kind.entry(heat.board.kind()).or_default().push(&heat.runs[0]);
        }
        for ((dice, iron), runs) in by_kind {
            println!("{dice:>2} dice, {iron:>2} iron: {}", summary(&runs));
        }
        for (place, program) in self.programs().enumerate() {
            let runs: Vec<_> = heats.iter().map(|heat| &heat.runs[place]).collect();
            println!("{}: {}", program.display(), summary(&runs));
        }
        if !self.baselines.is_empty() {
            let lost = heats.iter().filter(|heat| heat.is_lost()).count();
            println!("{lost} took the solver over twice as long as a baseline, plus {GRACE:?}");
        }
        if let Some(file) = &self.keep {
            let kept = heats.iter().filter(|heat| heat.runs[0].cpu_time > SLOW || heat.is_lost());
            let rows: Result<String> = kept.map(|heat| Ok(heat.board.to_row()? + "\n")).collect();
            std::fs::write(file, rows?)?;
        }
        Ok(())
    }

    fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.solver).chain(&self.baselines)
    }

    /// Fails if a program's answer is not the known one, or its rolls are not those of an earlier program.
    fn heat(&self, mut board: Board) -> Result<Heat> {
        let mut runs: Vec<Run> = Vec::new();
        print!("{:<24}", board.name);
        for program in self.programs() {
            let time_limit =
                runs.first().filter(|_| self.quick).map_or(self.time_limit, |run| run.wall_time * 2 / 3);
            let run = Run::of(program, &board, time_limit)?;
            print!(" {:>9.1?}{}", run.cpu_time, if run.optimum.is_some() { "" } else { " (undecided)" });
            if let Some(answer) = &run.optimum {
                let (program, name) = (program.display(), &board.name);
                let known = board.optimum.get_or_insert_with(|| answer.clone());
                if answer != known {
                    return Err(format!("{program} answers {answer} on {name}, not {known}").into());
                }
                if runs.iter().any(|earlier| earlier.optimum.is_some() && earlier.rolls != run.rolls) {
                    return Err(format!("{program} gives other rolls on {name}").into());
                }
            }
            runs.push(run);
        }
        let heat = Heat { board, runs };
        println!("{}", if heat.is_lost() { " LOST" } else { "" });
        Ok(heat)
    }
}

impl Heat {
    fn is_lost(&self) -> bool {
        let own = &self.runs[0];
        let mut decided = self.runs[1..].iter().filter(|run| run.optimum.is_some());
        decided.any(|run| own.optimum.is_none() || own.cpu_time > 2 * run.cpu_time + GRACE)
    }
}

fn summary(runs: &[&Run]) -> String {
    let undecided = runs.iter().filter(|run| run.optimum.is_none()).count();
    let mut times: Vec<Duration> = runs.iter().map(|run| run.cpu_time).collect();
    times.sort();
    let Some(slowest) = times.last() else { return "no boards".to_owned() };
    let (boards, total, median) = (times.len(), times.iter().sum::<Duration>(), times[times.len() / 2]);
    let slow = times.iter().filter(|&&time| time > SLOW).count();
    format!(
        "{boards} boards, total {total:.2?}, median {median:.1?}, slowest {slowest:.2?}, \
         {slow} over {SLOW:?}, {undecided} undecided"
    )
}
