//! The depth-first part of IDA*: each thread looks through one branch at a time for a solution of a given length.
//! On all but stubborn boards, nearly all of the solver's time is spent here.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::node::Node;
use super::pass::{Branch, Pass};
use crate::codindice::budget::Exhausted;
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::Step;
use crate::codindice::search::table::Turn;
use crate::codindice::search::threads;

const NODES_PER_BATCH: u64 = 1024;

enum Halt {
    Solved,
    /// An earlier branch has ended the pass.
    Outdone,
    Exhausted,
}

/// Threads take the branches in turn and the earliest solution wins, so any number of them gives one answer.
/// `next` is the first branch that is still to be taken.
pub fn run<C: Cpu>(
    pass: &Pass<C>,
    branches: &[Branch],
    next: &AtomicUsize,
    first_turn: Turn,
    threads: usize,
) -> Result<Option<Vec<Step>>, Exhausted> {
    // Each thread returns its first solution, or the turn in which the budget ran out.
    let work = || loop {
        if pass.meter.nodes() >= pass.pause_at {
            return None;
        }
        let index = next.fetch_add(1, Relaxed);
        let branch = branches.get(index)?;
        let turn = first_turn + index as Turn;
        if pass.ended_before(turn) {
            return None;
        }
        if let Some(result) = Descent::explore(pass, branch, turn).transpose() {
            pass.last_turn.fetch_min(turn, Relaxed);
            return Some((turn, result));
        }
    };
    let results = threads::run(threads.min(branches.len()), work);
    let earliest = results.into_iter().flatten().min_by_key(|&(turn, _)| turn);
    earliest.map(|(_, result)| result).transpose()
}

struct Descent<'a, C> {
    pass: &'a Pass<'a, C>,
    turn: Turn,
    path: Vec<Step>,
    unpaid_nodes: u64,
    perimeter_lookups: u64,
}

impl<'a, C: Cpu> Descent<'a, C> {
    /// The first solution in a branch, unless an earlier turn finds one meanwhile.
    fn explore(pass: &'a Pass<C>, branch: &Branch, turn: Turn) -> Result<Option<Vec<Step>>, Exhausted> {
        let mut path = branch.path.clone();
        path.resize(pass.rolls, Step::default());
        let mut descent = Descent { pass, turn, path, unpaid_nodes: 0, perimeter_lookups: 0 };
        let halt = descent.visit(&branch.node, branch.path.len());
        pass.count_perimeter_lookups(descent.perimeter_lookups);
        let paid = pass.meter.spend(descent.unpaid_nodes);
        match halt {
            Break(Halt::Solved) => Ok(Some(descent.path)),
            Break(Halt::Outdone) | Continue(()) => paid.map(|()| None),
            Break(Halt::Exhausted) => Err(Exhausted),
        }
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node, depth: usize) -> ControlFlow<Halt> {
        self.pass.cpu.enabled(
            #[inline(always)]
            move || self.expand(node, depth),
        )
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node, depth: usize) -> ControlFlow<Halt> {
        self.unpaid_nodes += 1;
        if self.unpaid_nodes >= NODES_PER_BATCH {
            self.pay()?;
        }
        let Pass { cpu, target, table, perimeter, backward_bound, .. } = *self.pass;
        let Some(rolls_left) = self.path.len().checked_sub(depth + 1) else {
            return if node.position.is_solved() { Break(Halt::Solved) } else { Continue(()) };
        };
        let in_perimeter = perimeter.covers(rolls_left);
        for (step, asleep) in node.steps(self.path[..depth].last().copied()) {
            let position = node.position.after(step);
            // The slot arrives from memory while the bounds are worked out.
            if in_perimeter {
                perimeter.prefetch(cpu, position.key());
            } else {
                table.prefetch(cpu, position.key());
            }
            let Some(mut child) = node.child(cpu, target, step, position, asleep) else { continue };
            if backward_bound.is_some_and(|bound| !bound.admits(position, rolls_left as u8)) {
                continue;
            }
            let promising = if in_perimeter {
                self.perimeter_lookups += 1;
                perimeter.admits(position, rolls_left)
            } else {
                table.visit(position.key(), depth + 1, self.turn)
            };
            if promising && child.tighten(target) {
                self.path[depth] = step;
                self.visit(&child, depth + 1)?;
            }
        }
        Continue(())
    }

    #[cold]
    fn pay(&mut self) -> ControlFlow<Halt> {
        match self.pass.meter.spend(std::mem::take(&mut self.unpaid_nodes)) {
            Err(Exhausted) => Break(Halt::Exhausted),
            Ok(()) if self.pass.ended_before(self.turn) => Break(Halt::Outdone),
            Ok(()) => Continue(()),
        }
    }
}
