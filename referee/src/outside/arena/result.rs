//! Reads the result that an arena referee printed: a score for each seat, or an object with `ranks`.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::Value;

use crate::outside::record::ranks_by;
use crate::support::text::{count, excerpt};

#[derive(Debug, PartialEq)]
pub struct GameResult {
    pub ranks: Vec<usize>,
    pub scores: Vec<i64>,
    /// The seats.
    pub forfeited: Vec<usize>,
    /// What else was printed.
    pub chatter: String,
}

/// As psyleague and cgarena read it.
#[derive(Deserialize)]
struct Ranked {
    ranks: Vec<i64>,
    errors: Option<Vec<Flag>>,
    /// Neither tool reads these, so they may be anything.
    #[serde(default)]
    scores: Value,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "each of `errors` must be a number, true or false")]
enum Flag {
    Count(i64),
    Switch(bool),
}

/// An error is in words that follow "the referee".
pub fn parse(printed: &str, seats: usize) -> Result<GameResult, String> {
    let printed = printed.trim_start_matches('\u{feff}');
    let lines: Vec<&str> = printed.split_inclusive('\n').collect();
    let mut start = printed.len();
    for line in lines.iter().rev() {
        start -= line.len();
        let mut values = serde_json::Deserializer::from_str(&printed[start..]).into_iter::<Value>();
        if line.trim_start().starts_with('{')
            && let Some(Ok(object)) = values.next()
            && object.get("ranks").is_some()
        {
            let chatter = [&printed[..start], printed[start + values.byte_offset()..].trim_start()].concat();
            return of_ranks(object, seats).map(|result| GameResult { chatter, ..result });
        }
    }
    of_scores(&lines, seats)
}

fn of_ranks(object: Value, seats: usize) -> Result<GameResult, String> {
    let Ranked { ranks, errors, scores } = serde_json::from_value(object)
        .map_err(|why| format!("printed a result that cannot be read: {why}"))?;
    for (noun, given) in [("rank", ranks.len()), ("error flag", errors.as_ref().map_or(seats, Vec::len))] {
        if given != seats {
            return Err(format!("printed {} for {seats} players", count(given, noun)));
        }
    }
    let has_erred = |(_, flag): &(usize, Flag)| !matches!(flag, Flag::Count(0) | Flag::Switch(false));
    let scores = serde_json::from_value(scores).ok().filter(|scores: &Vec<i64>| scores.len() == seats);
    Ok(GameResult {
        ranks: ranks_by(&ranks),
        scores: scores.unwrap_or_default(),
        forfeited: errors.into_iter().flatten().enumerate().filter(has_erred).map(|(seat, _)| seat).collect(),
        chatter: String::new(),
    })
}

/// The scores are the last lines in a row that hold only whole numbers.
fn of_scores(lines: &[&str], seats: usize) -> Result<GameResult, String> {
    let numbers = |line: &str| line.split_whitespace().map(str::parse).collect::<Result<Vec<i64>, _>>().ok();
    let Some(last) = lines.iter().rposition(|line| numbers(line).is_some_and(|own| !own.is_empty())) else {
        return Err(match lines.iter().rfind(|line| !line.trim().is_empty()) {
            Some(line) => {
                format!("printed no scores or ranks, and ended with {:?}", excerpt(line.trim(), 60))
            }
            None => "printed no result".to_owned(),
        });
    };
    let first = lines[..last].iter().rposition(|line| numbers(line).is_none()).map_or(0, |other| other + 1);
    let scores: Vec<i64> = lines[first..=last].iter().filter_map(|line| numbers(line)).flatten().collect();
    if scores.len() != seats {
        return Err(format!("printed {} for {seats} players", count(scores.len(), "score")));
    }
    Ok(GameResult {
        ranks: ranks_by(&Vec::from_iter(scores.iter().map(Reverse))),
        forfeited: (0..seats).filter(|&seat| scores[seat] < 0).collect(),
        scores,
        chatter: [&lines[..first], &lines[last + 1..]].concat().concat(),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    #[test]
    fn both_forms_give_ranks_and_forfeits_among_other_lines() {
        for (printed, ranks, forfeited, chatter) in [
            ("5\n9\n5\n", [1, 0, 1], &[][..], ""),
            ("\u{feff}WARNING 1\n7 -1\n\n2\nseed=4\n", [0, 2, 1], &[1], "WARNING 1\nseed=4\n"),
            ("1\n2\n3\n{\"ranks\": [4, 4, 1], \"errors\": [0, 2, false]}\n", [1, 1, 0], &[1], "1\n2\n3\n"),
            ("{\n \"ranks\": [\n0,\n1,\n2\n],\n\"data\": [\n{}\n]}\nbye\n", [0, 1, 2], &[], "bye\n"),
        ] {
            let result = parse(printed, 3).unwrap();
            assert_eq!(
                (&*result.ranks, &*result.forfeited, &*result.chatter),
                (&ranks[..], forfeited, chatter)
            );
        }
    }

    #[test]
    fn anything_else_is_no_result() {
        for (printed, why) in [
            ("\n", "printed no result"),
            ("3\n", "printed 1 score for 2 players"),
            ("1\n2\n3\n", "printed 3 scores for 2 players"),
            ("1.5\n2.5\n", "ended with \"2.5\""),
            ("{\"ranks\": [0]}", "printed 1 rank for 2 players"),
            ("{\"ranks\": [0, 1], \"errors\": []}", "printed 0 error flags for 2 players"),
            ("{\"ranks\": [0, null]}", "cannot be read"),
            ("{\"ranks\": [0, 1]", "printed no scores or ranks"),
        ] {
            let error = parse(printed, 2).unwrap_err();
            assert!(error.contains(why), "{printed}: {error}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_result_has_a_rank_for_each_seat(printed in r#"(\{"ranks":\[|[0-9,é\]} -]|\n){0,12}"#) {
            prop_assert!(parse(&printed, 2).ok().is_none_or(|result| result.ranks.len() == 2));
        }
    }
}
