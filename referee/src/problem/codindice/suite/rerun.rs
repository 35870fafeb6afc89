//! The suites inside saved results, so that their cases can be run again without their files.

use std::collections::HashMap;

use reference_solver::codindice::Puzzle;

use super::{Case, Suite};
use crate::model::split_id;
use crate::problem::codindice::{dice_of, evidence_of};
use crate::store::{Results, SuiteInfo};

/// The suites that `results` were had on, if every board was saved with them.
pub fn saved_suites(results: &Results) -> Option<Vec<Suite>> {
    let optima: HashMap<&str, usize> = results
        .results
        .iter()
        .filter_map(|record| Some((&*record.case, evidence_of(record).optimal?)))
        .collect();
    let mut cases: HashMap<&str, Vec<Case>> = HashMap::new();
    for case in &results.cases {
        let ((suite, name), puzzle) = (split_id(&case.id), Puzzle::new(dice_of(case).to_vec()).ok()?);
        cases.entry(suite).or_default().push(Case::new(suite, name, puzzle, optima.get(&*case.id).copied()));
    }
    let suite = |SuiteInfo { name, weight, hidden, time_limit_ms }: &SuiteInfo| Suite {
        weight: *weight,
        hidden: *hidden,
        time_limit: time_limit_ms.map(|limit| limit.0),
        ..Suite::new(name, cases.remove(name.as_str()).unwrap_or_default())
    };
    Some(results.suites.iter().map(suite).collect())
}
