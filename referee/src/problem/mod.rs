//! The kinds of problem. Each has a folder, with a [`Problem`](crate::runner::Problem) that the runner calls
//! and a [`Presenter`](crate::report::Presenter) that reports call.

pub mod codindice;

use crate::report::View;
use crate::store::Results;

/// Results, as the problem that they are of presents them.
pub fn view(results: &Results) -> View<'_> {
    View::new(results, &codindice::view::Boards)
}
