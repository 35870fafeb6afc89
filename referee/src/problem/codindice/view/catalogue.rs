//! Tables of what suites hold.

use crate::problem::codindice::suite::{Case, Suite};
use crate::report::document::{Column, Table};
use crate::support::text::list;
use crate::support::units::Span;

const FIGURES: [&str; 3] = ["Dice", "Iron", "Optimum"];

pub fn suites(suites: &[Suite]) -> Table {
    let row = |suite: &Suite| {
        let notes = [
            suite.is_opt_in().then(|| "runs only if named".to_owned()),
            suite.hidden.then(|| "hidden".to_owned()),
            (suite.weight != 1.0).then(|| format!("weight {}", suite.weight)),
            suite.time_limit.map(|limit| format!("{limit:?} a case")),
        ];
        let notes = list(notes.into_iter().flatten());
        [suite.name.clone(), notes, suite.cases.len().to_string()].into_iter().chain(figures(&suite.cases))
    };
    let columns = [Column::text("Suite"), Column::text("Notes"), Column::figures("Cases")];
    Table::new("Suites", columns.into_iter().chain(FIGURES.map(Column::figures)), suites.iter().map(row))
}

pub fn cases(suites: &[Suite]) -> Table {
    let row = |case: &Case| [case.id.to_string()].into_iter().chain(figures(std::slice::from_ref(case)));
    let columns = [Column::text("Case")].into_iter().chain(FIGURES.map(Column::figures));
    Table::new("Cases", columns, suites.iter().flat_map(|suite| &suite.cases).map(row))
}

/// The range of dice, of iron dice and of stored optima.
fn figures(cases: &[Case]) -> [String; 3] {
    let range = |figure: fn(&Case) -> Option<usize>| {
        let ends = cases.iter().filter_map(figure).min().zip(cases.iter().filter_map(figure).max());
        ends.map_or("-".to_owned(), |(least, most)| Span { least, most }.to_string())
    };
    [
        range(|case| Some(case.puzzle.dice().len())),
        range(|case| Some(case.iron())),
        range(|case| case.optimal),
    ]
}
