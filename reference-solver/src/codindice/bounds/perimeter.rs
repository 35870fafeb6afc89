//! The perimeter bound: exact distances near the solved boards, from a breadth-first search backward.
//!
//! It never overestimates: every roll can be undone, so the search finds each position within its radius at
//! its true distance, and any other position is farther than the radius. It carries cramped iron boards,
//! where dice block each other so much that the other bounds say little.

use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::{Cpu, pages};
use crate::codindice::packed::{Cells, Position};

/// Positions are fetched this many at a time, so that their cache misses overlap.
const BATCH: usize = 256;

/// An open-addressed table. A slot holds a distance above a position's key; no key is zero.
pub struct Perimeter {
    iron: Cells,
    slots: Vec<u64>,
    max_slots: usize,
    len: usize,
    /// How many positions lie at each distance that is complete.
    rings: Vec<usize>,
    is_final: bool,
}

impl Perimeter {
    /// A perimeter that knows nothing yet, and will keep within `max_bytes`.
    pub fn new(iron: Cells, max_bytes: usize) -> Perimeter {
        Perimeter {
            iron,
            slots: Vec::new(),
            max_slots: max_bytes / 8,
            len: 0,
            rings: Vec::new(),
            is_final: false,
        }
    }

    /// Whether the perimeter knows every position within this many rolls of a solved board.
    #[inline(always)]
    pub fn covers(&self, rolls: usize) -> bool {
        rolls < self.rings.len()
    }

    /// Whether the position can be solved in `rolls` rolls, a distance that the perimeter covers.
    #[inline(always)]
    pub fn admits(&self, position: Position, rolls: usize) -> bool {
        let slot = self.slots[self.find(position.key())];
        slot != 0 && distance(slot) <= rolls
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(&self.slots[self.place(key)]);
    }

    /// Adds rings, starting with the solved `shapes`, while the next is likely to hold at most `worth` positions.
    pub fn grow(
        &mut self,
        cpu: impl Cpu,
        shapes: &[Cells],
        worth: usize,
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        while !self.is_final {
            let expected = match self.rings[..] {
                [] => shapes.len(),
                [solved] => solved * 16,
                [.., inner, outer] => (outer as u64).pow(2).div_ceil(inner as u64) as usize,
            };
            if expected > worth {
                break;
            }
            let before = self.len;
            let complete = self.reserve(expected)
                && match self.rings.len().checked_sub(1) {
                    None => shapes.iter().all(|&shape| self.insert(Position::solved(self.iron, shape).key())),
                    Some(outermost) => cpu.enabled(
                        #[inline(always)]
                        || self.add_neighbours(cpu, outermost, meter),
                    )?,
                };
            self.is_final = !complete || self.len == before;
            if complete {
                self.rings.push(self.len - before);
            }
        }
        Ok(())
    }

    /// Inserts the neighbours of a ring's positions. False if the table filled up first.
    #[inline(always)]
    fn add_neighbours(&mut self, cpu: impl Cpu, ring: usize, meter: &Meter) -> Result<bool, Exhausted> {
        let mut batch = Vec::new();
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            if slot != 0 && distance(slot) == ring {
                let position = Position::from_key(self.iron, key(slot));
                for step in position.footprint.steps() {
                    let neighbour = position.after(step).key();
                    self.prefetch(cpu, neighbour);
                    batch.push(neighbour);
                }
            }
            if batch.len() >= BATCH || index + 1 == self.slots.len() {
                meter.spend(batch.len() as u64 / 4)?;
                if !batch.drain(..).all(|neighbour| self.insert(neighbour)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Makes room for `more` positions, if the memory allows.
    fn reserve(&mut self, more: usize) -> bool {
        // The old table lives until the new one is filled, so the last move is made while the old is small.
        let wanted = 2 * (self.len + more) + BATCH;
        let available = self.max_slots - self.slots.len();
        let size = if wanted > self.max_slots / 6 { available } else { wanted };
        if self.slots.len() < wanted.min(size) {
            for slot in std::mem::replace(&mut self.slots, pages::table(size, || 0))
                .into_iter()
                .filter(|&slot| slot != 0)
            {
                let index = self.find(key(slot));
                self.slots[index] = slot;
            }
        }
        self.len + more < self.capacity()
    }

    fn capacity(&self) -> usize {
        self.slots.len() / 8 * 7
    }

    /// Puts a position in the ring being built, unless it is known. False if the table is full.
    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        let index = self.find(key);
        if self.slots[index] == 0 {
            self.slots[index] = (self.rings.len() as u64) << Position::KEY_BITS | key;
            self.len += 1;
        }
        self.len < self.capacity()
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        Position::place(Position::scramble(key), self.slots.len())
    }

    /// The slot that holds this key, or else the empty one where it belongs.
    #[inline(always)]
    fn find(&self, wanted: u64) -> usize {
        let mut index = self.place(wanted);
        while self.slots[index] != 0 && key(self.slots[index]) != wanted {
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        index
    }
}

fn key(slot: u64) -> u64 {
    slot & ((1 << Position::KEY_BITS) - 1)
}

fn distance(slot: u64) -> usize {
    (slot >> Position::KEY_BITS) as usize
}
