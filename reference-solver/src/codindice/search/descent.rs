//! The depth-first part of IDA*: one thread looks under one node for a solution of a given length.
//! Nearly all of the solver's time is spent here.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::Node;
use super::table::Table;
use crate::codindice::bounds::{Ending, Lanes};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::packed::Step;

const NODES_PER_BATCH: u64 = 1024;

pub struct Descent<'a, L> {
    pub lanes: L,
    pub ending: &'a Ending,
    pub table: &'a mut Table,
    pub meter: &'a Meter<'a>,
    /// As long as the solutions that are sought.
    pub path: Vec<Step>,
    pub nodes: u64,
}

impl<L: Lanes> Descent<'_, L> {
    /// Whether there is a solution under the node that `prefix` leads to. If so, `path` holds the first.
    pub fn explore(&mut self, prefix: &[Step], node: &Node) -> Result<bool, Exhausted> {
        self.path[..prefix.len()].copy_from_slice(prefix);
        match self.visit(node, prefix.len()) {
            Break(Ok(())) => Ok(true),
            Break(Err(exhausted)) => Err(exhausted),
            Continue(()) => self.meter.spend(std::mem::take(&mut self.nodes)).map(|()| false),
        }
    }

    fn visit(&mut self, node: &Node, depth: usize) -> ControlFlow<Result<(), Exhausted>> {
        self.nodes += 1;
        if self.nodes == NODES_PER_BATCH
            && let Err(exhausted) = self.meter.spend(std::mem::take(&mut self.nodes))
        {
            return Break(Err(exhausted));
        }
        if depth == self.path.len() {
            return if node.position.is_solved() { Break(Ok(())) } else { Continue(()) };
        }
        if self.table.visit(node.position, depth) {
            for (step, child) in node.children(self.lanes, self.ending) {
                self.path[depth] = step;
                self.visit(&child, depth + 1)?;
            }
        }
        Continue(())
    }
}
