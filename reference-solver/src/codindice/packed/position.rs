//! A whole board between two rolls, in two machine words.
//! Rossi walks within his group for free, so only the group is kept, not his cell.

use super::{Cells, Pose, Step, Steps};
use crate::codindice::{Cell, Face, Puzzle};

/// The lowest face bit of every cell. It alone is set where a six is on top.
const LOWEST_BITS: u64 = 0x2492_4924_9249;

/// A board without its faces. It alone decides which steps are legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footprint {
    pub iron: Cells,
    /// The cells with a die, iron included.
    pub occupied: Cells,
    /// Rossi's group.
    pub group: Cells,
}

impl Footprint {
    pub fn rolling(self) -> Cells {
        self.occupied & !self.iron
    }

    pub fn is_one_group(self) -> bool {
        self.group == self.occupied
    }

    /// What Rossi's group adds to a key.
    #[inline(always)]
    pub fn key_bits(self) -> u64 {
        (self.group.first().index() as u64) << Position::FACE_BITS
    }

    #[inline(always)]
    pub fn steps(self) -> Steps {
        Steps::between(self.group & !self.iron, !self.occupied)
    }

    #[inline(always)]
    pub fn after(self, step: Step) -> Footprint {
        let occupied = self.occupied ^ step.cells();
        Footprint { iron: self.iron, occupied, group: occupied.group_of(step.to()) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The face bits of the dice that roll, three for each cell.
    faces: u64,
    pub footprint: Footprint,
}

impl Position {
    /// A key has three bits of face for each cell, and above them the first cell of Rossi's group.
    pub const FACE_BITS: u32 = 48;
    pub const KEY_BITS: u32 = Self::FACE_BITS + 4;

    pub fn of(puzzle: &Puzzle) -> Position {
        let dice = puzzle.dice();
        let occupied: Cells = dice.iter().map(|die| die.cell).collect();
        let iron = dice.iter().filter(|die| die.face == Face::Iron).map(|die| die.cell).collect();
        let rolling = dice.iter().filter(|die| die.face != Face::Iron);
        Position {
            faces: rolling.map(|die| Position::key_bits(Pose::new(die.cell, die.face))).sum(),
            footprint: Footprint { iron, occupied, group: occupied.group_of(dice[0].cell) },
        }
    }

    /// The solved board whose dice cover `shape`, a single group that includes the iron.
    pub fn solved(iron: Cells, shape: Cells) -> Position {
        Position {
            faces: (shape & !iron).map(|cell| Position::key_bits(Pose::new(cell, Face::Top))).sum(),
            footprint: Footprint { iron, occupied: shape, group: shape },
        }
    }

    #[inline(always)]
    pub fn is_solved(self) -> bool {
        self.faces & !LOWEST_BITS == 0 && self.footprint.is_one_group()
    }

    /// The pose of the rolling die on this cell.
    #[inline(always)]
    pub fn pose(self, cell: Cell) -> Pose {
        Position::pose_in_key(self.faces, cell)
    }

    #[inline(always)]
    pub fn after(self, step: Step) -> Position {
        let pose = self.pose(step.from());
        Position {
            faces: self.faces ^ Position::key_bits(pose) ^ Position::key_bits(pose.after(step)),
            footprint: self.footprint.after(step),
        }
    }

    pub fn neighbours(self) -> impl Iterator<Item = Position> {
        self.footprint.steps().map(move |step| self.after(step))
    }

    pub fn after_all(self, steps: &[Step]) -> Position {
        steps.iter().fold(self, |position, &step| position.after(step))
    }

    /// Tells apart any two positions with the same iron.
    #[inline(always)]
    pub fn key(self) -> u64 {
        self.faces | self.footprint.key_bits()
    }

    #[inline(always)]
    pub fn from_key(iron: Cells, key: u64) -> Position {
        let faces = key & ((1 << Self::FACE_BITS) - 1);
        let occupied = iron | Position::rolling_in_key(key);
        let group = occupied.group_of(Cell::at((key >> Self::FACE_BITS) as usize));
        Position { faces, footprint: Footprint { iron, occupied, group } }
    }

    /// What a rolling die adds to a key.
    #[inline(always)]
    pub fn key_bits(pose: Pose) -> u64 {
        u64::from(pose.face_bits()) << (3 * pose.cell().index())
    }

    #[inline(always)]
    pub fn pose_in_key(key: u64, cell: Cell) -> Pose {
        Pose::from_bits(cell, (key >> (3 * cell.index())) as u8)
    }

    #[inline(always)]
    pub fn rolling_in_key(key: u64) -> Cells {
        // One bit for each die, then the bits drawn together from every third place.
        let mut dice = (key | key >> 1 | key >> 2) & LOWEST_BITS;
        for (shift, mask) in [(2, 0x0C30_C30C_30C3), (4, 0x00F0_0F00_F00F), (8, 0xFF00_00FF), (16, 0xFFFF)] {
            dice = (dice | dice >> shift) & mask;
        }
        Cells(dice as u16)
    }

    /// A key scrambled one to one into the top [`Self::KEY_BITS`] bits of a word.
    #[inline(always)]
    pub fn scramble(key: u64) -> u64 {
        ((key ^ key >> 25) << (64 - Self::KEY_BITS)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    /// Where a scrambled key belongs among `slots` slots. Its top bits decide.
    #[inline(always)]
    pub fn place(scrambled: u64, slots: usize) -> usize {
        ((u128::from(scrambled) * slots as u128) >> 64) as usize
    }
}
