//! Writes a document for the terminal: light rules, 80 columns in a log, and colour only on a terminal.

use comfy_table::{CellAlignment, Color, ColumnConstraint, ContentArrangement};

use super::document::{Block, Document, Medium, Table, Tone};
use crate::support::text::{printable, printable_lines};

const LOG_WIDTH: u16 = 80;
const INDENT: &str = "  ";

/// A rule under the header, and no other lines.
const PRESET: &str = "     ──            ";

/// A space of no width. A table drops the character at which it wraps, so that must not be the slash itself.
const BREAK: char = '\u{200b}';

pub fn render(document: &Document) -> String {
    let render = |block: &Block| match block {
        Block::Heading(title) => Some(paragraph(title)),
        Block::Sentences(sentences) => Some(sentences.iter().map(|sentence| paragraph(sentence)).collect()),
        Block::Table(content) => Some(table(content)),
        Block::Verbatim(lines) => Some(lines.clone()),
        Block::Drawing(lines) => Some(indent(lines)),
        Block::Widget(_) => None,
    };
    document.0.iter().filter_map(render).collect::<Vec<_>>().join("\n")
}

pub fn table(content: &Table) -> String {
    let mut table = comfy_table::Table::new();
    table.load_preset(PRESET).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(table.width().filter(|&width| width >= 40).unwrap_or(LOG_WIDTH));
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        table.force_no_tty();
    }
    table.set_header(content.columns_in(Medium::Text).map(|column| cell(&column.header, None)));
    for row in content.rows_in(Medium::Text) {
        table.add_row(row.map(|(_, own)| cell(&own.as_text(), own.tone)));
    }
    for (drawn, column) in table.column_iter_mut().zip(content.columns_in(Medium::Text)) {
        drawn.set_padding((u16::from(drawn.index > 0), 0));
        if column.is_right_aligned {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
        if !column.may_wrap {
            drawn.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    table.trim_fmt().replace(BREAK, "") + "\n"
}

/// A path or a case's id that must wrap does so after a slash.
fn cell(text: &str, tone: Option<Tone>) -> comfy_table::Cell {
    let cell = match text.contains(' ') {
        true => comfy_table::Cell::new(printable(text)),
        false => {
            comfy_table::Cell::new(printable(text).replace('/', &format!("/{BREAK}"))).set_delimiter(BREAK)
        }
    };
    match tone {
        None => cell,
        Some(Tone::Good) => cell.fg(Color::Green),
        Some(Tone::Near) => cell.fg(Color::Yellow),
        Some(Tone::Bad) => cell.fg(Color::Red),
        Some(Tone::Neutral) => cell.fg(Color::Magenta),
    }
}

/// Text from anywhere, made safe and wrapped to fit a log even when it is indented.
pub fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(usize::from(LOG_WIDTH) - INDENT.len());
    textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub fn indent(text: &str) -> String {
    textwrap::indent(text, INDENT)
}

/// A program's own words. The bar keeps them from passing for ours, or for a CI runner's commands.
pub fn quoted(text: &str) -> String {
    printable_lines(text).lines().map(|line| format!("| {line}\n")).collect()
}
