//! Tables of what suites hold.

use super::table;
use crate::case::{Case, Suite};
use crate::support::text::list;
use crate::support::units::Span;

pub fn suites(suites: &[Suite]) -> String {
    let mut table = table::new(["Suite", "Notes", "Cases", "Dice", "Iron", "Optimum"], 2);
    for suite in suites {
        let notes = [
            suite.is_opt_in().then(|| "runs only if named".to_owned()),
            suite.hidden.then(|| "hidden".to_owned()),
            (suite.weight != 1.0).then(|| format!("weight {}", suite.weight)),
            suite.time_limit.map(|limit| format!("{limit:?} a case")),
        ];
        let notes = list(notes.into_iter().flatten());
        let row = [suite.name.clone(), notes, suite.cases.len().to_string()]
            .into_iter()
            .chain(figures(&suite.cases));
        table.add_row(row.map(|cell| table::text(&cell)));
    }
    table::render(&table)
}

pub fn cases(suites: &[Suite]) -> String {
    let mut table = table::new(["Case", "Dice", "Iron", "Optimum"], 1);
    for case in suites.iter().flat_map(|suite| &suite.cases) {
        let row = [case.id.to_string()].into_iter().chain(figures(std::slice::from_ref(case)));
        table.add_row(row.map(|cell| table::text(&cell)));
    }
    table::render(&table)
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
