//! Test cases: what a suite is, how its file is read, and which cases a command works on.

mod builtin;
pub mod dice;
pub mod foreign;
mod pieces;
pub mod puzzle_file;
mod regressions;
mod select;
pub mod suite_file;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reference_solver::codindice::{Face, Outcome, Puzzle, Solver};

pub use regressions::Regressions;
pub use select::{ALL_BUILT_IN, filter, find, select};

#[derive(Debug)]
pub struct Suite {
    pub name: String,
    /// The file that it was read from, unless it is built in.
    pub path: Option<PathBuf>,
    pub weight: f64,
    pub hidden: bool,
    pub time_limit: Option<Duration>,
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    /// `suite/name`.
    pub id: Arc<str>,
    pub puzzle: Puzzle,
    /// The stored length of a shortest solution. It saves time, but convicts no one.
    pub optimal: Option<usize>,
    reference: OnceLock<Outcome>,
}

impl Suite {
    pub fn new(name: &str, cases: Vec<Case>) -> Self {
        Self { name: name.to_owned(), path: None, weight: 1.0, hidden: false, time_limit: None, cases }
    }

    /// Whether it is a built-in suite that runs only when it is named.
    pub fn is_opt_in(&self) -> bool {
        self.path.is_none() && builtin::Builtin::named(&self.name).is_some_and(|builtin| !builtin.by_default)
    }
}

impl Case {
    pub fn new(suite: &str, name: &str, puzzle: Puzzle, optimal: Option<usize>) -> Self {
        Self { id: format!("{suite}/{name}").into(), puzzle, optimal, reference: OnceLock::new() }
    }

    /// A puzzle that belongs to no suite.
    pub fn standalone(name: &str, puzzle: Puzzle) -> Self {
        Self { id: name.into(), puzzle, optimal: None, reference: OnceLock::new() }
    }

    pub fn iron(&self) -> usize {
        self.puzzle.dice().iter().filter(|die| die.face == Face::Iron).count()
    }

    /// What the reference makes of this case. It searches once, however many solvers are judged.
    pub fn solved_by(&self, reference: &mut Solver) -> &Outcome {
        self.reference.get_or_init(|| reference.solve(&self.puzzle))
    }
}

/// The suite and the name in a case's id. A suite is named by a file, so its name has no slash.
pub fn split_id(id: &str) -> (&str, &str) {
    id.split_once('/').unwrap_or(("", id))
}
