//! A table that the reader can sort by any column.
//! A figure carries its value beside its text, so that `2.00 s` sorts after `30.0 ms`.

use std::time::Duration;

use askama::Template;
use askama::filters::HtmlSafe;

use crate::report::sheet::Sheet;
use crate::support::text::printable;
use crate::support::units;

#[derive(Template)]
#[template(path = "table.html")]
pub struct Table {
    title: &'static str,
    subtitle: &'static str,
    is_sortable: bool,
    is_filterable: bool,
    headers: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl HtmlSafe for Table {}

#[derive(Default)]
pub struct Cell {
    text: String,
    class: &'static str,
    address: Option<String>,
    value: Option<f64>,
    /// From 0 to 1, drawn as a bar.
    share: Option<f64>,
}

impl Table {
    pub fn new(
        title: &'static str,
        headers: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let headers = headers.into_iter().map(|header| printable(header.as_ref())).collect();
        Self {
            title,
            subtitle: "",
            is_sortable: true,
            is_filterable: false,
            headers,
            rows: rows.into_iter().collect(),
        }
    }

    /// A sheet has no values to sort by, so it keeps its order.
    pub fn of_sheet(title: &'static str, sheet: &Sheet) -> Self {
        let cell = |(column, text): (usize, &String)| Cell {
            class: if sheet.figures.contains(&column) { "figure" } else { "" },
            ..Cell::text(text)
        };
        let rows = sheet.rows.iter().map(|row| row.iter().enumerate().map(cell).collect());
        Self { is_sortable: false, ..Self::new(title, &sheet.headers, rows) }
    }

    pub fn subtitled(self, subtitle: &'static str) -> Self {
        Self { subtitle, ..self }
    }

    pub fn filterable(self) -> Self {
        Self { is_filterable: true, ..self }
    }

    fn holds_figures(&self, column: &usize) -> bool {
        self.rows.iter().any(|row| row.get(*column).is_some_and(|cell| cell.class.starts_with("figure")))
    }
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self { text: printable(text), ..Self::default() }
    }

    /// A longer text, which the eye can pass over.
    pub fn remark(text: &str) -> Self {
        Self { class: "remark", ..Self::text(text) }
    }

    /// A dash if there is no value.
    pub fn figure(value: Option<f64>, show: impl FnOnce(f64) -> String) -> Self {
        Self { text: value.map_or("–".to_owned(), show), class: "figure", value, ..Self::default() }
    }

    pub fn number(value: Option<f64>) -> Self {
        Self::figure(value, |value| value.to_string())
    }

    pub fn time(time: Option<Duration>) -> Self {
        Self::figure(time.map(|time| time.as_secs_f64()), |_| units::time(time.unwrap_or_default()))
    }

    pub fn memory(kib: Option<u64>) -> Self {
        Self::figure(kib.map(|kib| kib as f64), |kib| units::memory(kib as u64))
    }

    pub fn bar(share: Option<f64>, show: impl FnOnce(f64) -> String) -> Self {
        Self { share, ..Self::figure(share, show) }
    }

    pub fn styled(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn linked(self, address: String) -> Self {
        Self { address: Some(address), ..self }
    }

    pub fn out_of(part: usize, whole: usize) -> Self {
        Self::bar((whole > 0).then(|| part as f64 / whole as f64), |_| format!("{part} / {whole}"))
    }
}
