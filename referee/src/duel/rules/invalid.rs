//! The ways in which a bot's line can break the rules.
//! Each carries its evidence, so that it can name the rule, the step and the cells concerned.

use std::fmt;

use reference_solver::duel::{Cell, Die, Direction, SyntaxError};

use super::walk::Walk;
use crate::support::text::count;

#[derive(Debug, Clone, PartialEq)]
pub enum InvalidMove {
    BadSyntax(SyntaxError),
    NoDie(Cell),
    NotOwnDie(Cell),
    WrongLength {
        die: Die,
        steps: usize,
    },
    /// `walk` is as far as the die got.
    Step {
        walk: Walk,
        direction: Direction,
        obstacle: Obstacle,
    },
    CaptureSum {
        walk: Walk,
        victim: Die,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle {
    Edge,
    Visited(Cell),
    OwnDie(Cell),
    EnemyDie(Cell),
}

impl InvalidMove {
    /// The rule's name in docs/duel-rules.md.
    pub fn rule(&self) -> &'static str {
        match self {
            Self::BadSyntax(_) => "bad-syntax",
            Self::NoDie(_) => "no-die",
            Self::NotOwnDie(_) => "not-own-die",
            Self::WrongLength { .. } => "wrong-length",
            Self::Step { obstacle: Obstacle::Edge, .. } => "off-board",
            Self::Step { obstacle: Obstacle::Visited(_), .. } => "revisit",
            Self::Step { obstacle: Obstacle::OwnDie(_), .. } => "own-die",
            Self::Step { obstacle: Obstacle::EnemyDie(_), .. } => "blocked",
            Self::CaptureSum { .. } => "capture-sum",
        }
    }

    /// The cell that the line names, then each cell that the die reached before it broke the rule.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::BadSyntax(_) => &[],
            Self::NoDie(cell) | Self::NotOwnDie(cell) | Self::WrongLength { die: Die { cell, .. }, .. } => {
                std::slice::from_ref(cell)
            }
            Self::Step { walk, .. } | Self::CaptureSum { walk, .. } => &walk.cells,
        }
    }
}

impl fmt::Display for InvalidMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadSyntax(problem) => write!(f, "{problem}, as in \"A1 URR\""),
            Self::NoDie(cell) => write!(f, "there is no die on {cell}"),
            Self::NotOwnDie(cell) => write!(f, "the die on {cell} is the opponent's"),
            Self::WrongLength { die, steps } => {
                write!(
                    f,
                    "the die on {} shows {}, but the path has {}",
                    die.cell,
                    die.faces.top,
                    count(*steps, "step")
                )
            }
            Self::Step { walk, direction, obstacle } => {
                write!(f, "step {} ({direction} from {}) {obstacle}", walk.cells.len(), walk.die.cell)
            }
            Self::CaptureSum { walk, victim } => write!(
                f,
                "step {} lands on {} showing {} against {}, and in league 2 the two must add up to 7",
                walk.cells.len() - 1,
                victim.cell,
                walk.die.faces.top,
                victim.faces.top
            ),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Edge => write!(f, "leaves the board"),
            Self::Visited(cell) => {
                write!(f, "returns to {cell}, where the die has already been in this move")
            }
            Self::OwnDie(cell) => write!(f, "runs into the player's own die on {cell}"),
            Self::EnemyDie(cell) => {
                write!(f, "runs into the enemy die on {cell}, and only the last step may capture")
            }
        }
    }
}
