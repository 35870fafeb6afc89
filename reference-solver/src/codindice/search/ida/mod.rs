//! IDA*: tries each length in turn, shortest first, with one depth-first pass for each ending.
//! If the board proves hard, it adds costlier aids between lengths: a perimeter, a larger table, threads.
//! It can pause between the branches of a pass, and use what the search from both ends has learned meanwhile.

mod descent;
mod node;
mod pass;

use std::sync::atomic::{AtomicU64, AtomicUsize};

use self::node::Node;
use self::pass::{Branch, Pass};
use super::table::{Table, Turn};
use super::two_ended::BackwardBound;
use crate::codindice::bounds::{Endings, Perimeter};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step};

/// A search that has come this far gains more from threads than they cost to start.
const NODES_BEFORE_THREADS: u64 = 20_000;
const PASS_NODES_PER_PERIMETER_POSITION: u64 = 32;

pub struct Ida<'a, C> {
    cpu: C,
    endings: &'a Endings,
    meter: &'a Meter<'a>,
    /// For each ending, its root and lower bound.
    roots: Vec<(Node, usize)>,
    table: Table,
    perimeter: Perimeter,
    perimeter_lookups: AtomicU64,
    /// No solution has fewer rolls.
    pub least_rolls: usize,
    /// What its passes have cost.
    nodes: u64,
    /// The first ending whose pass for this length is not complete, and that pass if it has begun.
    ending: usize,
    agenda: Option<Agenda>,
}

/// The branches of a pass, and how far it has got.
struct Agenda {
    branches: Vec<Branch>,
    next: AtomicUsize,
    first_turn: Turn,
}

impl<'a, C: Cpu> Ida<'a, C> {
    /// `None` if no board with this iron and so many dice is solved.
    pub fn new(
        cpu: C,
        start: Position,
        endings: &'a Endings,
        table_bytes: usize,
        perimeter_bytes: usize,
        meter: &'a Meter,
    ) -> Option<Self> {
        let roots: Vec<_> =
            endings.list.iter().map(|ending| Node::root(cpu, &ending.target, start)).collect();
        Some(Ida {
            cpu,
            endings,
            meter,
            least_rolls: roots.iter().map(|&(_, bound)| bound).min()?,
            roots,
            table: Table::new(table_bytes),
            perimeter: Perimeter::new(endings.iron, perimeter_bytes),
            perimeter_lookups: AtomicU64::new(0),
            nodes: 0,
            ending: 0,
            agenda: None,
        })
    }

    /// Goes on with the next length, until it is ruled out or about `allowance` nodes are spent.
    pub fn advance(
        &mut self,
        allowance: Option<u64>,
        backward_bound: Option<BackwardBound>,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        if self.agenda.is_none() {
            self.grow_perimeter()?;
        }
        let solution = self.resume(&[Vec::new()], allowance, backward_bound)?;
        if self.ending == self.roots.len() {
            (self.least_rolls, self.ending) = (self.least_rolls + 1, 0);
        }
        Ok(solution)
    }

    /// Once a shortest solution is found, the first as short that starts with one of `openings`.
    pub fn first_solution(
        &mut self,
        openings: &[Vec<Step>],
        backward_bound: Option<BackwardBound>,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        self.ending = 0;
        self.resume(openings, None, backward_bound)
    }

    /// A small share of the work always goes to the perimeter; much more, once the passes run into it.
    fn grow_perimeter(&mut self) -> Result<(), Exhausted> {
        let lookups = std::mem::take(self.perimeter_lookups.get_mut());
        let worth = (self.nodes / PASS_NODES_PER_PERIMETER_POSITION).max(lookups);
        self.perimeter.grow(self.cpu, &self.endings.shapes, worth as usize, self.meter)
    }

    /// Makes the passes that remain for this length.
    fn resume(
        &mut self,
        openings: &[Vec<Step>],
        allowance: Option<u64>,
        backward_bound: Option<BackwardBound>,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let (cpu, meter, rolls) = (self.cpu, self.meter, self.least_rolls);
        // Depths and slack are kept in a byte.
        u8::try_from(rolls).map_err(|_| Exhausted)?;
        let pause_at = allowance.map_or(u64::MAX, |nodes| meter.nodes() + nodes);
        while self.ending < self.roots.len() {
            let threads = if self.nodes < NODES_BEFORE_THREADS { 1 } else { meter.threads() };
            let is_split = threads > 1 || allowance.is_some();
            if self.agenda.is_none() {
                self.agenda = self.begin_pass(openings, is_split)?;
            }
            if let Some(mut agenda) = self.agenda.take() {
                let pass = Pass {
                    cpu,
                    rolls,
                    target: &self.endings.list[self.ending].target,
                    table: &self.table,
                    perimeter: &self.perimeter,
                    backward_bound,
                    meter,
                    perimeter_lookups: &self.perimeter_lookups,
                    pause_at,
                    last_turn: Turn::MAX.into(),
                };
                let before = meter.nodes();
                let solution =
                    descent::run(&pass, &agenda.branches, &agenda.next, agenda.first_turn, threads)?;
                self.nodes += meter.nodes() - before;
                if solution.is_some() {
                    return Ok(solution);
                }
                if *agenda.next.get_mut() < agenda.branches.len() {
                    self.agenda = Some(agenda);
                    break;
                }
            }
            self.ending += 1;
        }
        Ok(None)
    }

    /// `None` if the bound or its parity rules out this length for the ending that is due.
    fn begin_pass(&mut self, openings: &[Vec<Step>], is_split: bool) -> Result<Option<Agenda>, Exhausted> {
        let (cpu, rolls, (root, bound)) = (self.cpu, self.least_rolls, self.roots[self.ending]);
        let Some(slack) = rolls.checked_sub(bound).filter(|slack| slack % 2 == 0) else { return Ok(None) };
        let (target, root) = (&self.endings.list[self.ending].target, root.with_slack(slack as u8));
        let mut branches: Vec<_> =
            openings.iter().filter_map(|path| Branch::follow(cpu, target, root, path)).collect();
        if is_split {
            branches = Branch::split(cpu, target, branches, rolls, self.nodes, self.meter)?;
        }
        // A pass often costs more than all the earlier ones together.
        let first_turn = self.table.begin_pass((2 * self.nodes) as usize, branches.len() as Turn);
        Ok(Some(Agenda { branches, next: 0.into(), first_turn }))
    }
}
