//! Judges cases instead of solvers: whether their optima hold, and their solutions and boards are unique.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use reference_solver::codindice::{Budget, Cell, Face, Puzzle, Roll, Solver, Uniqueness};

use super::judge::Board;
use super::search_each;
use super::suite::Case;
use crate::runner::Listener;
use crate::support::text::{count, list};

#[derive(Debug, thiserror::Error)]
pub enum Finding {
    #[error("wrong optimum: it stores {stored}, but a shortest solution has {}", count(*.proven, "roll"))]
    WrongOptimum { stored: usize, proven: usize },
    #[error("unsolvable: no rolls solve this board")]
    Unsolvable,
    #[error("undecided: the search ran out of time (--search-limit gives it longer)")]
    Undecided,
    #[error("tie: two shortest solutions are {} and {}", list(.0), list(.1))]
    Tied(Vec<Roll>, Vec<Roll>),
    #[error("duplicate: the same board as {0}")]
    Duplicate(Arc<str>),
}

/// In the order of the cases. `None` if the user interrupted.
pub fn verify<'a>(
    cases: &[&'a Case],
    search: &Budget,
    jobs: NonZeroUsize,
    listener: Listener,
) -> Option<Vec<(&'a Case, Finding)>> {
    let proofs =
        search_each(listener, "verifying", cases, search, jobs, |case, reference| prove(case, reference))?;
    let mut first_with_board = HashMap::new();
    let mut all = Vec::new();
    for (&case, mut findings) in cases.iter().zip(proofs) {
        let first = first_with_board.entry(without_ids(&case.puzzle)).or_insert(&case.id);
        findings.extend((**first != case.id).then(|| Finding::Duplicate(Arc::clone(first))));
        all.extend(findings.into_iter().map(|finding| (case, finding)));
    }
    Some(all)
}

fn prove(case: &Case, reference: &mut Solver) -> Vec<Finding> {
    let (proven, tie) = match reference.uniqueness(&case.puzzle) {
        Uniqueness::Unique(rolls) => (rolls.len(), None),
        Uniqueness::Tied(one, other) => (one.len(), Some(Finding::Tied(one, other))),
        Uniqueness::Unsolvable => return vec![Finding::Unsolvable],
        Uniqueness::Undecided => return vec![Finding::Undecided],
    };
    let wrong = case
        .optimal
        .filter(|&stored| stored != proven)
        .map(|stored| Finding::WrongOptimum { stored, proven });
    wrong.into_iter().chain(tie).collect()
}

/// Each die's cell and face, and whether Rossi can reach it: all that matters to a solution.
fn without_ids(puzzle: &Puzzle) -> Vec<(Cell, Face, bool)> {
    let group = Board::new(puzzle).rossis_group();
    let mut dice: Vec<_> =
        puzzle.dice().iter().enumerate().map(|(id, die)| (die.cell, die.face, group.contains(&id))).collect();
    dice.sort_unstable();
    dice
}
