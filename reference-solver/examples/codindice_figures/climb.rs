//! A hill-climb toward boards that cost the solver more.
//! It counts nodes and not time, so a seed gives the same boards on any machine.

use fastrand::Rng;
use reference_solver::codindice::{Budget, Cell, Face, Outcome, Puzzle, Solver};

use crate::board::{Board, UNSOLVABLE};

/// A board that is undecided after this much, which is about a minute, ends its climb.
const SUMMIT_NODES: u64 = 200_000_000;

/// The costliest board that `tries` changes lead to. A change is kept if it adds work.
pub fn slower(board: Board, tries: usize, seed: u64) -> Board {
    let mut random = Rng::with_seed(seed);
    let name = format!("{}-climbed", board.name);
    let (mut board, mut nodes) = solve(&name, board.puzzle);
    for _ in 0..tries {
        if board.optimum.is_none() {
            break;
        }
        let (changed, changed_nodes) = solve(&name, change_one_die(&board.puzzle, &mut random));
        if changed_nodes > nodes {
            eprintln!("{name}: from {nodes} to {changed_nodes} nodes: {:?}", changed.puzzle.to_string());
            (board, nodes) = (changed, changed_nodes);
        }
    }
    board
}

fn solve(name: &str, puzzle: Puzzle) -> (Board, u64) {
    let mut budget = Budget::default();
    (budget.time, budget.nodes) = (None, Some(SUMMIT_NODES));
    let mut solver = Solver::new(budget);
    let optimum = match solver.solve(&puzzle) {
        Outcome::Solved(rolls) => Some(rolls.len().into()),
        Outcome::Unsolvable => Some(UNSOLVABLE.into()),
        Outcome::Undecided => None,
    };
    (Board { name: name.to_owned(), puzzle, optimum }, solver.nodes())
}

/// Moves a die to an empty cell or gives it another face, which may be iron.
fn change_one_die(puzzle: &Puzzle, random: &mut Rng) -> Puzzle {
    let cells: Vec<Cell> = Cell::all().collect();
    loop {
        let mut dice = puzzle.dice().to_vec();
        let die = &mut dice[random.usize(..puzzle.dice().len())];
        if random.bool() {
            die.cell = cells[random.usize(..cells.len())];
        } else {
            die.face = Face::ALL[random.usize(..Face::ALL.len())];
        }
        if let Ok(changed) = Puzzle::new(dice)
            && changed != *puzzle
        {
            return changed;
        }
    }
}
