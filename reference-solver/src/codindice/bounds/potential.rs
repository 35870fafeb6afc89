//! The potential of a position: a bound on its distance to the solved boards, less one on that to the start.
//!
//! Each bound is a sum of pose values and two region tables. The search from both ends needs only their
//! difference, and only that a roll moves it by at most two rolls. Constant terms are therefore left out.

use std::ops::{Add, Sub};

use super::Division;
use super::pose_values::{PoseValues, ROLL};
use super::region::Region;
use super::wastes::{Entry, Wastes};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Pose, Position, Step, Steps};
use crate::codindice::{Cell, Face};

/// Where in the features the index of each region starts, and where the values do. There is room for 9 and 8 cells.
const SHIFTS: [u32; 3] = [0, 26, 49];
/// A position's features are added up from those of two cells at a time.
const PAIR_BITS: usize = 6;
const PAIRS: usize = Position::FACE_BITS as usize / PAIR_BITS;

/// All that the potential depends on, in one word that is a sum over the dice:
/// their values, then the index in each region's table.
#[derive(Clone, Copy, Default)]
pub struct Features(i64);

impl Add for Features {
    type Output = Features;

    fn add(self, other: Features) -> Features {
        Features(self.0 + other.0)
    }
}

impl Sub for Features {
    type Output = Features;

    fn sub(self, other: Features) -> Features {
        Features(self.0 - other.0)
    }
}

/// What a roll does to a position's features and to the faces in its key.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub features: Features,
    pub faces: u64,
    pub undo: Step,
}

pub struct Potential {
    by_pair: [[Features; 1 << PAIR_BITS]; PAIRS],
    /// By step, and by the face of its die.
    changes: Box<[[Change; 8]; Step::COUNT]>,
    tables: [Vec<u8>; 2],
}

impl Potential {
    /// The most that one roll changes a potential by.
    pub const MAX_CHANGE: i32 = 2 * ROLL;

    pub fn new(
        cpu: impl Cpu,
        start: Position,
        goals: &[Position],
        values: &PoseValues,
        division: Division,
        meter: &Meter,
    ) -> Result<Potential, Exhausted> {
        let regions = division.regions(start.footprint.iron);
        let table =
            |region: &Region| region.wastes(cpu, values, start, goals, meter).map(Wastes::into_differences);
        let of_pose = |pose: Pose| {
            let value = if pose.face().is_some() { 2 * values.of(pose) } else { 0 };
            let [first, second] = regions.each_ref().map(|region| region.share_of_index(pose) as i64);
            Features(i64::from(value) << SHIFTS[2] | second << SHIFTS[1] | first)
        };
        let by_pair = std::array::from_fn(|pair| {
            let of_cell = |cell, bits: usize| of_pose(Pose::from_bits(Cell::at(cell), bits as u8));
            std::array::from_fn(|bits| of_cell(2 * pair, bits) + of_cell(2 * pair + 1, bits >> 3))
        });
        let mut changes = Box::new([[Change::default(); 8]; Step::COUNT]);
        for step in Steps::between(!start.footprint.iron, !start.footprint.iron) {
            for before in Face::ROLLING.map(|face| Pose::new(step.from(), face)) {
                let after = before.after(step);
                changes[step.index()][usize::from(before.face_bits())] = Change {
                    features: of_pose(after) - of_pose(before),
                    faces: Position::key_bits(before) ^ Position::key_bits(after),
                    undo: step.reversed(),
                };
            }
        }
        Ok(Potential { by_pair, changes, tables: [table(&regions[0])?, table(&regions[1])?] })
    }

    /// The most memory that it takes to make a potential with these regions.
    pub fn peak_bytes(division: Division) -> usize {
        size_of::<Entry>() * division.entries()
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(Vec::len).sum()
    }

    pub fn at(&self, position: Position) -> i32 {
        self.of(self.features(position.key()))
    }

    #[inline(always)]
    pub fn features(&self, key: u64) -> Features {
        let of_pair =
            |pair: usize| self.by_pair[pair][(key >> (pair * PAIR_BITS)) as usize % (1 << PAIR_BITS)];
        (0..PAIRS).map(of_pair).fold(Features::default(), Features::add)
    }

    #[inline(always)]
    pub fn change(&self, pose: Pose, step: Step) -> Change {
        self.changes[step.index()][usize::from(pose.face_bits())]
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, features: Features) {
        cpu.prefetch(self.waste(0, features));
        cpu.prefetch(self.waste(1, features));
    }

    #[inline(always)]
    pub fn of(&self, features: Features) -> i32 {
        (features.0 >> SHIFTS[2]) as i32
            + i32::from(self.waste(0, features).cast_signed())
            + i32::from(self.waste(1, features).cast_signed())
    }

    #[inline(always)]
    fn waste(&self, region: usize, features: Features) -> &u8 {
        let index = (features.0 & ((1 << SHIFTS[region + 1]) - 1)) >> SHIFTS[region];
        &self.tables[region][index as usize]
    }
}
