//! Writes a document in GitHub's Markdown, within the size of a job summary.

use super::document::{Block, Column, Document, Medium, Table};
use super::terminal::indent;
use crate::support::text::{excerpt, printable};

/// Half of the 1 MiB that GitHub takes from one step, which leaves room for the step's other output.
const MOST_BYTES: usize = 512 << 10;
const LONGEST_TEXT: usize = 400;

pub fn render(document: &Document) -> String {
    let mut text = String::new();
    for piece in document.0.iter().flat_map(pieces) {
        if text.len() + piece.len() > MOST_BYTES {
            return text + "\nThe rest is left out, to fit a job summary.\n";
        }
        text += &piece;
    }
    text
}

/// A block, in pieces between which it may be cut.
fn pieces(block: &Block) -> Vec<String> {
    match block {
        Block::Heading(title) => vec![format!("### {}\n\n", escape(title))],
        Block::Sentences(sentences) => sentences.iter().map(|sentence| escape(sentence) + "\n\n").collect(),
        Block::Table(content) => table(content),
        // Nothing inside an indented block can close it.
        Block::Verbatim(lines) | Block::Drawing(lines) => vec![indent(&indent(lines)) + "\n"],
        Block::Widget(_) => Vec::new(),
    }
}

fn table(table: &Table) -> Vec<String> {
    let rule = |column: &Column| if column.is_right_aligned { "--:|" } else { "---|" };
    let headers = line(table.columns_in(Medium::Text).map(|column| column.header.clone()));
    let head = format!("{headers}|{}\n", table.columns_in(Medium::Text).map(rule).collect::<String>());
    let rows = table.rows_in(Medium::Text).map(|row| line(row.map(|(_, cell)| cell.as_text())));
    [head].into_iter().chain(rows).chain(["\n".to_owned()]).collect()
}

fn line(cells: impl Iterator<Item = String>) -> String {
    cells.fold("|".to_owned(), |line, cell| line + " " + &escape(&cell) + " |") + "\n"
}

/// Text that shows as itself: no markup, link, list, formula or emoji.
fn escape(text: &str) -> String {
    let text = printable(&excerpt(text.trim(), LONGEST_TEXT));
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_spaced = after.is_empty() || after.starts_with(' ');
        let is_markup = match character {
            '.' | ')' => {
                (is_spaced && before.bytes().all(|byte| byte.is_ascii_digit())) || before.ends_with("www")
            }
            '-' | '+' => before.is_empty() && text != "-",
            ':' => !is_spaced,
            _ => r"\`*_[]<>#|~&$@".contains(character),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
    }
    escaped
}
