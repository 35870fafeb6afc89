//! Renders Dice Duel tournaments and games, one small file per format.
//! The terminal and Markdown show the same [`summary`].

pub mod arena;
mod board;
pub mod replay;
pub mod summary;
pub mod table;

use std::io::{self, Write};

use super::{Format, html, json};
use crate::results::duel::Duel;

pub fn write(format: Format, duel: &Duel, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Json => json::write(duel, out),
        Format::Html => html::write_duel(duel, out),
        Format::Junit | Format::Csv | Format::Markdown => {
            Err(io::Error::other("Dice Duel has no such report"))
        }
    }
}
