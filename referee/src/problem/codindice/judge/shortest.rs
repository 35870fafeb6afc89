//! Finds where a solution that is too long went wrong.

use reference_solver::codindice::{Outcome, Puzzle, Roll, Solver};

use super::{Board, positions};

#[derive(Debug, PartialEq)]
pub struct WrongTurn {
    /// The first roll, counted from 1, after which no shortest solution was left.
    pub number: usize,
    /// A shortest solution that starts with the rolls before that one.
    pub shortest: Vec<Roll>,
}

/// `rolls` must be legal, and more than those of `shortest`. `None` means that the search budget ran out.
pub fn find_wrong_turn(
    puzzle: &Puzzle,
    rolls: &[Roll],
    shortest: &[Roll],
    reference: &mut Solver,
) -> Option<WrongTurn> {
    let optimal = shortest.len();
    let boards = positions(puzzle, rolls.get(..optimal)?);
    let mut shortest = shortest.to_vec();
    // Once the optimum is lost it stays lost, so the turn can be found by halving.
    let mut lost = optimal + 1;
    loop {
        let kept = rolls.iter().zip(&shortest).take_while(|(played, best)| played == best).count();
        if kept + 1 >= lost {
            return Some(WrongTurn { number: lost, shortest });
        }
        let middle = kept.midpoint(lost);
        match finish_within(boards.get(middle)?, optimal - middle, reference)? {
            Outcome::Solved(rest) => shortest = [&rolls[..middle], &rest].concat(),
            Outcome::Unsolvable => lost = middle,
            Outcome::Undecided => return None,
        }
    }
}

/// The outcome from `board`, in the ids that its dice have there.
fn finish_within(board: &Board, most_rolls: usize, reference: &mut Solver) -> Option<Outcome> {
    let rossi = board.rossi();
    let mut outcome = reference.solve_within(&board.as_puzzle()?, most_rolls);
    if let Outcome::Solved(rolls) = &mut outcome {
        for roll in rolls.iter_mut().filter(|roll| roll.die == 0 || roll.die == rossi) {
            roll.die = rossi - roll.die;
        }
    }
    Some(outcome)
}
