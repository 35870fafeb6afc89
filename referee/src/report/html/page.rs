//! A page: its title, how the results were had, the headline figures, any warnings, and then a document.

use std::io::{self, Write};

use askama::Template;

use super::ShortNames;
use super::assets::{Assets, Subject};
use crate::report::document::{Block, Cell, Column, Content, Document, Medium, Table, Tone};
use crate::store::Machine;
use crate::support::text::{count, plural, printable};

#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    subject: &'static Subject,
    title: String,
    /// Tables show these short, wherever one is a whole cell or heading.
    pub names: ShortNames,
    pub setting: Vec<String>,
    headlines: Vec<Headline>,
    findings: Vec<String>,
    notes: Vec<String>,
    pub document: Document,
}

struct Headline {
    figure: String,
    label: String,
}

#[derive(Template)]
#[template(path = "label.html")]
struct Label {
    shown: String,
    whole_name: Option<String>,
}

/// A table's cell, as the template draws it.
struct Drawn {
    text: String,
    class: String,
    value: Option<f64>,
    share: Option<f64>,
}

impl Page {
    pub fn new(subject: &'static Subject, title: &str) -> Self {
        let (names, setting, headlines, findings, notes, document) = Default::default();
        Self { subject, title: printable(title), names, setting, headlines, findings, notes, document }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_into(out)
    }

    pub fn add_widget(&mut self, widget: &impl Template) -> io::Result<()> {
        self.document.add(Block::Widget(widget.render().map_err(io::Error::other)?));
        Ok(())
    }

    pub fn headline(&mut self, figure: impl ToString, label: &str) {
        self.headlines.push(Headline { figure: printable(&figure.to_string()), label: printable(label) });
    }

    /// `1 game`, `2 games`.
    pub fn headline_count(&mut self, number: usize, noun: &str) {
        self.headline(number, &plural(number, noun));
    }

    pub fn find(&mut self, findings: impl IntoIterator<Item = String>) {
        self.findings.extend(findings.into_iter().map(|finding| printable(&finding)));
    }

    pub fn note(&mut self, notes: impl IntoIterator<Item = impl AsRef<str>>) {
        self.notes.extend(notes.into_iter().map(|note| printable(note.as_ref().trim_end())));
    }

    fn label(&self, text: &str) -> Label {
        Label { shown: self.names.get(text), whole_name: self.names.has(text).then(|| printable(text)) }
    }

    pub fn ran_on(&mut self, Machine { referee, system, cores, .. }: &Machine) {
        self.setting.push(printable(&format!("{system}, {}", count(*cores, "core"))));
        self.setting.push(printable(&format!("referee {referee}")));
    }
}

impl Drawn {
    fn of(column: &Column, cell: &Cell) -> Self {
        let (text, class, value, is_share) = match cell.content {
            Content::Text(ref text) => {
                (text.clone(), if column.is_right_aligned { "figure" } else { "" }, None, false)
            }
            Content::Remark(ref text) => (text.clone(), "remark", None, false),
            Content::Figure { ref text, value, is_share } => (text.clone(), "figure", Some(value), is_share),
            Content::OutOf(part, whole @ 1..) => {
                (format!("{part} / {whole}"), "figure", Some(part as f64 / whole as f64), true)
            }
            Content::OutOf(..) | Content::NoFigure => ("–".to_owned(), "figure", None, false),
        };
        // A bar says what a tone would.
        let tone =
            cell.tone.filter(|_| !matches!(cell.content, Content::OutOf(..))).map_or("", |tone| match tone {
                Tone::Good => "good",
                Tone::Near => "near",
                Tone::Bad => "bad",
                Tone::Neutral => "idle",
            });
        Self {
            text,
            class: format!("{class} {tone}").trim().to_owned(),
            value,
            share: value.filter(|_| is_share),
        }
    }
}

impl Table {
    /// What links and the address call it.
    fn id(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }

    fn holds_figures(&self, column: &usize) -> bool {
        let mut cells = self.rows_in(Medium::Page).filter_map(|mut row| row.nth(*column));
        cells.any(|(column, cell)| Drawn::of(column, cell).class.starts_with("figure"))
    }
}
