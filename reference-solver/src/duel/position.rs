//! A board and the side to move, in the form that the move generator and the search work on.
//! It is small enough to copy for each move, so nothing is ever undone.

use super::bitboard::Bitboard;
use super::orientation::Orientation;
use super::{Cell, Die, League, Player};

/// A board, the player to move and the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    sides: [Bitboard; 2],
    /// The default on empty cells, so that equal boards compare equal.
    orientations: [Orientation; 64],
    /// A hash of the dice, kept up to date move by move.
    key: u64,
    mover: Player,
    league: League,
}

/// A list of dice that no game can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpossibleBoard {
    /// Two dice stand on this cell.
    #[error("two dice stand on {0}")]
    SharedCell(Cell),
    /// The die on this cell is not the game's die, however it is turned.
    #[error("the faces of the die on {0} are not those of a Dice Duel die")]
    UnknownFaces(Cell),
}

/// What a move does, whichever path it takes to do it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hop {
    pub from: Cell,
    pub to: Cell,
    pub lands: Orientation,
}

impl Position {
    /// The position in which `mover` is to play.
    pub fn new(dice: &[Die], mover: Player, league: League) -> Result<Self, ImpossibleBoard> {
        let mut position = Self {
            sides: [Bitboard::EMPTY; 2],
            orientations: [Orientation::default(); 64],
            key: 0,
            mover,
            league,
        };
        for die in dice {
            if position.occupied().contains(die.cell) {
                return Err(ImpossibleBoard::SharedCell(die.cell));
            }
            let orientation = Orientation::of(die.faces).ok_or(ImpossibleBoard::UnknownFaces(die.cell))?;
            position.put(die.owner, die.cell, orientation);
        }
        Ok(position)
    }

    /// The dice on the board, in no particular order.
    pub fn dice(&self) -> impl Iterator<Item = Die> {
        Player::BOTH.into_iter().flat_map(move |owner| {
            self.side(owner).cells().map(move |cell| Die {
                owner,
                cell,
                faces: self.orientation(cell).faces(),
            })
        })
    }

    pub(super) fn after(&self, hop: Hop) -> Self {
        let mut next = self.after_passing();
        if self.theirs().contains(hop.to) {
            next.lift(self.mover.opponent(), hop.to);
        }
        next.lift(self.mover, hop.from);
        next.put(self.mover, hop.to, hop.lands);
        next
    }

    /// The rules have no pass; the search uses one to ask what the opponent threatens.
    pub(super) fn after_passing(&self) -> Self {
        Self { mover: self.mover.opponent(), ..*self }
    }

    pub(super) fn ours(&self) -> Bitboard {
        self.side(self.mover)
    }

    pub(super) fn theirs(&self) -> Bitboard {
        self.side(self.mover.opponent())
    }

    pub(super) fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    /// How many more dice the mover has than its opponent.
    pub(super) fn lead(&self) -> i32 {
        self.ours().len() - self.theirs().len()
    }

    pub(super) fn orientation(&self, cell: Cell) -> Orientation {
        self.orientations[cell.index()]
    }

    pub(super) fn league(&self) -> League {
        self.league
    }

    pub(super) fn key(&self) -> u64 {
        self.key
    }

    fn side(&self, player: Player) -> Bitboard {
        self.sides[player.index()]
    }

    fn put(&mut self, owner: Player, cell: Cell, orientation: Orientation) {
        self.sides[owner.index()].toggle(cell);
        self.orientations[cell.index()] = orientation;
        self.key ^= die_key(owner, cell, orientation);
    }

    fn lift(&mut self, owner: Player, cell: Cell) {
        self.sides[owner.index()].toggle(cell);
        self.key ^= die_key(owner, cell, std::mem::take(&mut self.orientations[cell.index()]));
    }
}

/// Zobrist hashing, with a few multiplications in place of a table of random numbers.
fn die_key(owner: Player, cell: Cell, orientation: Orientation) -> u64 {
    let die = (orientation.index() * 64 + cell.index()) * 2 + owner.index() + 1;
    let scramble = |bits: u64| {
        let product = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 31
    };
    scramble(scramble(die as u64))
}
