//! Which moves the search tries, and in which batches.
//! A die has up to 780 paths, so most of the speed lies in the moves that are never generated.

use crate::duel::Cell;
use crate::duel::bitboard::Bitboard;
use crate::duel::position::{Hop, Position};

/// A batch of moves to try within the search's depth.
pub enum Stage {
    /// A move that was good elsewhere, and may not be legal here.
    One(Option<Hop>),
    Captures,
    Quiet,
}

impl Stage {
    pub fn push_hops(self, position: &Position, hops: &mut Vec<Hop>) {
        match self {
            Self::One(hop) => hops.extend(hop.filter(|&hop| position.allows(hop))),
            Self::Captures => position.push_hops(position.theirs(), |hop| hop, hops),
            Self::Quiet => position.push_hops(!position.occupied(), |hop| hop, hops),
        }
    }
}

/// The captures to follow past the search's depth. On a crowded board nearly every die can take several
/// others, and following all of them to the end takes longer than the rest of the search.
#[derive(Clone, Copy)]
pub enum Exchange {
    /// Any capture, for this many more moves.
    Open(u8),
    /// Only of the die that has just captured.
    On(Cell),
}

impl Exchange {
    pub const START: Self = Self::Open(2);

    /// Adds one capture for each attacker and victim, whichever way up it lands.
    pub fn push_hops(self, position: &Position, hops: &mut Vec<Hop>) {
        let victims = match self {
            Self::Open(_) => position.theirs(),
            Self::On(cell) => Bitboard::EMPTY.with(cell),
        };
        position.push_hops(victims, |hop| (hop.from, hop.to), hops);
    }

    pub fn after(self, capture: Hop) -> Self {
        match self {
            Self::Open(moves @ 2..) => Self::Open(moves - 1),
            _ => Self::On(capture.to),
        }
    }
}
