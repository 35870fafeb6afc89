//! The tables and sentences of a run: the timing table, and a line per solver.

use std::collections::HashMap;

use super::document::{Cell, Column, Content, Document, Medium, Table};
use super::{Detail, Measure, View, changes, scores};
use crate::model::{Record, Tally, Verdict};
use crate::store::{Results, SolverInfo, SolverRecords};
use crate::support::text::count;

/// A longer run gets a row per suite instead of a row per case.
const MOST_CASE_ROWS: usize = 40;
const FAILED_ROWS_PER_SUITE: usize = 5;
/// More than this do not fit side by side in 80 columns.
const SOLVERS_PER_TABLE: usize = 3;

/// A case, or a whole suite, with each solver's records on it.
struct Row<'a> {
    label: String,
    is_suite: bool,
    records: Vec<&'a Record>,
}

pub fn terminal(view: &View, detail: Detail) -> Document {
    let View { results, presenter, solvers, records } = view;
    let (mut document, rows, measure) = (Document::default(), rows(results, detail), presenter.measure());
    if let [only] = &solvers[..] {
        document.add(single(&rows, only, measure.as_ref()));
    } else {
        document.add_all(
            solvers.chunks(SOLVERS_PER_TABLE).map(|some| side_by_side(&rows, some, measure.as_ref())),
        );
        document.add(totals("Total", view));
    }
    document.add_all(points(view).filter(|_| solvers.len() <= SOLVERS_PER_TABLE));
    let is_known = results.known_failures();
    let explained =
        view.explanations(|record| detail == Detail::Full || !is_known(record), solvers.len() > 1, detail);
    let legend = presenter.legend(records).filter(|_| !explained.is_empty());
    document.add_all(explained);
    document.say(legend);
    document.say(conclusions(view));
    document.add_all(scores::tables(results, Medium::Text));
    document.say(scores::findings(results));
    if let Some(comparison) = &results.baseline {
        document.add_all(changes::table(comparison, detail, Medium::Text));
        document.say([changes::conclusion(results, comparison)]);
    }
    document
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
        rows.extend(
            failed
                .map(|case| row(case.records.clone(), &format!("  {}", case.records[0].case_name()), false)),
        );
    }
    rows
}

fn single(rows: &[Row], solver: &SolverRecords, measure: Option<&Measure>) -> Table {
    let first = if rows.iter().any(|row| row.is_suite) { "Suite" } else { "Case" };
    let total = Row { label: "Total".to_owned(), is_suite: true, records: solver.records.clone() };
    let cells = |row: &Row| {
        let tally = Tally::of(row.records.iter().copied());
        let verdict = match row.records[..] {
            [record] if !row.is_suite => Cell::text(record.verdict).toned(record.verdict),
            _ => share_accepted(&tally, "accepted"),
        };
        let measured = measure.map(|measure| (measure.of)(&row.records).into());
        [Cell::text(&row.label), verdict].into_iter().chain(measured).chain(Cell::usage(tally.usage))
    };
    let measured = measure.map(|measure| Column::figures(measure.header));
    let columns =
        [Column::text(first), Column::words("Verdict")].into_iter().chain(measured).chain(Column::usage());
    Table::new("Results", columns, rows.iter().chain([&total]).map(cells))
}

fn side_by_side(rows: &[Row], solvers: &[SolverRecords], measure: Option<&Measure>) -> Table {
    let first = match rows.iter().any(|row| row.is_suite) {
        true => "Suite (accepted, wall)".to_owned(),
        false => {
            format!("Case ({}, wall)", measure.map_or("verdict", |measure| measure.header).to_lowercase())
        }
    };
    let cell = |row: &Row, solver: &SolverRecords| {
        let own: Vec<&Record> =
            row.records.iter().copied().filter(|record| record.solver == solver.solver.name).collect();
        let tally = Tally::of(own.iter().copied());
        let wall = format!("{:>7}", Cell::time(tally.usage.map(|usage| usage.wall)).as_text());
        match own[..] {
            [] => Content::NoFigure.into(),
            _ if row.is_suite => share_accepted(&tally, &wall),
            [record] if record.verdict == Verdict::Accepted => {
                let measured = measure.map_or(record.verdict.to_string(), |measure| (measure.of)(&own));
                Cell::text(format!("{measured} {wall}")).toned(record.verdict)
            }
            [record, ..] => Cell::text(record.verdict).toned(record.verdict),
        }
    };
    let names = solvers.iter().map(|solver| Column::figures(&solver.solver.name).wrapping());
    let rows = rows.iter().map(|row| {
        [Cell::text(&row.label)].into_iter().chain(solvers.iter().map(|solver| cell(row, solver)))
    });
    Table::new("Results", [Column::text(first)].into_iter().chain(names), rows)
}

