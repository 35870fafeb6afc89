//! The assignment bound at fixed prices, which is a plain sum over the dice.
//!
//! At any prices, a die's *value* is the least that it pays for a cell: its cost plus the price. A roll moves
//! each cost by one, so it moves the value by at most one. The same holds for an average over several prices.

use super::{Assignment, Target};
use crate::codindice::cpu::Portable;
use crate::codindice::packed::{Pose, Position};

/// One roll, in the units of values. Averages need the fractions.
pub const ROLL: i32 = 4;

/// A value for each pose. A roll changes it by at most [`ROLL`].
pub struct PoseValues([i32; Pose::COUNT]);

impl PoseValues {
    /// The average values at the prices of the cheapest assignment of each pair's first position to its second.
    pub fn average(pairs: impl Iterator<Item = (Position, Position)>) -> PoseValues {
        let (mut sums, mut count) = ([0; Pose::COUNT], 0);
        for (position, other) in pairs {
            let target = Target::of_position(other);
            let prices = Assignment::new(Portable, &target, position).0.prices();
            for (pose, sum) in sums.iter_mut().enumerate() {
                let outlays = target
                    .costs(Pose(pose as u8))
                    .iter()
                    .zip(prices)
                    .map(|(&cost, price)| i32::from(cost) + price);
                *sum += outlays.min().unwrap_or(0);
            }
            count += 1;
        }
        PoseValues(sums.map(|sum| (sum * ROLL).div_euclid(count)))
    }

    #[inline(always)]
    pub fn of(&self, pose: Pose) -> i32 {
        self.0[pose.index()]
    }
}
