//! Makes text from users and solvers safe to show, and words counts.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt::Display;

/// Text on one line, with everything that a terminal or a parser would act on written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders_or_is_invalid = matches!(
            character,
            '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        );
        if character.is_control() || reorders_or_is_invalid {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// As [`printable`], but lines stay lines.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// The start of `text`, with an ellipsis if there is more.
pub fn excerpt(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1 roll`, `2 rolls`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {}", plural(number, noun))
}

/// The form of `noun` that goes with `number`.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{noun}{}", if number == 1 { "" } else { "s" })
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The order in which people read names: `n500` before `n2000`.
pub fn natural_order(one: &str, other: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            let number = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (if piece[0].is_ascii_digit() { b'0' } else { piece[0] }, number.len(), number)
        })
    }
    pieces(one).cmp(pieces(other)).then_with(|| one.cmp(other))
}

/// Puts neighbours whose names differ only in their numbers in natural order, and leaves the rest where they are.
pub fn sort_series<T>(items: &mut [T], name: impl Fn(&T) -> &str) {
    let letters = |item: &T| name(item).replace(|c: char| c.is_ascii_digit(), "");
    for series in items.chunk_by_mut(|one, other| letters(one) == letters(other)) {
        series.sort_by(|one, other| natural_order(name(one), name(other)));
    }
}

/// Hands out names, no two the same. Letter case does not tell them apart, since they also name files.
#[derive(Default)]
pub struct DistinctNames {
    /// For each name that is taken, the last number that was tried after it.
    taken: HashMap<String, usize>,
}

impl DistinctNames {
    /// `wanted`, with a number after it if that is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&name.to_lowercase()) {
            let number = self.taken.entry(wanted.to_lowercase()).or_default();
            *number += 1;
            name = format!("{wanted} ({number})");
        }
        self.taken.insert(name.to_lowercase(), 1);
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_and_accents_are_kept() {
        assert_eq!(printable("Zoë\x1b[31m\0\n\u{202e}"), r"Zoë\u{1b}[31m\u{0}\n\u{202e}");
    }

    #[test]
    fn numbers_in_names_sort_by_their_value() {
        let sorted =
            ["0", "02", "2", "10", "n-1", "n500", "n500b", "n2000", "n99999999999999999999999", "na"];
        assert!(sorted.is_sorted_by(|one, other| natural_order(one, other).is_lt()));
    }

    #[test]
    fn an_excerpt_ends_between_characters() {
        assert_eq!(excerpt("ééé", 2), "éé…");
        assert_eq!(excerpt("éé", 2), "éé");
    }
}
