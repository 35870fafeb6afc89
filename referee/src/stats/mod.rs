//! Statistics as small pure functions. Nothing here knows a game or a program.

pub mod interval;
pub mod sample;
mod student;
