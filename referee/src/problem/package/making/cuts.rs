//! Ways to make an input smaller, the boldest first. They know nothing of its format, but that a number often counts
//! what follows it. An input validator then tells which results make sense.

use std::collections::BTreeMap;
use std::ops::Range;

const MOST_CUTS: usize = 20_000;
/// Of one list, the most places at which a stretch of one length is taken out.
const MOST_PLACES: usize = 64;
/// The words at the start of an input, and those just before a list, may be its count.
const FIRST_COUNTS: usize = 3;
const NEAREST_COUNTS: usize = 2;

/// Parts of the text, in order, and what takes the place of each.
pub struct Cut(Vec<(Range<usize>, String)>);

/// Items that may be counted: lines, the words of a line, or the letters of a word. Lists that are of one kind and
/// length may be the columns of a table, and then lose the same items.
type List = Vec<Range<usize>>;

struct Input<'a> {
    text: &'a str,
    /// Each word that is a whole number, with its value.
    numbers: Vec<(Range<usize>, i128)>,
}

pub fn of(text: &str) -> Vec<Cut> {
    let place = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let words = || text.split_ascii_whitespace();
    let input =
        Input { text, numbers: words().filter_map(|word| Some((place(word), word.parse().ok()?))).collect() };
    let lines: List = text.split_inclusive('\n').map(place).collect();
    let rows = text.lines().map(|line| line.split_ascii_whitespace().map(place).collect());
    let letters = |word: &str| word.split_inclusive(|_| true).map(place).collect();
    // A long run of digits is more likely a string than a number.
    let strings = words().filter(|word| word.parse::<i32>().is_err() || word.starts_with('0')).map(letters);

    let tables = [vec![lines]].into_iter().chain(tables(rows)).chain(tables(strings));
    let removals = tables.flat_map(|table| input.removals(table));
    removals.take(MOST_CUTS).chain(input.smaller_numbers().take(MOST_CUTS)).collect()
}

/// The lists of each length together, the longest first, and then each alone.
fn tables(lists: impl Iterator<Item = List>) -> impl Iterator<Item = Vec<List>> {
    let mut by_length: BTreeMap<usize, Vec<List>> = BTreeMap::new();
    for list in lists.filter(|list| list.len() > 1) {
        by_length.entry(list.len()).or_default().push(list);
    }
    by_length.into_values().rev().flat_map(|lists| {
        // The first may be a header that is as long only by chance.
        let together = [0, 1].map(|skipped| lists[skipped..].to_vec());
        let together = together.into_iter().filter(|table| (2..=MOST_PLACES).contains(&table.len()));
        together.chain(lists.into_iter().map(|list| vec![list]))
    })
}

impl Input<'_> {
    /// Takes out a stretch of items: half of them, then a quarter, and so on.
    fn removals(&self, table: Vec<List>) -> Vec<Cut> {
        let (items, mut cuts) = (table[0].len(), Vec::new());
        for length in
            std::iter::successors(Some(items / 2), |length| Some(length / 2)).take_while(|&length| length > 0)
        {
            for first in (0..=items - length).rev().step_by(length).take(MOST_PLACES) {
                let parts = table.iter().map(|list| (stretch(list, first..first + length), String::new()));
                let parts: Vec<_> = parts.collect();
                let recounted =
                    self.counts_before(parts[0].0.start).filter(|(_, count)| *count >= length as i128);
                let recounted =
                    recounted.map(|(place, count)| (place.clone(), (count - length as i128).to_string()));
                cuts.extend(recounted.map(|count| Cut([&[count], &parts[..]].concat())));
                cuts.push(Cut(parts));
            }
        }
        cuts
    }

    /// The numbers that may count what stands at `start`: those that open the input, its line or the lines above.
    fn counts_before(&self, start: usize) -> impl Iterator<Item = &(Range<usize>, i128)> {
        let before = &self.numbers[..self.numbers.partition_point(|(place, _)| place.end <= start)];
        let (first, rest) = before.split_at(before.len().min(FIRST_COUNTS));
        let opens_a_line = |(place, _): &&(Range<usize>, i128)| self.text[..place.start].ends_with('\n');
        first.iter().chain(rest.iter().rev().filter(opens_a_line).take(NEAREST_COUNTS))
    }

    fn smaller_numbers(&self) -> impl Iterator<Item = Cut> {
        self.numbers.iter().flat_map(|(place, number)| {
            let mut smaller = vec![
                0,
                number.signum(),
                number / 10,
                number / 2,
                number - number / 8,
                number - number.signum(),
            ];
            // Step by step, a large number would take for ever.
            smaller.truncate(if number.unsigned_abs() > 100 { 5 } else { 6 });
            smaller.retain(|other| other != number);
            smaller.dedup();
            smaller.into_iter().map(|other| Cut(vec![(place.clone(), other.to_string())]))
        })
    }
}

/// Those `items` of the list, with the space on one side of them.
fn stretch(list: &List, items: Range<usize>) -> Range<usize> {
    match list.get(items.end) {
        Some(next) => list[items.start].start..next.start,
        None => list[items.start - 1].end..list[items.end - 1].end,
    }
}

impl Cut {
    pub fn apply(&self, text: &str) -> String {
        let (mut result, mut end) = (String::new(), 0);
        for (part, replacement) in &self.0 {
            result.extend([&text[end..part.start], replacement]);
            end = part.end;
        }
        result + &text[end..]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    fn results(text: &str) -> Vec<String> {
        of(text).iter().map(|cut| cut.apply(text)).collect()
    }

    #[test]
    fn a_count_follows_what_is_taken_out() {
        for (text, smaller) in [
            ("4\n7 8 9 6\n", "2\n9 6\n"),
            ("4 7 8 9 6\n", "2 7 8\n"),
            ("5 3\n1 2\n2 3\n4 5\n", "5 2\n1 2\n4 5\n"),
            ("3\n1 2 3\n4 5 6\n", "2\n1 3\n4 6\n"),
            ("2 3\n#.#\n..#\n", "2 2\n##\n.#\n"),
            ("2\n2\n5 5\n3\n7 8 9\n", "2\n2\n5 5\n2\n7 9\n"),
            ("größe\n", "grße\n"),
            ("-40\n", "-20\n"),
        ] {
            assert!(results(text).iter().any(|result| result == smaller), "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        /// So cutting comes to an end.
        #[test]
        fn every_cut_makes_the_text_smaller(text in "[0-9aé \n+-]{0,30}") {
            let weight = |text: &str| (text.len(), text.to_owned());
            prop_assert!(results(&text).iter().all(|result| weight(result) < weight(&text)));
        }
    }
}
