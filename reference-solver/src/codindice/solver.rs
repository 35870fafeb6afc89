//! The solver as callers see it: a puzzle in, and a proven answer or "undecided" out.
//! It packs the board for the search, and gives the dice their ids back in the answer.

use super::bounds::Endings;
use super::budget::{Exhausted, Meter};
use super::packed::{Position, Step};
use super::search::{self, Question, Shortest, Strategy};
use super::{Budget, Puzzle, Roll};

/// What is known about a puzzle's shortest solution.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A shortest solution. It is empty if the board starts solved.
    Solved(Vec<Roll>),
    /// It is proven that there is no solution.
    Unsolvable,
    /// The budget ended first.
    Undecided,
}

/// Whether a puzzle has exactly one shortest solution.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Uniqueness {
    /// The only shortest solution.
    Unique(Vec<Roll>),
    /// Two different shortest solutions; there may be more.
    Tied(Vec<Roll>, Vec<Roll>),
    /// It is proven that there is no solution.
    Unsolvable,
    /// The budget ended first.
    Undecided,
}

/// An exact solver. It is cheap to make, and a little faster when reused on similar boards.
#[derive(Debug)]
pub struct Solver {
    budget: Budget,
    endings: Option<Endings>,
    nodes: u64,
}

impl Solver {
    /// A solver that may spend `budget` on each call.
    pub fn new(budget: Budget) -> Solver {
        Solver { budget, endings: None, nodes: 0 }
    }

    /// The work of the last call, as [`Budget::nodes`] counts it.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Finds a shortest solution, or proves that there is none.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Outcome {
        self.solve_within(puzzle, usize::MAX)
    }

    /// Like [`solve`](Self::solve), but `Unsolvable` means that no solution has at most `max_rolls` rolls.
    pub fn solve_within(&mut self, puzzle: &Puzzle, max_rolls: usize) -> Outcome {
        match self.answer(puzzle, Question { max_rolls, look_for_tie: false, strategy: Strategy::Race }) {
            Ok(Some(shortest)) => Outcome::Solved(rolls(puzzle, &shortest.steps)),
            Ok(None) => Outcome::Unsolvable,
            Err(Exhausted) => Outcome::Undecided,
        }
    }

    /// Finds the solution that [`solve`](Self::solve) gives, then another as short or a proof that there is none.
    pub fn uniqueness(&mut self, puzzle: &Puzzle) -> Uniqueness {
        match self
            .answer(puzzle, Question { max_rolls: usize::MAX, look_for_tie: true, strategy: Strategy::Race })
        {
            Ok(Some(Shortest { steps, tie: None })) => Uniqueness::Unique(rolls(puzzle, &steps)),
            Ok(Some(Shortest { steps, tie: Some(tie) })) => {
                Uniqueness::Tied(rolls(puzzle, &steps), rolls(puzzle, &tie))
            }
            Ok(None) => Uniqueness::Unsolvable,
            Err(Exhausted) => Uniqueness::Undecided,
        }
    }

    fn answer(&mut self, puzzle: &Puzzle, question: Question) -> Result<Option<Shortest>, Exhausted> {
        let meter = Meter::start(&self.budget);
        let start = Position::of(puzzle);
        let (iron, dice) = (start.footprint.iron, puzzle.dice().len());
        self.endings.take_if(|endings| (endings.iron, endings.dice) != (iron, dice));
        let endings = self.endings.get_or_insert_with(|| Endings::new(iron, dice));
        let answer = search::answer(question, start, endings, &meter);
        self.nodes = meter.nodes();
        answer
    }
}

pub(super) fn rolls(puzzle: &Puzzle, steps: &[Step]) -> Vec<Roll> {
    let mut ids = [0; 16];
    for (id, die) in puzzle.dice().iter().enumerate() {
        ids[die.cell.index()] = id;
    }
    let roll = |step: &Step| {
        let die = ids[step.from().index()];
        ids[step.to().index()] = die;
        Roll { die, direction: step.direction() }
    };
    steps.iter().map(roll).collect()
}
