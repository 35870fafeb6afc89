//! Statistics as small pure functions. Nothing here knows a game or a program.

pub mod elo;
pub mod interval;
pub mod paired;
pub mod power_law;
pub mod ratings;
pub mod sample;
pub mod sprt;
mod student;
pub mod trials;
