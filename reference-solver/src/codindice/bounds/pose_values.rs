//! A value for each pose of a die, whose sum over the dice tells the start from the solved boards.
//!
//! Any values will do if no roll changes one by more than the roll costs: the fall in their sum is then a lower
//! bound on the rolls between two positions. The best ones put the two halves of a search as far apart as they
//! can, so they are learned from the positions at which the halves stand.

use super::Target;
use crate::codindice::packed::{Pose, Position, Steps};
use crate::codindice::{Cell, Face};

/// One roll, in the units of values.
pub const ROLL: i32 = 4;
/// Learning takes smaller steps than one unit.
const FINE: i32 = 256;
const FINE_ROLL: i32 = FINE * ROLL;
/// What the first lesson adds for a pose that is always near the start and never near the goal.
const FIRST_RATE: i32 = 6 * FINE_ROLL;
/// The rate has halved after this many lessons.
const LESSONS_TO_HALF_RATE: i32 = 3;
/// A first guess stops counting here, so that a pose which is out of reach does not sway the others.
const MAX_GUESS: u8 = 8;

/// How often each pose occurs in some positions.
pub struct Census {
    counts: [i32; Pose::COUNT],
    positions: i32,
}

impl Census {
    pub fn of(keys: impl Iterator<Item = u64>) -> Census {
        let mut census = Census { counts: [0; Pose::COUNT], positions: 0 };
        for key in keys {
            Cell::all().for_each(|cell| census.counts[Position::pose_in_key(key, cell).index()] += 1);
            census.positions += 1;
        }
        census
    }

    fn share(&self, pose: Pose, whole: i32) -> i32 {
        self.counts[pose.index()] * whole / self.positions.max(1)
    }
}

/// A roll changes a value by at most [`ROLL`].
pub struct PoseValues {
    fine: [i32; Pose::COUNT],
    /// Every pair of poses that are one roll apart.
    rolls: Vec<[Pose; 2]>,
}

impl PoseValues {
    /// A first guess: half of what a die alone needs to turn its six up, less half of its way to a pose of the start.
    pub fn new(start: Position) -> PoseValues {
        let iron = start.footprint.iron;
        let ahead = Target::new(iron, (!iron).map(|cell| Pose::new(cell, Face::Top)));
        let behind = Target::new(iron, start.footprint.rolling().map(|cell| start.pose(cell)));
        let nearest =
            |target: &Target, pose| i32::from(target.costs(pose).iter().copied().fold(MAX_GUESS, u8::min));
        let fine = std::array::from_fn(|index| {
            let pose = Pose(index as u8);
            (nearest(&ahead, pose) - nearest(&behind, pose)) * FINE_ROLL / 2
        });
        let steps = Steps::between(!iron, !iron).filter(|step| step.from() < step.to());
        let rolls = steps.flat_map(|step| {
            Face::ROLLING.map(|face| Pose::new(step.from(), face)).map(|pose| [pose, pose.after(step)])
        });
        PoseValues { fine, rolls: rolls.collect() }
    }

    pub fn of(&self, pose: Pose) -> i32 {
        self.fine[pose.index()].div_euclid(FINE)
    }

    /// Raises the poses that are more common near the start, and lowers the others. Later lessons count less.
    pub fn learn(&mut self, near_start: &Census, near_goal: &Census, lesson: usize) {
        let rate = FIRST_RATE * LESSONS_TO_HALF_RATE / (LESSONS_TO_HALF_RATE + lesson as i32);
        for (index, value) in self.fine.iter_mut().enumerate() {
            let pose = Pose(index as u8);
            *value += near_start.share(pose, rate) - near_goal.share(pose, rate);
        }
        self.level();
    }

    /// Draws together any two values that are more than a roll apart. Each move lowers the sum of squares, so it ends.
    fn level(&mut self) {
        let mut is_level = false;
        while !is_level {
            is_level = true;
            for [one, other] in self.rolls.iter().map(|poses| poses.map(Pose::index)) {
                let gap = self.fine[one] - self.fine[other];
                if gap.abs() > FINE_ROLL {
                    let shift = gap.signum() * ((gap.abs() - FINE_ROLL + 1) / 2);
                    self.fine[one] -= shift;
                    self.fine[other] += shift;
                    is_level = false;
                }
            }
        }
    }
}
