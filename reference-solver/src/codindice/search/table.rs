//! The transposition table: how soon, and in whose turn, each position was reached from the start.
//! It forgets freely, but never mistakes one position for another. Threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::codindice::cpu::{Cpu, pages};
use crate::codindice::packed::Position;

/// A slot's place gives this many bits of the scrambled key, so the slot need not hold them.
const PLACE_BITS: u32 = 12;
const MIN_SLOTS: usize = 1 << PLACE_BITS;
const STAMP_BITS: u32 = 64 - Position::KEY_BITS + PLACE_BITS;

/// Orders visits at equal depth: a lower turn is an earlier branch of the same pass, or a later pass.
pub type Turn = u16;

/// A slot holds the rest of the scrambled key, then the depth, then the turn.
pub struct Table {
    slots: Vec<AtomicU64>,
    max_slots: usize,
    lowest_turn: Turn,
}

impl Table {
    pub fn new(max_bytes: usize) -> Table {
        Table { slots: Vec::new(), max_slots: max_bytes / 8, lowest_turn: 0 }
    }

    /// Makes room for a pass over about `positions` positions, and returns the first of its `turns` turns.
    pub fn begin_pass(&mut self, positions: usize, turns: Turn) -> Turn {
        let size = 1 << positions.min(self.max_slots).max(self.slots.len()).max(MIN_SLOTS).ilog2();
        if size > self.slots.len() || self.lowest_turn < turns {
            // Freeing the old slots first keeps the peak low.
            self.slots = Vec::new();
            self.slots = pages::table(size, || AtomicU64::new(u64::MAX));
            self.lowest_turn = Turn::MAX;
        }
        self.lowest_turn -= turns;
        self.lowest_turn
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, key: u64) {
        cpu.prefetch(self.slot(Position::scramble(key)));
    }

    /// Records a visit. False if the position was ever reached sooner, or as soon and earlier in this pass.
    #[inline(always)]
    pub fn visit(&self, key: u64, depth: usize, turn: Turn) -> bool {
        let scrambled = Position::scramble(key);
        let entry = scrambled << PLACE_BITS | (depth as u64) << Turn::BITS | u64::from(turn);
        let slot = self.slot(scrambled);
        let held = slot.load(Relaxed);
        let known = (held ^ entry) >> STAMP_BITS == 0 && held <= entry;
        if !known {
            slot.store(entry, Relaxed);
        }
        !known
    }

    #[inline(always)]
    fn slot(&self, scrambled: u64) -> &AtomicU64 {
        &self.slots[Position::place(scrambled, self.slots.len())]
    }
}
