//! The solved boards, sorted into endings.
//!
//! An ending holds the solved shapes that cover the same number of dark cells. Every roll changes that
//! number by one, so all ways from a position to an ending have the same parity.

use std::collections::BTreeMap;

use super::Target;
use crate::codindice::Face;
use crate::codindice::packed::{Cells, Pose, Position};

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
        let sixes_up = Target::new(iron, (!iron).map(|cell| Pose::new(cell, Face::Top)));
        let list =
            by_colour.into_values().map(|shapes| Ending::new(iron, &shapes, sixes_up.clone())).collect();
        Endings { iron, dice, shapes, list }
    }

    pub fn solved_positions(&self) -> impl Iterator<Item = Position> {
        self.shapes.iter().map(|&shape| Position::solved(self.iron, shape))
    }
}

#[derive(Debug)]
pub struct Ending {
    pub target: Target,
}

impl Ending {
    fn new(iron: Cells, shapes: &[Cells], mut target: Target) -> Ending {
        let ever_taken = shapes.iter().fold(Cells::NONE, |cells, &shape| cells | shape);
        let ever_empty = shapes.iter().fold(Cells::NONE, |cells, &shape| cells | !shape);
        for cell in iron | !ever_taken {
            target.add_filler(Pose::new(cell, Face::Iron), Cells::only(cell));
        }
        // Any one shape has the right number of gaps of each colour.
        for gap in ever_taken & !shapes[0] {
            let colour = if Cells::DARK.contains(gap) { Cells::DARK } else { !Cells::DARK };
            target.add_filler(Pose::vacant(gap), colour & ever_taken & ever_empty);
        }
        Ending { target }
    }
}
