//! Gradescope's `results.json` for one submission: a test per suite, and per merit.

use std::path::Path;

use bytesize::ByteSize;
use serde::Serialize;

use super::feedback;
use super::mark::hundredths;
use super::merit::Merit;
use super::score::{Grade, SuiteGrade};
use crate::model::Tally;
use crate::report::Presenter;
use crate::report::terminal::paragraph;
use crate::support::files;
use crate::support::text::printable;

#[derive(Serialize)]
pub struct ResultsFile {
    /// Left out, with the tests, if there is none: Gradescope would record any number as a grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    /// In seconds, on the suites that are not hidden.
    execution_time: u64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    visibility: &'static str,
    /// The referee's own table names hidden suites' verdicts and times.
    stdout_visibility: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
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

impl ResultsFile {
    pub fn of(grade: &Grade, presenter: &dyn Presenter) -> Self {
        let mut report = Self::without_score(feedback::situation(grade));
        if grade.mark.is_ok() {
            let judged = grade.suites.iter().filter(|graded| graded.credit.is_some());
            report.score = grade.score();
            report.tests = judged.map(|graded| Test::of(graded, grade, presenter)).collect();
            report.tests.extend(grade.merits.iter().map(|merit| Test::of_merit(merit, grade)));
            report.execution_time =
                Tally::of(grade.open_records()).usage.map_or(0, |usage| usage.wall.as_secs());
        }
        report
    }

    /// What stands in the file until the grading has finished. An error's own words could quote a hidden case.
    pub fn unfinished() -> Self {
        Self::without_score(format!("{}\nWhy: the autograder did not finish.\n", feedback::NO_SCORE))
    }

    /// Whether `path` holds an earlier report.
    pub fn is_at(path: &Path) -> bool {
        let text = files::read_text(path, ByteSize::mib(16)).unwrap_or_default();
        serde_json::from_str::<serde_json::Value>(&text).is_ok_and(|report| report["output"].is_string())
    }

    fn without_score(output: String) -> Self {
        Self {
            score: None,
            execution_time: 0,
            output,
            output_format: "text",
            test_output_format: "text",
            visibility: "visible",
            stdout_visibility: "hidden",
            tests: Vec::new(),
        }
    }
}

impl Test {
    fn of_merit(merit: &Merit, grade: &Grade) -> Self {
        let has_hidden_cases = grade.suites.iter().any(|graded| graded.suite.hidden);
        Self {
            name: merit.kind.name().to_owned(),
            score: hundredths(merit.points().unwrap_or_default()),
            max_score: hundredths(merit.worth),
            status: if merit.credit == Ok(1.0) { "passed" } else { "failed" },
            output: paragraph(&merit.working),
            visibility: if has_hidden_cases { "after_published" } else { "visible" },
        }
    }

    fn of(graded: &SuiteGrade, grade: &Grade, presenter: &dyn Presenter) -> Self {
        let has_run = grade.solver.build_error.is_none();
        let rule = graded.own_rule.as_deref().map(paragraph).unwrap_or_default();
        Self {
            name: printable(&graded.suite.name),
            score: hundredths(graded.points()),
            max_score: hundredths(graded.worth),
            status: if graded.credit < Some(1.0) { "failed" } else { "passed" },
            output: if has_run { rule + &feedback::of_suite(graded, presenter) } else { String::new() },
            visibility: if graded.suite.hidden { "after_published" } else { "visible" },
        }
    }
}
