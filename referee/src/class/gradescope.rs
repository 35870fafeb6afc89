//! Gradescope's `results.json` for one submission: a test per suite, scored out of 100 in all.

use serde::Serialize;

use super::feedback;
use super::score::{Grade, SuiteGrade};
use crate::model::Tally;
use crate::report::{Presenter, explain};
use crate::support::text::printable;

#[derive(Serialize)]
pub struct Report {
    score: f64,
    /// In seconds, on the suites that are not hidden.
    execution_time: u64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    visibility: &'static str,
    /// The referee's own table names hidden suites' verdicts and times.
    stdout_visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    visibility: &'static str,
}

/// `None` if there is no score, since Gradescope would read any report as a grade.
pub fn of(grade: &Grade, presenter: &dyn Presenter) -> Option<Report> {
    let judged = || grade.suites.iter().filter_map(|suite| Some((suite, suite.credit?)));
    let total_weight: f64 = judged().map(|(suite, _)| suite.suite.weight).sum();
    let hundredths = |points: f64| (points * 100.0).round() / 100.0;
    let test = |(graded, credit): (&SuiteGrade, f64)| {
        let max_score = 100.0 * graded.suite.weight / total_weight;
        Test {
            name: printable(&graded.suite.name),
            score: hundredths(max_score * credit),
            max_score: hundredths(max_score),
            status: if credit < 1.0 { "failed" } else { "passed" },
            output: if grade.solver.problem.is_some() {
                String::new()
            } else {
                feedback::of_suite(graded, presenter)
            },
            visibility: if graded.suite.hidden { "after_published" } else { "visible" },
        }
    };
    Some(Report {
        score: grade.score?,
        execution_time: Tally::of(grade.open_records()).usage.map_or(0, |usage| usage.wall.as_secs()),
        output: explain::problem(grade.solver).unwrap_or_default(),
        output_format: "text",
        test_output_format: "text",
        visibility: "visible",
        stdout_visibility: "hidden",
        tests: judged().map(test).collect(),
    })
}
