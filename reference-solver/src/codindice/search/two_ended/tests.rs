//! A change of potential must lose no solution, whenever it comes. Nor may the bound that IDA* borrows.

use super::{Balance, Solutions, TwoEnded};
use crate::codindice::bounds::{Division, Endings};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Portable;
use crate::codindice::packed::Position;
use crate::codindice::search::{Question, Strategy, answer, forks};
use crate::codindice::{Budget, Puzzle};

/// The solutions after changes of potential, and whether one of these came during a round.
fn solve_with_changes(
    start: Position,
    endings: &Endings,
    max_bytes: usize,
) -> Result<(Option<Solutions>, bool), Exhausted> {
    let budget = Budget { time: None, nodes: Some(100_000), ..Budget::default() };
    let meter = Meter::start(&budget);
    let mut search = TwoEnded::new(Portable, start, endings, max_bytes, &meter)?;
    let mut halves = search.attempt(Division::default(), 0, max_bytes)?.halves;
    let mut interrupts_round = false;
    for division in Division::candidates(endings.iron, 4).into_iter().take(6) {
        interrupts_round |= halves.has_rounds();
        halves.adopt_potential(search.attempt(division, 0, max_bytes)?.halves, &search.board)?;
        let due = meter.nodes() + 500;
        while meter.nodes() < due && !halves.is_decided() {
            halves.advance(&search.board, Balance::Backward)?;
        }
    }
    while !halves.is_decided() {
        halves.advance(&search.board, Balance::Even)?;
    }
    Ok((search.conclude(&halves)?, interrupts_round))
}

#[test]
fn a_search_that_adopts_other_potentials_gives_the_rolls_and_the_tie_of_ida() {
    let budget = Budget { time: None, nodes: Some(20_000), ..Budget::default() };
    let question = Question { max_rolls: usize::MAX, look_for_tie: true, strategy: Strategy::IdaOnly };
    let (mut boards, mut interrupted_rounds) = (0, 0);
    for seed in 0..120 {
        let (dice, iron, max_bytes) = (11 + seed % 3, 2 + seed % 4, [100 << 10, 10 << 20][seed / 12 % 2]);
        let start = Position::of(&Puzzle::random(dice, iron, seed as u64).unwrap());
        let endings = Endings::new(start.footprint.iron, dice);
        let Ok(Some(expected)) = answer(question, start, &endings, &Meter::start(&budget)) else { continue };
        let Ok((solutions, interrupts_round)) = solve_with_changes(start, &endings, max_bytes) else {
            continue;
        };
        let solutions = solutions.unwrap();
        assert_eq!(solutions.first(&[Vec::new()]).as_ref(), Some(&expected.steps), "seed {seed}");
        assert_eq!(solutions.first(&forks(start, &expected.steps)), expected.tie, "seed {seed}");
        boards += 1;
        interrupted_rounds += usize::from(interrupts_round);
    }
    assert!(boards >= 20 && interrupted_rounds >= 3, "{boards} boards, {interrupted_rounds} in rounds");
}

#[test]
fn the_backward_bound_admits_all_of_a_shortest_solution_and_refuses_most_of_it_with_fewer_rolls() {
    let budget = Budget { time: None, nodes: Some(300_000), ..Budget::default() };
    let question = Question { max_rolls: usize::MAX, look_for_tie: false, strategy: Strategy::IdaOnly };
    let (mut asked, mut refused) = (0, 0);
    for seed in 0..30 {
        let dice = 12 + seed % 4;
        let start = Position::of(&Puzzle::random(dice, seed % 5, seed as u64).unwrap());
        let endings = Endings::new(start.footprint.iron, dice);
        let Ok(Some(shortest)) = answer(question, start, &endings, &Meter::start(&budget)) else { continue };
        let meter = Meter::start(&budget);
        let mut search = TwoEnded::new(Portable, start, &endings, 30 << 20, &meter).unwrap();
        while let Ok(None) = search.advance(Balance::Backward) {
            let Some(bound) = search.backward_bound() else { continue };
            for depth in 0..shortest.steps.len() {
                let position = start.after_all(&shortest.steps[..depth]);
                let rolls = (shortest.steps.len() - depth) as u8;
                assert!(bound.admits(position, rolls), "seed {seed}, after {depth} rolls");
                asked += 1;
                refused += usize::from(!bound.admits(position, rolls.saturating_sub(3)));
            }
        }
    }
    assert!(asked > 1000 && refused > asked / 2, "{refused} of {asked}");
}
