//! The region bound: an exact table for a few cells of their own, such as a corridor.
//!
//! A roll *wastes* what it costs beyond the fall in its die's value. For every way to fill the region, the table
//! holds the least waste of the rolls that touch it, on any way to a goal. Dice outside are forgotten: one may
//! come in with any face, and there is always room to leave. So any real play is also a play here.
//!
//! The table adds to the sum of the values, since it counts only waste. Two tables add to each other, since
//! a roll between their regions charges half to each. The total is consistent: no roll moves it by more than one.

use super::pose_values::ROLL;
use crate::codindice::Face;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::packed::{Cells, Footprint, Pose, Position, Step, Steps};

/// A cell is empty, or holds a die with one of six faces.
const FILLINGS: usize = 7;
/// The first cell of an index has room for one more, so that all longer runs of entries fill whole words.
const WORD: usize = 8;
/// Greater waste is recorded as this much, which is still a bound.
const MAX_WASTE: u8 = i8::MAX as u8;
/// Marks a filling with more gaps than the whole board has.
const IMPOSSIBLE: u8 = MAX_WASTE + 1;
/// Applying every roll to this many entries takes about as long as a search node.
const ENTRIES_PER_NODE: usize = 220;

pub struct Region {
    cells: Cells,
    /// The cells of the other region.
    shared: Cells,
    iron: Cells,
    /// How many cells of the whole board are empty.
    gaps: u8,
    /// What each cell's filling is multiplied by in an index.
    weights: [usize; 16],
}

impl Region {
    /// The most entries that the table of a region of `size` cells has.
    pub fn entries(size: usize) -> usize {
        size.checked_sub(1).map_or(1, |others| WORD * FILLINGS.pow(others as u32))
    }

    pub fn new(footprint: Footprint, cells: Cells, shared: Cells) -> Region {
        let mut weights = [0; 16];
        // Rolls at the lowest weights link the shortest runs, so these go to the cells with the fewest rolls.
        let rolls = |cell, to: Cells| Steps::between(Cells::only(cell), to & !footprint.iron).len();
        let mut order: Vec<_> = cells.collect();
        order.sort_by_key(|&cell| (rolls(cell, !cells), rolls(cell, cells)));
        for (place, cell) in order.into_iter().enumerate() {
            weights[cell.index()] = Region::entries(place);
        }
        Region { cells, shared, iron: footprint.iron, gaps: (!footprint.occupied).len() as u8, weights }
    }

    /// What a die adds to the index of a position. It is zero outside the region.
    #[inline(always)]
    pub fn share_of_index(&self, pose: Pose) -> usize {
        self.weights[pose.cell().index()] * usize::from(pose.face_bits())
    }

    pub fn index(&self, position: Position) -> usize {
        self.cells.map(|cell| self.share_of_index(position.pose(cell))).sum()
    }

    /// The least waste from each filling to that of one of `goals`.
    ///
    /// It applies every roll to the whole table until nothing changes (Bellman-Ford). A roll links two long runs
    /// of entries, so this compiles to vector instructions and beats a search that visits each entry once.
    pub fn wastes(
        &self,
        value: impl Fn(Pose) -> i32,
        goals: &[Position],
        meter: &Meter,
    ) -> Result<Vec<u8>, Exhausted> {
        let mut wastes = self.unexplored();
        for &goal in goals {
            wastes[self.index(goal)] = 0;
        }
        let mut links = self.links(&value);
        let mut last_total = u32::MAX;
        loop {
            links.iter().for_each(|link| link.relax(&mut wastes));
            meter.spend((wastes.len() / ENTRIES_PER_NODE) as u64)?;
            let total = wastes.iter().map(|&waste| u32::from(waste)).sum::<u32>();
            if total == last_total {
                return Ok(wastes);
            }
            last_total = total;
            links.reverse();
        }
    }

    /// A table that tells only which fillings are possible.
    fn unexplored(&self) -> Vec<u8> {
        let mut gaps = vec![0];
        for _ in self.cells {
            let len = gaps.len();
            gaps = gaps.repeat(FILLINGS);
            gaps[..len].iter_mut().for_each(|gaps| *gaps += 1);
            gaps.resize(gaps.len().max(WORD), self.gaps + 1);
        }
        gaps.into_iter().map(|gaps: u8| if gaps > self.gaps { IMPOSSIBLE } else { MAX_WASTE }).collect()
    }

