//! Links within a page, as `scripts/address.js` reads them. They hold names, which outlast any order or rank.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::support::text::printable;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// The replay of one result.
pub fn result(solver: &str, case: &str) -> String {
    format!("#{}", query(&[("solver", solver), ("case", case)]))
}

/// The section with this id, and the value of each of its controls.
pub fn filtered(section: &str, controls: &[(&str, &str)]) -> String {
    format!("#{section}?{}", query(controls))
}

fn query(pairs: &[(&str, &str)]) -> String {
    let pair =
        |(key, value): &(&str, &str)| format!("{key}={}", utf8_percent_encode(&printable(value), ESCAPED));
    pairs.iter().map(pair).collect::<Vec<_>>().join("&")
}
