//! Tells why an answer failed: the message, the problem's own evidence, and the end of stderr.

use std::collections::HashSet;

use super::Presenter;
use super::terminal::{indent, paragraph, quoted};
use crate::model::Record;
use crate::store::SolverInfo;
use crate::support::text::printable;

const STDERR_LINES: usize = 8;

/// A heading that names the case and the verdict, and under it the evidence that a student may see.
pub fn failure(record: &Record, presenter: &dyn Presenter) -> String {
    headed(record, &account(record, &presenter.evidence(record)))
}

pub fn failure_for_staff(record: &Record, presenter: &dyn Presenter) -> String {
    headed(record, &evidence_for_staff(record, presenter))
}

pub fn evidence_for_staff(record: &Record, presenter: &dyn Presenter) -> String {
    account(record, &presenter.evidence_for_staff(record))
}

fn headed(record: &Record, text: &str) -> String {
    format!("{}: {}\n{}", printable(&record.case), record.verdict, indent(text))
}

fn account(record: &Record, evidence: &str) -> String {
    let mut text = paragraph(&record.message) + evidence;
    let stderr: Vec<&str> = record.stderr.trim_end().lines().collect();
    if !stderr.is_empty() {
        text += "The end of stderr:\n";
        text += &quoted(&stderr[stderr.len().saturating_sub(STDERR_LINES)..].join("\n"));
    }
    text
}

/// Why a solver could not be run at all, with what its compiler said.
pub fn build_error(solver: &SolverInfo) -> Option<String> {
    Some(paragraph(solver.build_error.as_ref()?) + &quoted(solver.build_log.as_deref().unwrap_or_default()))
}

/// The failures, those that teach the most first: one of each verdict, and the smaller before the larger.
pub fn most_telling<'a>(records: &[&'a Record], presenter: &dyn Presenter) -> Vec<&'a Record> {
    let mut failures: Vec<&Record> =
        records.iter().copied().filter(|record| record.verdict.is_failure()).collect();
    failures.sort_by_key(|record| presenter.failure_size(record));
    let mut seen = HashSet::new();
    let (firsts, repeats): (Vec<_>, Vec<_>) =
        failures.into_iter().partition(|record| seen.insert(record.verdict));
    firsts.into_iter().chain(repeats).collect()
}