    fn links(&self, value: impl Fn(Pose) -> i32) -> Vec<Link> {
        let mut links = Vec::new();
        let touches = |step: &Step| step.from() < step.to() && !(step.cells() & self.cells).is_empty();
        for step in Steps::between(!self.iron, !self.iron).filter(touches) {
            let mut weights = [step.from(), step.to()].map(|cell| match self.weights[cell.index()] {
                0 => Region::entries(self.cells.len()),
                weight => weight,
            });
            weights.sort_unstable();
            let payers = if (step.cells() & self.shared).is_empty() { 1 } else { 2 };
            let waste = |from, to| ((ROLL + value(to) - value(from)) / payers) as u8;
            for before in Face::ROLLING.map(|face| Pose::new(step.from(), face)) {
                let after = before.after(step);
                let offsets = [before, after].map(|pose| self.share_of_index(pose));
                links.push(Link { weights, offsets, wastes: [waste(before, after), waste(after, before)] });
            }
        }
        links
    }
}

/// A roll and its reverse, as the table sees them.
struct Link {
    /// Those of its two cells, the lower first. A cell outside weighs as much as the whole table.
    weights: [usize; 2],
    /// What the die adds to an index on each side of the roll, and the waste of rolling it to the other.
    offsets: [usize; 2],
    wastes: [u8; 2],
}

impl Link {
    fn relax(&self, table: &mut [u8]) {
        // Short runs are much faster when their length is a constant.
        match self.weights[0] {
            1 => self.for_each_run(table, 1, WORD, relax_run),
            WORD => self.for_each_run(table, WORD, FILLINGS * WORD, relax_word),
            run => self.for_each_run(table, run, FILLINGS * run, relax_long_run),
        }
    }

    #[inline(always)]
    fn for_each_run(
        &self,
        table: &mut [u8],
        run: usize,
        stride: usize,
        relax: impl Fn(&mut [u8], &mut [u8], [u8; 2]),
    ) {
        for block in table.chunks_mut(FILLINGS * self.weights[1]) {
            for first in (0..self.weights[1]).step_by(stride) {
                let runs = self.offsets.map(|offset| first + offset..first + offset + run);
                let [before, after] = block.get_disjoint_mut(runs).expect("a roll changes the filling");
                relax(before, after, self.wastes);
            }
        }
    }
}

/// The copies tell the compiler that the runs do not overlap.
#[inline(always)]
fn relax_word(before: &mut [u8], after: &mut [u8], wastes: [u8; 2]) {
    let (mut one, mut other) = ([0; WORD], [0; WORD]);
    one.copy_from_slice(before);
    other.copy_from_slice(after);
    relax_run(&mut one, &mut other, wastes);
    before.copy_from_slice(&one);
    after.copy_from_slice(&other);
}

#[inline(always)]
fn relax_run(before: &mut [u8], after: &mut [u8], wastes: [u8; 2]) {
    // An impossible entry is the greatest as an offer and, with a sign, the least. So it stays, and does not spread.
    let relaxed = |own: u8, other: u8, waste: u8| {
        own.cast_signed().min((other + waste).min(MAX_WASTE).cast_signed()).cast_unsigned()
    };
    for (before, after) in before.iter_mut().zip(after) {
        (*before, *after) = (relaxed(*before, *after, wastes[0]), relaxed(*after, *before, wastes[1]));
    }
}

/// Only in a function of its own does the compiler know that the runs do not overlap.
#[inline(never)]
fn relax_long_run(before: &mut [u8], after: &mut [u8], wastes: [u8; 2]) {
    let (before, before_rest) = before.as_chunks_mut::<16>();
    let (after, after_rest) = after.as_chunks_mut::<16>();
    for (before, after) in before.iter_mut().zip(after) {
        relax_run(before, after, wastes);
    }
    if before_rest.len() == WORD {
        relax_word(before_rest, after_rest, wastes);
    }
}
