//! The table of both halves: how far each position is known to be from each end.
//! It never forgets a position or mistakes one for another. Threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::half::End;
use crate::codindice::cpu::{Cpu, pages};
use crate::codindice::packed::Position;

/// A slot holds a key, then an end, then a distance. No key is zero.
const EMPTY: u64 = 0;
const END_SHIFT: u32 = u8::BITS;
const KEY_SHIFT: u32 = END_SHIFT + 1;
/// Few lookups read more slots than this past the first.
const USUAL_RUN: usize = 4;

/// What the table knew of a position that a half has reached.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    /// No way from the same end was as short.
    pub is_best: bool,
    /// Its distance from the other end. It is looked up only for the best way.
    pub rest: Option<u8>,
}

/// An open-addressed table. The two entries of a position lie in one run, so one cache miss finds both.
#[derive(Default)]
pub struct Distances {
    slots: Vec<AtomicU64>,
}

impl Distances {
    pub const BYTES_PER_SLOT: usize = size_of::<u64>();

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// Moves the entries to a larger table. Keys are placed in the order of their hashes, so it reads and writes in order.
    pub fn enlarge(&mut self, slots: usize) {
        let old = std::mem::replace(&mut self.slots, pages::table(slots, || AtomicU64::new(EMPTY)));
        for held in old.into_iter().map(AtomicU64::into_inner).filter(|&held| held != EMPTY) {
            let mut index = self.place(held >> KEY_SHIFT);
            while self.slots[index].load(Relaxed) != EMPTY {
                index = self.next(index);
            }
            self.slots[index].store(held, Relaxed);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        // A run often goes on into the next line of the cache.
        let place = self.place(key);
        cpu.prefetch(&self.slots[place]);
        cpu.prefetch(&self.slots[(place + USUAL_RUN).min(self.slots.len() - 1)]);
    }

    pub fn get(&self, end: End, key: u64) -> Option<u8> {
        let run = std::iter::successors(Some(self.place(key)), |&index| Some(self.next(index)));
        let mut entries = run.map(|index| self.slots[index].load(Relaxed)).take_while(|&held| held != EMPTY);
        entries.find(|held| (held ^ entry(end, key, 0)) >> END_SHIFT == 0).map(|held| held as u8)
    }

    /// Compares a way from one end with those held. The caller sees to it that some slots stay empty.
    #[inline(always)]
    pub fn arrive(&self, end: End, key: u64, rolls: u8, access: Access) -> Arrival {
        let entry = entry(end, key, rolls);
        let (mut index, mut rest, mut is_recorded) = (self.place(key), None, false);
        loop {
            let held = self.slots[index].load(Relaxed);
            let is_own = (held ^ entry) >> END_SHIFT == 0;
            if is_own && held <= entry {
                return Arrival::default();
            }
            if (is_own || held == EMPTY) && !is_recorded {
                is_recorded = access.replace(&self.slots[index], held, entry);
                if !is_recorded {
                    continue;
                }
            }
            if held == EMPTY {
                return Arrival { is_best: true, rest };
            }
            if (held ^ entry) >> END_SHIFT == 1 {
                rest = Some(held as u8);
            }
            index = self.next(index);
        }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        Position::place(Position::scramble(key), self.slots.len())
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.slots.len() { 0 } else { index + 1 }
    }
}

#[inline(always)]
fn entry(end: End, key: u64, rolls: u8) -> u64 {
    key << KEY_SHIFT | (end as u64) << END_SHIFT | u64::from(rolls)
}

/// Whether a better way is written to the table, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    /// No other thread writes, which saves a slow instruction.
    Exclusive,
    Shared,
}

impl Access {
    /// False if another thread wrote to the slot first.
    #[inline(always)]
    fn replace(self, slot: &AtomicU64, held: u64, entry: u64) -> bool {
        match self {
            Access::ReadOnly => {}
            Access::Exclusive => slot.store(entry, Relaxed),
            Access::Shared => return slot.compare_exchange(held, entry, Relaxed, Relaxed).is_ok(),
        }
        true
    }
}
