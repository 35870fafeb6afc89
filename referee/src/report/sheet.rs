//! A table of plain text, which the terminal and Markdown each draw in their own way.

use super::table;

pub struct Sheet {
    pub headers: Vec<String>,
    /// The first so many columns hold text, and the others figures.
    pub text_columns: usize,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn new(headers: impl IntoIterator<Item = impl ToString>, text_columns: usize) -> Self {
        Self {
            headers: headers.into_iter().map(|header| header.to_string()).collect(),
            text_columns,
            rows: Vec::new(),
        }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn for_terminal(&self) -> String {
        let mut drawn = table::new(&self.headers, self.text_columns);
        for row in &self.rows {
            drawn.add_row(row.iter().map(|cell| table::text(cell)));
        }
        table::keep_whole(&mut drawn, self.text_columns..self.headers.len());
        table::render(&drawn)
    }
}
