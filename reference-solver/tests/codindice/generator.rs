//! The generator's boards meet their recipe, differ, and depend on the seed alone.
//! Small ones are counted again by plain breadth-first search.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use reference_solver::codindice::{Budget, Face, Generator, Puzzle, Recipe, Roll, Solver, Uniqueness};

use crate::plain::{shortest, solves};

fn recipe(dice: usize, iron: usize, rolls: RangeInclusive<usize>) -> Recipe {
    Recipe { dice, iron, rolls, allow_ties: false }
}

fn boards(recipe: &Recipe, seed: u64, attempts: usize) -> Vec<(Puzzle, Vec<Roll>)> {
    let mut generator = Generator::new(recipe.clone(), seed).expect("a valid recipe");
    (0..attempts).filter_map(|_| generator.attempt()).collect()
}

#[test]
fn boards_of_every_size_meet_the_recipe_and_have_one_shortest_solution() {
    let mut solver = Solver::new(Budget::default());
    for recipe in [recipe(5, 0, 1..=99), recipe(9, 3, 6..=9), recipe(12, 0, 12..=14), recipe(15, 2, 15..=25)]
    {
        let boards = boards(&recipe, 1, 10);
        assert!(boards.len() >= 5, "{recipe:?}");
        for (puzzle, rolls) in boards {
            let iron = puzzle.dice().iter().filter(|die| die.face == Face::Iron).count();
            assert_eq!((puzzle.dice().len(), iron), (recipe.dice, recipe.iron));
            assert!(recipe.rolls.contains(&rolls.len()) && solves(&puzzle, &rolls));
            assert_eq!(solver.uniqueness(&puzzle), Uniqueness::Unique(rolls));
        }
    }
}

#[test]
fn ties_appear_only_when_they_are_allowed() {
    for allow_ties in [false, true] {
        let mut tied = false;
        for (puzzle, rolls) in boards(&Recipe { allow_ties, ..recipe(3, 1, 0..=8) }, 1, 30) {
            let (length, count) = shortest(&puzzle).unwrap();
            assert!(length > 0 && length == rolls.len());
            tied |= count > 1;
        }
        assert_eq!(tied, allow_ties);
    }
}

#[test]
fn a_small_family_runs_out_instead_of_repeating() {
    let boards = boards(&recipe(2, 1, 1..=1), 1, 1000);
    let distinct: HashSet<_> = boards.iter().map(|(puzzle, _)| BTreeSet::from_iter(puzzle.dice())).collect();
    assert!((50..500).contains(&boards.len()), "{}", boards.len());
    assert_eq!(distinct.len(), boards.len());
}

#[test]
fn the_seed_alone_decides_the_boards() {
    let recipe = recipe(8, 1, 5..=9);
    assert_eq!(boards(&recipe, 1, 5), boards(&recipe, 1, 5));
    assert_ne!(boards(&recipe, 1, 5), boards(&recipe, 2, 5));
}

/// The last board depends on where every budget before it ended, and so on each node that IDA* counts.
#[test]
fn a_seed_gives_the_boards_that_it_gave_in_earlier_releases() {
    for (recipe, last) in [
        (recipe(5, 0, 1..=99), "5\n2 1 TOP\n3 1 TOP\n0 1 TOP\n2 0 EAST\n0 0 WEST\n"),
        (
            recipe(15, 2, 15..=25),
            "15\n0 1 NORTH\n1 2 WEST\n2 3 WEST\n0 2 WEST\n1 1 IRON\n2 2 SOUTH\n1 0 EAST\n\
             0 3 TOP\n2 0 WEST\n3 3 SOUTH\n0 0 NORTH\n3 1 SOUTH\n3 2 NORTH\n3 0 BOTTOM\n1 3 IRON\n",
        ),
    ] {
        assert_eq!(boards(&recipe, 1, 10).pop().unwrap().0.to_string(), last);
    }
}

#[test]
fn an_impossible_recipe_is_refused_with_its_cause() {
    let cause = |recipe| Generator::new(recipe, 0).unwrap_err().to_string();
    assert_eq!(cause(recipe(16, 0, 1..=9)), "a puzzle has 2 to 15 dice, not 16");
    assert_eq!(cause(recipe(3, 4, 1..=9)), "4 of 3 dice cannot be iron");
    assert_eq!(cause(recipe(3, 3, 1..=9)), "all 3 dice would be iron, and a board needs one that rolls");
    assert_eq!(cause(recipe(3, 0, 0..=0)), "no unsolved board takes from 0 to 0 rolls");
    assert!(cause(recipe(3, 0, 300..=400)).starts_with("a solution of 300 rolls is longer"));
}
