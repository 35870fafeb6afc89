//! The dice in play, and what a move does to them.
//! A move is checked in the original referee's order, since the first rule it breaks is the one to name.

use reference_solver::duel::{Cell, Die, Direction, League, Move, Player};

use super::invalid::{InvalidMove, Obstacle};
use super::walk::Walk;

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
