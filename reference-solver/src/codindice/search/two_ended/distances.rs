//! The table of the backward search: how far each position is from the solved boards.
//! It never forgets a position or mistakes one for another. Threads share it without locks.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::codindice::cpu::{Cpu, pages};
use crate::codindice::packed::Position;

const ENDING_BITS: u32 = 4;
const KEY_SHIFT: u32 = ENDING_BITS + u8::BITS;
/// No key is zero.
const EMPTY: u64 = 0;
const SLOTS_PER_FILTER_WORD: usize = 8;

/// A way to a solved board. Ways compare as solutions do: by length, and then by ending.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub rolls: u8,
    pub ending: u8,
}

/// A position's key above a way from it, so that the smaller of two entries for one position is the better.
#[derive(Clone, Copy)]
pub struct Entry(u64);

impl Entry {
    #[inline(always)]
    pub fn new(key: u64, way: Way) -> Entry {
        Entry(key << KEY_SHIFT | u64::from(way.rolls) << ENDING_BITS | u64::from(way.ending))
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        self.0 >> KEY_SHIFT
    }

    #[inline(always)]
    pub fn way(self) -> Way {
        Way { rolls: (self.0 >> ENDING_BITS) as u8, ending: self.0 as u8 % (1 << ENDING_BITS) }
    }
}

#[derive(PartialEq, Eq)]
pub enum Recorded {
    New,
    Improved,
    Known,
}

/// An open-addressed table behind a Bloom filter, since nearly every lookup of the forward search fails.
#[derive(Default)]
pub struct Distances {
    slots: Vec<AtomicU64>,
    filter: Vec<u64>,
}

impl Distances {
    pub const BYTES_PER_SLOT: usize = size_of::<u64>() + size_of::<u64>() / SLOTS_PER_FILTER_WORD;

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// Moves the entries to a larger table. Keys are placed in the order of their hashes, so it reads and writes in order.
    pub fn enlarge(&mut self, slots: usize) {
        self.filter = Vec::new();
        let old = std::mem::replace(&mut self.slots, pages::table(slots, || AtomicU64::new(EMPTY)));
        for_each_entry(&old, |entry| self.find(entry.key()).0.store(entry.0, Relaxed));
    }

    #[inline(always)]
    pub fn for_each_in(&self, slots: Range<usize>, visit: impl FnMut(Entry)) {
        for_each_entry(&self.slots[slots], visit);
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(&self.slots[self.place(key)]);
    }

    /// Keeps the better of this entry and the one held. The caller sees to it that some slots stay empty.
    #[inline(always)]
    pub fn record(&self, entry: Entry) -> Recorded {
        loop {
            let (slot, held) = self.find(entry.key());
            if held != EMPTY && held <= entry.0 {
                return Recorded::Known;
            }
            if slot.compare_exchange(held, entry.0, Relaxed, Relaxed).is_ok() {
                return if held == EMPTY { Recorded::New } else { Recorded::Improved };
            }
        }
    }

    /// Lets [`get`](Self::get) see all that has been recorded.
    pub fn publish(&mut self) {
        if self.filter.is_empty() {
            self.filter = pages::table(self.slots.len().div_ceil(SLOTS_PER_FILTER_WORD), || 0);
        }
        let filter = &mut self.filter;
        for_each_entry(&self.slots, |entry| {
            let (word, bits) = filter_bits(entry.key(), filter.len());
            filter[word] |= bits;
        });
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(&self.filter[filter_bits(key, self.filter.len()).0]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Way> {
        let (word, bits) = filter_bits(key, self.filter.len());
        if self.filter[word] & bits != bits {
            return None;
        }
        let held = self.find(key).1;
        (held != EMPTY).then(|| Entry(held).way())
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        Position::place(Position::scramble(key), self.slots.len())
    }

    /// The slot of this key, or else the empty one where it belongs, and what it holds.
    #[inline(always)]
    fn find(&self, key: u64) -> (&AtomicU64, u64) {
        let mut index = self.place(key);
        loop {
            let held = self.slots[index].load(Relaxed);
            if held == EMPTY || Entry(held).key() == key {
                return (&self.slots[index], held);
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
    }
}

/// A key's word in a filter of `words` words, and its four bits there.
#[inline(always)]
fn filter_bits(key: u64, words: usize) -> (usize, u64) {
    let scrambled = Position::scramble(key);
    let mixed = (scrambled >> KEY_SHIFT).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    let bits = [40, 46, 52, 58].iter().fold(0, |bits, shift| bits | 1 << (mixed >> shift & 63));
    (Position::place(scrambled, words), bits)
}

/// Gathers the entries of many slots first, as a branch on each slot would often be mispredicted.
#[inline(always)]
fn for_each_entry(slots: &[AtomicU64], mut visit: impl FnMut(Entry)) {
    let mut gathered = [EMPTY; 256];
    for chunk in slots.chunks(gathered.len()) {
        let mut count = 0;
        for held in chunk.iter().map(|slot| slot.load(Relaxed)) {
            gathered[count % gathered.len()] = held;
            count += usize::from(held != EMPTY);
        }
        for &held in &gathered[..count] {
            visit(Entry(held));
        }
    }
}
