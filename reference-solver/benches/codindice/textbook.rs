//! Textbook IDA* for boards without iron: the bound is the sum of each die's own distance to TOP.
//! It has no table and only refuses to undo the last roll. It never returns from an unsolvable board.

use reference_solver::codindice::Face::{self, Bottom, East, North, South, Top, West};
use reference_solver::codindice::Puzzle;

/// Each direction's step along x and y, and the way that the six goes round. Opposites are neighbours.
const DIRECTIONS: [(i8, i8, [Face; 4]); 4] = [
    (-1, 0, [Top, West, Bottom, East]),
    (1, 0, [Top, East, Bottom, West]),
    (0, -1, [Top, North, Bottom, South]),
    (0, 1, [Top, South, Bottom, North]),
];

#[derive(Clone, Copy)]
struct Die {
    x: i8,
    y: i8,
    face: Face,
}

impl Die {
    fn bit(self) -> u16 {
        1 << (self.y * 4 + self.x)
    }

    fn rolled(self, direction: usize) -> Option<Die> {
        let (dx, dy, cycle) = DIRECTIONS[direction];
        let (x, y) = (self.x + dx, self.y + dy);
        let face =
            cycle.iter().position(|&face| face == self.face).map_or(self.face, |at| cycle[(at + 1) % 4]);
        ((0..4).contains(&x) && (0..4).contains(&y)).then_some(Die { x, y, face })
    }

    fn can_turn_up_in(self, rolls: usize) -> bool {
        let mut next = (0..4).filter_map(|direction| self.rolled(direction));
        self.face == Top || rolls > 0 && next.any(|die| die.can_turn_up_in(rolls - 1))
    }

    fn index(self) -> usize {
        (self.y * 4 + self.x) as usize * 6 + self.face as usize
    }
}

struct Search {
    dice: Vec<Die>,
    distances: [usize; 96],
}

pub fn shortest_length(puzzle: &Puzzle) -> usize {
    let mut distances = [0; 96];
    for (cell, face) in (0..16).flat_map(|cell| [Bottom, North, South, East, West].map(|face| (cell, face))) {
        let die = Die { x: cell % 4, y: cell / 4, face };
        distances[die.index()] = (0..).take_while(|&rolls| !die.can_turn_up_in(rolls)).count();
    }
    let dice =
        puzzle.dice().iter().map(|die| Die { x: die.cell.x() as i8, y: die.cell.y() as i8, face: die.face });
    let mut search = Search { dice: dice.collect(), distances };
    (0..).take_while(|&rolls| !search.solves_in(rolls, 0, None)).count()
}

impl Search {
    fn solves_in(&mut self, rolls: usize, rossi: usize, last_direction: Option<usize>) -> bool {
        if self.dice.iter().map(|die| self.distances[die.index()]).sum::<usize>() > rolls {
            return false;
        }
        let occupied = self.dice.iter().map(|die| die.bit()).sum();
        let group = flood(self.dice[rossi].bit(), occupied);
        if rolls == 0 {
            return group == occupied;
        }
        (0..self.dice.len()).any(|id| {
            let die = self.dice[id];
            let mut onward = (0..4).filter(|direction| id != rossi || last_direction != Some(direction ^ 1));
            die.bit() & group != 0
                && onward.any(|direction| {
                    die.rolled(direction).filter(|next| next.bit() & occupied == 0).is_some_and(|next| {
                        self.dice[id] = next;
                        let solved = self.solves_in(rolls - 1, id, Some(direction));
                        self.dice[id] = die;
                        solved
                    })
                })
        })
    }
}

fn flood(group: u16, occupied: u16) -> u16 {
    let grown = (group | group << 1 & 0xEEEE | group >> 1 & 0x7777 | group << 4 | group >> 4) & occupied;
    if grown == group { group } else { flood(grown, occupied) }
}
