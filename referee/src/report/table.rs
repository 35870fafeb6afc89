//! The look that every table shares: light rules, 80 columns in a log, and colour only on a terminal.

use comfy_table::{Cell, CellAlignment, Color, ColumnConstraint, ContentArrangement, Table};

use crate::model::Usage;
use crate::results::Verdict;
use crate::support::text::printable;
use crate::support::units;

pub const LOG_WIDTH: u16 = 80;

/// A rule under the header, and no other lines.
const PRESET: &str = "     ──            ";

/// The first `text_columns` columns are set to the left, and the figures after them to the right.
pub fn new<H: AsRef<str>>(headers: impl IntoIterator<Item = H>, text_columns: usize) -> Table {
    let mut table = Table::new();
    table.load_preset(PRESET).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(table.width().filter(|&width| width >= 40).unwrap_or(LOG_WIDTH));
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        table.force_no_tty();
    }
    table.set_header(headers.into_iter().map(|header| text(header.as_ref())));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((u16::from(index > 0), 0));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

pub fn render(table: &Table) -> String {
    table.trim_fmt() + "\n"
}

/// A cell of text that came from a user or a solver. A path or a case's id that must wrap does so at a slash.
pub fn text(content: &str) -> Cell {
    Cell::new(printable(content)).set_delimiter(if content.contains(' ') { ' ' } else { '/' })
}

pub fn coloured(cell: Cell, verdict: Verdict) -> Cell {
    cell.fg(match verdict {
        Verdict::Accepted => Color::Green,
        Verdict::NotShortest | Verdict::Skipped => Color::Yellow,
        Verdict::JudgeError => Color::Magenta,
        _ => Color::Red,
    })
}

/// Wall time, CPU time and memory.
pub fn usage(usage: Option<Usage>) -> [Cell; 3] {
    let shown =
        usage.map(|usage| [units::time(usage.wall), units::time(usage.cpu), units::memory(usage.peak_kib)]);
    shown.unwrap_or_else(|| ["-"; 3].map(String::from)).map(Cell::new)
}

/// Keeps these columns at their full width, so that a figure is never wrapped.
pub fn keep_whole(table: &mut Table, columns: impl IntoIterator<Item = usize>) {
    for index in columns {
        if let Some(column) = table.column_mut(index) {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
}
