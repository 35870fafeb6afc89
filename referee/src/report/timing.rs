//! The terminal report of a run: the timing table, the failures explained, and a line per solver.

use std::collections::HashMap;

use comfy_table::Cell;

use super::{board, changes, explain, table};
use crate::results::{Record, Results, SolverRecords, Tally, Verdict};
use crate::support::text::{count, printable};
use crate::support::units;

/// A longer run gets a row per suite instead of a row per case.
const MOST_CASE_ROWS: usize = 40;
const FAILED_ROWS_PER_SUITE: usize = 5;
const EXPLAINED_PER_SOLVER: usize = 3;
/// More than this do not fit side by side in 80 columns.
const SOLVERS_PER_TABLE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Detail {
    Fitting,
    /// A row for every case, and an explanation for every failure.
    Full,
}

/// A case, or a whole suite, with each solver's records on it.
struct Row<'a> {
    label: String,
    is_suite: bool,
    records: Vec<&'a Record>,
}

pub fn render(results: &Results, detail: Detail) -> String {
    let solvers = results.by_solver();
    let rows = rows(results, detail);
    let mut parts = match &solvers[..] {
        [only] => vec![single(&rows, only)],
        _ => solvers
            .chunks(SOLVERS_PER_TABLE)
            .map(|some| side_by_side(&rows, some))
            .chain([totals(&solvers)])
            .collect(),
    };
    let is_known = results.known_failures();
    let explain_news = |SolverRecords { solver, records }: &SolverRecords| {
        let records =
            records.iter().copied().filter(|record| detail == Detail::Full || !is_known(record)).collect();
        explanations(&SolverRecords { solver, records }, solvers.len() > 1, detail)
    };
    let explained: Vec<String> = solvers.iter().flat_map(explain_news).collect();
    let draws_a_board = !explained.is_empty() && results.results.iter().any(|record| record.board.is_some());
    parts.extend(explained);
    parts.extend(draws_a_board.then(|| explain::paragraph(board::LEGEND)));
    parts.push(solvers.iter().map(|solver| explain::paragraph(&conclusion(solver, results))).collect());
    parts.extend(results.baseline.iter().map(|comparison| changes::render(results, comparison, detail)));
    parts.join("\n")
}

fn rows(results: &Results, detail: Detail) -> Vec<Row<'_>> {
    let mut by_case: HashMap<&str, Vec<&Record>> = HashMap::new();
    for record in &results.results {
        by_case.entry(&record.case).or_default().push(record);
    }
    let row = |records: Vec<_>, label: &str, is_suite| Row { label: label.to_owned(), is_suite, records };
    let cases: Vec<Row> = results
        .cases
        .iter()
        .filter_map(|case| Some(row(by_case.remove(&*case.id)?, &case.id, false)))
        .collect();
    if detail == Detail::Full || cases.len() <= MOST_CASE_ROWS {
        return cases;
    }
    let mut rows = Vec::new();
    for suite in cases.chunk_by(|a, b| a.records[0].suite() == b.records[0].suite()) {
        let records = suite.iter().flat_map(|case| case.records.iter().copied()).collect();
        rows.push(row(records, suite[0].records[0].suite(), true));
        let is_failure =
            |record: &&Record| record.verdict.is_failure() && record.verdict != Verdict::BuildError;
        let failed =
            suite.iter().filter(|case| case.records.iter().any(is_failure)).take(FAILED_ROWS_PER_SUITE);
        rows.extend(failed.map(|case| {
            row(case.records.clone(), &format!("  {}", crate::case::split_id(&case.label).1), false)
        }));
    }
    rows
}

fn single(rows: &[Row], solver: &SolverRecords) -> String {
    let first = if rows.iter().any(|row| row.is_suite) { "Suite" } else { "Case" };
    let mut table = table::new([first, "Verdict", "Rolls/best", "Wall", "CPU", "Memory"], 2);
    let total = Row { label: "Total".to_owned(), is_suite: true, records: solver.records.clone() };
    for row in rows.iter().chain([&total]) {
        let tally = Tally::of(row.records.iter().copied());
        let (verdict, rolls) = match row.records[..] {
            [record] if !row.is_suite => {
                (table::coloured(Cell::new(record.verdict), record.verdict), rolls(&[record]))
            }
            _ => (share_accepted(&tally, " accepted"), rolls(&row.records)),
        };
        table.add_row(
            [table::text(&row.label), verdict, Cell::new(rolls)].into_iter().chain(table::usage(tally.usage)),
        );
    }
    table::keep_whole(&mut table, 1..6);
    table::render(&table)
}

