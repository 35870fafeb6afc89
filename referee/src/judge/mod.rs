//! The rules of each game, in plain code that shares no move logic with the reference. Nothing here does I/O.

pub mod codindice;
pub mod duel;
