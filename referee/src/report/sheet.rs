//! A table of plain text, which the terminal and Markdown each draw in their own way.

use std::ops::Range;

use comfy_table::CellAlignment;

use super::table;

pub struct Sheet {
    pub headers: Vec<String>,
    /// The columns that hold figures, which are set to the right and never wrapped.
    pub figures: Range<usize>,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn new(headers: impl IntoIterator<Item = impl ToString>, figures: Range<usize>) -> Self {
        Self {
            headers: headers.into_iter().map(|header| header.to_string()).collect(),
            figures,
            rows: Vec::new(),
        }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn for_terminal(&self) -> String {
        let mut drawn = table::new(&self.headers, self.headers.len());
        for row in &self.rows {
            drawn.add_row(row.iter().map(|cell| table::text(cell)));
        }
        for column in drawn.column_iter_mut().take(self.figures.end).skip(self.figures.start) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        table::keep_whole(&mut drawn, self.figures.clone());
        table::render(&drawn)
    }
}
