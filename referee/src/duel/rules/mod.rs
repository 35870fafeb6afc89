//! The rules of Dice Duel, as the original referee applies them. docs/duel-rules.md states them in words.
//! A [`Game`] is fed one line a turn; [`Replay`] turns a finished game's lines back into boards and paths.

mod board;
mod game;
mod invalid;
mod opening;
mod position;
mod replay;
mod stuck;
#[cfg(test)]
mod tests;
mod walk;

pub use board::Board;
pub use game::{Game, GameEnding};
pub use position::StartPosition;
pub use replay::{Replay, Turn};
