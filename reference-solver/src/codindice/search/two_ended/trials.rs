//! Which divisions of the board into regions get a trial, and when.
//! Small tables come first. Each trial makes the next wait longer, as it is less likely to be the best.

use crate::codindice::bounds::{Division, Potential};
use crate::codindice::packed::Cells;

/// The most cells of a region, and how many divisions are tried with that many.
const PLAN: [(usize, usize); 3] = [(6, 6), (7, 4), (8, 3)];
/// The tables of a division cost about one node for this many entries.
const ENTRIES_PER_NODE: usize = 8;

pub struct Trials {
    iron: Cells,
    max_bytes: usize,
    /// How much of the plan has been turned into divisions, and how many of these have had their trial.
    planned: usize,
    divisions: Vec<Division>,
    done: usize,
    /// What the trials have cost.
    pub nodes: u64,
}

impl Trials {
    /// Enough for the largest tables of the plan.
    pub const MOST_BYTES: usize = 28 << 20;

    /// Trials whose tables take at most `max_bytes`.
    pub fn new(iron: Cells, max_bytes: usize) -> Trials {
        Trials { iron, max_bytes, planned: 0, divisions: Vec::new(), done: 0, nodes: 0 }
    }

    /// The division for the first main search. It has no regions if there is no memory for them.
    pub fn first(&mut self) -> Division {
        self.next_due(u64::MAX).unwrap_or_default()
    }

    /// The next division, if the main search has cost enough to justify its trial.
    pub fn next_due(&mut self, main_nodes: u64) -> Option<Division> {
        while self.done == self.divisions.len() {
            self.plan_more()?;
        }
        let division = self.divisions[self.done];
        let nodes = self.nodes + (division.entries() / ENTRIES_PER_NODE) as u64;
        // The first trial may cost as much as the main search, and the first five together half as much.
        let is_due = nodes * (3 + self.done as u64) / 4 <= main_nodes;
        self.done += usize::from(is_due);
        is_due.then_some(division)
    }

    fn plan_more(&mut self) -> Option<()> {
        let &(size, count) = PLAN.get(self.planned)?;
        self.planned += 1;
        let is_wanted = |division: &Division| {
            !self.divisions.contains(division) && Potential::peak_bytes(*division) <= self.max_bytes
        };
        let more: Vec<_> =
            Division::candidates(self.iron, size).into_iter().filter(is_wanted).take(count).collect();
        self.divisions.extend(more);
        Some(())
    }
}
