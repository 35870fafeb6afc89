//! Writes a document as one self-contained page. Scripts draw its grid and its replays, from data that a
//! problem's judge computed: no rule of any game is written here.

pub mod address;
mod assets;
pub mod bench;
pub mod chart;
mod grid;
pub mod history;
mod marks;
mod names;
mod page;
mod replays;
pub mod results;
mod scores;

pub use assets::{Subject, embed};
pub use grid::{Grid, GridSource};
pub use names::ShortNames;
pub use page::Page;
pub use replays::{Replayer, Shelf};
