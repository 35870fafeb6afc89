//! A tournament's summary as a person reads it in the terminal.
//! Names wrap to fit the width; figures never do.

use std::io::{self, Write};

use super::replay;
use super::summary::{self, Part};
use crate::report::explain::{indent, paragraph};
use crate::results::duel::Duel;

pub fn write(duel: &Duel, lists_games: bool, out: &mut dyn Write) -> io::Result<()> {
    if lists_games {
        for game in duel.games.iter() {
            out.write_all(paragraph(&replay::headline(&duel.setup.bots, &game?)).as_bytes())?;
        }
        writeln!(out)?;
    }
    let parts: Vec<String> = summary::parts(duel)?.into_iter().map(render).collect();
    out.write_all(parts.join("\n").as_bytes())
}

fn render(part: Part) -> String {
    match part {
        Part::Paragraph(text) => paragraph(&text),
        Part::Drawing(lines) => indent(&lines),
        Part::Table(sheet) => sheet.for_terminal(),
    }
}
