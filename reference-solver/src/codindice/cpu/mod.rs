//! The few operations for which processors have special instructions, most on one byte for each cell.
//! The search is compiled once for each implementation, and picks one when it runs.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod pages;

#[cfg(target_arch = "x86_64")]
pub use self::avx2::Avx2;
use crate::codindice::packed::Cells;

pub type Bytes = [u8; 16];
pub type Pairs = [[u8; 2]; 8];

pub trait Cpu: Copy + Send + Sync {
    /// Runs `work`, which should be inlined, in a function that may use this implementation's instructions.
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;
    /// The cells whose byte is `value`.
    fn equal(self, bytes: &Bytes, value: u8) -> Cells;
    /// The wrapping sum, cell by cell.
    fn sum(self, left: &Bytes, right: &Bytes) -> Bytes;
    /// Adds `amount` to the bytes of `cells`, wrapping.
    fn raised(self, bytes: &Bytes, cells: Cells, amount: u8) -> Bytes;
    /// Each byte of `own`, or the sum of the other two if that is less. Sums stop at 127, and a byte above it stays.
    fn lowered(self, own: Pairs, base: Pairs, extra: Pairs) -> Pairs;
    /// Hints that `value` will soon be read.
    fn prefetch<T>(self, _value: &T) {}
}

/// Plain Rust, for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn equal(self, bytes: &Bytes, value: u8) -> Cells {
        Cells((0..16).map(|lane| u16::from(bytes[lane] == value) << lane).sum())
    }

    fn sum(self, left: &Bytes, right: &Bytes) -> Bytes {
        std::array::from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    fn raised(self, bytes: &Bytes, cells: Cells, amount: u8) -> Bytes {
        std::array::from_fn(|lane| bytes[lane].wrapping_add(amount * (cells.0 >> lane & 1) as u8))
    }

    #[inline(always)]
    fn lowered(self, mut own: Pairs, base: Pairs, extra: Pairs) -> Pairs {
        let sums = base.as_flattened().iter().zip(extra.as_flattened()).map(|(base, extra)| base + extra);
        for (own, sum) in own.as_flattened_mut().iter_mut().zip(sums) {
            *own = own.cast_signed().min(sum.min(i8::MAX as u8).cast_signed()).cast_unsigned();
        }
        own
    }
}
