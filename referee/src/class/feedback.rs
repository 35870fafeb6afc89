//! What one student is told. Of a hidden suite that is its score and its verdicts counted, and nothing else:
//! even an exit code or a time could carry a hidden case out.

use std::collections::HashSet;

use super::score::{Grade, SuiteGrade};
use crate::model::{Tally, Verdict};
use crate::report::terminal::{indent, paragraph};
use crate::report::{Presenter, explain};
use crate::support::text::{count, printable};

const EXPLAINED_PER_SUITE: usize = 3;
const LISTED_PER_SUITE: usize = 50;

pub fn render(grade: &Grade, presenter: &dyn Presenter) -> String {
    let mut parts = vec![format!("Feedback for {}\n{}", printable(&grade.solver.name), headline(grade))];
    match explain::problem(grade.solver) {
        Some(problem) => parts.push(format!("The submission could not be run:\n{}", indent(&problem))),
        None => {
            parts.extend(grade.suites.iter().map(|suite| {
                format!("== {} ==\n{}", printable(&suite.suite.name), of_suite(suite, presenter))
            }))
        }
    }
    let open = grade.open_records();
    parts.extend(presenter.legend(&open).map(paragraph));
    parts.extend(presenter.caveat(&open).map(|note| paragraph(&note)));
    parts.join("\n")
}

pub fn headline(grade: &Grade) -> String {
    match grade.score {
        Some(score) => format!("Score: {score} out of 100\n"),
        None => {
            "No score yet: the grading was not completed, through no fault of this submission.\n".to_owned()
        }
    }
}

pub fn of_suite(SuiteGrade { suite, records, .. }: &SuiteGrade, presenter: &dyn Presenter) -> String {
    let mut text = paragraph(&format!("{} (weight {})", Tally::of(records.iter().copied()), suite.weight));
    if suite.hidden {
        return format!(
            "{text}This suite is hidden, so its {} and your output on them are not shown.\n",
            presenter.inputs()
        );
    }
    let failed = explain::most_telling(records, presenter);
    // A program that dies in the same way on every case needs telling only once.
    let different: HashSet<_> = failed.iter().map(|record| (&record.message, &record.stderr)).collect();
    let (explained, others) = failed.split_at(different.len().min(EXPLAINED_PER_SUITE));
    for record in explained {
        text += &format!("\n{}", explain::failure(record, presenter));
    }
    if !others.is_empty() {
        text += &format!("\n{}:\n", count(others.len(), "more failure"));
    }
    for record in others.iter().take(LISTED_PER_SUITE) {
        text += &indent(&paragraph(&format!("{}: {}: {}", record.case, record.verdict, record.message)));
    }
    if let Some(skipped) = records.iter().find(|record| record.verdict == Verdict::Skipped) {
        text += &format!("\n{}", paragraph(&format!("From {} on: {}", skipped.case, skipped.message)));
    }
    text
}
