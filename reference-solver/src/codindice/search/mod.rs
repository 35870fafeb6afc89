//! Finds the first shortest solution: by length, then by ending, then in the fixed order of steps.
//! IDA* starts. If the board proves hard, the search from both ends joins it, and so does a proof of solvability.

mod ida;
mod race;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod two_ended;

use self::race::Race;
pub use self::race::Strategy;
use super::bounds::Endings;
use super::budget::{Exhausted, Meter};
use super::cpu::{Cpu, Portable};
use super::packed::{Position, Step};
use super::proof;

/// A search that gets this deep cheaply has probably nowhere to go.
const ROLLS_BEFORE_PROOF: usize = 64;

#[derive(Clone, Copy)]
pub struct Question {
    pub max_rolls: usize,
    pub look_for_tie: bool,
    pub strategy: Strategy,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Shortest {
    pub steps: Vec<Step>,
    pub tie: Option<Vec<Step>>,
}

/// The first shortest solution, or `None` if it is proven that none is short enough.
pub fn answer(
    question: Question,
    start: Position,
    endings: &Endings,
    meter: &Meter,
) -> Result<Option<Shortest>, Exhausted> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::cpu::Avx2::detect() {
        return answer_on(avx2, question, start, endings, meter);
    }
    answer_on(Portable, question, start, endings, meter)
}

fn answer_on(
    cpu: impl Cpu,
    question: Question,
    start: Position,
    endings: &Endings,
    meter: &Meter,
) -> Result<Option<Shortest>, Exhausted> {
    let Some(mut race) = Race::new(cpu, question.strategy, start, endings, meter) else {
        return Ok(None);
    };
    let mut proof_due = Some(proof::cost_in_nodes(start.footprint));
    let is_short_enough = |rolls| rolls <= question.max_rolls && rolls != usize::MAX;
    while is_short_enough(race.least_rolls()) {
        let is_due = |due: &mut u64| race.leading_nodes() >= *due || race.least_rolls() >= ROLLS_BEFORE_PROOF;
        if proof_due.take_if(is_due).is_some() && !proof::is_solvable(start, meter)? {
            break;
        }
        if let Some(steps) = race.advance()?.filter(|steps| is_short_enough(steps.len())) {
            let tie = if question.look_for_tie { race.first_solution(&forks(start, &steps))? } else { None };
            return Ok(Some(Shortest { steps, tie }));
        }
    }
    Ok(None)
}

/// Every way to leave a solution's path. Any other solution as short starts with one of them.
fn forks(start: Position, solution: &[Step]) -> Vec<Vec<Step>> {
    let mut forks = Vec::new();
    let mut footprint = start.footprint;
    for (depth, &taken) in solution.iter().enumerate() {
        let others = footprint.steps().filter(|&step| step != taken);
        forks.extend(others.map(|step| [&solution[..depth], &[step]].concat()));
        footprint = footprint.after(taken);
    }
    // Late forks have the smallest trees.
    forks.reverse();
    forks
}
