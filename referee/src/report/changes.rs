//! The verdict gate in words: what broke, what was fixed, what is new or gone, and whether that passes.

use super::Detail;
use super::document::{Column, Table};
use crate::model::Verdict;
use crate::store::{ChangeKind, Comparison, Results};
use crate::support::exit::Exit;
use crate::support::text::list;

const ROWS_PER_KIND: usize = 20;

/// Known failures are no change, so they are only counted.
pub fn table(comparison: &Comparison, detail: Detail) -> Option<Table> {
    let most = if detail == Detail::Full { usize::MAX } else { ROWS_PER_KIND };
    let shown = |verdict: Option<Verdict>| verdict.map_or("-".to_owned(), |verdict| verdict.to_string());
    let mut rows = Vec::new();
    for alike in comparison.changes.chunk_by(|a, b| a.kind == b.kind) {
        let kind = alike[0].kind;
        if kind == ChangeKind::KnownFailure {
            continue;
        }
        for change in alike.iter().take(most) {
            let (case, solver) = (change.case.to_string(), change.solver.to_string());
            rows.push(vec![name(kind).to_owned(), case, solver, shown(change.was), shown(change.now)]);
        }
        if alike.len() > most {
            rows.push(vec![name(kind).to_owned(), format!("and {} more", alike.len() - most)]);
        }
    }
    let columns = ["Change", "Case", "Solver", "Was", "Now"].map(Column::text);
    (!rows.is_empty()).then(|| Table::new("Changes from the baseline", columns, rows))
}

pub fn conclusion(results: &Results, Comparison { file, changes }: &Comparison) -> String {
    let outcome = match results.exit() {
        Exit::Success => "passed",
        Exit::Failure => "failed",
        _ => "is undecided",
    };
    let kinds = changes.chunk_by(|a, b| a.kind == b.kind);
    let counts = list(kinds.map(|alike| format!("{} {}", alike.len(), name(alike[0].kind))));
    format!(
        "Verdict gate {outcome} against {file}: {}.",
        if counts.is_empty() { "no change" } else { &counts }
    )
}

fn name(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::Broke => "broke",
        ChangeKind::NewFailure => "new and failing",
        ChangeKind::Fixed => "fixed",
        ChangeKind::New => "new",
        ChangeKind::Gone => "gone",
        ChangeKind::KnownFailure => "known to fail",
    }
}
