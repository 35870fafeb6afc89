//! Relative scores: each case's score as a share of the best one for that case, so that every case weighs the same.

use std::collections::HashMap;

use crate::model::{Record, Verdict};
use crate::store::Results;

/// A case on which solvers can be compared.
pub struct ScoredCase<'a> {
    /// One for each solver, in their order.
    pub records: &'a [Record],
    /// `None` if every solver failed.
    pub best: Option<f64>,
}

/// From 0 to 100, where a failure is 0. It is own over best, or best over own where less is better.
pub fn relative(own: Option<f64>, best: Option<f64>) -> f64 {
    match own.zip(best) {
        Some((own, best)) if own == best => 100.0,
        Some((own, best)) if own * best > 0.0 => 100.0 * (own / best).min(best / own),
        _ => 0.0,
    }
}

impl ScoredCase<'_> {
    pub fn relative(&self, solver: usize) -> f64 {
        relative(self.records[solver].earned(), self.best)
    }

    pub fn is_best(&self, solver: usize) -> bool {
        self.best.is_some() && self.records[solver].earned() == self.best
    }
}

impl Results {
    /// The cases that give a score, and on which every solver was judged.
    pub fn scored_cases(&self) -> Vec<ScoredCase<'_>> {
        let counts = |records: &&[Record]| {
            records.len() == self.solvers.len() && records.iter().all(Record::bears_on_scores)
        };
        self.by_case()
            .filter(counts)
            .map(|records| ScoredCase { records, best: self.best_in(records) })
            .collect()
    }

    /// How many cases some solver was not judged on.
    pub fn unjudged_cases(&self) -> usize {
        let is_judged = |records: &&[Record]| {
            records.len() == self.solvers.len() && records.iter().all(Record::is_judged)
        };
        self.cases.len().saturating_sub(self.by_case().filter(is_judged).count())
    }

    /// The relative score of any record that has one.
    pub fn relative_scores(&self) -> impl Fn(&Record) -> Option<f64> {
        let bests: HashMap<&str, Option<f64>> =
            self.by_case().map(|records| (&*records[0].case, self.best_in(records))).collect();
        move |record| record.bears_on_scores().then(|| relative(record.earned(), bests[&*record.case]))
    }

    fn by_case(&self) -> impl Iterator<Item = &[Record]> {
        self.results.chunk_by(|one, other| one.case == other.case)
    }

    fn best_in(&self, records: &[Record]) -> Option<f64> {
        self.problem.best_of(records.iter().filter_map(Record::earned))
    }
}

impl Record {
    /// A failure has no score, whatever was saved with it.
    pub fn earned(&self) -> Option<f64> {
        self.score.filter(|_| self.verdict == Verdict::Accepted)
    }

    /// Whether it has a score, or lacks one by the solver's own fault.
    pub fn bears_on_scores(&self) -> bool {
        self.earned().is_some() || self.is_judged() && self.verdict != Verdict::Accepted
    }

    fn is_judged(&self) -> bool {
        !matches!(self.verdict, Verdict::Skipped | Verdict::JudgeError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_score_is_from_0_to_100_whatever_the_signs() {
        let of = |own, best| relative(Some(own), Some(best));
        assert_eq!([of(50.0, 200.0), of(200.0, 50.0), of(-8.0, -2.0)], [25.0; 3]);
        assert_eq!([of(0.0, 0.0), of(3.0, 0.0), of(0.0, 3.0), of(-1.0, 3.0)], [100.0, 0.0, 0.0, 0.0]);
        assert_eq!([relative(None, Some(0.0)), relative(None, None)], [0.0; 2]);
    }
}
