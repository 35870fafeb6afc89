//! A set of cells in one machine word.
//! Whether a path is clear is then a single `and`.

use std::ops::{BitAnd, BitOr, Not};

use super::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(u64::MAX);

    pub fn with(self, cell: Cell) -> Self {
        Self(self.0 | 1 << cell.index())
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub fn toggle(&mut self, cell: Cell) {
        self.0 ^= 1 << cell.index();
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> i32 {
        self.0.count_ones().cast_signed()
    }

    pub fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            (!self.is_empty()).then(|| {
                let lowest = Cell::from_index(self.0.trailing_zeros() as u8);
                self.0 &= self.0 - 1;
                lowest
            })
        })
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
