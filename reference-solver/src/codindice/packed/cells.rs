//! A set of cells in 16 bits, row by row.
//! Groups of dice are found by flooding it.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::codindice::{Cell, Direction};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub u16);

/// One bit for each set of cells: whether it is a single group.
#[allow(long_running_const_eval, reason = "computed while compiling, so that no run pays for it")]
static CONNECTED: [u8; 1 << 13] = {
    let mut table = [0; 1 << 13];
    let mut bits = u16::MAX;
    while bits > 0 {
        let connected = Cells(bits).flood(1 << bits.trailing_zeros()).0 == bits;
        table[bits as usize / 8] |= (connected as u8) << (bits % 8);
        bits -= 1;
    }
    table
};

impl Cells {
    pub const NONE: Cells = Cells(0);
    pub const ALL: Cells = Cells(u16::MAX);
    /// The dark cells of a chessboard. Every roll moves a die to the other colour.
    pub const DARK: Cells = Cells(0x5A5A);

    const NOT_WEST_EDGE: u16 = 0xEEEE;
    const NOT_EAST_EDGE: u16 = 0x7777;

    pub const fn only(cell: Cell) -> Cells {
        Cells(1 << cell.index())
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Cells::NONE
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The first cell of a set that is not empty.
    pub fn first(self) -> Cell {
        Cell::at(self.0.trailing_zeros() as usize)
    }

    /// The cells from which a roll in this direction lands in the set.
    pub const fn behind(self, direction: Direction) -> Cells {
        Cells(match direction {
            Direction::Left => self.0 << 1 & Self::NOT_WEST_EDGE,
            Direction::Right => self.0 >> 1 & Self::NOT_EAST_EDGE,
            Direction::Up => self.0 << 4,
            Direction::Down => self.0 >> 4,
        })
    }

    pub fn is_connected(self) -> bool {
        CONNECTED[usize::from(self.0 / 8)] >> (self.0 % 8) & 1 == 1
    }

    /// The group of `cell`, which must be in the set.
    #[inline(always)]
    pub fn group_of(self, cell: Cell) -> Cells {
        if self.is_connected() { self } else { self.flood(Cells::only(cell).0) }
    }

    const fn flood(self, mut group: u16) -> Cells {
        loop {
            let sideways = group << 1 & Self::NOT_WEST_EDGE | group >> 1 & Self::NOT_EAST_EDGE;
            let grown = (group | sideways | group << 4 | group >> 4) & self.0;
            if grown == group {
                return Cells(group);
            }
            group = grown;
        }
    }

    /// The set grown by `more` until that adds nothing.
    #[inline(always)]
    pub fn closure(mut self, more: impl Fn(Cells) -> Cells) -> Cells {
        loop {
            let grown = self | more(self);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// Every single group of `size` cells that includes this set. `size` is at least one.
    pub fn connected_supersets(self, size: usize) -> impl Iterator<Item = Cells> {
        self.supersets(size).filter(|set| set.is_connected())
    }

    /// Every set of `size` cells that includes this one. `size` is at least one.
    pub fn supersets(self, size: usize) -> impl Iterator<Item = Cells> {
        // Gosper's trick: the next larger number with as many bits set.
        let next = |&bits: &u32| {
            let carried = bits + (bits & bits.wrapping_neg());
            Some(carried | (bits ^ carried) >> (bits.trailing_zeros() + 2))
        };
        let sets = std::iter::successors(Some((1 << size) - 1), next)
            .map_while(|bits| bits.try_into().ok().map(Cells));
        sets.filter(move |&set| set & self == self)
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let first = (!self.is_empty()).then(|| self.first())?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        cells.into_iter().map(Cells::only).fold(Cells::NONE, Cells::bitor)
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Cells;

    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

impl BitXor for Cells {
    type Output = Cells;

    fn bitxor(self, other: Cells) -> Cells {
        Cells(self.0 ^ other.0)
    }
}

impl Not for Cells {
    type Output = Cells;

    fn not(self) -> Cells {
        Cells(!self.0)
    }
}
