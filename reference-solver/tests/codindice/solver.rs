//! The solver on random boards: against plain breadth-first search, and under each kind of budget.
//! Budgets count nodes here, so that a busy machine changes nothing.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use reference_solver::codindice::{Budget, Outcome, Puzzle, Solver, Uniqueness};

use crate::plain::{shortest, solves};

fn solver(adjust: impl FnOnce(&mut Budget)) -> Solver {
    let mut budget = Budget::default();
    budget.time = None;
    adjust(&mut budget);
    Solver::new(budget)
}

fn random(dice: usize, iron: usize, seed: u64) -> Puzzle {
    Puzzle::random(dice, iron, seed).expect("valid counts")
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn length_ties_and_solvability_agree_with_breadth_first_search(
        (dice, iron) in prop::sample::select(vec![(2, 0), (2, 2), (3, 1), (5, 3), (8, 6), (12, 9), (14, 10), (15, 10)]),
        seed: u64,
    ) {
        let puzzle = random(dice, iron, seed);
        let mut solver = solver(|_| {});
        let found = match solver.uniqueness(&puzzle) {
            Uniqueness::Unique(rolls) => vec![rolls],
            Uniqueness::Tied(first, second) => {
                prop_assert_ne!(&first, &second);
                vec![first, second]
            }
            Uniqueness::Unsolvable => vec![],
            Uniqueness::Undecided => panic!("the budget has no limit"),
        };
        let (length, count) = shortest(&puzzle).unwrap_or((0, 0));
        prop_assert_eq!(found.len() as u64, count.min(2));
        prop_assert!(found.iter().all(|rolls| rolls.len() == length && solves(&puzzle, rolls)));
        if length > 0 {
            prop_assert_eq!(solver.solve_within(&puzzle, length), Outcome::Solved(found[0].clone()));
            prop_assert_eq!(solver.solve_within(&puzzle, length - 1), Outcome::Unsolvable);
        }
    }
}

#[test]
fn a_board_that_starts_solved_needs_no_rolls() {
    let puzzle = "2\n0 0 TOP\n1 0 IRON".parse().unwrap();
    assert_eq!(solver(|_| {}).solve(&puzzle), Outcome::Solved(vec![]));
}

#[test]
fn neither_threads_nor_memory_change_an_answer() {
    let mut compared = 0;
    for seed in 0..24 {
        let puzzle = random(10 + seed % 6, seed % 4, seed as u64);
        let alone = solver(|budget| budget.nodes = Some(300_000)).uniqueness(&puzzle);
        if alone != Uniqueness::Undecided {
            let mut shared = solver(|budget| {
                budget.threads = NonZeroUsize::new(2 + seed % 3).unwrap();
                budget.memory_bytes = (20 + seed) << 20;
            });
            assert_eq!(shared.uniqueness(&puzzle), alone, "{puzzle}");
            compared += 1;
        }
    }
    assert!(compared >= 12);
}

#[test]
fn each_limit_ends_a_hard_search_undecided() {
    let limits: [fn(&mut Budget); 3] = [
        |budget| budget.nodes = Some(1000),
        |budget| budget.time = Some(Duration::ZERO),
        |budget| budget.stop = Some(Arc::new(true.into())),
    ];
    for limit in limits {
        assert_eq!(solver(limit).solve(&random(15, 0, 1)), Outcome::Undecided);
    }
}

#[test]
fn the_nodes_of_a_call_are_those_that_a_budget_counts() {
    let (puzzle, mut unlimited) = (random(15, 0, 1), solver(|_| {}));
    let outcome = unlimited.solve(&puzzle);
    let within = |nodes| solver(|budget| budget.nodes = Some(nodes)).solve(&puzzle);
    assert_eq!(within(unlimited.nodes()), outcome);
    assert_eq!(within(unlimited.nodes() / 2), Outcome::Undecided);
}

#[test]
fn a_node_limit_gives_the_same_outcome_whatever_was_solved_before() {
    let limited = || solver(|budget| budget.nodes = Some(3000));
    let mut reused = limited();
    for puzzle in (0..40).map(|seed| random(8, 0, seed)) {
        assert_eq!(reused.solve(&puzzle), limited().solve(&puzzle));
    }
}
