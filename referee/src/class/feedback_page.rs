//! The page of one student. Of a hidden suite it holds the verdicts counted, as the text feedback does.
//! The grid is handed only this student's records of visible suites, so nothing else can reach the source.

use std::collections::HashSet;
use std::io;

use super::assessment::Assessment;
use super::score::{Grade, SuiteGrade};
use super::{feedback, reckoning, redaction};
use crate::model::Verdict;
use crate::report::View;
use crate::report::document::{Cell, Column, Content, Table};
use crate::report::html::results::Unrunnable;
use crate::report::html::{GridSource, Page, Subject};
use crate::store::SolverRecords;
use crate::support::text::printable;

/// The score and how it was reached, or why there is none.
pub(super) fn start(
    subject: &'static Subject,
    grade: &Assessment,
    lines: Vec<reckoning::Line>,
) -> io::Result<Page> {
    let mut page = Page::new(subject, &format!("Feedback for {}", grade.solver.name));
    match grade.score() {
        Some(score) => page.headline(score, &format!("out of {}", grade.maximum)),
        None => page.note([feedback::NO_SCORE]),
    }
    page.note(feedback::review(grade));
    page.setting.extend(
        feedback::what_was_run(grade).into_iter().chain(feedback::alias(grade)).map(|line| printable(&line)),
    );
    if feedback::has_problem_to_tell(grade) {
        page.add_widget(&Unrunnable { solvers: vec![&redaction::solver(grade.solver)] })?;
    }
    if !lines.is_empty() {
        let columns = [Column::text("Step"), Column::figures("Points"), Column::text("Working")];
        let row = |line: reckoning::Line| {
            [line.what.into(), line.points.into(), Cell::from(Content::Remark(line.working))]
        };
        let steps = Table::new("How the score was reached", columns, lines.into_iter().map(row));
        page.document.add(Table { is_sequence: true, ..steps });
    }
    Ok(page)
}

pub fn of(grade: &Grade, View { results, presenter, .. }: &View) -> io::Result<Page> {
    let mut page = start(presenter.subject(), grade, reckoning::of(grade))?;
    if grade.solver.build_error.is_some() {
        return Ok(page);
    }
    let records = grade.open_records();
    page.headline(
        format_args!("{} / {}", grade.counted.count(Verdict::Accepted), grade.counted.total()),
        "accepted",
    );
    page.note(reckoning::void_note(grade.suites.iter().map(SuiteGrade::void_cases).sum()));
    page.note(presenter.caveat(&records));
    if grade.suites.iter().any(|graded| graded.suite.hidden) {
        page.note([format!(
            "The {} of a hidden suite, and your output on them, are not shown.",
            presenter.inputs()
        )]);
    }
    let columns = [
        Column::text("Suite"),
        Column::figures("Accepted"),
        Column::figures("Weight"),
        Column::text("Failures"),
    ];
    page.document.add(Table::new("Suites", columns, grade.suites.iter().map(suite_row)));

    let ids: HashSet<_> = records.iter().map(|record| &record.case).collect();
    let cases: Vec<_> = results.cases.iter().filter(|case| ids.contains(&case.id)).collect();
    if !cases.is_empty() {
        let records = redaction::records(&records);
        let own = SolverRecords::new(grade.solver, records.iter().collect());
        page.add_widget(&presenter.grid(&GridSource::new(&cases, &[&own], &[]))?)?;
    }
    Ok(page)
}

fn suite_row(graded @ SuiteGrade { suite, .. }: &SuiteGrade) -> [Cell; 4] {
    let tally = graded.tally();
    [
        Cell::text(suite.label()),
        Cell::accepted(&tally),
        Cell::number(suite.weight),
        Content::Remark(tally.failures()).into(),
    ]
}
