//! The two searches check each other, and the portable code checks that chosen for this processor.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Question, Shortest, Strategy, answer, answer_on, race};
use crate::codindice::bounds::Endings;
use crate::codindice::budget::Meter;
use crate::codindice::cpu::Portable;
use crate::codindice::packed::Position;
use crate::codindice::{Budget, Puzzle};

fn board(dice: usize, iron: usize, seed: u64) -> (Position, Endings) {
    let start = Position::of(&Puzzle::random(dice, iron, seed).unwrap());
    (start, Endings::new(start.footprint.iron, dice))
}

fn nodes(limit: u64) -> Budget {
    Budget { time: None, nodes: Some(limit), ..Budget::default() }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The smallest memory limits leave room for little more than the solved boards.
    #[test]
    fn both_searches_give_the_same_rolls_and_the_same_tie(
        (dice, iron) in prop::sample::select(vec![(3, 0), (5, 2), (9, 4), (11, 4), (12, 3), (13, 3), (14, 4), (15, 3)]),
        seed: u64,
        threads in 1..4_usize,
        spare_kib in prop::sample::select(vec![0, 300, 1000, 30_000]),
    ) {
        let (start, endings) = board(dice, iron, seed);
        let ask = |max_rolls, strategy, budget: &Budget| {
            answer(Question { max_rolls, look_for_tie: true, strategy }, start, &endings, &Meter::start(budget))
        };
        let expected = ask(usize::MAX, Strategy::IdaOnly, &nodes(50_000));
        let Ok(Some(Shortest { steps, .. })) = &expected else { return Err(TestCaseError::reject("no solution")) };
        let budget = Budget {
            threads: NonZeroUsize::new(threads).unwrap(),
            memory_bytes: race::MEMORY_MARGIN + (spare_kib << 10),
            ..nodes(500_000)
        };
        let found = ask(usize::MAX, Strategy::TwoEndedOnly, &budget);
        prop_assume!(found.is_ok());
        prop_assert_eq!(&found, &expected);
        let budget = Budget { nodes: None, ..budget };
        prop_assert_eq!(&ask(steps.len(), Strategy::TwoEndedOnly, &budget), &expected);
        if let Some(too_few) = steps.len().checked_sub(1) {
            prop_assert_eq!(ask(too_few, Strategy::TwoEndedOnly, &budget), Ok(None));
        }
    }
}

#[test]
fn the_race_gives_the_rolls_of_either_search_for_a_small_multiple_of_the_lesser_work() {
    let mut wins = [0; 2];
    for seed in 0..40 {
        let (start, endings) = board(12 + seed % 3, seed % 5, seed as u64);
        let ask = |strategy, limit| {
            let budget = nodes(limit);
            let meter = Meter::start(&budget);
            let question = Question { max_rolls: usize::MAX, look_for_tie: false, strategy };
            answer(question, start, &endings, &meter).map(|answer| (answer, meter.nodes()))
        };
        let Ok((raced, work @ 60_000..)) = ask(Strategy::Race, 600_000) else { continue };
        for (strategy, wins) in [Strategy::IdaOnly, Strategy::TwoEndedOnly].into_iter().zip(&mut wins) {
            if let Ok((alone, least)) = ask(strategy, work) {
                assert_eq!(alone, raced, "seed {seed}");
                assert!(raced.is_none() || work < 3 * least, "seed {seed}: {work} for {least}");
                *wins += 1;
            }
        }
    }
    assert!(wins.iter().all(|&wins| wins >= 2), "{wins:?}");
}

#[test]
fn the_race_gives_the_rolls_and_the_tie_of_ida_alone_with_any_threads_and_memory() {
    let mut raced = 0;
    for seed in 0..60 {
        let (start, endings) = board(11 + seed % 5, seed % 4, 100 + seed as u64);
        let ask = |strategy, budget: &Budget| {
            let meter = Meter::start(budget);
            let question = Question { max_rolls: usize::MAX, look_for_tie: true, strategy };
            answer(question, start, &endings, &meter).map(|answer| (answer, meter.nodes()))
        };
        let Ok((expected, 80_000..)) = ask(Strategy::IdaOnly, &nodes(600_000)) else { continue };
        let budget = Budget {
            threads: NonZeroUsize::new(1 + seed % 3).unwrap(),
            memory_bytes: race::MEMORY_MARGIN + [4 << 20, 100 << 20][seed % 2],
            ..nodes(10_000_000)
        };
        assert_eq!(ask(Strategy::Race, &budget).unwrap().0, expected, "seed {seed}");
        raced += 1;
    }
    assert!(raced >= 10, "{raced}");
}

#[test]
fn the_portable_path_visits_the_same_nodes_as_the_one_chosen_for_this_processor() {
    for (strategy, boards, budget) in
        [(Strategy::IdaOnly, 42, nodes(50_000)), (Strategy::TwoEndedOnly, 14, nodes(300_000))]
    {
        let question = Question { max_rolls: usize::MAX, look_for_tie: true, strategy };
        for seed in 0..boards {
            let (start, endings) = board(2 + seed % 14, seed / 14, seed as u64);
            let (chosen, portable) = (Meter::start(&budget), Meter::start(&budget));
            assert_eq!(
                answer(question, start, &endings, &chosen),
                answer_on(Portable, question, start, &endings, &portable)
            );
            assert_eq!(chosen.nodes(), portable.nodes());
        }
    }
}
