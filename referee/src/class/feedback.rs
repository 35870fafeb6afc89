//! What one student is told. Of a hidden suite that is its score and its verdicts counted, and nothing else:
//! even an exit code or a time could carry a hidden case out.

use std::collections::HashSet;

use super::assessment::Assessment;
use super::reckoning::{self, Line};
use super::redaction;
use super::score::{Grade, SuiteGrade};
use crate::model::Verdict;
use crate::report::terminal::{indent, paragraph};
use crate::report::{Presenter, explain};
use crate::support::text::{count, printable};

pub const NO_SCORE: &str = "No score yet: this submission waits for the teacher. That is not a zero.";
const EXPLAINED_PER_SUITE: usize = 3;
const LISTED_PER_SUITE: usize = 50;

pub fn render(grade: &Grade, presenter: &dyn Presenter) -> String {
    let mut parts = vec![opening(grade, &reckoning::of(grade))];
    if grade.solver.build_error.is_none() {
        parts.extend(
            grade.suites.iter().map(|suite| {
                format!("== {} ==\n{}", printable(&suite.suite.name), of_suite(suite, presenter))
            }),
        );
    }
    let open = grade.open_records();
    parts.extend(presenter.legend(&open).map(paragraph));
    parts.extend(presenter.caveat(&open).map(|note| paragraph(&note)));
    parts.join("\n")
}

/// All that comes before the cases or games: the score and how it was reached, or why there is none.
pub(super) fn opening(grade: &Assessment, lines: &[Line]) -> String {
    let score = grade.score().map(|score| format!("Score: {score} out of {}\n", grade.maximum));
    let heading = format!("Feedback for {}\n", printable(&grade.solver.name));
    let alias = alias(grade).map(|line| paragraph(&line));
    let mut text = heading + &score.unwrap_or_default() + &alias.unwrap_or_default() + &situation(grade);
    if !lines.is_empty() {
        text += "\nHow the score was reached:\n";
    }
    text.extend(
        lines.iter().map(|Line { what, points, .. }| indent(&paragraph(&format!("{what}: {points}")))),
    );
    let explained: Vec<&Line> = lines.iter().filter(|line| !line.working.is_empty()).collect();
    if !explained.is_empty() {
        text += "\nWhere those points come from:\n";
    }
    text.extend(
        explained.iter().map(|Line { what, working, .. }| indent(&paragraph(&format!("{what}: {working}")))),
    );
    text
}

/// What was run and what stood in the way. It tells nothing of the points, which may not be published yet.
pub fn situation(grade: &Assessment) -> String {
    let mut text = if grade.mark.is_ok() { String::new() } else { format!("{NO_SCORE}\n") };
    text.extend(review(grade).into_iter().chain(what_was_run(grade)).map(|line| paragraph(&line)));
    if let Some(problem) =
        explain::build_error(&redaction::solver(grade.solver)).filter(|_| has_problem_to_tell(grade))
    {
        text += &format!("\nThe submission could not be run:\n{}", indent(&problem));
    }
    text
}

pub fn review(grade: &Assessment) -> Option<String> {
    grade.review().map(|reason| format!("Why: {}", redaction::reason(reason)))
}

pub fn alias(grade: &Assessment) -> Option<String> {
    grade.solver.student.alias.as_ref().map(|alias| format!("Your alias on the leaderboard: {alias}"))
}

pub fn what_was_run(grade: &Assessment) -> Option<String> {
    let mut line = format!("File run: {}", grade.solver.entry.as_ref()?);
    line.extend(grade.solver.student.submitted.iter().map(|time| format!(", from the attempt of {time}")));
    Some(line)
}

/// Whether the submission could not be run, for a reason that its review does not already give.
pub fn has_problem_to_tell(grade: &Assessment) -> bool {
    let is_told = |problem: &String| grade.review().is_some_and(|review| review.contains(problem));
    grade
        .solver
        .build_error
        .as_ref()
        .is_some_and(|problem| !is_told(problem) || grade.solver.build_log.is_some())
}

pub fn of_suite(
    graded @ SuiteGrade { suite, counted, .. }: &SuiteGrade,
    presenter: &dyn Presenter,
) -> String {
    let mut text = paragraph(&format!("{} (weight {})", graded.tally(), suite.weight));
    text.extend(reckoning::void_note(graded.void_cases()).map(|note| paragraph(&note)));
    if suite.hidden {
        return format!(
            "{text}This suite is hidden, so its {} and your output on them are not shown.\n",
            presenter.inputs()
        );
    }
    let counted = redaction::records(counted);
    let failed = explain::most_telling(&Vec::from_iter(&counted), presenter);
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
    if let Some(skipped) = counted.iter().find(|record| record.verdict == Verdict::Skipped) {
        text += &format!("\n{}", paragraph(&format!("From {} on: {}", skipped.case, skipped.message)));
    }
    text
}
