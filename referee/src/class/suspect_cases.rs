//! Cases that are probably wrong, since nearly everyone fails them who gets the rest right.

use std::collections::BTreeMap;

use super::score::Grade;
use crate::model::{Record, Tally};

/// So that a few wrong cases do not hide each other. Fewer are allowed where there are few cases.
const MOST_OTHER_FAILURES: usize = 2;
const FEWEST_FAILING: usize = 3;
const LEAST_SHARE_FAILING: f64 = 0.8;

/// A sentence on each.
pub(super) fn findings(grades: &[Grade]) -> Vec<String> {
    let mut by_case: BTreeMap<&str, Vec<&Record>> = BTreeMap::new();
    for grade in grades.iter().filter(|grade| grade.earned.is_some()) {
        let failures = grade.counted_records().filter(|record| record.verdict.is_failure()).count();
        let others = grade.counted.total().saturating_sub(1);
        let is_otherwise_right = |record: &&Record| {
            others > 0
                && failures - usize::from(record.verdict.is_failure()) <= MOST_OTHER_FAILURES.min(others / 4)
        };
        for record in grade.counted_records().filter(is_otherwise_right) {
            by_case.entry(&record.case).or_default().push(record);
        }
    }
    let finding = |(case, records): (&str, Vec<&Record>)| {
        let (failing, all) =
            (records.iter().filter(|record| record.verdict.is_failure()).count(), records.len());
        (failing >= FEWEST_FAILING && failing as f64 >= LEAST_SHARE_FAILING * all as f64).then(|| {
            format!(
                "check the case {case}: {failing} of the {all} submissions that are otherwise right fail it ({})",
                Tally::of(records).failures()
            )
        })
    };
    by_case.into_iter().filter_map(finding).collect()
}
