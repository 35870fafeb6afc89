//! Grades: each suite's share of credit, weighted into points, and the class in order of its marks.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::time::Duration;

use super::assessment::{Assessment, give_ranks};
use super::merit::{Assessor, Kind, Merit};
use crate::model::{Advice, Record, Tally, Verdict};
use crate::report::{Points, View};
use crate::store::{Results, SolverRecords, SuiteInfo};
use crate::support::text::count;

pub struct Grade<'a> {
    assessment: Assessment<'a>,
    pub suites: Vec<SuiteGrade<'a>>,
    pub merits: Vec<Merit>,
    pub tally: &'a Tally,
    /// Of the cases that are not void.
    pub counted: Tally,
    pub partial_credit: f64,
    /// How the suites' points make the whole, if the problem has rules of its own.
    pub own_rule: Option<String>,
    unfinished: usize,
}

pub struct SuiteGrade<'a> {
    pub suite: &'a SuiteInfo,
    /// The share of the suite's credit that was earned, from 0 to 1. `None` if no case of it was judged.
    pub credit: Option<f64>,
    /// The points that all of its credit is worth.
    pub worth: f64,
    pub is_all_or_nothing: bool,
    /// The problem's own rule, if that gave its credit.
    pub own_rule: Option<String>,
    /// Of its cases that are not void.
    pub counted: Vec<&'a Record>,
    pub records: Vec<&'a Record>,
}

/// Every submission's grade, by score and then by CPU time.
pub fn ranking<'a>(view: &'a View) -> Vec<Grade<'a>> {
    let void = view.results.cases.iter().filter(|case| case.void).map(|case| &*case.id).collect();
    let assessor = Assessor::new(view.results);
    let mut grades: Vec<Grade> =
        view.solvers.iter().map(|solver| Grade::of(solver, view, &void, &assessor)).collect();
    let cpu = |grade: &Grade| grade.tally.usage.map_or(Duration::MAX, |usage| usage.cpu);
    grades.sort_by(|a, b| {
        b.score().partial_cmp(&a.score()).unwrap_or(Ordering::Equal).then(cpu(a).cmp(&cpu(b)))
    });
    give_ranks(grades.iter_mut().map(|grade| &mut grade.assessment));
    grades
}

/// The share of one suite's credit that `judged` earn. They are its records but for judge-errors, and not none.
fn credit_of(judged: &[&Record], results: &Results) -> f64 {
    let tally = Tally::of(judged.iter().copied());
    let earned = tally.count(Verdict::Accepted) as f64
        + tally.count(Verdict::NotShortest) as f64 * results.partial_credit;
    earned / judged.len() as f64
}

impl<'a> Deref for Grade<'a> {
    type Target = Assessment<'a>;

    fn deref(&self) -> &Self::Target {
        &self.assessment
    }
}

impl<'a> Grade<'a> {
    fn of(
        SolverRecords { solver, records, tally }: &'a SolverRecords,
        View { results, presenter, .. }: &'a View,
        void: &HashSet<&str>,
        assessor: &Assessor,
    ) -> Self {
        let counts = |record: &Record| !void.contains(&*record.case);
        let by_suite: HashMap<&str, &[&Record]> =
            records.chunk_by(|a, b| a.suite() == b.suite()).map(|own| (own[0].suite(), own)).collect();
        // Only a problem that gives points by its own rules has these.
        let share_of = |group: &str| presenter.points(group, records).and_then(Points::share);
        let rule_of = |group: &str| presenter.rule(group, records);
        let has_best_score = results.problem.has_best_score();
        let grade_suite = |suite: &'a SuiteInfo| {
            let own = by_suite.get(suite.name.as_str()).map_or(Vec::new(), |own| own.to_vec());
            let graded = SuiteGrade::of(suite, own, results, counts);
            let share = share_of(&suite.name);
            SuiteGrade {
                credit: share.or(graded.credit),
                own_rule: share.and(rule_of(&suite.name)),
                ..graded
            }
        };
        let mut suites: Vec<SuiteGrade> = results.suites.iter().map(grade_suite).collect();
        let maximum = results.marking.points_for_cases();
        let weight: f64 =
            suites.iter().filter_map(|graded| graded.credit.and(Some(graded.suite.weight))).sum();
        for graded in suites.iter_mut().filter(|graded| graded.credit.is_some() && weight > 0.0) {
            graded.worth = maximum * graded.suite.weight / weight;
        }

