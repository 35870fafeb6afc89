//! Expands open positions of one half, a block at a time so that their cache misses overlap.
//! On stubborn boards, nearly all of the solver's time is spent here.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::distances::{Access, Distances};
use super::half::{End, Half, Open};
use super::solutions::Meetings;
use super::space::Space;
use crate::codindice::bounds::{Features, Potential};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Steps};
use crate::codindice::search::table::{Table, Turn};
use crate::codindice::search::threads;

const BLOCK: usize = 32;
/// This many children take about as long as one node of IDA*, which is the unit of work.
const CHILDREN_PER_NODE: usize = 4;
const CHILDREN_PER_PAYMENT: usize = 1024 * CHILDREN_PER_NODE;

pub struct Sweep<'a, C> {
    pub cpu: C,
    pub space: &'a Space,
    pub potential: &'a Potential,
    pub distances: &'a Distances,
    pub meter: &'a Meter<'a>,
    pub end: End,
    /// The steps that are open to the positions at that end.
    pub first_steps: Steps,
    /// Children of a lower priority are expanded at once, depth first.
    pub reach: i32,
    pub access: Access,
    /// In a round, which adds nothing to the distances, this table catches most duplicates.
    pub visited: Option<(&'a Table, Turn)>,
}

/// What one thread has found.
pub struct Harvest {
    /// The children that were written to the table.
    pub open: Half,
    pub meetings: Meetings,
}

#[derive(Clone, Copy, Default)]
struct Child {
    key: u64,
    open: Open,
    features: Features,
}

impl<C: Cpu> Sweep<'_, C> {
    pub fn run(&self, parents: &[Open], threads: usize) -> Result<Vec<Harvest>, Exhausted> {
        let next = AtomicUsize::new(0);
        let blocks = || parents.chunks(BLOCK).nth(next.fetch_add(1, Relaxed));
        let work = || {
            self.cpu.enabled(
                #[inline(always)]
                || self.harvest(blocks),
            )
        };
        threads::run(threads, work).into_iter().collect()
    }

    #[inline(always)]
    fn harvest<'a>(&self, blocks: impl Fn() -> Option<&'a [Open]>) -> Result<Harvest, Exhausted> {
        let mut harvest = Harvest { open: Half::new(self.reach), meetings: Meetings::default() };
        let (mut stack, mut children) = (Vec::new(), Vec::new());
        let mut unpaid = 0;
        while let Some(block) = blocks() {
            stack.extend_from_slice(block);
            while !stack.is_empty() {
                for parent in stack.drain(stack.len().saturating_sub(BLOCK)..) {
                    self.add_children(parent, &mut children)?;
                }
                unpaid += children.len();
                self.drop_duplicates(&mut children, &mut harvest.meetings);
                for Child { key, open, features } in children.drain(..) {
                    let priority = self.end.priority(open.rolls(), self.potential.of(features));
                    if priority < self.reach {
                        if self
                            .visited
                            .is_none_or(|(table, turn)| table.visit(key, open.rolls().into(), turn))
                        {
                            stack.push(open);
                        }
                    } else if self.access != Access::ReadOnly {
                        harvest.open.push(open, priority);
                    }
                }
                if unpaid >= CHILDREN_PER_PAYMENT {
                    self.pay(std::mem::take(&mut unpaid))?;
                }
            }
        }
        self.pay(unpaid).map(|()| harvest)
    }

    #[inline(always)]
    fn add_children(&self, parent: Open, children: &mut Vec<Child>) -> Result<(), Exhausted> {
        let (faces, rolls) = (parent.faces(), parent.rolls().checked_add(1).ok_or(Exhausted)?);
        let layout = self.space.layout(Position::rolling_in_key(faces));
        let features = self.potential.features(faces);
        let steps = match parent.rolls() {
            0 => layout.steps & self.first_steps,
            _ => self.space.exit(layout, parent.undo()).others,
        };
        for step in steps {
            let change = self.potential.change(Position::pose_in_key(faces, step.from()), step);
            let key = faces ^ change.faces | self.space.exit(layout, step).group_bits;
            self.distances.prefetch(self.cpu, key);
            let open = Open::new(key, change.undo, rolls);
            children.push(Child { key, open, features: features + change.features });
        }
        Ok(())
    }

    /// Keeps the children that no way from this end reached as soon, and notes those that the other half knows.
    #[inline(always)]
    fn drop_duplicates(&self, children: &mut Vec<Child>, meetings: &mut Meetings) {
        let mut kept = 0;
        for index in 0..children.len() {
            let child @ Child { key, open, features } = children[index];
            let arrival = self.distances.arrive(self.end, key, open.rolls(), self.access);
            if let Some(rest) = arrival.rest {
                meetings.add(key, usize::from(open.rolls()) + usize::from(rest));
            }
            if arrival.is_best {
                self.potential.prefetch(self.cpu, features);
                children[kept] = child;
                kept += 1;
            }
        }
        children.truncate(kept);
    }

    fn pay(&self, children: usize) -> Result<(), Exhausted> {
        self.meter.spend(1 + (children / CHILDREN_PER_NODE) as u64)
    }
}
