//! What a report says, apart from how it is drawn. Text in it is raw: each writer escapes it for its own medium.

use std::time::Duration;

use crate::model::{Tally, Usage, Verdict};
use crate::support::text::excerpt;
use crate::support::units;

#[derive(Default)]
pub struct Document(pub Vec<Block>);

pub enum Block {
    Heading(String),
    /// Each starts a new line.
    Sentences(Vec<String>),
    Table(Table),
    /// Lines that are already safe to print, and must keep their layout.
    Verbatim(String),
    /// As `Verbatim`, and set in from the margin.
    Drawing(String),
    /// A chart or a control, as HTML. Only a page has it.
    Widget(String),
}

#[derive(Default)]
pub struct Table {
    /// Only a page shows the titles.
    pub title: &'static str,
    pub subtitle: &'static str,
    /// What narrows its rows on a page, as HTML.
    pub controls: String,
    /// Whether its rows are steps to be read in turn. A page shows those whole, and sorts any other table.
    pub is_sequence: bool,
    pub columns: Vec<Column>,
    /// A row may stop short of the last column.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Column {
    pub header: String,
    pub is_right_aligned: bool,
    pub may_wrap: bool,
    only_in: Option<Medium>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// The terminal and Markdown, which have little width.
    Text,
    Page,
}

pub struct Cell {
    pub content: Content,
    pub tone: Option<Tone>,
    pub link: Option<String>,
}

pub enum Content {
    Text(String),
    /// A longer text, which the eye can pass over.
    Remark(String),
    /// It sorts by its value, so that `2.00 s` comes after `30.0 ms`. A share, from 0 to 1, is drawn as a bar.
    Figure {
        text: String,
        value: f64,
        is_share: bool,
    },
    OutOf(usize, usize),
    NoFigure,
}

#[derive(Clone, Copy)]
pub enum Tone {
    Good,
    Near,
    Bad,
    Neutral,
}

impl Document {
    pub fn add(&mut self, block: impl Into<Block>) {
        self.0.push(block.into());
    }

    pub fn add_all(&mut self, blocks: impl IntoIterator<Item = impl Into<Block>>) {
        self.0.extend(blocks.into_iter().map(Into::into));
    }

    pub fn say(&mut self, sentences: impl IntoIterator<Item = impl Into<String>>) {
        let sentences: Vec<String> = sentences.into_iter().map(Into::into).collect();
        self.add_all((!sentences.is_empty()).then_some(Block::Sentences(sentences)));
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl Table {
    pub fn new(
        title: &'static str,
        columns: impl IntoIterator<Item = Column>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Cell>>>,
    ) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect();
        Self { title, columns: columns.into_iter().collect(), rows, ..Self::default() }
    }

    pub fn columns_in(&self, medium: Medium) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.is_in(medium))
    }

    pub fn rows_in(&self, medium: Medium) -> impl Iterator<Item = impl Iterator<Item = (&Column, &Cell)>> {
        self.rows
            .iter()
            .map(move |row| self.columns.iter().zip(row).filter(move |(column, _)| column.is_in(medium)))
    }
}

impl Column {
    pub fn text(header: impl ToString) -> Self {
        Self { header: header.to_string(), is_right_aligned: false, may_wrap: true, only_in: None }
    }

    /// Short text that is never wrapped.
    pub fn words(header: impl ToString) -> Self {
        Self { may_wrap: false, ..Self::text(header) }
    }

    pub fn figures(header: impl ToString) -> Self {
        Self { is_right_aligned: true, ..Self::words(header) }
    }

    /// The columns of [`Cell::usage`].
    pub fn usage() -> [Self; 3] {
        ["Wall", "CPU", "Memory"].map(Self::figures)
    }

    pub fn wrapping(self) -> Self {
        Self { may_wrap: true, ..self }
    }

    pub fn only_in(self, medium: Medium) -> Self {
        Self { only_in: Some(medium), ..self }
    }

    fn is_in(&self, medium: Medium) -> bool {
        self.only_in.is_none_or(|only| only == medium)
    }
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Content::Text(text.to_string()).into()
    }

    pub fn figure(value: Option<f64>, show: impl FnOnce(f64) -> String) -> Self {
        value
            .map_or(Content::NoFigure, |value| Content::Figure { text: show(value), value, is_share: false })
            .into()
    }

    pub fn share(share: Option<f64>, text: String) -> Self {
        share.map_or(Content::NoFigure, |value| Content::Figure { text, value, is_share: true }).into()
    }

    pub fn number(value: impl Into<f64>) -> Self {
        Self::figure(Some(value.into()), |value| value.to_string())
    }

    pub fn time(time: Option<Duration>) -> Self {
        Self::figure(time.map(|time| time.as_secs_f64()), |_| units::time(time.unwrap_or_default()))
    }

    pub fn memory(kib: Option<u64>) -> Self {
        Self::figure(kib.map(|kib| kib as f64), |kib| units::memory(kib as u64))
    }

    pub fn usage(usage: Option<Usage>) -> [Self; 3] {
        let memory = Self::memory(usage.map(|usage| usage.peak_kib));
        [Self::time(usage.map(|usage| usage.wall)), Self::time(usage.map(|usage| usage.cpu)), memory]
    }

    /// How many were accepted, in the tone of the first other verdict.
    pub fn accepted(tally: &Tally) -> Self {
        let other = tally.verdicts.keys().copied().find(|&verdict| verdict != Verdict::Accepted);
        Self::from(Content::OutOf(tally.count(Verdict::Accepted), tally.total()))
            .toned(other.unwrap_or(Verdict::Accepted))
    }

    pub fn toned(self, tone: impl Into<Tone>) -> Self {
        Self { tone: Some(tone.into()), ..self }
    }

    pub fn linked(self, address: String) -> Self {
        Self { link: Some(address), ..self }
    }

    /// What the terminal and Markdown show.
    pub fn as_text(&self) -> String {
        const LONGEST_REMARK: usize = 160;
        match &self.content {
            Content::Text(text) | Content::Figure { text, .. } => text.clone(),
            Content::Remark(text) => excerpt(text, LONGEST_REMARK),
            Content::OutOf(part, whole) => format!("{part}/{whole}"),
            Content::NoFigure => "-".to_owned(),
        }
    }
}

impl From<Content> for Cell {
    fn from(content: Content) -> Self {
        Self { content, tone: None, link: None }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Content::Text(text).into()
    }
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Good,
            Verdict::NotShortest | Verdict::Skipped => Self::Near,
            Verdict::JudgeError => Self::Neutral,
            _ => Self::Bad,
        }
    }
}
