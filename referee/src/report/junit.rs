//! JUnit XML: a test suite for each solver on each suite, and a test for each case.
//! Every text passes through `printable`, which also escapes the characters that XML forbids.

use std::collections::HashMap;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::{View, bench, explain, scores};
use crate::model::{Record, Verdict};
use crate::store::bench::{Bench, Gate, StopReason};
use crate::store::scores::{ScoreGate, ScoreStanding};
use crate::store::{ChangeKind, Results, SolverRecords};
use crate::support::text::printable;

pub fn write(View { results, presenter, solvers, .. }: &View, out: &mut dyn Write) -> io::Result<()> {
    let is_known = results.known_failures();
    let changes = results.baseline.iter().flat_map(|comparison| &comparison.changes);
    let worse_points: HashMap<_, _> = changes
        .filter(|change| change.kind == ChangeKind::Broke)
        .filter_map(|change| Some(((&change.solver, &change.case), change.points.as_ref()?)))
        .collect();
    let mut report = Report::new("referee");
    for SolverRecords { solver, records, .. } in solvers {
        // A compiler's log is long, so only the first test carries it.
        let mut problem = explain::build_error(solver);
        for records in records.chunk_by(|a, b| a.suite() == b.suite()) {
            let tests = records.iter().map(|record| {
                let problem = problem.take();
                let explain = || problem.unwrap_or_else(|| explain::evidence_for_staff(record, *presenter));
                let status = match worse_points.get(&(&record.solver, &record.case)) {
                    Some([before, now]) => failure(
                        "worse-points",
                        &format!("it earns {now}, and earned {before} in the baseline"),
                    ),
                    None => status_of(record, is_known(record), explain),
                };
                let mut test = TestCase::new(printable(record.case_name()), status);
                test.time = record.wall_ms.map(|time| time.0);
                test
            });
            let mut suite = suite(&format!("{}.{}", solver.name, records[0].suite()), tests);
            for (name, value) in [("entry", &solver.entry), ("review", &solver.review)] {
                suite.add_properties(value.iter().map(|value| Property::new(name, printable(value))));
            }
            report.add_test_suite(suite);
        }
    }
    report.add_test_suites(results.bench.as_ref().and_then(speed_gate));
    report.add_test_suites(score_gate(results));
    if results.interrupted {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message("the run was interrupted, so some cases have no result");
        report.add_test_suite(suite("referee", [TestCase::new("finished", status)]));
    }
    finish(report, out)
}

/// A report of one suite.
pub fn write_suite(
    name: &str,
    tests: impl IntoIterator<Item = TestCase>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut report = Report::new("referee");
    report.add_test_suite(suite(name, tests));
    finish(report, out)
}

fn finish(mut report: Report, out: &mut dyn Write) -> io::Result<()> {
    report.set_time(report.test_suites.iter().filter_map(|suite| suite.time).sum());
    report.serialize(&mut *out).map_err(|error| {
        // A reader that has gone is told apart by the kind of its error.
        out.flush().err().unwrap_or_else(|| io::Error::other(error))
    })
}

/// Some readers tell tests apart by `classname` and `name` alone, so the class repeats the suite's name.
fn suite(name: &str, tests: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(printable(name));
    for mut test in tests {
        test.classname = Some(suite.name.clone());
        suite.add_test_case(test);
    }
    suite.set_time(suite.test_cases.iter().filter_map(|test| test.time).sum());
    suite
}

fn status_of(record: &Record, is_known_failure: bool, explain: impl FnOnce() -> String) -> TestCaseStatus {
    let mut status = match record.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        verdict if verdict == Verdict::Skipped || is_known_failure => TestCaseStatus::skipped(),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if record.verdict != Verdict::Accepted {
        let known = if is_known_failure { "known failure: " } else { "" };
        status
            .set_type(record.verdict.to_string())
            .set_message(printable(&format!("{known}{}: {}", record.verdict, record.message)))
            .set_description(explain());
    }
    status
}

fn failure(kind: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(kind).set_message(printable(message));
    status
}

fn speed_gate(times: &Bench) -> Option<TestSuite> {
    let tests = times.standings.iter().filter_map(|standing| {
        let words = printable(&format!(
            "{} {}",
            bench::ruling(standing, times)?,
            bench::comparison(standing, times)?
        ));
        let status = match standing.gate {
            Some(Gate::TooSlow) => failure("too-slow", &words),
            _ if times.stop == StopReason::Interrupted => TestCaseStatus::skipped(),
            _ => TestCaseStatus::success(),
        };
        let mut test = TestCase::new(printable(&standing.solver), status);
        test.set_system_out(words);
        Some(test)
    });
    Some(suite("speed gate", tests)).filter(|suite| suite.tests > 0)
}

fn score_gate(results: &Results) -> Option<TestSuite> {
    let test = |standing: &ScoreStanding| {
        let words = scores::ruling(results, standing)?;
        let status = match standing.gate? {
            ScoreGate::Passed | ScoreGate::Unsure => TestCaseStatus::success(),
            ScoreGate::Undecided => TestCaseStatus::skipped(),
            ScoreGate::TooMuchLoss | ScoreGate::Broke => failure("worse-score", &words),
        };
        let mut test = TestCase::new(printable(&standing.solver), status);
        test.set_system_out(printable(&words));
        Some(test)
    };
    let tests = results.scores.as_ref()?.standings.iter().filter_map(test);
    Some(suite("score gate", tests)).filter(|suite| suite.tests > 0)
}
