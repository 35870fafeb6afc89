//! The page of one student. Of a hidden suite it holds the verdicts counted, as the text feedback does.
//! The grid is handed only this student's records of visible suites, so nothing else can reach the source.

use std::collections::HashSet;
use std::io::{self, Write};

use askama::Template;

use super::frame::Frame;
use super::grid::Grid;
use super::overview::{Problem, ResultsPage};
use super::table::{Cell, Table};
use crate::report::{explain, feedback};
use crate::results::score::{Grade, SuiteGrade};
use crate::results::{CaseInfo, SolverRecords, Tally, Verdict};

pub fn write(grade: &Grade, cases: &[CaseInfo], out: &mut dyn Write) -> io::Result<()> {
    let records: Vec<_> = grade.open_records().collect();
    let ids: HashSet<_> = records.iter().map(|record| &record.case).collect();
    let cases: Vec<_> = cases.iter().filter(|case| ids.contains(&case.id)).collect();

    let mut frame = Frame::new(&format!("Feedback for {}", grade.solver.name));
    match grade.score {
        Some(score) => frame.headline(score, "out of 100"),
        None => frame.note([feedback::headline(grade)]),
    }
    if let Some(problem) = Problem::of(grade.solver) {
        return ResultsPage { problems: vec![problem], ..ResultsPage::new(frame, Vec::new()) }
            .write_into(out);
    }
    frame.headline(
        format_args!("{} / {}", grade.tally.count(Verdict::Accepted), grade.tally.total()),
        "accepted",
    );
    frame.note(explain::leniency(records.iter().copied()));
    let headers = ["Suite", "Accepted", "Weight", "Failures"];
    let suites = Table::new("Suites", headers, grade.suites.iter().map(suite_row));
    if grade.suites.iter().any(|graded| graded.suite.hidden) {
        frame.note(["The boards of a hidden suite, and your output on them, are not shown."]);
    }
    let grid = Grid::new(&cases, &[SolverRecords { solver: grade.solver, records }])?;
    ResultsPage { grid, ..ResultsPage::new(frame, vec![suites]) }.write_into(out)
}

fn suite_row(SuiteGrade { suite, records, .. }: &SuiteGrade) -> Vec<Cell> {
    let tally = Tally::of(records.iter().copied());
    vec![
        Cell::text(&format!("{}{}", suite.name, if suite.hidden { " (hidden)" } else { "" })),
        Cell::out_of(tally.count(Verdict::Accepted), tally.total()),
        Cell::number(Some(suite.weight)),
        Cell::remark(&tally.failures()),
    ]
}
