//! What a quiet position is worth to the side to move, in thousandths of a die.
//! The weights were tuned by SPSA, over about 3,000 games a league between copies of the search at depth 2.

use super::Score;
use crate::duel::bitboard::Bitboard;
use crate::duel::routes::Routes;
use crate::duel::{Cell, League, Position};

pub const DIE: Score = 1000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    /// For the number on top, from 1 to 6: a high one reaches more cells by more paths.
    pub top: [Score; 6],
    /// For each column and each row between a die and the nearest edges.
    pub centre: Score,
    /// For each enemy die on a cell that a die could reach on an empty board.
    pub pressure: Score,
}

impl Weights {
    pub fn tuned(league: League) -> Self {
        match league {
            League::One => Self { top: [-71, -39, 15, 57, 111, 107], centre: 19, pressure: 25 },
            League::Two => Self { top: [-68, -19, 27, 84, 124, 152], centre: 9, pressure: 11 },
        }
    }

    pub fn evaluate(&self, position: &Position) -> Score {
        let (ours, theirs) = (position.ours(), position.theirs());
        self.worth(position, ours, theirs) - self.worth(position, theirs, ours)
    }

    fn worth(&self, position: &Position, dice: Bitboard, enemies: Bitboard) -> Score {
        let worth = |cell| {
            let top = position.orientation(cell).top();
            let in_reach = Routes::from(cell, top).reach & enemies;
            DIE + self.top[usize::from(top) - 1]
                + self.centre * centrality(cell)
                + self.pressure * in_reach.len()
        };
        dice.cells().map(worth).sum()
    }
}

fn centrality(cell: Cell) -> Score {
    let from_edge = |line: i8| line.min(7 - line);
    Score::from(from_edge(cell.column()) + from_edge(cell.row()))
}
