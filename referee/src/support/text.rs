//! Makes text from users and solvers safe to show, and words counts.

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
    fn an_excerpt_ends_between_characters() {
        assert_eq!(excerpt("ééé", 2), "éé…");
        assert_eq!(excerpt("éé", 2), "éé");
    }
}
