//! Where the dice are headed, and what each would pay to reach each cell, were it alone with the iron.

use std::collections::VecDeque;

use crate::codindice::cpu::Bytes;
use crate::codindice::packed::{Cells, Pose, Step, Steps};
use crate::codindice::{Cell, Face};

/// The cost of a cell that is out of reach. It is even, longer than any die's shortest way (there are 96
/// poses), and small enough that the difference of two priced costs fits a byte.
const OUT_OF_REACH: u8 = 100;

#[derive(Debug, Clone)]
pub struct Target {
    costs: [Bytes; Pose::COUNT],
    /// For each pose, the pairs of a cell and a direction in which a roll lowers that cell's cost.
    toward: [Steps; Pose::COUNT],
    /// Stand-ins that claim the cells on which no rolling die ends.
    pub fillers: Vec<Pose>,
}

impl Target {
    /// A target whose dice end in some of the poses `homes`, of which each cell has at most one.
    /// It is complete once it has a filler for each cell that is left over.
    pub fn new(iron: Cells, homes: impl Iterator<Item = Pose>) -> Target {
        let costs = lone_die_costs(iron, homes);
        Target { costs, toward: cheapening_rolls(iron, &costs), fillers: Vec::new() }
    }

    /// Adds a stand-in that takes any one of `homes` for nothing.
    pub fn add_filler(&mut self, filler: Pose, homes: Cells) {
        homes.for_each(|home| self.costs[filler.index()][home.index()] = 0);
        self.fillers.push(filler);
    }

    /// The steps that take this pose closer to one of `homes`.
    #[inline(always)]
    pub fn steps_toward(&self, pose: Pose, homes: Cells) -> Steps {
        (self.toward[pose.index()] & Steps::leaving(homes)).directions_from(pose.cell())
    }

    /// For each cell, the rolls that take this pose there with the face that is wanted.
    /// A cost is odd just when the colour changes, and a roll moves every cost by exactly one.
    #[inline(always)]
    pub fn costs(&self, pose: Pose) -> &Bytes {
        &self.costs[pose.index()]
    }
}

fn lone_die_costs(iron: Cells, homes: impl Iterator<Item = Pose>) -> [Bytes; Pose::COUNT] {
    let mut costs: [Bytes; Pose::COUNT] = std::array::from_fn(|pose| {
        let dark = Cells::DARK.contains(Pose(pose as u8).cell());
        std::array::from_fn(|home| OUT_OF_REACH + u8::from(Cells::DARK.contains(Cell::at(home)) != dark))
    });
    let mut pending = VecDeque::new();
    for pose in homes {
        let home = pose.cell();
        costs[pose.index()][home.index()] = 0;
        pending.push_back(pose);
        while let Some(pose) = pending.pop_front() {
            for step in Steps::between(Cells::only(pose.cell()), !iron) {
                let next = pose.after(step);
                if costs[next.index()][home.index()] >= OUT_OF_REACH {
                    costs[next.index()][home.index()] = costs[pose.index()][home.index()] + 1;
                    pending.push_back(next);
                }
            }
        }
    }
    costs
}

fn cheapening_rolls(iron: Cells, costs: &[Bytes; Pose::COUNT]) -> [Steps; Pose::COUNT] {
    let mut toward = [Steps::NONE; Pose::COUNT];
    for step in Steps::between(!iron, !iron) {
        for pose in Face::ROLLING.map(|face| Pose::new(step.from(), face)) {
            let (before, after) = (costs[pose.index()], costs[pose.after(step).index()]);
            let cheaper = |home: Cell| {
                Steps::only_if(Step::new(home, step.direction()), after[home.index()] < before[home.index()])
            };
            toward[pose.index()] = Cell::all().map(cheaper).fold(toward[pose.index()], |all, one| all | one);
        }
    }
    toward
}
