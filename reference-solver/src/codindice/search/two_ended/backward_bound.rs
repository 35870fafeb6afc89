//! What the backward half can tell IDA* about the rolls that a position still needs.
//!
//! That half has expanded every position whose priority is below its radius. So if a number of rolls would give a
//! position such a priority, they are enough only if the half has stored a way that short.

use super::distances::Distances;
use super::half::End;
use crate::codindice::bounds::Potential;
use crate::codindice::packed::Position;

#[derive(Clone, Copy)]
pub struct BackwardBound<'a> {
    pub(super) potential: &'a Potential,
    pub(super) distances: &'a Distances,
    pub(super) radius: i32,
}

impl BackwardBound<'_> {
    /// False if no solved board is within `rolls` rolls.
    #[inline(always)]
    pub fn admits(&self, position: Position, rolls: u8) -> bool {
        End::Goal.priority(rolls, self.potential.at(position)) >= self.radius
            || self.distances.get(End::Goal, position.key()).is_some_and(|needed| needed <= rolls)
    }
}
