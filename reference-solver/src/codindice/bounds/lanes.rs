//! One byte for each of the 16 cells, and the few operations that the assignment needs on them.
//! The search is compiled once for each implementation, and picks one when it runs.

use crate::codindice::packed::Cells;

pub type Bytes = [u8; 16];

pub trait Lanes: Copy + Send + Sync {
    /// The cells whose byte is `value`.
    fn equal(self, bytes: &Bytes, value: u8) -> Cells;
    /// The wrapping sum, cell by cell.
    fn sum(self, left: &Bytes, right: &Bytes) -> Bytes;
    /// Adds `amount` to the bytes of `cells`, wrapping.
    fn raised(self, bytes: &Bytes, cells: Cells, amount: u8) -> Bytes;
}

/// Plain Rust, for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    fn equal(self, bytes: &Bytes, value: u8) -> Cells {
        Cells((0..16).map(|lane| u16::from(bytes[lane] == value) << lane).sum())
    }

    fn sum(self, left: &Bytes, right: &Bytes) -> Bytes {
        std::array::from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    fn raised(self, bytes: &Bytes, cells: Cells, amount: u8) -> Bytes {
        std::array::from_fn(|lane| bytes[lane].wrapping_add(amount * (cells.0 >> lane & 1) as u8))
    }
}
