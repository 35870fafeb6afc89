//! IDA*: tries each length in turn, shortest first, with one depth-first pass for each ending.
//! If the board proves hard, it adds costlier aids between lengths: a proof of solvability, larger tables, threads.

mod descent;
mod node;
mod pass;
mod table;

use std::sync::atomic::AtomicU64;

use self::node::Node;
use self::pass::{Branch, Pass};
use self::table::{Table, Turn};
use super::bounds::{Endings, Perimeter};
use super::budget::{Exhausted, Meter};
use super::cpu::{Cpu, Portable};
use super::packed::{Position, Step};
use super::proof;

/// Left for the program, its stacks and the proof.
const MEMORY_MARGIN: usize = 20 << 20;
/// A search that has come this far gains more from threads than they cost to start.
const NODES_BEFORE_THREADS: u64 = 20_000;
const MAX_THREADS: usize = 256;
const PASS_NODES_PER_PERIMETER_POSITION: u64 = 32;
/// A search that gets this deep cheaply has probably nowhere to go.
const ROLLS_BEFORE_PROOF: usize = 64;

#[derive(Clone, Copy)]
pub struct Question {
    pub max_rolls: usize,
    pub look_for_tie: bool,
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
        return Search::new(avx2, start, endings, meter).answer(question);
    }
    Search::new(Portable, start, endings, meter).answer(question)
}

struct Search<'a, C> {
    cpu: C,
    start: Position,
    endings: &'a Endings,
    /// For each ending, its root and lower bound.
    roots: Vec<(Node, usize)>,
    table: Table,
    perimeter: Perimeter,
    perimeter_lookups: AtomicU64,
    pass_nodes: u64,
    meter: &'a Meter<'a>,
}

impl<'a, C: Cpu> Search<'a, C> {
    fn new(cpu: C, start: Position, endings: &'a Endings, meter: &'a Meter) -> Self {
        // The allocator may hold on to the smaller tables that were outgrown.
        let memory = meter.budget.memory_bytes.saturating_sub(MEMORY_MARGIN) / 16 * 15;
        Search {
            cpu,
            start,
            endings,
            roots: endings.list.iter().map(|ending| Node::root(cpu, ending, start)).collect(),
            table: Table::new(memory / 7),
            perimeter: Perimeter::new(endings.iron, memory / 7 * 6),
            perimeter_lookups: AtomicU64::new(0),
            pass_nodes: 0,
            meter,
        }
    }

    fn answer(mut self, question: Question) -> Result<Option<Shortest>, Exhausted> {
        let Some(steps) = self.shortest(question.max_rolls)? else { return Ok(None) };
        let tie = if question.look_for_tie { self.tie(&steps)? } else { None };
        Ok(Some(Shortest { steps, tie }))
    }

    fn shortest(&mut self, max_rolls: usize) -> Result<Option<Vec<Step>>, Exhausted> {
        let Some(least) = self.roots.iter().map(|&(_, bound)| bound).min() else {
            return Ok(None);
        };
        let mut proof_due = Some(proof::cost_in_nodes(self.start.footprint));
        for rolls in least..=max_rolls {
            if proof_due.take_if(|due| self.meter.nodes() >= *due || rolls >= ROLLS_BEFORE_PROOF).is_some()
                && !proof::is_solvable(self.start, self.meter)?
            {
                return Ok(None);
            }
            self.grow_perimeter()?;
            if let Some(solution) = self.first_solution(rolls, &[Vec::new()])? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// A small share of the work always goes to the perimeter; much more, once the passes run into it.
    fn grow_perimeter(&mut self) -> Result<(), Exhausted> {
        let lookups = std::mem::take(self.perimeter_lookups.get_mut());
        let worth = (self.pass_nodes / PASS_NODES_PER_PERIMETER_POSITION).max(lookups);
        self.perimeter.grow(self.cpu, &self.endings.shapes, worth as usize, self.meter)
    }

    /// Another solution as short as this shortest one. It must leave this one's path at some roll.
    fn tie(&mut self, solution: &[Step]) -> Result<Option<Vec<Step>>, Exhausted> {
        let mut forks = Vec::new();
        let mut footprint = self.start.footprint;
        for (depth, &taken) in solution.iter().enumerate() {
            let others = footprint.steps().filter(|&step| step != taken);
            forks.extend(others.map(|step| [&solution[..depth], &[step]].concat()));
            footprint = footprint.after(taken);
        }
        // Late forks have the smallest trees.
        forks.reverse();
        self.first_solution(solution.len(), &forks)
    }

    /// The first solution of `rolls` rolls that starts with one of `openings`, given that none is shorter.
    fn first_solution(
        &mut self,
        rolls: usize,
        openings: &[Vec<Step>],
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let (cpu, meter) = (self.cpu, self.meter);
        // Depths and slack are kept in a byte.
        u8::try_from(rolls).map_err(|_| Exhausted)?;
        for (ending, &(root, bound)) in self.endings.list.iter().zip(&self.roots) {
            let Some(slack) = rolls.checked_sub(bound).filter(|slack| slack % 2 == 0) else { continue };
            let root = root.with_slack(slack as u8);
            let mut branches: Vec<_> =
                openings.iter().filter_map(|path| Branch::follow(cpu, ending, root, path)).collect();
            let threads = if self.pass_nodes < NODES_BEFORE_THREADS {
                1
            } else {
                meter.budget.threads.get().min(MAX_THREADS)
            };
            if threads > 1 {
                branches = Branch::split(cpu, ending, branches, rolls);
            }
            // A pass often costs more than all the earlier ones together.
            let first_turn = self.table.begin_pass((2 * self.pass_nodes) as usize, branches.len() as Turn);
            let pass = Pass {
                cpu,
                rolls,
                ending,
                table: &self.table,
                perimeter: &self.perimeter,
                meter,
                perimeter_lookups: &self.perimeter_lookups,
                last_turn: Turn::MAX.into(),
            };
            let before = meter.nodes();
            let solution = descent::run(&pass, &branches, first_turn, threads)?;
            self.pass_nodes += meter.nodes() - before;
            if solution.is_some() {
                return Ok(solution);
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codindice::{Budget, Puzzle};

    #[test]
    fn the_portable_path_visits_the_same_nodes_as_the_one_chosen_for_this_processor() {
        let budget = Budget { time: None, nodes: Some(50_000), ..Budget::default() };
        let question = Question { max_rolls: usize::MAX, look_for_tie: true };
        for seed in 0..42 {
            let dice = 2 + seed % 14;
            let start = Position::of(&Puzzle::random(dice, seed / 14, seed as u64).unwrap());
            let endings = Endings::new(start.footprint.iron, dice);
            let (chosen, portable) = (Meter::start(&budget), Meter::start(&budget));
            assert_eq!(
                answer(question, start, &endings, &chosen),
                Search::new(Portable, start, &endings, &portable).answer(question)
            );
            assert_eq!(chosen.nodes(), portable.nodes());
        }
    }
}
