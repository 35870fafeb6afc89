//! A die that is being rolled along its path.

use reference_solver::duel::{Cell, Die, Direction, Faces};

#[derive(Debug, Clone, PartialEq)]
pub struct Walk {
    /// The die where it has got to.
    pub die: Die,
    /// Every cell that it has stood on, from the first to the present one.
    pub cells: Vec<Cell>,
    pub(super) steps_left: u8,
}

impl Walk {
    pub(super) fn start(die: Die) -> Self {
        Self { die, cells: vec![die.cell], steps_left: die.faces.top }
    }

    pub(super) fn advanced(&self, cell: Cell, roll_towards: Direction) -> Self {
        Self {
            die: Die { cell, faces: roll(self.die.faces, roll_towards), ..self.die },
            cells: [&self.cells[..], &[cell]].concat(),
            steps_left: self.steps_left - 1,
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.steps_left == 0
    }
}

fn roll(faces: Faces, direction: Direction) -> Faces {
    let Faces { top, front, bottom, back, left, right } = faces;
    match direction {
        Direction::Up => Faces { top: front, front: bottom, bottom: back, back: top, ..faces },
        Direction::Down => Faces { top: back, front: top, bottom: front, back: bottom, ..faces },
        Direction::Right => Faces { top: left, left: bottom, bottom: right, right: top, ..faces },
        Direction::Left => Faces { top: right, left: top, bottom: left, right: bottom, ..faces },
    }
}