fn side_by_side(rows: &[Row], solvers: &[SolverRecords]) -> String {
    let names = solvers.iter().map(|solver| &*solver.solver.name);
    let first = if rows.iter().any(|row| row.is_suite) {
        "Suite (accepted, wall)"
    } else {
        "Case (rolls/best, wall)"
    };
    let mut table = table::new([first].into_iter().chain(names), 1);
    for row in rows {
        let cell = |solver: &SolverRecords| {
            let own: Vec<&Record> =
                row.records.iter().copied().filter(|record| record.solver == solver.solver.name).collect();
            let tally = Tally::of(own.iter().copied());
            let wall = format!(" {:>7}", tally.usage.map_or("-".to_owned(), |usage| units::time(usage.wall)));
            match own[..] {
                [] => Cell::new("-"),
                _ if row.is_suite => share_accepted(&tally, &wall),
                [record] if record.verdict == Verdict::Accepted => {
                    table::coloured(Cell::new(rolls(&own) + &wall), record.verdict)
                }
                [record, ..] => table::coloured(Cell::new(record.verdict), record.verdict),
            }
        };
        table.add_row([table::text(&row.label)].into_iter().chain(solvers.iter().map(cell)));
    }
    table::render(&table)
}

fn totals(solvers: &[SolverRecords]) -> String {
    let mut table = table::new(["Total", "Accepted", "Wall", "CPU", "Memory"], 1);
    for solver in solvers {
        let tally = Tally::of(solver.records.iter().copied());
        table.add_row(
            [table::text(&solver.solver.name), share_accepted(&tally, "")]
                .into_iter()
                .chain(table::usage(tally.usage)),
        );
    }
    table::keep_whole(&mut table, 1..6);
    table::render(&table)
}

fn share_accepted(tally: &Tally, suffix: &str) -> Cell {
    let worst =
        tally.verdicts.keys().find(|verdict| **verdict != Verdict::Accepted).unwrap_or(&Verdict::Accepted);
    table::coloured(
        Cell::new(format!("{}/{}{suffix}", tally.count(Verdict::Accepted), tally.total())),
        *worst,
    )
}

/// Rolls against the optimum. A sum is shown only if every answer in it solved its puzzle.
fn rolls(records: &[&Record]) -> String {
    let is_comparable = |record: &&Record| {
        records.len() == 1 || matches!(record.verdict, Verdict::Accepted | Verdict::NotShortest)
    };
    let sum = |part: fn(&Record) -> Option<usize>| {
        let total = records.iter().try_fold(0usize, |total, record| total.checked_add(part(record)?));
        total.map_or("-".to_owned(), |total| total.to_string())
    };
    let rolls = if records.iter().all(is_comparable) { sum(|record| record.rolls) } else { "-".to_owned() };
    format!("{rolls}/{}", sum(|record| record.optimal))
}

pub fn explanations(solver: &SolverRecords, names_solver: bool, detail: Detail) -> Vec<String> {
    let name = printable(&solver.solver.name);
    if let Some(problem) = explain::problem(solver.solver) {
        return vec![format!("{name} could not be run:\n{}", explain::indent(&problem))];
    }
    let mut failures = explain::most_telling(&solver.records);
    let untold = if detail == Detail::Full { 0 } else { failures.len().saturating_sub(EXPLAINED_PER_SOLVER) };
    failures.truncate(failures.len() - untold);
    let prefix = if names_solver { format!("{name} on ") } else { String::new() };
    let mut told: Vec<String> =
        failures.into_iter().map(|record| prefix.clone() + &explain::failure(record)).collect();
    told.extend((untold > 0).then(|| format!("--verbose explains {}.\n", count(untold, "more failure"))));
    told
}

pub fn conclusion(solver: &SolverRecords, results: &Results) -> String {
    let tally = Tally::of(solver.records.iter().copied());
    let mut line =
        format!("{}: {} of {} accepted", solver.solver.name, tally.count(Verdict::Accepted), tally.total());
    if !tally.all_accepted() {
        line += &format!("; {}", tally.failures());
    }
    if results.interrupted {
        line += &format!(
            "; interrupted with {} to go",
            count(results.cases.len().saturating_sub(tally.total()), "case")
        );
    }
    line
}
