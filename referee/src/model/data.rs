//! What a solver or a scorer says of a case, on lines of the form `[DATA] name = value`.

use std::collections::BTreeMap;

use crate::support::text::excerpt;

const MOST_NAMES: usize = 20;
const LONGEST_TEXT: usize = 40;

pub type CaseData = BTreeMap<String, String>;

/// The last value of each name counts.
pub fn data_in(printed: &str) -> CaseData {
    let mut data = CaseData::new();
    let lines = printed.lines().filter_map(|line| line.trim_start().strip_prefix("[DATA]")?.split_once('='));
    for (name, value) in lines {
        let [name, value] = [name, value].map(|text| excerpt(text.trim(), LONGEST_TEXT));
        if !name.is_empty() && !value.is_empty() && (data.len() < MOST_NAMES || data.contains_key(&name)) {
            data.insert(name, value);
        }
    }
    data
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_lines_count_and_their_number_is_bounded() {
        let data = data_in(
            "[DATA] n = 1\r\n [DATA]kind=a = b\nsee [DATA] x = 1\n[DATA] = 2\n[DATA] y\n[DATA] n = 3",
        );
        assert_eq!(Vec::from_iter(data), [("kind".into(), "a = b".into()), ("n".into(), "3".into())]);
        assert_eq!(
            data_in(&String::from_iter((0..99).map(|n| format!("[DATA] n{n} = 1\n")))).len(),
            MOST_NAMES
        );
    }
}
