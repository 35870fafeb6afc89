//! The region bound: an exact table for a few cells of their own, such as a corridor.
//!
//! A roll *wastes* what it costs beyond the fall in its die's value. For every way to fill the region, the table
//! holds the least waste of the rolls that touch it, on any way to a goal. Dice outside are forgotten: one may
//! come in with any face, and there is always room to leave. So any real play is also a play here.
//!
//! The table adds to the sum of the values, since it counts only waste. Two tables add to each other, since
//! only the first counts a roll between their regions. The total is consistent: no roll moves it by more than one.

use super::pose_values::{PoseValues, ROLL};
use super::wastes::{ENTRIES_PER_WORD, FACES, FILLINGS, Link, Wastes};
use crate::codindice::Cell;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Cells, Pose, Position, Step, Steps};

pub struct Region {
    cells: Cells,
    /// The cells whose rolls another table counts.
    counted: Cells,
    iron: Cells,
    /// What each cell's filling is multiplied by in an index.
    weights: [usize; 16],
}

impl Region {
    /// The most entries that the table of a region of `size` cells has.
    pub fn entries(size: usize) -> usize {
        size.checked_sub(1).map_or(1, |others| ENTRIES_PER_WORD * FILLINGS.pow(others as u32))
    }

    pub fn new(iron: Cells, cells: Cells, counted: Cells) -> Region {
        let mut weights = [0; 16];
        // Rolls at the lowest weights link the shortest runs, so these go to the cells with the fewest rolls.
        let rolls = |cell, to: Cells| Steps::between(Cells::only(cell), to & !iron).len();
        let mut order: Vec<_> = cells.collect();
        order.sort_by_key(|&cell| (rolls(cell, !cells), rolls(cell, cells)));
        for (place, cell) in order.into_iter().enumerate() {
            weights[cell.index()] = Region::entries(place);
        }
        Region { cells, counted, iron, weights }
    }

    /// What a die adds to the index of a position. It is zero outside the region.
    #[inline(always)]
    pub fn share_of_index(&self, pose: Pose) -> usize {
        self.weights[pose.cell().index()] * usize::from(pose.face_bits())
    }

    pub fn index(&self, position: Position) -> usize {
        self.cells.map(|cell| self.share_of_index(position.pose(cell))).sum()
    }

    /// The least waste from each filling to that of one of `goals`, and to that of the start.
    pub fn wastes(
        &self,
        cpu: impl Cpu,
        values: &PoseValues,
        start: Position,
        goals: &[Position],
        meter: &Meter,
    ) -> Result<Wastes, Exhausted> {
        let mut wastes = Wastes::unexplored(self.cells.len(), (!start.footprint.occupied).len());
        for (end, positions) in [goals, &[start]].into_iter().enumerate() {
            positions.iter().for_each(|&position| wastes.entries_mut()[self.index(position)][end] = 0);
        }
        let is_upward = |step: &Step| self.weight(step.from()) < self.weight(step.to());
        let steps = Steps::between(self.cells, !self.iron).filter(is_upward);
        wastes.settle(cpu, steps.map(|step| self.link(step, values)).collect(), meter)?;
        Ok(wastes)
    }

    fn weight(&self, cell: Cell) -> usize {
        if self.cells.contains(cell) { self.weights[cell.index()] } else { Region::entries(self.cells.len()) }
    }

    fn link(&self, step: Step, values: &PoseValues) -> Link {
        let poses: [Pose; FACES] = std::array::from_fn(|face| Pose::from_bits(step.from(), face as u8 + 1));
        let wastes = |before: Pose| {
            let rise = values.of(before.after(step)) - values.of(before);
            if self.counted.contains(step.to()) {
                [0; 2]
            } else {
                [ROLL + rise, ROLL - rise].map(|waste| waste as u8)
            }
        };
        Link {
            weights: [step.from(), step.to()].map(|cell| self.weight(cell)),
            rolled: poses.map(|pose| self.share_of_index(pose.after(step))),
            wastes: poses.map(wastes),
        }
    }
}