/// The terminal gives the points and the failures in sentences.
pub fn totals(first_header: &str, View { results, presenter, solvers, .. }: &View) -> Table {
    let has_points = results.problem.gives_points();
    let cells = |SolverRecords { solver, tally, records }: &SolverRecords| {
        let earned = presenter.points("", records).map(|points| points.earned);
        let mut cells = vec![Cell::text(&solver.name), Cell::accepted(tally)];
        cells.extend(has_points.then(|| Cell::figure(earned, |earned| earned.to_string())));
        cells.into_iter().chain(Cell::usage(tally.usage)).chain([Content::Remark(tally.failures()).into()])
    };
    let mut columns = vec![Column::text(first_header), Column::figures("Accepted")];
    columns.extend(has_points.then(|| Column::figures("Points").only_in(Medium::Page)));
    columns.extend(Column::usage());
    columns.push(Column::text("Failures").only_in(Medium::Page));
    Table::new("Solvers", columns, solvers.iter().map(cells))
}

pub fn by_suite(solvers: &[SolverRecords]) -> Table {
    let cells = |records: &[&Record]| {
        let tally = Tally::of(records.iter().copied());
        let first = [Cell::text(&records[0].solver), Cell::text(records[0].suite()), Cell::accepted(&tally)];
        first.into_iter().chain(tally.usage.into_iter().flat_map(|usage| Cell::usage(Some(usage))))
    };
    let suites = solvers.iter().flat_map(|solver| solver.records.chunk_by(|a, b| a.suite() == b.suite()));
    let columns = [Column::text("Solver"), Column::text("Suite"), Column::figures("Accepted")];
    Table::new("Suites", columns.into_iter().chain(Column::usage()), suites.map(cells))
}

fn share_accepted(tally: &Tally, suffix: &str) -> Cell {
    let share = Cell::accepted(tally);
    Cell { content: Content::Text(format!("{} {suffix}", share.as_text())), ..share }
}

/// Each solver's points in each group, if the problem has several groups that give any.
pub fn points(View { results, presenter, solvers, .. }: &View) -> Option<Table> {
    let groups = results.problem.groups().iter();
    let groups: Vec<_> = groups.filter(|group| group.cases > 0 && group.name != "sample").collect();
    let cell = |group: &str, solver: &SolverRecords| {
        Cell::figure(presenter.points(group, &solver.records).map(|points| points.earned), |points| {
            points.to_string()
        })
    };
    let rows = groups.iter().map(|group| {
        let first = [Cell::text(&group.name), Cell::figure(group.most, |most| most.to_string())];
        let rule = Content::Remark(presenter.rule(&group.name, &[]).unwrap_or_default());
        first.into_iter().chain(solvers.iter().map(|solver| cell(&group.name, solver))).chain([rule.into()])
    });
    let names = solvers.iter().map(|solver| Column::figures(&solver.solver.name).wrapping());
    let columns = [Column::text("Group"), Column::figures("Most points")].into_iter().chain(names);
    let columns = columns.chain([Column::text("Rule").only_in(Medium::Page)]);
    (groups.len() > 1).then(|| Table::new("Points", columns, rows))
}

pub fn conclusions(View { results, presenter, solvers, .. }: &View) -> Vec<String> {
    let conclusion = |SolverRecords { solver, tally, records }: &SolverRecords| {
        let mut line = format!("{}: {tally}", solver.name);
        match presenter.points("", records) {
            Some(points) => line += &format!("; {points}"),
            None if results.problem.minimises()
                && records.iter().any(|record| record.verdict.is_failure()) =>
            {
                line += "; no total, since a failure has no score";
            }
            None if results.problem.gives_points() => {
                line.extend(presenter.caveat(records).map(|why| format!("; {why}")));
            }
            None => {}
        }
        line.extend(chosen_file(solver).map(|file| format!("; ran {file}")));
        if results.interrupted {
            let left = results.cases.len().saturating_sub(tally.total());
            line += &format!("; interrupted with {} to go", count(left, "case"));
        }
        line
    };
    solvers.iter().map(conclusion).collect()
}

/// The file that was run, unless the solver's name already says so.
pub fn chosen_file(solver: &SolverInfo) -> Option<&str> {
    // A variant's name goes on with its parameters.
    let is_named = |entry: &str| solver.name.ends_with(entry) || solver.name.contains(&format!("{entry} "));
    solver.entry.as_deref().filter(|entry| !is_named(entry))
}
