//! One half of the search: the positions that it has reached but not yet expanded, in order of priority.

use std::collections::VecDeque;

use crate::codindice::bounds::{Census, Potential};
use crate::codindice::packed::{Position, Step};

/// Enough positions to show which poses are common.
const CENSUS_SIZE: usize = 1024;

/// Where a half starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

impl End {
    /// The order of a half, as in BAE*: twice the distance from its own end, plus the bound toward the other end,
    /// less the bound toward its own. No roll lowers it.
    #[inline(always)]
    pub fn priority(self, rolls: u8, potential: i32) -> i32 {
        i32::from(rolls) * Potential::MAX_CHANGE + if self == End::Start { potential } else { -potential }
    }
}

/// A position that waits to be expanded: its faces, then the step that would undo the last, then its distance.
/// That step starts in Rossi's group, so the group needs no bits.
#[derive(Clone, Copy, Default)]
pub struct Open(u64);

impl Open {
    #[inline(always)]
    pub fn new(key: u64, undo: Step, rolls: u8) -> Open {
        Open(key << (u64::BITS - Position::FACE_BITS) | (undo.index() as u64) << u8::BITS | u64::from(rolls))
    }

    #[inline(always)]
    pub fn faces(self) -> u64 {
        self.0 >> (u64::BITS - Position::FACE_BITS)
    }

    /// It means nothing at distance zero.
    #[inline(always)]
    pub fn undo(self) -> Step {
        Step::at((self.0 >> u8::BITS) as usize)
    }

    #[inline(always)]
    pub fn rolls(self) -> u8 {
        self.0 as u8
    }
}

/// A bucket queue.
pub struct Half {
    /// Every position of lower priority has been expanded.
    radius: i32,
    /// One for each priority, from the radius up.
    buckets: VecDeque<Vec<Open>>,
}

impl Half {
    pub fn new(radius: i32) -> Half {
        Half { radius, buckets: VecDeque::new() }
    }

    pub fn radius(&self) -> i32 {
        self.radius
    }

    pub fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<Open>()
    }

    /// The positions of each priority, from the radius up.
    pub fn buckets(&self) -> &VecDeque<Vec<Open>> {
        &self.buckets
    }

    pub fn census(&self) -> Census {
        Census::of(
            self.buckets.iter().flatten().step_by(1 + self.len() / CENSUS_SIZE).map(|open| open.faces()),
        )
    }

    #[inline(always)]
    pub fn push(&mut self, open: Open, priority: i32) {
        self.bucket(priority).push(open);
    }

    /// Adds the positions of a queue whose radius is no lower.
    pub fn append(&mut self, other: Half) {
        for (priority, bucket) in (other.radius..).zip(other.buckets) {
            self.bucket(priority).extend(bucket);
        }
    }

    /// Sorts the positions again, by priorities of at least `radius`.
    pub fn reorder(&mut self, radius: i32, priority: impl Fn(Open) -> i32) {
        for open in std::mem::replace(self, Half::new(radius)).buckets.into_iter().flatten() {
            self.push(open, priority(open));
        }
        self.widen();
    }

    /// Removes up to `count` positions of the lowest priority.
    pub fn take(&mut self, count: usize) -> Vec<Open> {
        let bucket = self.bucket(self.radius);
        bucket.split_off(bucket.len().saturating_sub(count))
    }

    /// Moves the radius up to the first position. Call it once all that were taken have been expanded.
    pub fn widen(&mut self) {
        while self.buckets.pop_front_if(|bucket| bucket.is_empty()).is_some() {
            self.radius += 1;
        }
    }

    #[inline(always)]
    fn bucket(&mut self, priority: i32) -> &mut Vec<Open> {
        let place = (priority - self.radius) as usize;
        if place >= self.buckets.len() {
            self.buckets.resize_with(place + 1, Vec::new);
        }
        &mut self.buckets[place]
    }
}