        let unfinished = results.cases.len().saturating_sub(records.len());
        let is_unjudged = |record: &&Record| counts(record) && record.verdict == Verdict::JudgeError;
        // A judge-error's own message could quote a hidden case, so it is not repeated here.
        let earned = if let Some(review) = &solver.review {
            Err(review.clone())
        } else if unfinished > 0 {
            Err(format!("the grading was interrupted{}", Advice::RESUME))
        } else if records.iter().any(is_unjudged)
            || (if has_best_score { share_of("").is_none() } else { weight <= 0.0 })
        {
            Err(solver
                .build_error
                .clone()
                .unwrap_or_else(|| format!("a case could not be judged{}", Advice::RUN_ALONE)))
        } else {
            Ok(share_of("")
                .map_or_else(|| suites.iter().map(SuiteGrade::points).sum(), |share| share * maximum))
        };
        let merits = assessor.merits(solver, records, earned.as_ref().err());
        let earned = merits.iter().fold(earned, |sum, merit| Ok(sum? + merit.points()?));
        Self {
            assessment: Assessment::new(solver, earned, &results.marking),
            suites,
            merits,
            tally,
            counted: Tally::of(records.iter().copied().filter(|record| counts(record))),
            partial_credit: results.partial_credit,
            own_rule: rule_of("").filter(|_| has_best_score),
            unfinished,
        }
    }

    pub fn merit(&self, kind: Kind) -> Option<&Merit> {
        self.merits.iter().find(|merit| merit.kind == kind)
    }

    /// Those of the cases that are not void.
    pub fn counted_records(&self) -> impl Iterator<Item = &'a Record> {
        self.suites.iter().flat_map(|graded| graded.counted.iter().copied())
    }

    /// The records that the student may see.
    pub fn open_records(&self) -> Vec<&'a Record> {
        self.suites
            .iter()
            .filter(|graded| !graded.suite.hidden)
            .flat_map(|graded| graded.records.iter().copied())
            .collect()
    }

    /// What stood between this submission and passing every case of `tally`, in a line.
    pub fn remark(&self, tally: &Tally) -> String {
        match &self.solver.build_error {
            Some(problem) => problem.clone(),
            None if self.unfinished > 0 => format!("{} not run yet", count(self.unfinished, "case")),
            None => tally.failures(),
        }
    }
}

impl<'a> SuiteGrade<'a> {
    fn of(
        suite: &'a SuiteInfo,
        records: Vec<&'a Record>,
        results: &Results,
        counts: impl Fn(&Record) -> bool,
    ) -> Self {
        let is_judged = |record: &&Record| counts(record) && record.verdict != Verdict::JudgeError;
        let judged: Vec<&Record> = records.iter().copied().filter(is_judged).collect();
        let is_all_or_nothing =
            results.marking.all_or_nothing.iter().any(|name| name.eq_ignore_ascii_case(&suite.name));
        let credit = (!judged.is_empty())
            .then(|| credit_of(&judged, results))
            .map(|credit| if is_all_or_nothing && credit < 1.0 { 0.0 } else { credit });
        let counted = records.iter().copied().filter(|record| counts(record)).collect();
        Self { suite, credit, worth: 0.0, is_all_or_nothing, own_rule: None, counted, records }
    }

    pub fn void_cases(&self) -> usize {
        self.records.len() - self.counted.len()
    }

    /// Of the cases that count.
    pub fn tally(&self) -> Tally {
        Tally::of(self.counted.iter().copied())
    }

    pub fn points(&self) -> f64 {
        self.worth * self.credit.unwrap_or_default()
    }
}
