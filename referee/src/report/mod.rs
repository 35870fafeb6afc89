//! Renders results, one small file per format. A report reads the record and nothing else.

pub mod bench;
pub mod board;
pub mod catalogue;
pub mod changes;
pub mod csv;
pub mod duel;
pub mod explain;
pub mod feedback;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod ranking;
pub mod sheet;
pub mod story;
pub mod table;
pub mod timing;

use std::io::{self, Write};

use crate::results::{Command, Results};

/// A report that goes to a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Junit,
    Csv,
    Markdown,
    Html,
}

impl Format {
    pub fn write(self, results: &Results, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => json::write(results, out),
            Self::Junit => junit::write(results, out),
            Self::Csv => csv::write(results, out),
            Self::Markdown => out.write_all(markdown::render(results).as_bytes()),
            Self::Html => html::write(results, out),
        }
    }
}

/// What a person reads in the terminal.
pub fn for_terminal(results: &Results, detail: timing::Detail) -> String {
    match (&results.bench, results.command) {
        (Some(times), _) => bench::render(results, times, detail),
        (None, Command::Grade) => ranking::render(results),
        (None, _) => timing::render(results, detail),
    }
}
