//! Reports of Dice Duel tournaments and games.

pub mod arena;
mod board;
mod bot_data;
mod csv;
mod links;
pub mod page;
pub mod replay;
mod review;
mod summary;

use std::io::{self, Write};

use super::record::Duel;
use crate::report::document::{Block, Document};
use crate::report::html::Page;
use crate::report::terminal::paragraph;
use crate::report::{Detail, Report};
use crate::store::json;

pub use summary::NO_FORGIVING;

pub const NO_JUNIT: &str = "--junit does not apply to Dice Duel; --min-score gates CI by the exit code";

impl Report for Duel {
    fn terminal(&self, _: Detail) -> io::Result<Document> {
        summary::document(self)
    }

    fn listing(&self, out: &mut dyn Write) -> io::Result<()> {
        for game in self.games.iter() {
            out.write_all(paragraph(&replay::headline(&self.setup, &game?)).as_bytes())?;
        }
        writeln!(out)
    }

    fn summary(&self, _: Detail) -> io::Result<Document> {
        let mut document = summary::document(self)?;
        document.0.insert(0, Block::Heading("Dice Duel results".to_owned()));
        Ok(document)
    }

    fn page(&self, _: Detail) -> io::Result<Page> {
        page::of(self)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self, out)
    }

    fn junit(&self, _: &mut dyn Write) -> io::Result<()> {
        Err(io::Error::other(NO_JUNIT))
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        csv::write(self, out)
    }
}
