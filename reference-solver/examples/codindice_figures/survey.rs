//! Random boards of every kind, most of them of the kinds that can be slow.

use std::ops::RangeInclusive;

use reference_solver::codindice::Puzzle;

use crate::Result;
use crate::board::Board;

/// With fewer dice the bound is nearly right, and with more iron there are few positions.
const SLOW_DICE: RangeInclusive<usize> = 10..=Puzzle::MAX_DICE;
const SLOW_IRON: RangeInclusive<usize> = 0..=5;

/// A third of the boards take every kind in turn, and the rest the slow kinds.
pub fn draw(boards: usize, seed: u64) -> Result<Vec<Board>> {
    let all = (Puzzle::MIN_DICE..=Puzzle::MAX_DICE).flat_map(|dice| (0..=dice).map(move |iron| (dice, iron)));
    let slow = all.clone().filter(|(dice, iron)| SLOW_DICE.contains(dice) && SLOW_IRON.contains(iron));
    let kinds = all.cycle().take(boards / 3).chain(slow.cycle());
    let mut random = fastrand::Rng::with_seed(seed);
    let board = |(number, (dice, iron))| {
        let puzzle = Puzzle::random(dice, iron, random.u64(..))?;
        Ok(Board { name: format!("d{dice:02}-i{iron}-{number}"), puzzle, optimum: None })
    };
    (0..boards).zip(kinds).map(board).collect()
}
