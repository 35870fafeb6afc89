//! The potential of a position: a bound on its distance to the solved boards, less one on that to the start.
//!
//! Each bound is a sum of pose values and two region tables. The search from both ends needs only their
//! difference, and only that a roll moves it by at most two rolls. Constant terms are therefore left out.

use std::ops::{Add, Sub};

use super::Endings;
use super::pose_values::{PoseValues, ROLL};
use super::region::Region;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Pose, Position};
use crate::codindice::random::Random;

const INDEX_BITS: u32 = 24;
const SAMPLES: usize = 32;
const MAX_SAMPLE_ROLLS: usize = 20;

/// All that the potential depends on, in one word that is a sum over the dice:
/// their values, then the index in each region's table.
#[derive(Clone, Copy, Default)]
pub struct Features(i64);

impl Add for Features {
    type Output = Features;

    fn add(self, other: Features) -> Features {
        Features(self.0 + other.0)
    }
}

impl Sub for Features {
    type Output = Features;

    fn sub(self, other: Features) -> Features {
        Features(self.0 - other.0)
    }
}

pub struct Potential {
    by_pose: [i64; Pose::COUNT],
    tables: [Vec<i8>; 2],
}

impl Potential {
    /// The most that one roll changes a potential by.
    pub const MAX_CHANGE: i32 = 2 * ROLL;

    pub fn new(
        start: Position,
        endings: &Endings,
        region_size: usize,
        meter: &Meter,
    ) -> Result<Potential, Exhausted> {
        let goals: Vec<Position> = endings.solved_positions().collect();
        // Prices that suit the positions between the two ends serve better than those of the ends themselves.
        let mut random = Random::new(0);
        let pair = |_| {
            let goal = goals[random.below(goals.len())];
            (wander(start, &mut random), wander(goal, &mut random))
        };
        let pairs: Vec<_> = (0..SAMPLES).map(pair).collect();
        let to_goal = PoseValues::average(pairs.iter().copied());
        let to_start =
            PoseValues::average(pairs.iter().map(|&(near_start, near_goal)| (near_goal, near_start)));
        let regions = Region::pair(start.footprint, region_size);
        let table = |region: &Region| {
            let (ahead, behind) =
                (region.wastes(&to_goal, &goals, meter)?, region.wastes(&to_start, &[start], meter)?);
            Ok(ahead
                .iter()
                .zip(behind)
                .map(|(&ahead, behind)| ahead.wrapping_sub(behind).cast_signed())
                .collect())
        };
        let by_pose = std::array::from_fn(|index| {
            let pose = Pose(index as u8);
            let value = if pose.face().is_some() { to_goal.of(pose) - to_start.of(pose) } else { 0 };
            let [first, second] = regions.each_ref().map(|region| region.share_of_index(pose) as i64);
            i64::from(value) << (2 * INDEX_BITS) | second << INDEX_BITS | first
        });
        Ok(Potential { by_pose, tables: [table(&regions[0])?, table(&regions[1])?] })
    }

    /// The most memory that it takes to make a potential with regions of this size.
    pub fn peak_bytes(region_size: usize) -> usize {
        // Two finished tables, and the two from which the second is made.
        4 * Region::entries(region_size)
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(Vec::len).sum()
    }

    /// What a die adds to the features of a position. A vacant pose adds nothing.
    #[inline(always)]
    pub fn features_of(&self, pose: Pose) -> Features {
        Features(self.by_pose[pose.index()])
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, features: Features) {
        cpu.prefetch(self.waste(0, features));
        cpu.prefetch(self.waste(1, features));
    }

    #[inline(always)]
    pub fn of(&self, features: Features) -> i32 {
        (features.0 >> (2 * INDEX_BITS)) as i32
            + i32::from(*self.waste(0, features))
            + i32::from(*self.waste(1, features))
    }

    #[inline(always)]
    fn waste(&self, region: usize, features: Features) -> &i8 {
        let index = features.0 >> (region as u32 * INDEX_BITS) & ((1 << INDEX_BITS) - 1);
        &self.tables[region][index as usize]
    }
}

/// Where a random walk ends.
fn wander(mut position: Position, random: &mut Random) -> Position {
    let mut undo = None;
    for _ in 0..random.below(MAX_SAMPLE_ROLLS + 1) {
        let steps: Vec<_> = position.footprint.steps().filter(|&step| Some(step) != undo).collect();
        let Some(&step) = steps.get(random.below(steps.len().max(1))) else { break };
        (position, undo) = (position.after(step), Some(step.reversed()));
    }
    position
}
