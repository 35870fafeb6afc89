//! IDA*: tries each length in turn, shortest first, with one depth-first pass for each ending.
//! If the board proves hard, it adds costlier aids between lengths: a perimeter, a larger table, threads.

mod descent;
mod node;
mod pass;

use std::sync::atomic::AtomicU64;

use self::node::Node;
use self::pass::{Branch, Pass};
use super::table::{Table, Turn};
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
    pub nodes: u64,
}

impl<'a, C: Cpu> Ida<'a, C> {
    /// `None` if no board with this iron and so many dice is solved.
    pub fn new(
        cpu: C,
        start: Position,
        endings: &'a Endings,
        max_bytes: usize,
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
            table: Table::new(max_bytes / 7),
            perimeter: Perimeter::new(endings.iron, max_bytes / 7 * 6),
            perimeter_lookups: AtomicU64::new(0),
            nodes: 0,
        })
    }

    /// Tries the next length.
    pub fn advance(&mut self) -> Result<Option<Vec<Step>>, Exhausted> {
        self.grow_perimeter()?;
        let solution = self.first_solution(self.least_rolls, &[Vec::new()])?;
        self.least_rolls += usize::from(solution.is_none());
        Ok(solution)
    }

    /// A small share of the work always goes to the perimeter; much more, once the passes run into it.
    fn grow_perimeter(&mut self) -> Result<(), Exhausted> {
        let lookups = std::mem::take(self.perimeter_lookups.get_mut());
        let worth = (self.nodes / PASS_NODES_PER_PERIMETER_POSITION).max(lookups);
        self.perimeter.grow(self.cpu, &self.endings.shapes, worth as usize, self.meter)
    }

    /// The first solution of `rolls` rolls that starts with one of `openings`, given that none is shorter.
    pub fn first_solution(
        &mut self,
        rolls: usize,
        openings: &[Vec<Step>],
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let (cpu, meter) = (self.cpu, self.meter);
        // Depths and slack are kept in a byte.
        u8::try_from(rolls).map_err(|_| Exhausted)?;
        for (ending, &(root, bound)) in self.endings.list.iter().zip(&self.roots) {
            let Some(slack) = rolls.checked_sub(bound).filter(|slack| slack % 2 == 0) else { continue };
            let (target, root) = (&ending.target, root.with_slack(slack as u8));
            let mut branches: Vec<_> =
                openings.iter().filter_map(|path| Branch::follow(cpu, target, root, path)).collect();
            let threads = if self.nodes < NODES_BEFORE_THREADS { 1 } else { meter.threads() };
            if threads > 1 {
                branches = Branch::split(cpu, target, branches, rolls);
            }
            // A pass often costs more than all the earlier ones together.
            let first_turn = self.table.begin_pass((2 * self.nodes) as usize, branches.len() as Turn);
            let pass = Pass {
                cpu,
                rolls,
                target,
                table: &self.table,
                perimeter: &self.perimeter,
                meter,
                perimeter_lookups: &self.perimeter_lookups,
                last_turn: Turn::MAX.into(),
            };
            let before = meter.nodes();
            let solution = descent::run(&pass, &branches, first_turn, threads)?;
            self.nodes += meter.nodes() - before;
            if solution.is_some() {
                return Ok(solution);
            }
        }
        Ok(None)
    }
}
