//! The forward half: a depth-first pass that stops wherever the backward half has been.
//!
//! If a position with `n` rolls left is on a solution, its priority is at most that of distance `n`. Once that
//! is within the backward radius, one lookup tells whether it is, and the pass goes no deeper.
//!
//! The pass descends with a block of nodes at a time, so that their cache misses overlap. It still comes to
//! the nodes of each depth in the order of their paths, as the rules on duplicates require.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use super::backward::Backward;
use super::distances::Way;
use super::space::{Choices, State};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step, Steps};
use crate::codindice::search::table::{Table, Turn};
use crate::codindice::search::threads;

const BLOCK: usize = 32;
const NODES_PER_PAYMENT: u64 = 2048;

/// Solutions compare in the order in which IDA* would find them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Solution {
    way: Way,
    turn: Turn,
    steps: Vec<Step>,
}

pub struct Pass<'a, C> {
    pub cpu: C,
    pub start: Position,
    pub backward: &'a Backward,
    pub table: &'a Table,
    pub meter: &'a Meter<'a>,
    /// The longest solution that is of interest. It falls to the length of any that is found.
    pub max_rolls: AtomicU8,
}

impl<C: Cpu> Pass<'_, C> {
    /// The first shortest solution that starts with one of `branches`.
    pub fn run(
        &self,
        branches: &[Vec<Step>],
        first_turn: Turn,
        threads: usize,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut descent = Descent::new(self);
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(branch) = branches.get(index) else { return Ok(descent.best) };
                descent.explore(branch, first_turn + index as Turn)?;
            }
        };
        let found: Vec<_> =
            threads::run(threads.min(branches.len()), work).into_iter().collect::<Result<_, _>>()?;
        Ok(found.into_iter().flatten().min().map(|solution| solution.steps))
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    state: State,
    /// Steps whose result an earlier path has reached, provided that it is one group.
    asleep: Steps,
    /// Its parent's place in the level above, and the step from there.
    parent: u16,
    step: Step,
}

/// One thread's part in a pass.
struct Descent<'a, C> {
    pass: &'a Pass<'a, C>,
    branch: &'a [Step],
    turn: Turn,
    /// For each depth, the children of the current block at the depth above.
    levels: Vec<Vec<Node>>,
    /// Room for all the children of a block, and for the places of those that are to be looked up or expanded.
    children: Vec<Node>,
    covered: Vec<u16>,
    open: Vec<u16>,
    best: Option<Solution>,
    unpaid_nodes: u64,
}

impl<'a, C: Cpu> Descent<'a, C> {
    fn new(pass: &'a Pass<C>) -> Self {
        const ROOM: usize = BLOCK * Steps::MOST_LEGAL;
        Descent {
            pass,
            branch: &[],
            turn: 0,
            levels: vec![Vec::new(); usize::from(u8::MAX) + 1],
            children: vec![Node::default(); ROOM],
            covered: vec![0; ROOM],
            open: vec![0; ROOM],
            best: None,
            unpaid_nodes: 0,
        }
    }

    fn explore(&mut self, branch: &'a [Step], turn: Turn) -> Result<(), Exhausted> {
        (self.branch, self.turn) = (branch, turn);
        let state = self.pass.backward.space.state(self.pass.start.after_all(branch).key());
        self.children[0] =
            Node { state, step: branch.last().copied().unwrap_or_default(), ..Node::default() };
        self.sort_children(1, branch.len() as u8);
        self.descend(branch.len() as u8)?;
        self.pass.meter.spend(std::mem::take(&mut self.unpaid_nodes))
    }

    /// Searches all that lies below the nodes of one level.
    fn descend(&mut self, depth: u8) -> Result<(), Exhausted> {
        let len = self.levels[usize::from(depth)].len();
        self.unpaid_nodes += len as u64;
        if self.unpaid_nodes >= NODES_PER_PAYMENT {
            self.pass.meter.spend(std::mem::take(&mut self.unpaid_nodes))?;
        }
        for first in (0..len).step_by(BLOCK) {
            self.pass.cpu.enabled(
                #[inline(always)]
                || {
                    let count = self.expand(depth, first);
                    self.sort_children(count, depth + 1);
                },
            );
            self.descend(depth + 1)?;
        }
        Ok(())
    }

    /// Lists the children of the block that starts at `first`, and returns their number.
    /// It leaves out the same duplicates as IDA* does: a step that undoes the last, and one that is asleep.
    #[inline(always)]
    fn expand(&mut self, depth: u8, first: usize) -> usize {
        let space = &self.pass.backward.space;
        let children = &mut self.children[..];
        let mut count = 0;
        for (parent, node) in
            (first as u16..).zip(self.levels[usize::from(depth)][first..].iter().take(BLOCK))
        {
            let undo = Steps::only_if(node.step.reversed(), depth > 0);
            let choices @ &Choices { steps, settling, .. } = space.choices(node.state);
            for step in steps & !undo & !(node.asleep & settling) {
                let asleep = (undo | Steps::before(step)) & settling;
                children[count] =
                    Node { state: space.after(node.state, choices, step), asleep, parent, step };
                space.prefetch_potential(self.pass.cpu, children[count].state);
                count += 1;
            }
        }
        count
    }

    /// Looks up the children that the backward half covers, and makes the new ones of the rest the next level.
    #[inline(always)]
    fn sort_children(&mut self, count: usize, depth: u8) {
        let Pass { cpu, backward, table, .. } = *self.pass;
        self.levels[usize::from(depth)].clear();
        let Some(rolls_left) = self.pass.max_rolls.load(Relaxed).checked_sub(depth) else { return };
        let children = &self.children[..count];
        // Writing to both lists saves a branch that would often be mispredicted.
        let (mut covered, mut open) = (0, 0);
        for (place, child) in (0..).zip(children) {
            let is_covered = backward.covers(child.state, rolls_left);
            // The table holds the solved boards whatever their priority.
            let is_turned = Position::is_turned(child.state.key);
            (self.covered[covered], self.open[open]) = (place, place);
            covered += usize::from(is_covered | is_turned);
            open += usize::from(!is_covered & (rolls_left > 0));
        }
        let covered = self.covered[..covered].iter().map(|&place| &children[usize::from(place)]);
        let open = self.open[..open].iter().map(|&place| &children[usize::from(place)]);
        open.clone().for_each(|child| table.prefetch(cpu, child.state.key));
        covered.clone().for_each(|child| backward.distances.prefetch(cpu, child.state.key));
        for child in open {
            if table.visit(child.state.key, depth.into(), self.turn) {
                self.levels[usize::from(depth)].push(*child);
            }
        }
        for child in covered {
            if let Some(rest) = backward.way_from(child.state).filter(|rest| rest.rolls <= rolls_left) {
                let solution = self.solution(child, depth, rest);
                self.pass.max_rolls.fetch_min(solution.way.rolls, Relaxed);
                self.best = self.best.take().into_iter().chain([solution]).min();
            }
        }
    }

    /// The path to a node, and on by the backward half.
    #[cold]
    fn solution(&self, node: &Node, depth: u8, rest: Way) -> Solution {
        let mut steps = self.branch.to_vec();
        steps.resize(depth.into(), Step::default());
        let mut ancestor = node;
        for place in (self.branch.len()..depth.into()).rev() {
            steps[place] = ancestor.step;
            ancestor = &self.levels[place][usize::from(ancestor.parent)];
        }
        steps.extend(self.pass.backward.path(self.pass.start.after_all(&steps), rest));
        Solution { way: Way { rolls: depth + rest.rolls, ..rest }, turn: self.turn, steps }
    }
}
