//! Sorts cases by the values that were printed about them, as `[DATA] name = value`.

use std::collections::{BTreeMap, HashSet};

use super::ScoredCase;
use crate::support::text::natural_order;

/// A number with more values than this is cut into ranges, and a text with more is passed over.
const MOST_NUMBERS: usize = 6;
const MOST_TEXTS: usize = 12;
const RANGES: usize = 4;

/// The cases in which one name has one value, or a range of them.
pub struct Slice<'a> {
    pub name: &'a str,
    pub values: String,
    pub cases: Vec<&'a ScoredCase<'a>>,
}

/// A case, and its value for one name.
type Valued<'a> = (&'a str, &'a ScoredCase<'a>);

/// A case takes each value from the first solver that has one, so that all are compared on the same cases.
pub fn slices<'a>(cases: &'a [ScoredCase<'a>]) -> Vec<Slice<'a>> {
    let mut by_name: BTreeMap<&str, Vec<Valued>> = BTreeMap::new();
    for case in cases {
        let mut seen = HashSet::new();
        let data = case.records.iter().flat_map(|record| &record.data);
        for (name, value) in data.filter(|(name, _)| seen.insert(*name)) {
            by_name.entry(name).or_default().push((value, case));
        }
    }
    by_name.into_iter().flat_map(|(name, cases)| slice(name, cases)).collect()
}

fn slice<'a>(name: &'a str, mut cases: Vec<Valued<'a>>) -> Vec<Slice<'a>> {
    let number = |(value, _): &Valued| value.parse::<f64>().ok().filter(|number| number.is_finite());
    let are_numbers = cases.iter().all(|case| number(case).is_some());
    let order = |one: &Valued, other: &Valued| match number(one).zip(number(other)).filter(|_| are_numbers) {
        Some((one, other)) => one.total_cmp(&other),
        None => natural_order(one.0, other.0),
    };
    cases.sort_by(order);
    let values = cases.chunk_by(|one, other| order(one, other).is_eq()).count();
    let has_ranges = are_numbers && values > MOST_NUMBERS;
    if values == 1 || !are_numbers && values > MOST_TEXTS {
        return Vec::new();
    }
    // Equal values stay together, in the range that holds the first of them.
    let range_of = |case: &Valued| {
        let place = cases.partition_point(|earlier| order(earlier, case).is_lt());
        if has_ranges { place * RANGES / cases.len() } else { place }
    };
    let slice = |alike: &[Valued<'a>]| {
        let (first, last) = (&alike[0], &alike[alike.len() - 1]);
        let values = if order(first, last).is_eq() {
            first.0.to_owned()
        } else {
            format!("{} to {}", first.0, last.0)
        };
        Slice { name, values, cases: alike.iter().map(|(_, case)| *case).collect() }
    };
    cases.chunk_by(|one, other| range_of(one) == range_of(other)).map(slice).collect()
}
