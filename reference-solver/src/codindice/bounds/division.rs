//! Ways to divide a board into two regions.
//! A region's table knows most when few rolls lead in or out, but only a trial shows which division suits a board.

use std::cmp::Reverse;

use super::region::Region;
use crate::codindice::packed::{Cells, Steps};

/// Only so many of the most enclosed sets are given a partner.
const FIRST_SETS: usize = 48;

/// Two sets of cells that share none, the larger first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Division([Cells; 2]);

impl Division {
    /// Divisions into regions of at most `size` cells, the most enclosed first.
    pub fn candidates(iron: Cells, size: usize) -> Vec<Division> {
        let subsets =
            std::iter::successors(Some(!iron), |set| set.0.checked_sub(1).map(|bits| Cells(bits) & !iron));
        let mut sets: Vec<_> = subsets.filter(|set| set.len() <= size && set.is_connected()).collect();
        sets.sort_by_cached_key(|&set| Reverse(enclosure(set, iron)));
        let with_partner = |&first: &Cells| {
            let second = sets.iter().copied().find(|&set| (set & first).is_empty()).unwrap_or_default();
            let mut regions = [first, second];
            regions.sort_by_key(|set| Reverse((set.len(), set.0)));
            Division(regions)
        };
        let mut divisions: Vec<_> = sets.iter().take(FIRST_SETS).map(with_partner).collect();
        divisions.sort_by_key(|division| (Reverse(division.enclosure(iron)), division.0.map(|set| set.0)));
        divisions.dedup();
        divisions
    }

    /// It rises with the cells of the regions, and falls with their ways out.
    pub fn enclosure(self, iron: Cells) -> i32 {
        self.0.iter().map(|&set| enclosure(set, iron)).sum()
    }

    /// The cells of the larger region.
    pub fn size(self) -> usize {
        self.0[0].len()
    }

    /// How many cells of these regions the matching regions of another division lack.
    pub fn cells_lost_in(self, Division([first, second]): Division) -> i32 {
        let lost = |one: Cells, other: Cells| (self.0[0] & !one).len() + (self.0[1] & !other).len();
        lost(first, second).min(lost(second, first)) as i32
    }

    /// The entries of both tables.
    pub fn entries(self) -> usize {
        self.0.iter().map(|cells| Region::entries(cells.len())).sum()
    }

    pub fn regions(self, iron: Cells) -> [Region; 2] {
        let Division([first, second]) = self;
        [Region::new(iron, first, Cells::NONE), Region::new(iron, second, first)]
    }
}

fn enclosure(set: Cells, iron: Cells) -> i32 {
    3 * set.len() as i32 - 2 * Steps::between(set, !set & !iron).len() as i32
}
