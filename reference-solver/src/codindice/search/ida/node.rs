//! A node of the search tree, and which of its children are worth a visit.
//! A child is left out if a bound rules it out, or if an earlier path leads to it as soon.

use crate::codindice::bounds::{Assignment, DirectSteps, Outbid, Target};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step, Steps};

/// With more slack than this, jams too rarely use it up to be worth counting.
const MAX_SLACK_FOR_JAMS: u8 = 4;

#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    assignment: Assignment,
    direct_steps: DirectSteps,
    /// The rolls left, less the assignment bound. It is always even.
    slack: u8,
    /// The steps that the slack can pay for.
    affordable: Steps,
    /// Steps whose result an earlier path has reached, provided that it is one group.
    asleep: Steps,
}

impl Node {
    /// The root of the search for one ending, and the fewest rolls in which it might get there.
    pub fn root(cpu: impl Cpu, target: &Target, position: Position) -> (Node, usize) {
        let (assignment, bound) = Assignment::new(cpu, target, position);
        let direct_steps = DirectSteps::of(target, &assignment);
        (
            Node {
                position,
                assignment,
                direct_steps,
                slack: 0,
                affordable: Steps::ALL,
                asleep: Steps::NONE,
            },
            bound,
        )
    }

    pub fn with_slack(self, slack: u8) -> Node {
        Node { slack, ..self }
    }

    /// The steps that may lead somewhere new, in a fixed order, each with those that are asleep after it.
    #[inline(always)]
    pub fn steps(&self, last: Option<Step>) -> impl Iterator<Item = (Step, Steps)> {
        let footprint = self.position.footprint;
        let keeps_one_group = move |step: Step| (footprint.occupied ^ step.cells()).is_connected();
        let mut open = footprint.steps() & self.affordable;
        // After an earlier step that keeps one group, Rossi can roll any die. If it is still legal after
        // a later step, the two share no cell, so the earlier path has played them in the other order.
        let mut earlier = Steps::NONE;
        if let Some(undo) = last.map(Step::reversed) {
            open = open & !Steps::only(undo);
            earlier = Steps::only_if(undo, keeps_one_group(undo));
        }
        let asleep = self.asleep;
        open.filter_map(move |step| {
            let settled = Steps::only_if(step, keeps_one_group(step));
            earlier = earlier | settled;
            (settled & asleep == Steps::NONE).then_some((step, earlier))
        })
    }

    /// The node at `position`, which `step` leads to, unless the bounds rule it out.
    #[inline(always)]
    pub fn child(
        &self,
        cpu: impl Cpu,
        target: &Target,
        step: Step,
        position: Position,
        asleep: Steps,
    ) -> Option<Node> {
        let before = self.position.pose(step.from());
        let after = before.after(step);
        let direct = self.direct_steps.steps.contains(step);
        let mut slack = self.slack.checked_sub(if direct { 0 } else { 2 })?;
        let bid = self.assignment.bid(cpu, target, before, after, direct);
        let mut direct_steps = self.direct_steps.without(before).with(target, after, bid.favourites);
        // Jams count at any prices, so most children are ruled out before the assignment is touched.
        let mut affordable = affordable_steps(direct_steps, position, slack)?;
        let mut assignment = self.assignment;
        if let Err(Outbid { contested }) = assignment.settle(cpu, bid) {
            slack = slack.checked_sub(2)?;
            assignment.reprice(cpu, target, contested);
            direct_steps = DirectSteps::of(target, &assignment);
            affordable = affordable & affordable_steps(direct_steps, position, slack)?;
        }
        Some(Node { position, assignment, direct_steps, slack, affordable, asleep })
    }

    /// A slower, stronger check of a node with no slack, made only once the node is known to be new.
    /// False if that rules it out.
    #[inline(always)]
    pub fn tighten(&mut self, target: &Target) -> bool {
        if self.slack > 0 {
            return true;
        }
        self.assignment.drop_idle_favourites();
        self.direct_steps = DirectSteps::of(target, &self.assignment);
        self.affordable = self.direct_steps.steps;
        self.direct_steps.affordable(self.position.footprint, 0).is_some()
    }
}

#[inline(always)]
fn affordable_steps(direct_steps: DirectSteps, position: Position, slack: u8) -> Option<Steps> {
    if slack > MAX_SLACK_FOR_JAMS {
        Some(Steps::ALL)
    } else {
        direct_steps.affordable(position.footprint, slack)
    }
}
