//! The evidence of a failure, as panels of text under headings. `page/main.js` draws the same ones.

use serde::Serialize;
use textwrap::core::display_width;

use crate::model::{Details, Record, Surroundings, Verdict};
use crate::report::terminal::quoted;
use crate::support::text::printable_lines;

const EXCHANGE_LINES: usize = 10;
const NOTHING: &str = "(nothing)";

/// A heading, and what stands under it, which is safe to print.
pub type Panel = (&'static str, Body);

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Body {
    Text(String),
    Passage(Passage),
}

/// Numbered lines, with a token marked in one of them.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    first_line: usize,
    above: Vec<String>,
    /// What comes before the token, the token, and what comes after.
    marked: [String; 3],
    below: Vec<String>,
    has_ended: bool,
}

/// What a student may see of a case that is not hidden.
pub fn open(record: &Record) -> Vec<Panel> {
    let Some(Details { input, output, lines, exchange, .. }) = record.evidence.details() else {
        return Vec::new();
    };
    let mut panels = Vec::from_iter(of_text("The input", input));
    if let Some(lines) = lines {
        panels.push(("Expected", Body::of_line(&lines.expected, lines.around_expected.as_ref())));
        panels.push(("Got", Body::of_line(&lines.got, lines.around_got.as_ref())));
    } else if output.is_empty() && !input.is_empty() && record.verdict == Verdict::WrongAnswer {
        panels.extend(of_text("Got", NOTHING));
    }
    panels.extend(of_text("Got", output));
    let exchange: Vec<&str> = exchange.lines().collect();
    let exchange = exchange[exchange.len().saturating_sub(EXCHANGE_LINES)..].join("\n");
    panels.extend(of_text("The end of the exchange (> from the solver, < to it)", &exchange));
    panels
}

pub fn for_staff(record: &Record) -> Vec<Panel> {
    let details = record.evidence.details();
    let message = details.and_then(|own| of_text("The validator's message for staff", &own.judge_message));
    open(record).into_iter().chain(message).collect()
}

/// `None` if there is no text.
pub fn of_text(heading: &'static str, text: &str) -> Option<Panel> {
    (!text.is_empty()).then(|| (heading, Body::Text(printable_lines(text))))
}

pub fn as_text(panels: &[Panel]) -> String {
    let panel = |(heading, body): &Panel| match body {
        Body::Text(text) => format!("{heading}:\n{}", quoted(text)),
        Body::Passage(passage) => format!("{heading}:\n{}", passage.as_text()),
    };
    panels.iter().map(panel).collect()
}

impl Body {
    /// Older results have the line alone.
    fn of_line(line: &str, around: Option<&Surroundings>) -> Self {
        let Some(Surroundings { line: number, offset, length, has_ended, above, below }) = around else {
            return Self::Text(printable_lines(if line.is_empty() { NOTHING } else { line }));
        };
        let mut characters = line.chars();
        let [before, token, after]: [String; 3] =
            [*offset, *length, usize::MAX].map(|count| characters.by_ref().take(count).collect());
        let printable = |lines: &[String]| lines.iter().map(|line| printable_lines(line)).collect();
        Self::Passage(Passage {
            first_line: number.saturating_sub(above.len()),
            above: printable(above),
            marked: [&before, &token, after.trim_end_matches('\r')].map(printable_lines),
            below: printable(below),
            has_ended: *has_ended,
        })
    }
}

impl Passage {
    /// A first line that stands alone needs no number, and a token that stands alone no mark.
    fn as_text(&self) -> String {
        let Self { first_line, above, marked: [before, token, _], below, has_ended } = self;
        let (line, is_alone) = (self.marked.concat(), above.is_empty() && below.is_empty());
        let width = first_line.saturating_add(above.len() + below.len()).to_string().len();
        let gutter = |index: usize| match is_alone {
            true => "| ".to_owned(),
            false => format!("{:>width$} | ", first_line.saturating_add(index)),
        };
        let lines = above.iter().chain([&line]).chain(below).enumerate();
        let mut lines: Vec<String> =
            lines.map(|(index, line)| format!("{}{line}\n", gutter(index))).collect();
        if !is_alone || *token != line || token.trim().is_empty() {
            let margin = " ".repeat(gutter(0).len() + display_width(before));
            let (carets, words) =
                ("^".repeat(display_width(token).max(1)), if *has_ended { " ends here" } else { "" });
            lines.insert(above.len() + 1, format!("{margin}{carets}{words}\n"));
        }
        lines.concat()
    }
}
