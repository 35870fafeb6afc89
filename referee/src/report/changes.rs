//! The verdict gate in words: what broke, what was fixed, what is new or gone, and whether that passes.

use super::Detail;
use super::document::{Cell, Column, Medium, Table};
use super::html::address;
use crate::model::Verdict;
use crate::store::{Change, ChangeKind, Comparison, Results};
use crate::support::text::list;

const ROWS_PER_KIND_IN_TEXT: usize = 20;
const ROWS_PER_KIND_IN_A_PAGE: usize = 500;

/// Known failures are no change, so they are only counted.
pub fn table(comparison: &Comparison, detail: Detail, medium: Medium) -> Option<Table> {
    let most = match (detail, medium) {
        (Detail::Full, _) => usize::MAX,
        (Detail::Fitting, Medium::Text) => ROWS_PER_KIND_IN_TEXT,
        (Detail::Fitting, Medium::Page) => ROWS_PER_KIND_IN_A_PAGE,
    };
    let mut rows = Vec::new();
    for alike in comparison.changes.chunk_by(|a, b| a.kind == b.kind) {
        let kind = alike[0].kind;
        if kind == ChangeKind::KnownFailure {
            continue;
        }
        rows.extend(alike.iter().take(most).map(row));
        if alike.len() > most {
            let mut more = Cell::text(format!("and {} more", alike.len() - most));
            more.link =
                (kind != ChangeKind::Gone).then(|| address::filtered("results", &[("change", name(kind))]));
            rows.push(vec![Cell::text(name(kind)), more]);
        }
    }
    let columns = ["Change", "Case", "Solver", "Was", "Now"].map(Column::text);
    let subtitle = "Choose a verdict to replay it.";
    (!rows.is_empty()).then(|| Table { subtitle, ..Table::new("Changes from the baseline", columns, rows) })
}

fn row(Change { kind, case, solver, was, now, points }: &Change) -> Vec<Cell> {
    let shown = |verdict: Option<Verdict>| verdict.map_or("-".to_owned(), |verdict| verdict.to_string());
    let [before, after] = points.clone().unwrap_or_else(|| [*was, *now].map(shown)).map(Cell::from);
    let replay = Cell { link: now.map(|_| address::result(solver, case)), ..after };
    vec![Cell::text(name(*kind)), Cell::text(case), Cell::text(solver), before, replay]
}

pub fn conclusion(results: &Results, comparison @ Comparison { file, changes }: &Comparison) -> String {
    let (outcome, why) = match results.why_incomplete() {
        _ if comparison.has_regression() => ("failed", None),
        Some(why) => ("is undecided", Some(format!(", but {why}"))),
        None => ("passed", None),
    };
    format!("Verdict gate {outcome} against {file}: {}{}.", counts(changes), why.unwrap_or_default())
}

pub fn counts(changes: &[Change]) -> String {
    let kinds = changes.chunk_by(|a, b| a.kind == b.kind);
    let counts = list(kinds.map(|alike| format!("{} {}", alike.len(), name(alike[0].kind))));
    if counts.is_empty() { "no change".to_owned() } else { counts }
}

pub fn name(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::Broke => "broke",
        ChangeKind::NewFailure => "new and failing",
        ChangeKind::Fixed => "fixed",
        ChangeKind::Improved => "improved",
        ChangeKind::New => "new",
        ChangeKind::Gone => "gone",
        ChangeKind::KnownFailure => "known to fail",
    }
}
