//! The page of one student. Of a hidden suite it holds the verdicts counted, as the text feedback does.
//! The grid is handed only this student's records of visible suites, so nothing else can reach the source.

use std::collections::HashSet;
use std::io;

use super::feedback;
use super::score::{Grade, SuiteGrade};
use crate::model::{Tally, Verdict};
use crate::report::View;
use crate::report::document::{Cell, Column, Content, Table};
use crate::report::html::Page;
use crate::report::html::results::Unrunnable;
use crate::store::SolverRecords;
use crate::support::text::printable;

pub fn of(grade: &Grade, View { results, presenter, .. }: &View) -> io::Result<Page> {
    let mut page = Page::new(presenter.subject(), &format!("Feedback for {}", grade.solver.name));
    match grade.score() {
        Some(score) => page.headline(score, &format!("out of {}", grade.maximum)),
        None => page.note([feedback::NO_SCORE]),
    }
    page.note(feedback::review(grade));
    page.setting.extend(feedback::what_was_run(grade).map(|line| printable(&line)));
    if feedback::has_problem_to_tell(grade) {
        page.add_widget(&Unrunnable { solvers: vec![grade.solver] })?;
    }
    let steps = feedback::reckoning(grade);
    if !steps.is_empty() {
        let columns = [Column::text("Step"), Column::figures("Points")];
        page.document.add(Table::new("How the score was reached", columns, steps));
    }
    if grade.solver.problem.is_some() {
        return Ok(page);
    }
    let records = grade.open_records();
    page.headline(
        format_args!("{} / {}", grade.tally.count(Verdict::Accepted), grade.tally.total()),
        "accepted",
    );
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
        page.add_widget(&presenter.grid(&cases, &[&SolverRecords::new(grade.solver, records)])?)?;
    }
    Ok(page)
}

fn suite_row(SuiteGrade { suite, records, .. }: &SuiteGrade) -> [Cell; 4] {
    let tally = Tally::of(records.iter().copied());
    [
        Cell::text(format!("{}{}", suite.name, if suite.hidden { " (hidden)" } else { "" })),
        Cell::accepted(&tally),
        Cell::number(suite.weight),
        Content::Remark(tally.failures()).into(),
    ]
}
