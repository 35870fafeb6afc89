//! Marks for quality: the mean of a submission's scores, each relative to the best known for its case.

use std::collections::{HashMap, HashSet};

use super::{Kind, Merit};
use crate::model::{Advice, Record, Verdict};
use crate::report::scores::score;
use crate::stats::sample::mean;
use crate::store::merit::{Against, QualityRule};
use crate::store::scores::relative;
use crate::store::{ProblemInfo, Results};
use crate::support::text::{count, list};
use crate::support::units::Percentage;

const LISTED_CASES: usize = 10;

pub struct BestKnown<'a> {
    results: &'a Results,
    rule: &'a QualityRule,
    by_case: HashMap<&'a str, f64>,
}

impl<'a> BestKnown<'a> {
    pub fn of(results: &'a Results, rule: &'a QualityRule) -> Self {
        let solution = results.solution.iter().filter(|_| rule.against != Against::Class);
        let of_solution = solution.flat_map(|own| &own.scores).map(|(case, score)| (&**case, *score));
        let class = results.results.iter().filter(|_| rule.against != Against::Solution);
        let of_class = class.filter_map(|record| Some((&*record.case, record.earned()?)));
        let mut by_case = HashMap::new();
        for (case, score) in of_solution.chain(of_class) {
            let best = by_case.entry(case).or_insert(score);
            *best = results.problem.best_of([*best, score]).unwrap_or(score);
        }
        Self { results, rule, by_case }
    }

    pub fn merit(&self, records: &[&Record]) -> Merit {
        let percent = self.check(records).map(|()| mean(records.iter().map(|record| self.relative(record))));
        // The credit follows from the figure that the student is shown.
        let share = percent.map(|percent| Percentage::rounded(percent / 100.0).0);
        Merit {
            kind: Kind::Quality,
            worth: self.results.marking.maximum * self.rule.weight,
            figure: share.as_ref().ok().map(|share| share * 100.0),
            working: share.as_ref().map_or(String::new(), |&share| self.working(records, share)),
            credit: share.map(|share| self.rule.credit(share)),
        }
    }

    /// Fails if some score that could be the best is not there.
    fn check(&self, records: &[&Record]) -> Result<(), String> {
        let Results { part, interrupted, .. } = self.results;
        let lacks_best = |own: &&Record| own.earned().is_some() && !self.by_case.contains_key(&*own.case);
        let why = match self.rule.against {
            Against::Class | Against::Both if *interrupted => {
                format!("the grading was interrupted{}", Advice::RESUME)
            }
            Against::Class | Against::Both if part.is_some() => {
                format!("the class's best scores are not known yet{}", Advice::MERGE_SHARDS)
            }
            _ if records.iter().any(lacks_best) => "the solution's scores are missing".to_owned(),
            _ => return Ok(()),
        };
        Err(why)
    }

    /// To beat the solution is to be the best. A case that has no scores is only right or wrong.
    fn relative(&self, record: &Record) -> f64 {
        if record.verdict == Verdict::Accepted && record.score.is_none() {
            return 100.0;
        }
        let rivals = self.by_case.get(&*record.case).copied().into_iter().chain(record.earned());
        relative(record.earned(), self.results.problem.best_of(rivals))
    }

    /// The cases that fall short of the best known, the worst first. It names hidden ones, so it is for the teacher.
    pub fn shortfalls(&self, records: &[&Record]) -> Option<String> {
        let mut short = Vec::from_iter(records.iter().map(|record| (self.relative(record), record)));
        short.retain(|&(percent, _)| percent < 100.0);
        short.sort_by(|one, other| one.0.total_cmp(&other.0));
        let named = list(short.iter().take(LISTED_CASES).map(|(percent, record)| {
            let cause = self.comparison(record).unwrap_or_else(|| record.verdict.to_string());
            format!("{} {} ({cause})", record.case, Percentage::rounded(percent / 100.0))
        }));
        match short.len().saturating_sub(LISTED_CASES) {
            0 => (!short.is_empty()).then_some(named),
            more => Some(format!("{named}, and {more} more")),
        }
    }

    fn comparison(&self, record: &Record) -> Option<String> {
        Some(format!("{} against {}", score(record.earned()?), score(*self.by_case.get(&*record.case)?)))
    }

    fn working(&self, records: &[&Record], share: f64) -> String {
        let open = self.results.suites.iter().filter(|suite| !suite.hidden);
        let open: HashSet<&str> = open.map(|suite| &*suite.name).collect();
        let shown = records
            .iter()
            .filter(|record| open.contains(record.suite()))
            .filter_map(|record| Some(format!("{} ({})", record.case, self.comparison(record)?)));
        let shown = list(shown.take(LISTED_CASES));
        let among = if shown.is_empty() { shown } else { format!(" The cases include {shown}.") };
        format!(
            "{} Yours is {} over {}, which earns {}.{among}",
            describe(self.rule, &self.results.problem),
            Percentage(share),
            count(records.len(), "case"),
            Percentage::rounded(self.rule.credit(share))
        )
    }
}

pub fn describe(rule: &QualityRule, problem: &ProblemInfo) -> String {
    let best = match rule.against {
        Against::Solution => "the teacher's solution's",
        Against::Class => "the best in the class",
        Against::Both => "the best of the class and the teacher's solution",
    };
    let (better, share) = match problem.minimises() {
        true => ("lower", "that score divided by yours"),
        false => ("higher", "yours divided by that score"),
    };
    format!(
        "Each case's score is compared with {best}, and {better} is better. One that is as good or better counts as \
         100%, a worse one as {share}, and a failure as 0%. The mean of these is the relative score. Its credit rises \
         evenly from nothing at {} to everything at {}.",
        Percentage(rule.zero_at),
        Percentage(rule.full_at)
    )
}

/// Whose scores are the best known, for the teacher.
pub fn rival(rule: &QualityRule, solution: &str, submissions: usize) -> String {
    let class = count(submissions, "submission");
    match rule.against {
        Against::Solution => solution.to_owned(),
        Against::Class => format!("the best of these {class}"),
        Against::Both => format!("the best of these {class} and {solution}"),
    }
}
