//! A whole board between two rolls, in two machine words.
//! Rossi walks within his group for free, so only the group is kept, not his cell.

use super::{Cells, Pose, Step, Steps};
use crate::codindice::{Cell, Face, Puzzle};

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
    pub const KEY_BITS: u32 = 52;

    pub fn of(puzzle: &Puzzle) -> Position {
        let dice = puzzle.dice();
        let occupied: Cells = dice.iter().map(|die| die.cell).collect();
        let iron = dice.iter().filter(|die| die.face == Face::Iron).map(|die| die.cell).collect();
        let rolling = dice.iter().filter(|die| die.face != Face::Iron);
        Position {
            faces: rolling.map(|die| packed(Pose::new(die.cell, die.face))).sum(),
            footprint: Footprint { iron, occupied, group: occupied.group_of(dice[0].cell) },
        }
    }

    /// The solved board whose dice cover `shape`, a single group that includes the iron.
    pub fn solved(iron: Cells, shape: Cells) -> Position {
        Position {
            faces: (shape & !iron).map(|cell| packed(Pose::new(cell, Face::Top))).sum(),
            footprint: Footprint { iron, occupied: shape, group: shape },
        }
    }

    pub fn is_solved(self) -> bool {
        self.footprint.is_one_group()
            && self == Position::solved(self.footprint.iron, self.footprint.occupied)
    }

    /// The pose of the rolling die on this cell.
    #[inline(always)]
    pub fn pose(self, cell: Cell) -> Pose {
        Pose::from_bits(cell, (self.faces >> (3 * cell.index())) as u8)
    }

    #[inline(always)]
    pub fn after(self, step: Step) -> Position {
        let pose = self.pose(step.from());
        Position {
            faces: self.faces ^ packed(pose) ^ packed(pose.after(step)),
            footprint: self.footprint.after(step),
        }
    }

    /// Tells apart any two positions with the same iron.
    #[inline(always)]
    pub fn key(self) -> u64 {
        self.faces | (self.footprint.group.first().index() as u64) << 48
    }

    /// The key scrambled one to one into the top [`Self::KEY_BITS`] bits of a word.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let key = self.key();
        ((key ^ key >> 25) << (64 - Self::KEY_BITS)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

fn packed(pose: Pose) -> u64 {
    u64::from(pose.face_bits()) << (3 * pose.cell().index())
}
