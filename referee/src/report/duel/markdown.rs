//! A tournament's summary in GitHub's Markdown.
//! It says what the terminal says.

use std::io::{self, Write};

use super::summary::{self, Part};
use crate::report::markdown::Page;
use crate::results::duel::Duel;

pub fn write(duel: &Duel, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::default();
    page.heading("Dice Duel results");
    for part in summary::parts(duel)? {
        match part {
            Part::Paragraph(text) => page.sentences([text]),
            Part::Table(sheet) => page.table(&sheet),
            Part::Drawing(lines) => page.verbatim(&lines),
        }
    }
    out.write_all(page.finish().as_bytes())
}
