//! CodinDice cases: how their files are read, and which of them a command works on.

mod builtin;
pub mod foreign;
mod pieces;
pub mod puzzle_file;
mod regressions;
mod rerun;
mod select;
pub mod suite_file;

use std::sync::OnceLock;

use reference_solver::codindice::{Face, Outcome, Puzzle, Solver};

use crate::model;
pub use regressions::Regressions;
pub use rerun::saved_suites;
pub use select::{ALL_BUILT_IN, find, select};

pub type Case = model::Case<Task>;
pub type Suite = model::Suite<Task>;

#[derive(Debug)]
pub struct Task {
    pub puzzle: Puzzle,
    /// The stored length of a shortest solution. The reference confirms it before an answer is rejected.
    pub optimal: Option<usize>,
    reference: OnceLock<Outcome>,
}

impl Suite {
    /// Whether it is a built-in suite that runs only when it is named.
    pub fn is_opt_in(&self) -> bool {
        self.path.is_none() && builtin::Builtin::named(&self.name).is_some_and(|builtin| !builtin.by_default)
    }
}

impl Case {
    pub fn new(suite: &str, name: &str, puzzle: Puzzle, optimal: Option<usize>) -> Self {
        Self::with_id(&format!("{suite}/{name}"), Task { puzzle, optimal, reference: OnceLock::new() })
    }

    /// A puzzle that belongs to no suite.
    pub fn standalone(name: &str, puzzle: Puzzle) -> Self {
        Self::with_id(name, Task { puzzle, optimal: None, reference: OnceLock::new() })
    }

    pub fn iron(&self) -> usize {
        self.puzzle.dice().iter().filter(|die| die.face == Face::Iron).count()
    }

    /// What the reference makes of this case. It searches once, however many solvers are judged.
    pub fn solved_by(&self, reference: &mut Solver) -> &Outcome {
        self.reference.get_or_init(|| reference.solve(&self.puzzle))
    }
}
