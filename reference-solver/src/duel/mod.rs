//! Dice Duel, a two-player game by eulerscheZahl: its value types, its wire text, a fast move
//! generator and three bots.
//!
//! ```
//! use reference_solver::duel::{Bot, Effort, League, Strategy, read_turn};
//!
//! let mut input = "2\n0 A1 1 5 6 4 2 3\n1 A2 2 1 3 6 5 4\n".as_bytes();
//! let dice = read_turn(&mut input)?.expect("the input holds one turn");
//! let mut bot = Bot::new(Strategy::Reference, League::One, Effort::Depth(2));
//! let capture = bot.answer(&dice)?.expect("the die can move");
//! assert_eq!(capture.to_string(), "A1 U");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bitboard;
mod bot;
mod cell;
mod die;
mod greedy;
mod league;
mod movegen;
mod moves;
mod orientation;
mod position;
mod routes;
mod search;
mod wire;

pub use analysis::{Analyst, Appraisal, Outlook};
pub use bot::{Bot, Effort, Strategy};
pub use cell::Cell;
pub use die::{Die, Faces, Player};
pub use league::League;
pub use moves::{Direction, Move};
pub use position::{ImpossibleBoard, Position};
pub use wire::{ReadTurnError, SyntaxError, read_turn, turn_text};

/// A game ends after this many moves, counting both players'.
pub const TURN_LIMIT: u8 = 200;
