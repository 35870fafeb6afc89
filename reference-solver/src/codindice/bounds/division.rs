//! Ways to divide a board into two regions.
//! A region's table knows most when few rolls lead in or out, but only a trial shows which division suits a board.

use std::cmp::Reverse;

use super::region::Region;
use crate::codindice::packed::{Cells, Footprint, Steps};

/// Only so many of the most enclosed sets are given a partner.
const FIRST_SETS: usize = 32;

/// Two sets of cells that share none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Division([Cells; 2]);

impl Division {
    /// Divisions into regions of at most `size` cells, the most enclosed first.
    pub fn candidates(iron: Cells, size: usize) -> Vec<Division> {
        let score =
            |set: Cells| 3 * set.len() as isize - 2 * Steps::between(set, !set & !iron).len() as isize;
        let subsets =
            std::iter::successors(Some(!iron), |set| set.0.checked_sub(1).map(|bits| Cells(bits) & !iron));
        let mut sets: Vec<_> = subsets.filter(|set| set.len() <= size && set.is_connected()).collect();
        sets.sort_by_cached_key(|&set| Reverse(score(set)));
        let with_partner = |&first: &Cells| {
            let second = sets.iter().copied().find(|&set| (set & first).is_empty()).unwrap_or_default();
            Division(if first.0 < second.0 { [first, second] } else { [second, first] })
        };
        let mut divisions: Vec<_> = sets.iter().take(FIRST_SETS).map(with_partner).collect();
        divisions.sort_by_key(|&Division([one, other])| (Reverse(score(one) + score(other)), one.0, other.0));
        divisions.dedup();
        divisions
    }

    /// The entries of both tables.
    pub fn entries(self) -> usize {
        self.0.iter().map(|cells| Region::entries(cells.len())).sum()
    }

    pub fn regions(self, footprint: Footprint) -> [Region; 2] {
        let Division([one, other]) = self;
        [Region::new(footprint, one, other), Region::new(footprint, other, one)]
    }
}
