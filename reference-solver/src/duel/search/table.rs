//! The transposition table: what the search has already learnt about a position.
//! The turns left are part of the key, so a score that depends on the turn limit is never reused wrongly.

use super::Score;
use crate::duel::position::{Hop, Position};

/// One megabyte: a search of some milliseconds fills no more, and it stays in the processor's cache.
const SLOTS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

impl Bound {
    /// What a search within a window proves by returning `score`.
    pub fn of(score: Score, alpha: Score, beta: Score) -> Self {
        if score >= beta {
            Self::AtLeast
        } else if score > alpha {
            Self::Exact
        } else {
            Self::AtMost
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub best: Hop,
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
}

impl Entry {
    /// The score, if it settles a search to `depth` within this window.
    pub fn settles(self, depth: u8, alpha: Score, beta: Score) -> Option<Score> {
        let decisive = match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
        };
        (self.depth >= depth && decisive).then_some(self.score)
    }
}

pub struct Table {
    slots: Vec<Option<(u32, Entry)>>,
}

impl Table {
    pub fn new() -> Self {
        Self { slots: vec![None; SLOTS] }
    }

    pub fn get(&self, position: &Position, turns_left: u8) -> Option<Entry> {
        let (slot, check) = locate(position, turns_left);
        self.slots[slot].filter(|&(stored, _)| stored == check).map(|(_, entry)| entry)
    }

    pub fn put(&mut self, position: &Position, turns_left: u8, entry: Entry) {
        let (slot, check) = locate(position, turns_left);
        self.slots[slot] = Some((check, entry));
    }
}

/// The turns left also tell whose move it is, which the position's own key leaves out.
fn locate(position: &Position, turns_left: u8) -> (usize, u32) {
    let key = position.key() ^ u64::from(turns_left).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (key as usize % SLOTS, (key >> 32) as u32)
}
