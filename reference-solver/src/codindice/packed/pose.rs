//! One die's cell and face in seven bits, ready to index a table.
//! This is the only place in the solver that knows how a six turns.

use super::{Cells, Step};
use crate::codindice::{Cell, Face};

/// The cell above three bits of face: 1 to 6 for a die that rolls, 7 for iron, 0 for no die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pose(pub u8);

/// For each direction, the face bits after a roll by the face bits before it.
const TURNS: [[u8; 8]; 4] = {
    use Face::{Bottom, East, North, South, Top, West};
    let cycles = [
        [Top, West, Bottom, East],
        [Top, East, Bottom, West],
        [Top, North, Bottom, South],
        [Top, South, Bottom, North],
    ];
    let mut turns = [[0, 1, 2, 3, 4, 5, 6, 7]; 4];
    let mut entry = 0;
    while entry < 16 {
        let (direction, place) = (entry / 4, entry % 4);
        let cycle = cycles[direction];
        turns[direction][bits(cycle[place]) as usize] = bits(cycle[(place + 1) % 4]);
        entry += 1;
    }
    turns
};

const fn bits(face: Face) -> u8 {
    face as u8 + 1
}

impl Pose {
    pub const COUNT: usize = 128;

    pub const fn new(cell: Cell, face: Face) -> Pose {
        Pose::from_bits(cell, bits(face))
    }

    pub const fn vacant(cell: Cell) -> Pose {
        Pose::from_bits(cell, 0)
    }

    pub const fn from_bits(cell: Cell, face_bits: u8) -> Pose {
        Pose(cell.index() as u8 * 8 + (face_bits & 7))
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Pose::COUNT
    }

    pub const fn cell(self) -> Cell {
        Cell::at(self.index() / 8)
    }

    pub fn face(self) -> Option<Face> {
        Face::ALL.into_iter().find(|&face| bits(face) == self.face_bits())
    }

    pub const fn face_bits(self) -> u8 {
        self.0 & 7
    }

    /// The pose's cell, if it is that of a die whose six is not on top.
    pub const fn unturned(self) -> Cells {
        let unturned = self.face_bits() > bits(Face::Top) && self.face_bits() < bits(Face::Iron);
        Cells((unturned as u16) << self.cell().index())
    }

    /// The pose after a step that starts on this pose's cell.
    pub const fn after(self, step: Step) -> Pose {
        Pose::from_bits(step.to(), TURNS[step.direction() as usize][self.face_bits() as usize])
    }
}
