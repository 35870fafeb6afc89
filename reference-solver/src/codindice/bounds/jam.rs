//! The jam bound: rolls that are lost because dice stand in each other's way.
//!
//! At fixed prices, a solution exceeds the assignment bound by at least two rolls for each *detour*: a
//! step that takes a die closer to none of its favourites. A *jam* is a set of dice whose direct steps all
//! lead onto each other, and of which one is still to be turned. One of them has to move first, to a cell
//! outside the jam, and that is a detour. No step is charged for two jams, so this never overestimates.

use super::{Assignment, Target};
use crate::codindice::packed::{Cells, Footprint, Pose, Steps};

/// The steps that take each die closer to a favourite cell, whether or not the next cell is free.
#[derive(Clone, Copy)]
pub struct DirectSteps {
    /// The steps that are no detour.
    pub steps: Steps,
    /// The dice whose six is not on top.
    unturned: Cells,
}

impl DirectSteps {
    #[inline(always)]
    pub fn of(target: &Target, assignment: &Assignment) -> DirectSteps {
        let none = DirectSteps { steps: Steps::NONE, unturned: Cells::NONE };
        assignment
            .claims()
            .fold(none, |direct_steps, (pose, favourites)| direct_steps.with(target, pose, favourites))
    }

    #[inline(always)]
    pub fn with(self, target: &Target, pose: Pose, favourites: Cells) -> DirectSteps {
        DirectSteps {
            steps: self.steps | target.steps_toward(pose, favourites),
            unturned: self.unturned | pose.unturned(),
        }
    }

    #[inline(always)]
    pub fn without(self, pose: Pose) -> DirectSteps {
        let cell = Cells::only(pose.cell());
        DirectSteps { steps: self.steps & !Steps::leaving(cell), unturned: self.unturned & !cell }
    }

    /// The steps with which a solution can start if it wastes at most `slack` rolls, or `None` if jams
    /// cost more. When they cost all of it, the only detours left are the ways out of a jam.
    #[inline(always)]
    pub fn affordable(self, footprint: Footprint, mut slack: u8) -> Option<Steps> {
        let mut open = self.steps;
        let mut clearable = !footprint.occupied;
        loop {
            clearable = clearable.closure(|cells| open.sources_into(cells));
            let stuck = self.unturned & !clearable;
            if stuck.is_empty() {
                return Some(if slack == 0 { open } else { Steps::ALL });
            }
            slack = slack.checked_sub(2)?;
            let jam = Cells::only(stuck.first()).closure(|cells| open.targets_from(cells));
            open = open | Steps::between(jam, !footprint.iron);
        }
    }
}
