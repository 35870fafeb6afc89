//! What the bots wrote to stderr on each turn of a game, within a budget.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// By turn, from 1. Turns with nothing are left out, and text whose start was cut off begins with `…`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Transcript(BTreeMap<usize, String>);

impl Transcript {
    pub fn add(&mut self, turn: usize, text: &str) {
        if !text.is_empty() {
            *self.0.entry(turn).or_default() += text;
        }
    }

    pub fn get(&self, turn: usize) -> Option<&str> {
        self.0.get(&turn).map(String::as_str)
    }

    pub fn turns(&self) -> impl Iterator<Item = usize> {
        self.0.keys().copied()
    }

    pub fn retain(&mut self, keeps_turn: impl Fn(usize) -> bool) {
        self.0.retain(|&turn, _| keeps_turn(turn));
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.values_mut()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.values().map(String::len).sum()
    }

    /// Keeps at most `budget` bytes of each seat's. Its longest turns are cut to one length, so that
    /// a flood on one turn costs the others nothing.
    pub fn fit(&mut self, budget: usize, seat_on: impl Fn(usize) -> usize) {
        for seat in BTreeSet::from_iter(self.0.keys().map(|&turn| seat_on(turn))) {
            let is_own = |turn: &usize| seat_on(*turn) == seat;
            let mut own: Vec<_> =
                self.0.iter_mut().filter(|(turn, _)| is_own(turn)).map(|(_, text)| text).collect();
            own.sort_by_key(|text| text.len());
            let mut left = budget;
            for (turns_left, text) in (1..=own.len()).rev().zip(own) {
                *text = ending_of(text, left / turns_left);
                left -= text.len();
            }
        }
        self.0.retain(|_, text| !text.is_empty());
    }
}

/// As much of the end of `text` as fits in `bytes`, with a mark if that is not all.
pub fn ending_of(text: &str, bytes: usize) -> String {
    const MARK: &str = "…";
    match bytes.checked_sub(MARK.len()) {
        _ if text.len() <= bytes => text.to_owned(),
        Some(room) => format!("{MARK}{}", &text[text.ceil_char_boundary(text.len() - room)..]),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn each_player_keeps_within_the_budget_and_a_turn_within_its_share_stays_whole(
            turns in prop::collection::vec("[aé]{0,40}", 10),
            budget in 0..300usize,
        ) {
            let mut transcript = Transcript::default();
            (1..).zip(&turns).for_each(|(turn, text)| transcript.add(turn, text));
            transcript.fit(budget, |turn| turn % 2);
            let kept = |turn| transcript.get(turn).unwrap_or_default();
            for first in [1, 2] {
                prop_assert!((first..=10).step_by(2).map(|turn| kept(turn).len()).sum::<usize>() <= budget);
            }
            for (turn, text) in (1..).zip(&turns) {
                prop_assert!(text.ends_with(kept(turn).trim_start_matches('…')));
                prop_assert!(text.len() > budget / 5 || kept(turn) == text);
            }
        }
    }
}
