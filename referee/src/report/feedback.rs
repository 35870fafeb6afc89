//! What one student is told. Of a hidden suite that is its score and its verdicts counted, and nothing else:
//! even an exit code or a time could carry a board out.

use std::collections::HashSet;

use super::{board, explain};
use crate::results::score::{Grade, SuiteGrade};
use crate::results::{Tally, Verdict};
use crate::support::text::{count, printable};

const EXPLAINED_PER_SUITE: usize = 3;
const LISTED_PER_SUITE: usize = 50;

pub fn render(grade: &Grade) -> String {
    let mut parts = vec![format!("Feedback for {}\n{}", printable(&grade.solver.name), headline(grade))];
    match explain::problem(grade.solver) {
        Some(problem) => {
            parts.push(format!("The submission could not be run:\n{}", explain::indent(&problem)))
        }
        None => parts.extend(
            grade
                .suites
                .iter()
                .map(|suite| format!("== {} ==\n{}", printable(&suite.suite.name), of_suite(suite))),
        ),
    }
    parts.extend(
        grade.open_records().any(|record| record.board.is_some()).then(|| explain::paragraph(board::LEGEND)),
    );
    parts.extend(explain::leniency(grade.open_records()).map(|note| explain::paragraph(&note)));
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

pub fn of_suite(SuiteGrade { suite, records, .. }: &SuiteGrade) -> String {
    let tally = Tally::of(records.iter().copied());
    let failures = if tally.all_accepted() { String::new() } else { format!("; {}", tally.failures()) };
    let mut text = explain::paragraph(&format!(
        "{} of {} accepted{failures} (weight {})",
        tally.count(Verdict::Accepted),
        tally.total(),
        suite.weight
    ));
    if suite.hidden {
        return text + "This suite is hidden, so its boards and your output on them are not shown.\n";
    }
    let failed = explain::most_telling(records);
    // A program that dies in the same way on every board needs telling only once.
    let different: HashSet<_> = failed.iter().map(|record| (&record.message, &record.stderr)).collect();
    let (explained, others) = failed.split_at(different.len().min(EXPLAINED_PER_SUITE));
    for record in explained {
        text += &format!("\n{}", explain::failure(record));
    }
    if !others.is_empty() {
        text += &format!("\n{}:\n", count(others.len(), "more failure"));
    }
    for record in others.iter().take(LISTED_PER_SUITE) {
        text += &explain::indent(&explain::paragraph(&format!(
            "{}: {}: {}",
            record.case, record.verdict, record.message
        )));
    }
    if let Some(skipped) = records.iter().find(|record| record.verdict == Verdict::Skipped) {
        text +=
            &format!("\n{}", explain::paragraph(&format!("From {} on: {}", skipped.case, skipped.message)));
    }
    text
}
