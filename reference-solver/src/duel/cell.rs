//! The 64 cells of the board.
//! Columns run from A to H and rows from 1 to 8, the same way for both players.

/// One cell of the board, written `A1` to `H8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in a column and a row that both count from 0, if it is on the board.
    pub fn new(column: i8, row: i8) -> Option<Self> {
        let on_board = (0..8).contains(&column) && (0..8).contains(&row);
        on_board.then(|| Self((row * 8 + column).cast_unsigned()))
    }

    /// 0 for column A, up to 7 for column H.
    pub fn column(self) -> i8 {
        (self.0 % 8).cast_signed()
    }

    /// 0 for row 1, up to 7 for row 8.
    pub fn row(self) -> i8 {
        (self.0 / 8).cast_signed()
    }

    pub(super) fn from_index(index: u8) -> Self {
        Self(index % 64)
    }

    pub(super) fn index(self) -> usize {
        // The remainder changes nothing, but spares a bounds check wherever a table is indexed.
        usize::from(self.0 % 64)
    }
}
