//! The backward half: every position up to a priority, the *radius*, with its best way to a solved board.
//! It grows by whole sweeps. If memory runs out it stays as it is, and the forward half goes further.

use super::distances::{Distances, Entry, Way};
use super::space::{Space, State};
use super::sweep::{self, Halt, Sweep};
use super::{MAX_RISE, priority};
use crate::codindice::bounds::Endings;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step};

const MIN_SLOTS: usize = 4096;
const SLOTS_PER_ENTRY: f64 = 1.7;
/// A sweep starts only if it is likely to leave the table at most this full.
const MAX_LOAD: f64 = 0.8;
/// Until a sweep has measured it.
const FIRST_RATE: f64 = 0.2;
/// A thread is worth starting for this many slots.
const SLOTS_PER_THREAD: usize = 32_768;

pub struct Backward {
    pub space: Space,
    pub distances: Distances,
    pub radius: i32,
    len: usize,
    max_slots: usize,
    /// How much one more unit of radius last added to the logarithm of the size.
    rate: f64,
    is_final: bool,
}

impl Backward {
    /// Starts from the solved boards, which it holds even if they take more than `max_bytes`.
    pub fn new(endings: &Endings, space: Space, max_bytes: usize) -> Backward {
        let mut distances = Distances::default();
        distances.enlarge(MIN_SLOTS.max(2 * endings.shapes.len()));
        let mut lowest = i32::MAX;
        for (ending, shapes) in (0..).zip(endings.list.iter().map(|ending| &ending.shapes)) {
            for solved in shapes.iter().map(|&shape| Position::solved(endings.iron, shape)) {
                distances.record(Entry::new(solved.key(), Way { rolls: 0, ending }));
                lowest = lowest.min(priority(0, space.potential(space.state(solved.key()))));
            }
        }
        distances.publish();
        Backward {
            space,
            distances,
            radius: lowest - 1,
            len: endings.shapes.len(),
            max_slots: max_bytes / Distances::BYTES_PER_SLOT,
            rate: FIRST_RATE,
            is_final: false,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Whether the table holds this state if it is at most `rolls` away.
    #[inline(always)]
    pub fn covers(&self, state: State, rolls: u8) -> bool {
        priority(rolls, self.space.potential(state)) <= self.radius
    }

    /// The best way from a solved board or a state within the radius.
    #[inline(always)]
    pub fn way_from(&self, state: State) -> Option<Way> {
        // A sweep that ran out of memory leaves entries beyond the radius, which may not be the best.
        self.distances.get(state.key).filter(|way| way.rolls == 0 || self.covers(state, way.rolls))
    }

    /// The first of the paths that take this `way`, from a position within the radius.
    pub fn path(&self, mut position: Position, way: Way) -> impl Iterator<Item = Step> {
        (0..way.rolls).rev().map(move |rolls| {
            let leads_on =
                |&step: &Step| self.distances.get(position.after(step).key()) == Some(Way { rolls, ..way });
            let step = position.footprint.steps().find(leads_on).expect("an entry comes from a neighbour's");
            position = position.after(step);
            step
        })
    }

    /// Widens the radius by about `width`, or by as much of it as the memory allows.
    pub fn grow(
        &mut self,
        cpu: impl Cpu,
        width: i32,
        threads: usize,
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        let room = self.largest_table() as f64 * MAX_LOAD / self.len as f64;
        let width = width.min(MAX_RISE).min((room.ln() / self.rate) as i32);
        if self.is_final || width < 2 {
            return Ok(());
        }
        let before = self.len;
        let expected = self.len as f64 * (self.rate * f64::from(width)).exp();
        self.reserve((SLOTS_PER_ENTRY * expected) as usize);
        let mut is_retry = false;
        loop {
            let slots = self.distances.slots();
            let threads = threads.min(slots.div_ceil(SLOTS_PER_THREAD));
            let sweep = Sweep {
                cpu,
                space: &self.space,
                distances: &self.distances,
                old_radius: self.radius,
                new_radius: self.radius + width,
                is_retry,
                len: self.len.into(),
                max_len: slots / 10 * 9 - threads * sweep::OVERRUN,
                meter,
            };
            let result = sweep.run(threads);
            self.len = sweep.len.into_inner();
            match result {
                Ok(()) => break self.radius += width,
                Err(Halt::Exhausted) => return Err(Exhausted),
                Err(Halt::Full) if self.largest_table() == slots => break self.is_final = true,
                Err(Halt::Full) => self.reserve(2 * slots),
            }
            is_retry = true;
        }
        self.distances.publish();
        self.rate = ((self.len as f64 / before as f64).ln() / f64::from(width)).clamp(0.01, 0.5);
        Ok(())
    }

    /// The old table lives until the new one is filled.
    fn largest_table(&self) -> usize {
        self.max_slots.saturating_sub(self.distances.slots()).max(self.distances.slots())
    }

    fn reserve(&mut self, wanted: usize) {
        // The last move is made while the old table is still small.
        let slots = if wanted > self.max_slots / 3 { self.largest_table() } else { wanted };
        if wanted.min(slots) > self.distances.slots() {
            self.distances.enlarge(slots);
        }
    }
}
