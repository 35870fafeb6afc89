//! The solved boards, sorted into endings, and what each die would pay to reach each cell of one.
//!
//! An ending holds the solved shapes that cover the same number of dark cells. Every roll changes that
//! number by one, so all ways from a position to an ending have the same parity.

use std::collections::{BTreeMap, VecDeque};

use crate::codindice::cpu::Bytes;
use crate::codindice::packed::{Cells, Pose, Step, Steps};
use crate::codindice::{Cell, Face};

/// The cost of a cell that is out of reach. It is even, longer than any die's shortest way (there are 96
/// poses), and small enough that the difference of two priced costs fits a byte.
const OUT_OF_REACH: u8 = 100;

/// Every ending for one layout of iron and one number of dice.
#[derive(Debug)]
pub struct Endings {
    pub iron: Cells,
    pub dice: usize,
    /// The cells covered by each solved board.
    pub shapes: Vec<Cells>,
    pub list: Vec<Ending>,
}

impl Endings {
    pub fn new(iron: Cells, dice: usize) -> Endings {
        let mut by_colour = BTreeMap::<usize, Vec<Cells>>::new();
        let shapes: Vec<Cells> = iron.connected_supersets(dice).collect();
        for &shape in &shapes {
            by_colour.entry((shape & Cells::DARK).len()).or_default().push(shape);
        }
        let costs = lone_die_costs(iron);
        let toward = cheapening_rolls(iron, &costs);
        let list = by_colour.into_values().map(|shapes| Ending::new(iron, &shapes, costs, &toward)).collect();
        Endings { iron, dice, shapes, list }
    }
}

#[derive(Debug)]
pub struct Ending {
    costs: [Bytes; Pose::COUNT],
    /// For each pose, the pairs of a cell and a direction in which a roll lowers that cell's cost.
    toward: [Steps; Pose::COUNT],
    /// Stand-ins that claim the cells on which no rolling die ends.
    pub fillers: Vec<Pose>,
}

impl Ending {
    fn new(
        iron: Cells,
        shapes: &[Cells],
        mut costs: [Bytes; Pose::COUNT],
        toward: &[Steps; Pose::COUNT],
    ) -> Ending {
        let ever_taken = shapes.iter().fold(Cells::NONE, |cells, &shape| cells | shape);
        let ever_empty = shapes.iter().fold(Cells::NONE, |cells, &shape| cells | !shape);
        let mut fillers = Vec::new();
        let mut add_filler = |filler: Pose, homes: Cells| {
            homes.for_each(|home| costs[filler.index()][home.index()] = 0);
            fillers.push(filler);
        };
        for cell in iron | !ever_taken {
            add_filler(Pose::new(cell, Face::Iron), Cells::only(cell));
        }
        // Any one shape has the right number of gaps of each colour.
        for gap in ever_taken & !shapes[0] {
            let colour = if Cells::DARK.contains(gap) { Cells::DARK } else { !Cells::DARK };
            add_filler(Pose::vacant(gap), colour & ever_taken & ever_empty);
        }
        Ending { costs, toward: *toward, fillers }
    }

    /// The steps that take this pose closer to one of `homes`, were it alone with the iron.
    #[inline(always)]
    pub fn steps_toward(&self, pose: Pose, homes: Cells) -> Steps {
        (self.toward[pose.index()] & Steps::leaving(homes)).directions_from(pose.cell())
    }

    /// For each cell, the rolls that take this pose there with its six on top, were it alone with the iron.
    /// A cost is odd just when the colour changes, and a roll moves every cost by exactly one.
    #[inline(always)]
    pub fn costs(&self, pose: Pose) -> &Bytes {
        &self.costs[pose.index()]
    }
}

fn lone_die_costs(iron: Cells) -> [Bytes; Pose::COUNT] {
    let mut costs: [Bytes; Pose::COUNT] = std::array::from_fn(|pose| {
        let dark = Cells::DARK.contains(Pose(pose as u8).cell());
        std::array::from_fn(|home| OUT_OF_REACH + u8::from(Cells::DARK.contains(Cell::at(home)) != dark))
    });
    let mut pending = VecDeque::new();
    for home in !iron {
        let pose = Pose::new(home, Face::Top);
        costs[pose.index()][home.index()] = 0;
        pending.push_back(pose);
        while let Some(pose) = pending.pop_front() {
            for step in Steps::between(Cells::only(pose.cell()), !iron) {
                let next = pose.after(step);
                if costs[next.index()][home.index()] >= OUT_OF_REACH {
                    costs[next.index()][home.index()] = costs[pose.index()][home.index()] + 1;
                    pending.push_back(next);
                }
            }
        }
    }
    costs
}

fn cheapening_rolls(iron: Cells, costs: &[Bytes; Pose::COUNT]) -> [Steps; Pose::COUNT] {
    let mut toward = [Steps::NONE; Pose::COUNT];
    for step in Steps::between(!iron, !iron) {
        for pose in Face::ROLLING.map(|face| Pose::new(step.from(), face)) {
            let (before, after) = (costs[pose.index()], costs[pose.after(step).index()]);
            let cheaper = |home: Cell| {
                Steps::only_if(Step::new(home, step.direction()), after[home.index()] < before[home.index()])
            };
            toward[pose.index()] = Cell::all().map(cheaper).fold(toward[pose.index()], |all, one| all | one);
        }
    }
    toward
}
