//! Renders Dice Duel tournaments and games, one small file per format.
//! The terminal and Markdown show the same [`summary`].

pub mod arena;
mod board;
mod csv;
mod markdown;
pub mod replay;
pub mod summary;
pub mod table;

use std::io::{self, Write};

use super::{Format, html, json};
use crate::results::duel::Duel;

pub const NO_JUNIT: &str = "--junit does not apply to Dice Duel; --min-score gates CI by the exit code";

pub fn write(format: Format, duel: &Duel, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Json => json::write(duel, out),
        Format::Html => html::write_duel(duel, out),
        Format::Csv => csv::write(duel, out),
        Format::Markdown => markdown::write(duel, out),
        Format::Junit => Err(io::Error::other(NO_JUNIT)),
    }
}
