//! The solver against boards whose answers another program found.
//! `tests/data/codindice/README.md` describes them.

use reference_solver::codindice::{Budget, Outcome, Puzzle, Solver, Uniqueness};
use serde::Deserialize;
use serde_json::Value;

use crate::plain::solves;

#[derive(Deserialize)]
struct Row {
    name: String,
    input: String,
    optimal: Value,
    shortest_solutions: Option<u64>,
}

fn rows(lines: &str) -> impl Iterator<Item = (Row, Puzzle)> {
    lines.lines().map(|line| {
        let row: Row = serde_json::from_str(line).expect("a row of test data");
        let puzzle = row.input.parse().expect("a valid puzzle");
        (row, puzzle)
    })
}

fn check_optimum(row: &Row, puzzle: &Puzzle) {
    let mut budget = Budget::default();
    budget.time = None;
    match Solver::new(budget).solve(puzzle) {
        Outcome::Solved(rolls) => {
            assert_eq!(row.optimal, rolls.len(), "{}", row.name);
            assert!(solves(puzzle, &rolls), "{}", row.name);
        }
        Outcome::Unsolvable => assert_eq!(row.optimal, "unsolvable", "{}", row.name),
        Outcome::Undecided => panic!("{} is undecided", row.name),
    }
}

const SMALL: &str = include_str!("../data/codindice/small.jsonl");

#[test]
fn every_small_board_gets_its_known_answer() {
    rows(SMALL).for_each(|(row, puzzle)| check_optimum(&row, &puzzle));
}

#[test]
fn a_small_board_is_unique_just_when_one_shortest_solution_was_counted() {
    let mut solver = Solver::new(Budget::default());
    for (row, puzzle) in rows(SMALL) {
        match solver.uniqueness(&puzzle) {
            Uniqueness::Unique(_) => assert_eq!(row.shortest_solutions, Some(1), "{}", row.name),
            Uniqueness::Tied(first, second) => {
                assert!(row.shortest_solutions > Some(1), "{}", row.name);
                assert!(first != second && first.len() == second.len(), "{}", row.name);
                assert!(solves(&puzzle, &first) && solves(&puzzle, &second), "{}", row.name);
            }
            Uniqueness::Unsolvable => assert_eq!(row.optimal, "unsolvable", "{}", row.name),
            Uniqueness::Undecided => panic!("{} is undecided", row.name),
        }
    }
}

#[test]
fn every_dense_board_with_a_known_answer_gets_it() {
    let dense = rows(include_str!("../data/codindice/dense.jsonl"));
    dense.filter(|(row, _)| row.optimal != "unknown").for_each(|(row, puzzle)| check_optimum(&row, &puzzle));
}

const CROWDED: &str = include_str!("../data/codindice/crowded.jsonl");

#[test]
#[ignore = "needs half a minute"]
fn every_crowded_board_gets_its_known_answer() {
    rows(CROWDED).for_each(|(row, puzzle)| check_optimum(&row, &puzzle));
}

const WALLED: &str = include_str!("../data/codindice/walled.jsonl");

#[test]
#[ignore = "needs half a minute"]
fn every_walled_board_gets_its_known_answer() {
    rows(WALLED).for_each(|(row, puzzle)| check_optimum(&row, &puzzle));
}

#[test]
#[ignore = "needs twenty seconds"]
fn the_climbed_boards_that_take_seconds_get_their_known_answers() {
    let climbed = include_str!("../data/codindice/climbed.jsonl");
    for name in ["d12-i3-885-climbed", "d14-i0-235-climbed", "d11-i3-598-climbed", "d14-i3-2035-climbed"] {
        let (row, puzzle) = rows(climbed).find(|(row, _)| row.name == name).unwrap();
        check_optimum(&row, &puzzle);
    }
}

#[test]
fn boards_that_iron_splits_into_rooms_take_little_work() {
    let mut budget = Budget::default();
    (budget.time, budget.nodes) = (None, Some(1_500_000));
    let mut solver = Solver::new(budget);
    for name in ["d13-i3-1015", "d12-i4-2", "d13-i3-437"] {
        let (row, puzzle) = rows(WALLED).find(|(row, _)| row.name == name).unwrap();
        let Outcome::Solved(rolls) = solver.solve(&puzzle) else { panic!("{name} is not solved") };
        assert!(row.optimal == rolls.len() && solves(&puzzle, &rolls), "{name}");
    }
}

#[test]
fn a_stubborn_board_gets_the_same_rolls_from_every_question_and_budget() {
    let (row, puzzle) = rows(CROWDED).find(|(row, _)| row.name == "d13-i4-1").unwrap();
    let solver = |threads: usize, memory_mib: usize| {
        let mut budget = Budget::default();
        (budget.time, budget.threads, budget.memory_bytes) =
            (None, threads.try_into().unwrap(), memory_mib << 20);
        Solver::new(budget)
    };
    let uniqueness = solver(1, 512).uniqueness(&puzzle);
    let (Uniqueness::Unique(rolls) | Uniqueness::Tied(rolls, _)) = &uniqueness else {
        panic!("{uniqueness:?}")
    };
    assert!(row.optimal == rolls.len() && solves(&puzzle, rolls));
    assert_eq!(solver(3, 512).uniqueness(&puzzle), uniqueness);
    assert_eq!(solver(1, 32).solve_within(&puzzle, rolls.len()), Outcome::Solved(rolls.clone()));
    assert_eq!(solver(2, 64).solve_within(&puzzle, rolls.len() - 1), Outcome::Unsolvable);
}
