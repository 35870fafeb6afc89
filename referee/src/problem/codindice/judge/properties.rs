//! The judge and the reference check each other, through a plain breadth-first search over the judge's rules.

use std::collections::HashSet;

use proptest::prelude::*;
use reference_solver::codindice::{Budget, Direction, Outcome, Solver};

use super::*;
use crate::problem::codindice::suite::puzzle_file::answer_text;
use crate::support::seeded;

fn legal_rolls(board: &Board) -> Vec<(Roll, Board)> {
    let rolls =
        (0..board.dice().len()).flat_map(|die| Direction::ALL.map(|direction| Roll { die, direction }));
    let play = |roll| {
        let mut next = board.clone();
        next.roll(roll).ok().map(|()| (roll, next))
    };
    rolls.filter_map(play).collect()
}

fn distance_by_breadth_first_search(start: &Board) -> Option<usize> {
    let mut seen = HashSet::from([start.clone()]);
    let mut layer = vec![start.clone()];
    let mut distance = 0;
    while !layer.iter().any(|board| board.unsolved().is_none()) {
        layer = layer
            .iter()
            .flat_map(legal_rolls)
            .map(|(_, next)| next)
            .filter(|next| seen.insert(next.clone()))
            .collect();
        if layer.is_empty() {
            return None;
        }
        distance += 1;
    }
    Some(distance)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_reference_agrees_with_breadth_first_search(
        (rolling, iron) in prop_oneof![(1..=2usize, 1..=6usize), (2..=3usize, Just(0))],
        seed: u64,
    ) {
        let puzzle = Puzzle::random(rolling + iron, iron, seed).unwrap();
        let distance = distance_by_breadth_first_search(&Board::new(&puzzle));
        match Solver::new(Budget::default()).solve(&puzzle) {
            Outcome::Solved(rolls) => {
                prop_assert_eq!(Some(rolls.len()), distance);
                prop_assert_eq!(replay(&puzzle, answer_text(&rolls).as_bytes(), Reading::Strict).fault, None);
            }
            outcome => prop_assert_eq!((outcome, distance), (Outcome::Unsolvable, None)),
        }
    }

    #[test]
    fn the_wrong_turn_is_the_first_roll_that_brings_the_end_no_nearer(seed: u64, followed in 0..6usize, choices: [u8; 12]) {
        let puzzle = Puzzle::random(2, 0, seed).unwrap();
        let mut reference = Solver::new(Budget::default());
        let Outcome::Solved(shortest) = reference.solve(&puzzle) else { return Err(TestCaseError::reject("unsolvable")) };
        let mut rolls = shortest[..followed.min(shortest.len())].to_vec();
        for choice in choices {
            let legal = legal_rolls(positions(&puzzle, &rolls).last().unwrap());
            rolls.push(legal[usize::from(choice) % legal.len()].0);
        }
        let is_on_course = |(played, board): (usize, &Board)| distance_by_breadth_first_search(board).unwrap() + played == shortest.len();
        let expected = positions(&puzzle, &rolls).iter().enumerate().position(|step| !is_on_course(step)).unwrap();

        let turn = find_wrong_turn(&puzzle, &rolls, &shortest, &mut reference).unwrap();
        prop_assert_eq!(turn.number, expected);
        prop_assert_eq!(turn.shortest.len(), shortest.len());
        prop_assert_eq!(&turn.shortest[..expected - 1], &rolls[..expected - 1]);
        prop_assert_eq!(replay(&puzzle, answer_text(&turn.shortest).as_bytes(), Reading::Strict).fault, None);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn strict_reading_passes_exactly_what_needs_no_leniency(
        output in proptest::string::bytes_regex(r"( ?[01] {1,2}(UP|DOWN|left|RIGHT)\r?\n{0,2}|(?s-u:.)){0,3}").unwrap(),
    ) {
        let (lenient, strict) = (Answer::read(&output, Reading::Lenient), Answer::read(&output, Reading::Strict));
        prop_assert_eq!(strict.bad_line.is_none(), lenient.bad_line.is_none() && lenient.leniency.is_none());
        prop_assert!(lenient.rolls.starts_with(&strict.rolls));
        prop_assert!(strict.bad_line.is_none_or(|line| !line.to_string().contains(char::is_control)));
    }
}
