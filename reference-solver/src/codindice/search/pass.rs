//! One pass of IDA*: the first solution of one length and one ending, among branches in a fixed order.
//! Threads take the branches in turn and the earliest solution wins, so their number never shows.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::descent::Descent;
use super::node::Node;
use super::table::{Table, Turn};
use crate::codindice::bounds::{Ending, Perimeter};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Step, Steps};

/// Enough branches to keep threads evenly busy. One more split still leaves a [`Turn`] for each.
const BRANCHES_FOR_THREADS: usize = 1000;

/// A subtree, and the steps from the start to its root.
pub struct Branch {
    pub path: Vec<Step>,
    pub node: Node,
}

impl Branch {
    /// The branch at the end of `path`, unless the bounds rule it out.
    pub fn follow(cpu: impl Cpu, ending: &Ending, root: Node, path: &[Step]) -> Option<Branch> {
        let child = |node: Node, &step| node.child(cpu, ending, step, node.position.after(step), Steps::NONE);
        Some(Branch { node: path.iter().try_fold(root, child)?, path: path.to_vec() })
    }

    /// Replaces branches by their children, in order, until there are enough to share.
    pub fn split(cpu: impl Cpu, ending: &Ending, mut branches: Vec<Branch>, rolls: usize) -> Vec<Branch> {
        let divisible = |branch: &Branch| branch.path.len() < rolls;
        while branches.len() < BRANCHES_FOR_THREADS && branches.iter().any(divisible) {
            let mut seen = HashSet::new();
            for branch in std::mem::take(&mut branches) {
                if !divisible(&branch) {
                    branches.push(branch);
                    continue;
                }
                let Branch { path, node } = branch;
                for (step, asleep) in node.steps(path.last().copied()) {
                    if let Some(node) = node.child(cpu, ending, step, node.position.after(step), asleep)
                        && seen.insert((node.position, path.len()))
                    {
                        branches.push(Branch { path: [&path[..], &[step]].concat(), node });
                    }
                }
            }
        }
        branches
    }
}

pub struct Pass<'a, C> {
    pub cpu: C,
    pub rolls: usize,
    pub ending: &'a Ending,
    pub table: &'a Table,
    pub perimeter: &'a Perimeter,
    pub meter: &'a Meter<'a>,
    pub perimeter_lookups: &'a AtomicU64,
    /// The earliest turn that has found a solution or run out of budget.
    pub last_turn: AtomicU16,
}

impl<C: Cpu> Pass<'_, C> {
    pub fn run(
        &self,
        branches: &[Branch],
        first_turn: Turn,
        threads: usize,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let next = AtomicUsize::new(0);
        // A thread's last word: its first solution, or the turn in which the budget ended.
        let work = || loop {
            let index = next.fetch_add(1, Relaxed);
            let branch = branches.get(index)?;
            let turn = first_turn + index as Turn;
            if self.ended_before(turn) {
                return None;
            }
            if let Some(result) = Descent::explore(self, branch, turn).transpose() {
                self.last_turn.fetch_min(turn, Relaxed);
                return Some((turn, result));
            }
        };
        let earliest = thread::scope(|scope| {
            // A thread that the system refuses leaves its share to the others.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads.min(branches.len())).map_while(spawn).collect();
            let own = work();
            let joined = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.chain([own]).flatten().min_by_key(|&(turn, _)| turn)
        });
        earliest.map(|(_, result)| result).transpose()
    }

    pub fn ended_before(&self, turn: Turn) -> bool {
        self.last_turn.load(Relaxed) < turn
    }

    pub fn count_perimeter_lookups(&self, lookups: u64) {
        self.perimeter_lookups.fetch_add(lookups, Relaxed);
    }
}
