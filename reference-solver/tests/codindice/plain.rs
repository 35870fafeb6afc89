//! The rules written plainly, and a breadth-first search over them.
//! Nothing here shares move logic with the solver.

use std::collections::{HashMap, HashSet};

use reference_solver::codindice::{Cell, Die, Direction, Face, Puzzle, Roll};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board {
    dice: Vec<Die>,
    rossi: usize,
}

impl Board {
    fn new(puzzle: &Puzzle) -> Board {
        Board { dice: puzzle.dice().to_vec(), rossi: 0 }
    }

    fn group(&self) -> Vec<usize> {
        let touch = |a: Cell, b: Cell| a.x().abs_diff(b.x()) + a.y().abs_diff(b.y()) == 1;
        let mut group = vec![self.rossi];
        while let Some(joining) = (0..self.dice.len()).find(|id| {
            !group.contains(id)
                && group.iter().any(|&member| touch(self.dice[member].cell, self.dice[*id].cell))
        }) {
            group.push(joining);
        }
        group
    }

    /// One name for all boards that differ only in ids, or in Rossi's place within his group.
    fn canonical(mut self) -> Board {
        let first = self.group().into_iter().map(|id| self.dice[id]).fold(self.dice[self.rossi], Die::min);
        self.dice.sort();
        Board { rossi: self.dice.partition_point(|&die| die < first), ..self }
    }

    fn is_solved(&self) -> bool {
        self.dice.iter().all(|die| matches!(die.face, Face::Top | Face::Iron))
            && self.group().len() == self.dice.len()
    }

    /// Every legal roll, with the board that it leaves.
    fn rolls(&self) -> impl Iterator<Item = (Roll, Board)> {
        let rolls =
            self.group().into_iter().flat_map(|die| Direction::ALL.map(|direction| Roll { die, direction }));
        rolls.filter_map(|roll| Some((roll, self.tipped(roll)?)))
    }

    fn tipped(&self, roll: Roll) -> Option<Board> {
        use Face::{Bottom, East, Iron, North, South, Top, West};
        let Die { cell, face } = self.dice[roll.die];
        let (dx, dy, cycle) = match roll.direction {
            Direction::Left => (-1, 0, [Top, West, Bottom, East]),
            Direction::Right => (1, 0, [Top, East, Bottom, West]),
            Direction::Up => (0, -1, [Top, North, Bottom, South]),
            Direction::Down => (0, 1, [Top, South, Bottom, North]),
        };
        let cell = Cell::new(cell.x().checked_add_signed(dx)?, cell.y().checked_add_signed(dy)?)?;
        if face == Iron || self.dice.iter().any(|die| die.cell == cell) {
            return None;
        }
        let face = cycle.iter().position(|&side| side == face).map_or(face, |place| cycle[(place + 1) % 4]);
        let mut dice = self.dice.clone();
        dice[roll.die] = Die { cell, face };
        Some(Board { dice, rossi: roll.die })
    }
}

/// Whether every roll is legal and the last one leaves the puzzle solved.
pub fn solves(puzzle: &Puzzle, rolls: &[Roll]) -> bool {
    let play =
        |board: Board, roll: &Roll| board.rolls().find(|(legal, _)| legal == roll).map(|(_, next)| next);
    rolls.iter().try_fold(Board::new(puzzle), play).is_some_and(|board| board.is_solved())
}

/// The length of the shortest solutions and how many there are, if there is any.
pub fn shortest(puzzle: &Puzzle) -> Option<(usize, u64)> {
    let mut ways = HashMap::from([(Board::new(puzzle).canonical(), 1)]);
    let mut seen = HashSet::new();
    let mut length = 0;
    while !ways.is_empty() {
        let solutions = ways.iter().filter(|(board, _)| board.is_solved()).map(|(_, count)| count).sum();
        if solutions > 0 {
            return Some((length, solutions));
        }
        seen.extend(ways.keys().cloned());
        for (board, count) in std::mem::take(&mut ways) {
            let next = board.rolls().map(|(_, next)| next.canonical());
            next.filter(|next| !seen.contains(next)).for_each(|next| *ways.entry(next).or_default() += count);
        }
        length += 1;
    }
    None
}
