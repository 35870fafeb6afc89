//! One pass of IDA* looks for the first solution of one length and one ending, among branches in a fixed
//! order. These are its branches, and the state that its threads share.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::node::Node;
use crate::codindice::bounds::{Perimeter, Target};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Step, Steps};
use crate::codindice::search::table::{Table, Turn};
use crate::codindice::search::two_ended::BackwardBound;

/// Enough to keep threads evenly busy, and to pause often. One more split still leaves a turn for each.
const MAX_BRANCHES: u64 = 1000;
/// A small pass gets fewer branches, or splitting it would cost more than searching it.
const NODES_PER_BRANCH: u64 = 500;
/// Yet a pass can be a hundred times as large as the last, once Rossi's group can reach more dice.
const MIN_BRANCHES: u64 = 16;

/// A subtree, and the steps from the start to its root.
pub struct Branch {
    pub path: Vec<Step>,
    pub node: Node,
}

impl Branch {
    /// The branch at the end of `path`, unless the bounds rule it out.
    pub fn follow(cpu: impl Cpu, target: &Target, root: Node, path: &[Step]) -> Option<Branch> {
        let child = |node: Node, &step| node.child(cpu, target, step, node.position.after(step), Steps::NONE);
        Some(Branch { node: path.iter().try_fold(root, child)?, path: path.to_vec() })
    }

    /// Replaces branches by their children, in order, until there are enough to share a pass of about `nodes` nodes.
    pub fn split(
        cpu: impl Cpu,
        target: &Target,
        mut branches: Vec<Branch>,
        rolls: usize,
        nodes: u64,
        meter: &Meter,
    ) -> Result<Vec<Branch>, Exhausted> {
        let enough = (nodes / NODES_PER_BRANCH).clamp(MIN_BRANCHES, MAX_BRANCHES) as usize;
        let divisible = |branch: &Branch| branch.path.len() < rolls;
        while branches.len() < enough && branches.iter().any(divisible) {
            meter.spend(branches.len() as u64)?;
            let mut seen = HashSet::new();
            for branch in std::mem::take(&mut branches) {
                if !divisible(&branch) {
                    branches.push(branch);
                    continue;
                }
                let Branch { path, node } = branch;
                for (step, asleep) in node.steps(path.last().copied()) {
                    if let Some(node) = node.child(cpu, target, step, node.position.after(step), asleep)
                        && seen.insert((node.position, path.len()))
                    {
                        branches.push(Branch { path: [&path[..], &[step]].concat(), node });
                    }
                }
            }
        }
        Ok(branches)
    }
}

pub struct Pass<'a, C> {
    pub cpu: C,
    pub rolls: usize,
    pub target: &'a Target,
    pub table: &'a Table,
    pub perimeter: &'a Perimeter,
    pub backward_bound: Option<BackwardBound<'a>>,
    pub meter: &'a Meter<'a>,
    pub perimeter_lookups: &'a AtomicU64,
    /// The reading of the meter at which no further branch is begun.
    pub pause_at: u64,
    /// The earliest turn that has found a solution or run out of budget.
    pub last_turn: AtomicU16,
}

impl<C: Cpu> Pass<'_, C> {
    pub fn ended_before(&self, turn: Turn) -> bool {
        self.last_turn.load(Relaxed) < turn
    }

    pub fn count_perimeter_lookups(&self, lookups: u64) {
        self.perimeter_lookups.fetch_add(lookups, Relaxed);
    }
}
