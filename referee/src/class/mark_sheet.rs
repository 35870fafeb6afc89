//! What the teacher's reports say of a class's marks, whether cases or games earned them.

use std::collections::BTreeMap;

use super::assessment::{self, Assessment};
use super::copies;
use super::games::NO_OPPONENT;
use super::mark::hundredths;
use crate::report::csv::{number, text};
use crate::report::document::{Cell, Column, Content, Table};
use crate::report::html::Page;
use crate::store::{Marking, SolverInfo};
use crate::support::text::{excerpt, list};

/// The CSV's columns after those that say where the marks came from.
pub const LAST_COLUMNS: [&str; 10] =
    ["remark", "review", "entry", "id", "submitted", "late", "days_late", "earned", "adjustments", "flags"];

pub struct MarkSheet<'a> {
    /// The best first.
    rows: Vec<&'a Assessment<'a>>,
    identical: Vec<Vec<&'a SolverInfo>>,
}

impl<'a> MarkSheet<'a> {
    pub fn new(rows: Vec<&'a Assessment<'a>>, class: &'a [SolverInfo]) -> Self {
        Self { rows, identical: copies::identical(class) }
    }

    /// `details` has each row's cells under `columns`, which follow the score, and what went wrong for it.
    pub fn table(&self, columns: Vec<Column>, details: impl Iterator<Item = (Vec<Cell>, String)>) -> Table {
        let solvers = || self.rows.iter().map(|row| row.solver);
        let has_ids =
            solvers().any(|solver| solver.student.id.as_deref().is_some_and(|id| id != &*solver.name));
        let has_entries = solvers().any(|solver| solver.entry.is_some());
        let optional = |text: &Option<String>| Cell::text(text.as_deref().unwrap_or_default());
        let row = |(own, (cells, remark)): (&&Assessment, (Vec<Cell>, String))| {
            let mut row = vec![
                Cell::figure(own.rank.map(|rank| rank as f64), |rank| rank.to_string()),
                Cell::text(&own.solver.name),
                Cell::share(own.final_mark().share, format!("{:.2}", own.score().unwrap_or_default())),
            ];
            row.extend(cells);
            row.extend(has_ids.then(|| optional(&own.solver.student.id)));
            row.extend(has_entries.then(|| optional(&own.solver.entry)));
            row.push(Content::Remark(table_remark(own, remark)).into());
            row
        };
        let mut all = vec![Column::text("#"), Column::text("Submission"), Column::figures("Score")];
        all.extend(columns);
        all.extend(has_ids.then(|| Column::words("Id")));
        all.extend(has_entries.then(|| Column::text("File")));
        all.push(Column::text("Remark"));
        Table::new("Scores", all, self.rows.iter().zip(details).map(row))
    }

    /// What the teacher should look at, with those who share a reason on one line.
    pub fn findings(&self) -> Vec<String> {
        let mut names: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
        for row in &self.rows {
            let flags = row.solver.student.flags.iter().map(|flag| ("flagged", flag.as_str()));
            for finding in flags
                .chain(row.review().filter(|&why| why != NO_OPPONENT).map(|reason| ("to review", reason)))
            {
                names.entry(finding).or_default().push(&row.solver.name);
            }
        }
        let identical = self
            .identical
            .iter()
            .map(|group| format!("identical submissions: {}", list(group.iter().map(|solver| &solver.name))));
        let others =
            names.into_iter().map(|((kind, what), names)| format!("{kind}: {}: {what}", list(names)));
        identical.chain(others).collect()
    }

    /// `title`, and then the mean and how many have no score.
    pub fn conclusion(&self, mut title: String) -> String {
        if let Some((mean, first)) = assessment::mean(&self.rows).zip(self.rows.first()) {
            title += &format!("; mean score {mean:.2}");
            if first.maximum != Marking::default().maximum {
                title += &format!(" out of {}", first.maximum);
            }
        }
        match self.rows.iter().filter(|row| row.mark.is_err()).count() {
            0 => title,
            unscored => format!("{title}; {unscored} without a score, to review"),
        }
    }

    /// The headlines, and a warning that the page shows `secrets`.
    pub fn open(&self, page: &mut Page, secrets: &str) {
        let scores: Vec<f64> = self.rows.iter().filter_map(|row| row.score()).collect();
        if let (Some(best), Some(worst), Some(mean)) =
            (scores.first(), scores.last(), assessment::mean(&self.rows))
        {
            let median = hundredths(scores[(scores.len() - 1) / 2].midpoint(scores[scores.len() / 2]));
            page.headline(format_args!("{mean:.2}"), "mean score");
            page.headline(format_args!("{median:.2}"), "median score");
            page.headline(format_args!("{worst:.2} – {best:.2}"), "lowest and highest");
            let full = scores.iter().filter(|&&score| score >= self.rows[0].maximum);
            page.headline(full.count(), "with full marks");
        }
        page.note([format!(
            "Do not hand this page out: it shows {secrets}. For students, use --feedback DIR --feedback-format html."
        )]);
    }

    pub fn last_cells(&self, row: &Assessment, remark: &str) -> [String; LAST_COLUMNS.len()] {
        let student = &row.solver.student;
        let optional = |cell: Option<&str>| text(cell.unwrap_or_default());
        [
            text(remark),
            optional(row.review()),
            optional(row.solver.entry.as_deref()),
            optional(student.id.as_deref()),
            optional(student.submitted.as_deref()),
            optional(student.lateness.map(|lateness| if lateness.is_late() { "yes" } else { "no" })),
            number(student.lateness.and_then(|lateness| lateness.days)),
            number(row.earned),
            text(&row.adjustments()),
            text(&self.flags_of(row.solver)),
        ]
    }

    fn flags_of(&self, solver: &SolverInfo) -> String {
        let group = self.identical.iter().find(|group| group[0].student.digest == solver.student.digest);
        let twins = group.map(|group| {
            let others = group.iter().filter(|other| !copies::work_together(solver, other));
            format!("identical to {}", excerpt(&list(others.map(|other| &other.name)), 200))
        });
        twins.into_iter().chain(solver.student.flags.iter().cloned()).collect::<Vec<_>>().join("; ")
    }
}

/// A review's reason is too long for a cell, and stands under the table. It replaces the failures that it puts in doubt.
fn table_remark(row: &Assessment, remark: String) -> String {
    let needs_review = row.review().is_some_and(|why| why != NO_OPPONENT);
    let is_in_doubt = needs_review && (row.solver.review.is_some() || row.solver.build_error.is_some());
    let mut parts = Vec::from_iter(needs_review.then(|| "to review".to_owned()));
    parts.extend((!is_in_doubt).then_some(remark));
    let adjustments = row.adjustments();
    if adjustments.is_empty() {
        let lateness = row.solver.student.lateness.filter(|lateness| lateness.is_late());
        parts.extend(lateness.map(|lateness| lateness.to_string()));
    }
    parts.push(adjustments);
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}
