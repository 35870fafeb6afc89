//! A cell of the 4 x 4 board.
//! x runs eastward and y southward, both from 0.

use std::fmt;

/// A cell of the board. Cells are ordered row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// The width and the height of the board.
    pub const SIDE: u8 = 4;

    /// The cell at these coordinates, unless they are off the board.
    pub const fn new(x: u8, y: u8) -> Option<Cell> {
        if x < Self::SIDE && y < Self::SIDE { Some(Cell(y * Self::SIDE + x)) } else { None }
    }

    /// The column, counted eastward.
    pub const fn x(self) -> u8 {
        self.0 % Self::SIDE
    }

    /// The row, counted southward.
    pub const fn y(self) -> u8 {
        self.0 / Self::SIDE
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..Self::SIDE * Self::SIDE).map(Cell)
    }

    /// The cell at this place in [`Cell::all`]. Masking tells the compiler that the index is in range.
    pub(super) const fn at(index: usize) -> Cell {
        Cell(index as u8 & 15)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize & 15
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell{self}")
    }
}
