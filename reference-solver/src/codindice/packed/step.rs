//! A roll named by the cell that it leaves, and sets of such steps in 64 bits.
//! The order of the bits is the order in which the search tries them.

use std::ops::{BitAnd, BitOr, Not};

use super::Cells;
use crate::codindice::{Cell, Direction};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(u8);

impl Step {
    pub const COUNT: usize = 64;

    pub const fn new(from: Cell, direction: Direction) -> Step {
        Step(direction as u8 * 16 + from.index() as u8)
    }

    pub const fn at(index: usize) -> Step {
        Step((index % Step::COUNT) as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Step::COUNT
    }

    pub const fn from(self) -> Cell {
        Cell::at(self.index())
    }

    pub const fn direction(self) -> Direction {
        Direction::ALL[self.index() / 16]
    }

    pub const fn to(self) -> Cell {
        const OFFSETS: [isize; 4] = [-1, 1, -4, 4];
        Cell::at(self.index().wrapping_add_signed(OFFSETS[self.index() / 16]))
    }

    /// The step that undoes this one. It is always legal next, as Rossi stands on the die.
    pub const fn reversed(self) -> Step {
        Step::new(self.to(), Direction::ALL[(self.index() / 16) ^ 1])
    }

    /// The two cells that change.
    pub const fn cells(self) -> Cells {
        Cells(Cells::only(self.from()).0 | Cells::only(self.to()).0)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Steps(u64);

const EACH_DIRECTION: u64 = 0x0001_0001_0001_0001;

impl Steps {
    pub const NONE: Steps = Steps(0);
    pub const ALL: Steps = Steps(u64::MAX);
    /// A legal step joins two neighbouring cells, and the board has this many such pairs.
    pub const MOST_LEGAL: usize = 24;

    pub fn only(step: Step) -> Steps {
        Steps(1 << step.index())
    }

    /// The steps that are tried before this one.
    pub fn before(step: Step) -> Steps {
        Steps((1 << step.index()) - 1)
    }

    pub fn only_if(step: Step, wanted: bool) -> Steps {
        Steps(u64::from(wanted) << step.index())
    }

    /// Every step from a cell of `from` to a neighbouring cell of `to`.
    #[inline(always)]
    pub fn between(from: Cells, to: Cells) -> Steps {
        let lane = |direction| u64::from((from & to.behind(direction)).0) << (16 * direction as u32);
        Steps(lane(Direction::Left) | lane(Direction::Right) | lane(Direction::Up) | lane(Direction::Down))
    }

    /// Every step from these cells, even off the board.
    pub fn leaving(cells: Cells) -> Steps {
        Steps(u64::from(cells.0) * EACH_DIRECTION)
    }

    /// The cells with a step of this set that lands in `cells`.
    #[inline(always)]
    pub fn sources_into(self, cells: Cells) -> Cells {
        let [left, right, up, down] = self.by_direction();
        Cells(cells.0 << 1 & left | cells.0 >> 1 & right | cells.0 << 4 & up | cells.0 >> 4 & down)
    }

    /// The cells on which the steps of this set from `cells` land.
    #[inline(always)]
    pub fn targets_from(self, cells: Cells) -> Cells {
        let [left, right, up, down] = self.by_direction().map(|sources| sources & cells.0);
        Cells(left >> 1 | right << 1 | up >> 4 | down << 4)
    }

    /// One step from `cell` in each direction that this set has at all.
    #[inline(always)]
    pub fn directions_from(self, cell: Cell) -> Steps {
        const LOW_BITS: u64 = 0x7FFF * EACH_DIRECTION;
        let present = (((self.0 & LOW_BITS) + LOW_BITS) | self.0) & !LOW_BITS;
        Steps(present >> (15 - cell.index()))
    }

    #[inline(always)]
    fn by_direction(self) -> [u16; 4] {
        [self.0 as u16, (self.0 >> 16) as u16, (self.0 >> 32) as u16, (self.0 >> 48) as u16]
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, step: Step) -> bool {
        self.0 >> step.index() & 1 == 1
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let first = (self.0 != 0).then(|| Step(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl FromIterator<Step> for Steps {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Steps {
        steps.into_iter().map(Steps::only).fold(Steps::NONE, Steps::bitor)
    }
}

impl BitAnd for Steps {
    type Output = Steps;

    fn bitand(self, other: Steps) -> Steps {
        Steps(self.0 & other.0)
    }
}

impl BitOr for Steps {
    type Output = Steps;

    fn bitor(self, other: Steps) -> Steps {
        Steps(self.0 | other.0)
    }
}

impl Not for Steps {
    type Output = Steps;

    fn not(self) -> Steps {
        Steps(!self.0)
    }
}
