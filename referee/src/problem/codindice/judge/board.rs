//! The rules of CodinDice, written to be read.

use std::fmt;

use reference_solver::codindice::{Cell, Die, Direction, Face, Puzzle, Roll};

use crate::support::text::list;

/// The dice, in id order, and the one that Rossi stands on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    dice: Vec<Die>,
    rossi: usize,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum IllegalRoll {
    #[error("there is no die {die}: ids run from 0 to {last}")]
    NoSuchDie { die: usize, last: usize },
    #[error("die {die} at {cell} is iron, and iron never moves")]
    Iron { die: usize, cell: Cell },
    #[error(
        "die {die} at {cell} is outside Rossi's group: he stands on die {rossi} and can reach only {}, \
         walking over dice that touch along an edge", name_dice(.group)
    )]
    OutsideGroup { die: usize, cell: Cell, rossi: usize, group: Vec<usize> },
    #[error("die {die} at {cell} would roll off the board")]
    OffBoard { die: usize, cell: Cell },
    #[error("die {die} cannot roll to {cell}: that cell is taken by die {occupant}")]
    CellTaken { die: usize, cell: Cell, occupant: usize },
}

/// What a board lacks to be solved.
#[derive(Debug, PartialEq)]
pub struct Unsolved {
    sixes_not_on_top: Vec<(usize, Face)>,
    groups: Vec<Vec<usize>>,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { dice: puzzle.dice().to_vec(), rossi: 0 }
    }

    pub fn dice(&self) -> &[Die] {
        &self.dice
    }

    pub fn rossi(&self) -> usize {
        self.rossi
    }

    /// The puzzle that starts here. Rossi starts on die 0, so his die and that one trade ids.
    pub fn as_puzzle(&self) -> Option<Puzzle> {
        let mut dice = self.dice.clone();
        dice.swap(0, self.rossi);
        Puzzle::new(dice).ok()
    }

    /// The dice that Rossi can walk to, in id order.
    pub fn rossis_group(&self) -> Vec<usize> {
        self.group_of(self.rossi)
    }

    /// Plays a roll, or leaves the board as it was and names the rule that forbids it.
    pub fn roll(&mut self, Roll { die, direction }: Roll) -> Result<(), IllegalRoll> {
        let Some(&Die { cell, face }) = self.dice.get(die) else {
            return Err(IllegalRoll::NoSuchDie { die, last: self.dice.len() - 1 });
        };
        if face == Face::Iron {
            return Err(IllegalRoll::Iron { die, cell });
        }
        let group = self.rossis_group();
        if !group.contains(&die) {
            return Err(IllegalRoll::OutsideGroup { die, cell, rossi: self.rossi, group });
        }
        let Some(target) = neighbour(cell, direction) else {
            return Err(IllegalRoll::OffBoard { die, cell });
        };
        if let Some(occupant) = self.dice.iter().position(|other| other.cell == target) {
            return Err(IllegalRoll::CellTaken { die, cell: target, occupant });
        }
        self.dice[die] = Die { cell: target, face: six_after(face, direction) };
        self.rossi = die;
        Ok(())
    }

    /// `None` once every six is on top and all dice are one group.
    pub fn unsolved(&self) -> Option<Unsolved> {
        let faces = self.dice.iter().map(|die| die.face).enumerate();
        let sixes_not_on_top: Vec<_> =
            faces.filter(|(_, face)| !matches!(face, Face::Top | Face::Iron)).collect();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for die in 0..self.dice.len() {
            if !groups.iter().any(|group| group.contains(&die)) {
                groups.push(self.group_of(die));
            }
        }
        (!sixes_not_on_top.is_empty() || groups.len() > 1).then_some(Unsolved { sixes_not_on_top, groups })
    }

    fn group_of(&self, die: usize) -> Vec<usize> {
        let mut group = vec![die];
        let mut visited = 0;
        while let Some(&member) = group.get(visited) {
            for other in 0..self.dice.len() {
                if touch(self.dice[member].cell, self.dice[other].cell) && !group.contains(&other) {
                    group.push(other);
                }
            }
            visited += 1;
        }
        group.sort_unstable();
        group
    }
}

fn touch(one: Cell, other: Cell) -> bool {
    one.x().abs_diff(other.x()) + one.y().abs_diff(other.y()) == 1
}

fn neighbour(cell: Cell, direction: Direction) -> Option<Cell> {
    let (x, y) = (cell.x(), cell.y());
    match direction {
        Direction::Right => Cell::new(x + 1, y),
        Direction::Left => Cell::new(x.checked_sub(1)?, y),
        Direction::Down => Cell::new(x, y + 1),
        Direction::Up => Cell::new(x, y.checked_sub(1)?),
    }
}

/// The six goes from the top to the leading side, the bottom, the trailing side and the top again.
fn six_after(face: Face, direction: Direction) -> Face {
    let (leading, trailing) = match direction {
        Direction::Right => (Face::East, Face::West),
        Direction::Left => (Face::West, Face::East),
        Direction::Down => (Face::South, Face::North),
        Direction::Up => (Face::North, Face::South),
    };
    match face {
        Face::Top => leading,
        Face::Bottom => trailing,
        _ if face == leading => Face::Bottom,
        _ if face == trailing => Face::Top,
        _ => face,
    }
}

fn name_dice(ids: &[usize]) -> String {
    format!("{} {}", if ids.len() == 1 { "die" } else { "dice" }, list(ids))
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lacks = Vec::new();
        if !self.sixes_not_on_top.is_empty() {
            let dice = list(self.sixes_not_on_top.iter().map(|(die, face)| format!("die {die} ({face})")));
            lacks.push(format!("the six is not on top of {dice}"));
        }
        if self.groups.len() > 1 {
            let groups = list(self.groups.iter().map(|group| format!("[{}]", list(group))));
            lacks.push(format!("the dice form {} groups instead of one: {groups}", self.groups.len()));
        }
        f.write_str(&lacks.join(", and "))
    }
}
