//! The kinds of problem. Each has a folder, with a [`Problem`](crate::runner::Problem) that the runner calls
//! and a [`Presenter`](crate::report::Presenter) that reports call.

pub mod codindice;
pub mod package;

use crate::report::View;
use crate::store::{ProblemInfo, Results};

/// Results, as the problem that they are of presents them.
pub fn view(results: &Results) -> View<'_> {
    match &results.problem {
        ProblemInfo::CodinDice => View::new(results, &codindice::view::Boards),
        ProblemInfo::Package(package) => View::new(results, package),
    }
}
