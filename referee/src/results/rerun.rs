//! The cases that failed in saved results, so that only they are run again.

use std::collections::{HashMap, HashSet};

use reference_solver::codindice::Puzzle;

use super::{Results, SuiteInfo, Verdict};
use crate::case::{Case, Suite, split_id};

impl Results {
    /// The ids of the cases on which some solver was not accepted, or that an interruption left without a result.
    pub fn failed_cases(&self) -> HashSet<&str> {
        let mut accepted: HashMap<&str, usize> = HashMap::new();
        let mut failed = HashSet::new();
        for record in &self.results {
            if record.verdict == Verdict::Accepted {
                *accepted.entry(&record.case).or_default() += 1;
            } else {
                failed.insert(&*record.case);
            }
        }
        let ids = self.cases.iter().map(|case| &*case.id);
        failed.extend(ids.filter(|id| self.interrupted && accepted.get(id) != Some(&self.solvers.len())));
        failed
    }

    /// The suites that these results were had on, if every board was saved with them.
    pub fn saved_suites(&self) -> Option<Vec<Suite>> {
        let optima: HashMap<&str, usize> =
            self.results.iter().filter_map(|record| Some((&*record.case, record.optimal?))).collect();
        let mut cases: HashMap<&str, Vec<Case>> = HashMap::new();
        for case in &self.cases {
            let ((suite, name), puzzle) = (split_id(&case.id), Puzzle::new(case.dice.clone()).ok()?);
            cases.entry(suite).or_default().push(Case::new(
                suite,
                name,
                puzzle,
                optima.get(&*case.id).copied(),
            ));
        }
        let suite = |SuiteInfo { name, weight, hidden, time_limit_ms }: &SuiteInfo| Suite {
            weight: *weight,
            hidden: *hidden,
            time_limit: time_limit_ms.map(|limit| limit.0),
            ..Suite::new(name, cases.remove(name.as_str()).unwrap_or_default())
        };
        Some(self.suites.iter().map(suite).collect())
    }
}
