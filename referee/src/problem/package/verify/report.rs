//! What `verify` says in each format. JSON and CSV are those of a run of the submissions.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus};

use super::Verification;
use super::checks::{Check, Fault};
use super::finding::Finding;
use crate::model::Verdict;
use crate::problem;
use crate::report::document::{Block, Cell, Column, Document, Table, Tone};
use crate::report::html::Page;
use crate::report::terminal::{indent, paragraph, quoted};
use crate::report::{Detail, Report, explain, junit};
use crate::support::text::{count, list, printable};
use crate::support::units;

const FAULTS_SHOWN: usize = 5;

impl Verification {
    fn table(&self) -> Table {
        let has_points = self.findings.iter().any(|finding| finding.points.is_some());
        let row = |finding: &Finding| {
            let tone = if finding.surprises.is_empty() { Tone::Good } else { Tone::Bad };
            let share = finding.slowest.map(|time| time.div_duration_f64(self.time_limit));
            let of_limit = match share {
                Some(..1.0) if finding.verdict == Verdict::TimeLimit => Cell::text("idle"),
                _ => Cell::figure(share, |share| format!("{:.0}%", share * 100.0)),
            };
            let points = has_points.then(|| Cell::figure(finding.points, |points| points.to_string()));
            [Cell::text(&finding.name), Cell::text(finding.verdict)].into_iter().chain(points).chain([
                Cell::time(finding.slowest),
                of_limit,
                Cell::text(if finding.surprises.is_empty() { "ok" } else { "surprise" }).toned(tone),
            ])
        };
        let columns = [Column::words("Submission"), Column::words("Verdict")]
            .into_iter()
            .chain(has_points.then(|| Column::figures("Points")))
            .chain([Column::figures("Slowest"), Column::figures("Of limit"), Column::words("Check")]);
        Table::new("Submissions", columns, self.findings.iter().map(row))
    }

    /// Its surprises, each with the result that shows it.
    fn explanation(&self, finding: &Finding) -> String {
        let view = problem::view(&self.results);
        let solver = self.results.solvers.iter().find(|solver| *solver.name == finding.name);
        let mut text = String::new();
        for surprise in &finding.surprises {
            text += &paragraph(&format!("{}: {}", finding.name, surprise.words));
            text += &indent(&match &surprise.record {
                Some(record) if solver.is_none_or(|solver| solver.build_error.is_none()) => {
                    explain::failure_for_staff(record, view.presenter)
                }
                _ => solver.and_then(explain::build_error).unwrap_or_default(),
            });
        }
        text
    }

    fn conclusions(&self) -> Vec<String> {
        let passed =
            |Check { name, total, faults }: &Check| format!("{} of {total} {name}", total - faults.len());
        let mut lines = Vec::new();
        if !self.checks.made.is_empty() {
            lines.push(format!(
                "The problem's own checks pass for {}.",
                list(self.checks.made.iter().map(passed))
            ));
        }
        lines.extend(self.checks.not_made.iter().map(|what| format!("Not checked: {what}")));
        lines.extend(self.checks.warnings.iter().cloned());
        lines.extend(self.skipped.iter().map(|(name, why)| format!("Skipped {name}: {why}")));
        if !self.passed_over.is_empty() {
            lines.push(format!("Nothing is expected of {}.", list(&self.passed_over)));
        }
        lines.extend(self.findings.iter().flat_map(|finding| finding.remarks.clone()));
        if self.uses_pypy {
            lines.push(
                "Python ran in PyPy, as it does in contests. `run` and `grade` use CPython.".to_owned(),
            );
        }
        let limit = units::time(self.time_limit);
        let origin = if self.is_inferred { ", inferred from the submissions" } else { "" };
        lines.push(format!("The time limit is {limit}{origin}."));
        let expected = self.findings.iter().filter(|finding| finding.surprises.is_empty()).count();
        let skipped =
            if self.skipped.is_empty() { String::new() } else { format!("; {} skipped", self.skipped.len()) };
        let faults = match self.checks.faults() {
            0 => String::new(),
            faults => format!("; {} in the problem", count(faults, "fault")),
        };
        let all = count(self.findings.len(), "submission");
        lines.push(format!("{expected} of {all} as expected{skipped}{faults}"));
        lines
    }
}

impl Check {
    fn explanation(&self, detail: Detail) -> String {
        let shown = if detail == Detail::Full { usize::MAX } else { FAULTS_SHOWN };
        let explain = |Fault { words, quote }: &Fault| paragraph(words) + &indent(&quoted(quote));
        let mut text: String = self.faults.iter().take(shown).map(explain).collect();
        if self.faults.len() > shown {
            text += &format!("--verbose explains {}.\n", count(self.faults.len() - shown, "more fault"));
        }
        text
    }
}

/// A test that fails if there is a `fault`.
fn test_case(name: &str, fault: Option<&str>, explanation: String) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(words) = fault {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(printable(words)).set_description(explanation);
    }
    TestCase::new(printable(name), status)
}

impl Report for Verification {
    fn terminal(&self, detail: Detail) -> io::Result<Document> {
        let mut document = if detail == Detail::Full {
            problem::view(&self.results).terminal(detail)?
        } else {
            Document::default()
        };
        document.add(self.table());
        let surprising = self.findings.iter().filter(|finding| !finding.surprises.is_empty());
        document.add_all(surprising.map(|finding| Block::Verbatim(self.explanation(finding))));
        let failed = self.checks.made.iter().filter(|check| !check.faults.is_empty());
        document.add_all(failed.map(|check| Block::Verbatim(check.explanation(detail))));
        document.say(self.conclusions());
        Ok(document)
    }

    fn summary(&self, _: Detail) -> io::Result<Document> {
        let mut document = problem::view(&self.results).summary_of("submissions");
        document.add_all(self.terminal(Detail::Fitting)?.0);
        Ok(document)
    }

    fn page(&self, detail: Detail) -> io::Result<Page> {
        let mut page = problem::view(&self.results).page(detail)?;
        for Finding { name, surprises, .. } in &self.findings {
            page.find(surprises.iter().map(|surprise| format!("{name}: {}", surprise.words)));
        }
        let faults = self.checks.made.iter().flat_map(|check| check.faults.iter().take(FAULTS_SHOWN));
        page.find(faults.map(|fault| fault.words.clone()));
        page.find(self.conclusions());
        page.document.0.insert(0, self.table().into());
        Ok(page)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        problem::view(&self.results).json(out)
    }

    /// A test for each submission, which fails on a surprise, and one for each check of the problem.
    fn junit(&self, out: &mut dyn Write) -> io::Result<()> {
        let judged = self.findings.iter().map(|finding| {
            let surprise = finding.surprises.first().map(|surprise| &*surprise.words);
            test_case(&finding.name, surprise, self.explanation(finding))
        });
        let checks = self.checks.made.iter().map(|check| {
            test_case(
                check.name,
                check.faults.first().map(|fault| &*fault.words),
                check.explanation(Detail::Full),
            )
        });
        let skipped = self.skipped.iter().map(|(name, why)| {
            let mut status = TestCaseStatus::skipped();
            status.set_message(printable(why));
            TestCase::new(printable(name), status)
        });
        junit::write_suite("submissions", judged.chain(skipped).chain(checks), out)
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        problem::view(&self.results).csv(out)
    }
}
