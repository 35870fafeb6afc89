//! Grades: each suite's share of credit, weighted into a score out of 100.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use crate::model::{Record, Tally, Verdict};
use crate::report::View;
use crate::store::{Results, SolverInfo, SolverRecords, SuiteInfo};
use crate::support::text::count;

pub struct Grade<'a> {
    pub solver: &'a SolverInfo,
    /// From 1. Submissions without a score have no rank.
    pub rank: Option<usize>,
    /// Out of 100. `None` if a case that counts was not judged, which is nobody's zero.
    pub score: Option<f64>,
    pub suites: Vec<SuiteGrade<'a>>,
    pub tally: &'a Tally,
    unfinished: usize,
}

pub struct SuiteGrade<'a> {
    pub suite: &'a SuiteInfo,
    /// The share of the suite's credit that was earned, from 0 to 1. Void cases count neither way.
    pub credit: Option<f64>,
    pub records: Vec<&'a Record>,
}

/// Every submission's grade, by score and then by CPU time.
pub fn ranking<'a>(View { results, solvers, .. }: &'a View) -> Vec<Grade<'a>> {
    let void = results.cases.iter().filter(|case| case.void).map(|case| &*case.id).collect();
    let mut grades: Vec<Grade> = solvers.iter().map(|solver| Grade::of(solver, results, &void)).collect();
    let cpu = |grade: &Grade| grade.tally.usage.map_or(Duration::MAX, |usage| usage.cpu);
    grades.sort_by(|a, b| b.score.partial_cmp(&a.score).unwrap_or(Ordering::Equal).then(cpu(a).cmp(&cpu(b))));
    for (rank, grade) in (1..).zip(&mut grades) {
        grade.rank = grade.score.map(|_| rank);
    }
    grades
}

/// The mean of the scores that there are.
pub fn mean(grades: &[Grade]) -> Option<f64> {
    let scores: Vec<f64> = grades.iter().filter_map(|grade| grade.score).collect();
    (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
}

impl<'a> Grade<'a> {
    fn of(
        SolverRecords { solver, records, tally }: &'a SolverRecords,
        results: &'a Results,
        void: &HashSet<&str>,
    ) -> Self {
        let counts = |record: &&Record| !void.contains(&*record.case);
        let by_suite: HashMap<&str, &[&Record]> =
            records.chunk_by(|a, b| a.suite() == b.suite()).map(|own| (own[0].suite(), own)).collect();
        let grade_suite = |suite: &'a SuiteInfo| {
            let records = by_suite.get(suite.name.as_str()).map_or(Vec::new(), |own| own.to_vec());
            let tally = Tally::of(records.iter().copied().filter(counts));
            let judged = tally.total() - tally.count(Verdict::JudgeError);
            let earned = tally.count(Verdict::Accepted) as f64
                + tally.count(Verdict::NotShortest) as f64 * results.partial_credit;
            SuiteGrade { suite, credit: (judged > 0).then(|| earned / judged as f64), records }
        };
        let suites: Vec<SuiteGrade> = results.suites.iter().map(grade_suite).collect();
        let judged = || suites.iter().filter_map(|graded| Some((graded.suite.weight, graded.credit?)));
        let weight: f64 = judged().map(|(weight, _)| weight).sum();
        let earned: f64 = judged().map(|(weight, credit)| weight * credit).sum();
        let unfinished = results.cases.len().saturating_sub(records.len());
        let is_complete = unfinished == 0
            && !records.iter().copied().filter(counts).any(|record| record.verdict == Verdict::JudgeError);
        // Rounded, so that scores that look equal rank as equal.
        let score = (weight > 0.0 && is_complete).then(|| (earned / weight * 10_000.0).round() / 100.0);
        Self { solver, rank: None, score, suites, tally, unfinished }
    }

    /// The records that the student may see.
    pub fn open_records(&self) -> Vec<&'a Record> {
        self.suites
            .iter()
            .filter(|graded| !graded.suite.hidden)
            .flat_map(|graded| graded.records.iter().copied())
            .collect()
    }

    /// What stood between this submission and full marks, in a line.
    pub fn remark(&self) -> String {
        match &self.solver.problem {
            Some(problem) => problem.clone(),
            None if self.unfinished > 0 => format!("{} not run yet", count(self.unfinished, "case")),
            None => self.tally.failures(),
        }
    }
}
