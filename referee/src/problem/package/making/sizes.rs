//! The sizes to ask a generator for.

use crate::support::units::Span;

/// `count` sizes from the least to the most. Each is about the same multiple of the last, so small ones get their share.
pub fn spread(Span { least, most }: Span, count: usize) -> Vec<usize> {
    let (low, high) = (least as f64 + 1.0, most as f64 + 1.0);
    let size = |index: usize| match count - 1 - index {
        0 => most,
        _ if index == 0 => least,
        _ => ((low * (high / low).powf(index as f64 / (count - 1) as f64) - 1.0).round() as usize)
            .clamp(least, most),
    };
    (0..count).map(size).collect()
}

/// The distinct sizes through which a hunt grows.
pub fn ladder(span: Span) -> Vec<usize> {
    const MOST_RUNGS: usize = 32;
    let mut sizes = spread(span, MOST_RUNGS);
    sizes.dedup();
    sizes
}

/// The ladder, and sizes that close in on its top, so that the least one that fails is reached in a few rounds.
pub fn up_to(span: Span) -> Vec<usize> {
    let halvings = (1..usize::BITS).map(|times| span.most - ((span.most - span.least) >> times));
    let mut sizes: Vec<usize> = ladder(span).into_iter().chain(halvings).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn sizes_rise_from_one_end_to_the_other(least in 0..usize::MAX / 2, more in 0..usize::MAX / 2, shift in 0..64u32) {
            let span = Span { least: least >> shift, most: (least >> shift) + (more >> shift) };
            for sizes in [spread(span, 7), ladder(span), up_to(span)] {
                prop_assert!(sizes.is_sorted());
                prop_assert_eq!((sizes[0], sizes[sizes.len() - 1]), (span.least, span.most));
            }
        }
    }

    #[test]
    fn a_wide_range_has_sizes_of_each_order() {
        assert_eq!(spread(Span { least: 0, most: 999 }, 4), [0, 9, 99, 999]);
    }
}
