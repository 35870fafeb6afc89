//! A node of the search tree, and which of its children are worth a visit.
//! A child is left out if the bound rules it out, or if an earlier path leads to it as soon.

use crate::codindice::bounds::{Assignment, Ending, Lanes};
use crate::codindice::packed::{Position, Step, Steps};

#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    assignment: Assignment,
    /// The rolls left, less the assignment bound. It is always even.
    slack: u8,
    /// Steps whose result an earlier path has reached, provided that it is one group.
    asleep: Steps,
    undo: Steps,
}

impl Node {
    /// The root for solutions of exactly `rolls` rolls, unless parity or the bound rules them out.
    pub fn root(position: Position, (assignment, bound): (Assignment, usize), rolls: u8) -> Option<Node> {
        let slack = usize::from(rolls).checked_sub(bound).filter(|slack| slack % 2 == 0)? as u8;
        Some(Node { position, assignment, slack, asleep: Steps::NONE, undo: Steps::NONE })
    }

    #[inline(always)]
    pub fn child(&self, lanes: impl Lanes, ending: &Ending, step: Step) -> Option<Node> {
        let pose = self.position.pose(step.from());
        let mut assignment = self.assignment;
        let closer = assignment.roll(lanes, ending, pose, pose.after(step));
        Some(Node {
            slack: if closer { self.slack } else { self.slack.checked_sub(2)? },
            position: self.position.after(step),
            assignment,
            asleep: Steps::NONE,
            undo: Steps::only(step.reversed()),
        })
    }

    #[inline(always)]
    pub fn children<'a, L: Lanes>(&'a self, lanes: L, ending: &'a Ending) -> Children<'a, L> {
        let untried = self.position.footprint.steps() & !self.undo;
        Children { parent: self, lanes, ending, untried, tried: Steps::NONE }
    }
}

pub struct Children<'a, L> {
    parent: &'a Node,
    lanes: L,
    ending: &'a Ending,
    untried: Steps,
    /// The earlier steps that leave one group, after which Rossi can still roll any die.
    tried: Steps,
}

impl<L: Lanes> Iterator for Children<'_, L> {
    type Item = (Step, Node);

    #[inline(always)]
    fn next(&mut self) -> Option<(Step, Node)> {
        loop {
            let step = self.untried.next()?;
            if (self.parent.position.footprint.occupied ^ step.cells()).is_connected() {
                self.tried = self.tried | Steps::only(step);
                if self.parent.asleep.contains(step) {
                    continue;
                }
            }
            if let Some(child) = self.parent.child(self.lanes, self.ending, step) {
                // A step that is legal both before and after this one shares no cell with it, so they commute.
                return Some((step, Node { asleep: self.tried, ..child }));
            }
        }
    }
}
