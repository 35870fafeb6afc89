//! The 16 cells as the lanes of one vector register, on x86-64 processors with AVX2 and BMI2.
//! Its `unsafe` rests on one fact: an `Avx2` value exists only where the instructions do.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m128i, _MM_HINT_T0, _mm_add_epi8, _mm_and_si128, _mm_cmpeq_epi8, _mm_min_epi8, _mm_min_epu8,
    _mm_movemask_epi8, _mm_prefetch, _mm_set_epi64x, _mm_set1_epi8, _mm_set1_epi16, _mm_set1_epi64x,
    _mm_shuffle_epi8,
};
use std::mem::transmute;

use super::{Bytes, Cpu, Pairs};
use crate::codindice::packed::Cells;

/// Proof that this processor has the instructions: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the instructions exist.
        unsafe { call(work) }
    }

    #[inline(always)]
    fn equal(self, bytes: &Bytes, value: u8) -> Cells {
        // SAFETY: `self` proves that the instructions exist.
        Cells(unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(load(bytes), _mm_set1_epi8(value as i8))) } as u16)
    }

    #[inline(always)]
    fn sum(self, left: &Bytes, right: &Bytes) -> Bytes {
        // SAFETY: `self` proves that the instructions exist.
        store(unsafe { _mm_add_epi8(load(left), load(right)) })
    }

    #[inline(always)]
    fn raised(self, bytes: &Bytes, cells: Cells, amount: u8) -> Bytes {
        // SAFETY: `self` proves that the instructions exist.
        store(unsafe {
            let halves =
                _mm_shuffle_epi8(_mm_set1_epi16(cells.0 as i16), _mm_set_epi64x(0x0101_0101_0101_0101, 0));
            let own_bit = _mm_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let chosen = _mm_cmpeq_epi8(_mm_and_si128(halves, own_bit), own_bit);
            _mm_add_epi8(load(bytes), _mm_and_si128(chosen, _mm_set1_epi8(amount as i8)))
        })
    }

    #[inline(always)]
    fn lowered(self, own: Pairs, base: Pairs, extra: Pairs) -> Pairs {
        // SAFETY: `self` proves that the instructions exist, and both types are 16 bytes of any value.
        unsafe {
            let [own, base, extra] = transmute::<[Pairs; 3], [__m128i; 3]>([own, base, extra]);
            let sums = _mm_min_epu8(_mm_add_epi8(base, extra), _mm_set1_epi8(i8::MAX));
            transmute::<__m128i, Pairs>(_mm_min_epi8(own, sums))
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: `self` proves that the instruction exists, and it changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }
}

#[inline(always)]
fn load(bytes: &Bytes) -> __m128i {
    // SAFETY: both types are 16 bytes of any value.
    unsafe { transmute(*bytes) }
}

#[inline(always)]
fn store(vector: __m128i) -> Bytes {
    // SAFETY: both types are 16 bytes of any value.
    unsafe { transmute(vector) }
}
