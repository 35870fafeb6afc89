//! Turns results into a [`Document`](document::Document), which has a writer for each format.
//! A report reads the saved record and nothing else.

pub mod bench;
pub mod changes;
pub mod csv;
pub mod document;
pub mod explain;
mod growth;
pub mod history;
pub mod html;
pub mod junit;
pub mod markdown;
mod presenter;
mod run;
pub mod scores;
pub mod terminal;
mod view;

use std::io::{self, Write};

use document::Document;
pub use presenter::{CsvColumn, Measure, Points, Presenter, Scale};
pub use view::View;

/// A report that goes to a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Junit,
    Csv,
    Markdown,
    Html,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Detail {
    Fitting,
    /// A row for every case and every change, and an explanation for every failure.
    Full,
}

/// What a command's results say in each format.
pub trait Report {
    fn terminal(&self, detail: Detail) -> io::Result<Document>;

    /// What a full terminal report starts with, if that could be too long to hold in memory.
    fn listing(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// The outcome first, for a CI job's summary.
    fn summary(&self, detail: Detail) -> io::Result<Document>;

    fn page(&self, detail: Detail) -> io::Result<html::Page>;

    fn json(&self, out: &mut dyn Write) -> io::Result<()>;

    fn junit(&self, out: &mut dyn Write) -> io::Result<()>;

    fn csv(&self, out: &mut dyn Write) -> io::Result<()>;
}

impl Format {
    pub fn write(self, report: &dyn Report, detail: Detail, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => report.json(out),
            Self::Junit => report.junit(out),
            Self::Csv => report.csv(out),
            Self::Markdown => out.write_all(markdown::render(&report.summary(detail)?).as_bytes()),
            Self::Html => report.page(detail)?.write(out),
        }
    }
}
