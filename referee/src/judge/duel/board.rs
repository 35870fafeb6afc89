//! The dice in play, and what a move does to them.
//! A move is checked in the original referee's order, since the first rule it breaks is the one to name.

use reference_solver::duel::{Cell, Die, Direction, Faces, League, Move, Player};

use super::invalid::{InvalidMove, Obstacle};

/// The dice in the order that bots are told them: a die keeps its place until it is captured.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    pub dice: Vec<Die>,
}

/// A legal move.
#[derive(Debug, Clone, PartialEq)]
pub struct Played {
    pub walk: Walk,
    pub captured: Option<Die>,
}

/// A die on its way.
#[derive(Debug, Clone, PartialEq)]
pub struct Walk {
    /// The die where it has got to.
    pub die: Die,
    /// Every cell that it has stood on, from the first to the present one.
    pub cells: Vec<Cell>,
    steps_left: u8,
}

impl Board {
    pub fn die_on(&self, cell: Cell) -> Option<Die> {
        self.dice.iter().copied().find(|die| die.cell == cell)
    }

    pub fn dice_of(&self, player: Player) -> impl Iterator<Item = Die> {
        self.dice.iter().copied().filter(move |die| die.owner == player)
    }

    /// An invalid move leaves the board as it was.
    pub fn play(&mut self, player: Player, league: League, line: &str) -> Result<Played, InvalidMove> {
        let Move { from, path } = line.parse().map_err(InvalidMove::BadSyntax)?;
        let die = self.die_on(from).ok_or(InvalidMove::NoDie(from))?;
        if die.owner != player {
            return Err(InvalidMove::NotOwnDie(from));
        }
        if path.len() != usize::from(die.faces.top) {
            return Err(InvalidMove::WrongLength { die, steps: path.len() });
        }
        let mut walk = Walk::start(die);
        for direction in path {
            match self.next_cell(&walk, direction) {
                Ok(cell) => walk = walk.advanced(cell, direction),
                Err(obstacle) => return Err(InvalidMove::Step { walk, direction, obstacle }),
            }
        }
        let captured = self.die_on(walk.die.cell);
        if let Some(victim) = captured.filter(|&victim| !may_capture(league, walk.die, victim)) {
            return Err(InvalidMove::CaptureSum { walk, victim });
        }
        self.dice.retain(|&other| Some(other) != captured);
        self.dice.iter_mut().filter(|other| other.cell == from).for_each(|moved| *moved = walk.die);
        Ok(Played { walk, captured })
    }

    pub(super) fn next_cell(&self, walk: &Walk, direction: Direction) -> Result<Cell, Obstacle> {
        let cell = neighbour(walk.die.cell, direction).ok_or(Obstacle::Edge)?;
        if walk.cells.contains(&cell) {
            return Err(Obstacle::Visited(cell));
        }
        match self.die_on(cell) {
            Some(other) if other.owner == walk.die.owner => Err(Obstacle::OwnDie(cell)),
            Some(_) if walk.steps_left > 1 => Err(Obstacle::EnemyDie(cell)),
            _ => Ok(cell),
        }
    }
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

/// `attacker` is the die as it lands.
pub(super) fn may_capture(league: League, attacker: Die, victim: Die) -> bool {
    league == League::One || attacker.faces.top + victim.faces.top == 7
}

fn neighbour(cell: Cell, direction: Direction) -> Option<Cell> {
    let (column, row) = (cell.column(), cell.row());
    match direction {
        Direction::Up => Cell::new(column, row + 1),
        Direction::Down => Cell::new(column, row - 1),
        Direction::Right => Cell::new(column + 1, row),
        Direction::Left => Cell::new(column - 1, row),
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
