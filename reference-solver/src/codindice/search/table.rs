//! The transposition table: how soon each position has been reached from the start.
//! It forgets freely, but never mistakes one position for another.

use crate::codindice::packed::Position;

/// A slot's place gives this many bits of the hash, so the slot need not hold them.
const PLACE_BITS: u32 = 12;
const MIN_SLOTS: usize = 1 << PLACE_BITS;
const PASS_BITS: u32 = 16;
const STAMP_BITS: u32 = 64 - Position::KEY_BITS + PLACE_BITS;

/// A slot holds the rest of the hash, then the depth, then the passes that were left at that visit.
pub struct Table {
    slots: Vec<u64>,
    passes_left: u16,
}

impl Table {
    pub fn new() -> Table {
        Table { slots: vec![u64::MAX; MIN_SLOTS], passes_left: u16::MAX }
    }

    /// Starts a pass, and makes room for about `wanted_slots` positions.
    pub fn begin_pass(&mut self, wanted_slots: usize) {
        let slots = 1 << wanted_slots.max(self.slots.len()).ilog2();
        if slots > self.slots.len() || self.passes_left == 0 {
            self.slots = Vec::new();
            *self = Table { slots: vec![u64::MAX; slots], passes_left: u16::MAX };
        }
        self.passes_left -= 1;
    }

    /// Records a visit. False if the position was ever reached sooner, or as soon in this pass.
    #[inline(always)]
    pub fn visit(&mut self, position: Position, depth: usize) -> bool {
        let hash = position.hash();
        let place = ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize;
        let entry = hash << PLACE_BITS | (depth as u64) << PASS_BITS | u64::from(self.passes_left);
        let slot = &mut self.slots[place];
        let known = (*slot ^ entry) >> STAMP_BITS == 0 && *slot <= entry;
        if !known {
            *slot = entry;
        }
        !known
    }
}
