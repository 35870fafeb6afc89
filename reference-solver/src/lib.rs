//! The reference players of Dice Referee: each game's positions, wire text and fast search.
//!
//! This crate knows games, and nothing of processes, files or reports.

pub mod codindice;
pub mod duel;
