//! One self-contained page. Templates draw its tables and charts, and scripts its grid and its replays,
//! from positions that the judge computed: no rule of either game is written here.

mod assets;
mod bench;
mod chart;
mod duel;
mod frame;
mod games;
mod grid;
mod overview;
mod replays;
mod student;
mod table;

pub use duel::write as write_duel;
pub use overview::write;
pub use student::write as write_feedback;
