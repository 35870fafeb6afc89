//! Which divisions of the board into regions get a trial, and when.
//!
//! Small tables come first. The best large regions mostly grow out of the best small ones, so each trial goes to
//! the division that is most like those which did well.

use crate::codindice::bounds::{Division, Potential};
use crate::codindice::packed::Cells;

/// The cells of the larger region in each trial.
const PLAN: [usize; 13] = [6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 9];
/// The most that all trials may cost, beside the main search.
const PERCENT_OF_MAIN: u64 = 45;
/// The tables of a division cost about one node for this many entries.
const ENTRIES_PER_NODE: usize = 16;
/// About how much of its score a division loses with each cell.
const SCORE_PER_CELL: i32 = 6;
/// What it is worth to learn of a division that is one cell further from all that were tried.
const SCORE_PER_NEW_CELL: i32 = 3;

pub struct Trials {
    iron: Cells,
    /// How much of the plan is done or left out, and the untried divisions for its next trial.
    place: usize,
    candidates: Vec<Division>,
    next: Option<Division>,
    scores: Vec<(Division, i32)>,
    /// What the trials have cost.
    nodes: u64,
}

impl Trials {
    pub fn new(iron: Cells) -> Trials {
        Trials { iron, place: 0, candidates: Vec::new(), next: None, scores: Vec::new(), nodes: 0 }
    }

    /// The next division, if the main search has cost enough to justify its trial.
    /// One whose tables need more than `spare_bytes` loses its turn.
    pub fn next_due(&mut self, main_nodes: u64, spare_bytes: usize) -> Option<Division> {
        while self.next.is_none() {
            self.next = self.most_promising(*PLAN.get(self.place)?);
            self.place += 1;
        }
        let nodes = self.nodes + (self.next?.entries() / ENTRIES_PER_NODE) as u64;
        let is_due = nodes * 100 / PERCENT_OF_MAIN <= main_nodes;
        self.next.take_if(|_| is_due).filter(|&division| Potential::peak_bytes(division) <= spare_bytes)
    }

    pub fn record(&mut self, division: Division, score: i32, nodes: u64) {
        self.scores.push((division, score));
        self.nodes += nodes;
    }

    fn most_promising(&mut self, size: usize) -> Option<Division> {
        if self.place == 0 || PLAN[self.place - 1] < size {
            self.candidates = Division::candidates(self.iron, size);
            self.candidates.retain(|division| size == PLAN[0] || division.size() == size);
        }
        let best =
            (0..self.candidates.len()).rev().max_by_key(|&index| self.promise(self.candidates[index]))?;
        Some(self.candidates.remove(best))
    }

    fn promise(&self, division: Division) -> i32 {
        let tried = self.scores.iter().map(|&(tried, score)| (score, tried.cells_lost_in(division)));
        let inherited = tried.clone().map(|(score, lost)| score - SCORE_PER_CELL * lost).max().unwrap_or(0);
        let novelty = tried.map(|(_, lost)| lost).min().unwrap_or(0);
        let prospect = SCORE_PER_NEW_CELL * novelty + division.enclosure(self.iron) / 2;
        // The smallest tables explore the whole board.
        if division.size() > PLAN[0] { prospect + inherited } else { prospect }
    }
}
