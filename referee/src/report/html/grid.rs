//! The solver-by-case grid: its controls, its legend, and the data that its script draws as the reader scrolls.
//! `scripts/data.d.ts` describes that data from the other side.

use std::collections::{BTreeMap, HashMap};
use std::io;

use askama::Template;
use serde::Serialize;

use super::ShortNames;
use super::assets::embed;
use super::marks::{ChangeCount, Mark, Outcome};
use super::replays::{Replayer, Replays};
use crate::model::Record;
use crate::report::Presenter;
use crate::store::{CaseInfo, Change, ChangeKind, SolverInfo, SolverRecords};
use crate::support::text::{printable, printable_lines};
use crate::support::units;

/// All that a grid may show.
pub struct GridSource<'a> {
    pub cases: &'a [&'a CaseInfo],
    pub solvers: &'a [&'a SolverRecords<'a>],
    /// By solver and case.
    changes: HashMap<(&'a str, &'a str), &'a Change>,
    /// Whether the solvers are in the order of their scores, which the next grading may change.
    pub is_ranked: bool,
}

#[derive(Template)]
#[template(path = "grid.html")]
pub struct Grid {
    legend: Vec<(String, Mark)>,
    changes: Vec<ChangeCount>,
    orders: &'static [(&'static str, &'static str)],
    has_many_solvers: bool,
    /// Which replays there was no room for.
    shortfall: Option<String>,
    data: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a, F, R> {
    marks: &'a BTreeMap<Outcome, Mark>,
    changes: &'a [ChangeCount],
    solvers: Vec<String>,
    headings: Vec<String>,
    /// By the index of the solver.
    problems: BTreeMap<usize, Problem>,
    is_ranked: bool,
    cases: Vec<Row<F>>,
    replays: R,
}

/// Why a solver could not be run at all.
#[derive(Serialize)]
struct Problem {
    message: String,
    log: String,
}

#[derive(Serialize)]
struct Row<F> {
    id: String,
    #[serde(flatten)]
    figures: F,
    /// One for each solver.
    results: Vec<Option<Entry>>,
}

/// The outcome, the index of its replay, its cost, and the index of its kind of change.
/// There are many, so their fields go unnamed.
#[derive(Clone, Serialize)]
struct Entry(
    Outcome,
    Option<usize>,
    Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")] Option<usize>,
);

/// CPU milliseconds to sort by; then CPU time, wall time and memory as they are shown.
#[derive(Clone, Serialize)]
struct Cost(f64, String, String, String);

impl<'a> GridSource<'a> {
    pub fn new(cases: &'a [&CaseInfo], solvers: &'a [&SolverRecords], changes: &'a [Change]) -> Self {
        let changes = changes.iter().filter(|change| change.now.is_some());
        let changes = changes.map(|change| ((&*change.solver, &*change.case), change)).collect();
        Self { cases, solvers, changes, is_ranked: false }
    }

    pub(super) fn change_in(&self, record: &Record) -> Option<ChangeKind> {
        self.changes.get(&(&*record.solver, &*record.case)).map(|change| change.kind)
    }
}

impl Grid {
    pub fn new<'a, R: Replayer<'a>>(presenter: &dyn Presenter, source: &GridSource<'a>) -> io::Result<Self> {
        let GridSource { cases, solvers, is_ranked, .. } = *source;
        let replays = Replays::<R>::choose(presenter, source)?;
        let shortfall = replays.shortfall(source);
        let kinds = counted(source.changes.values().map(|change| change.kind));

        let mut by_case: HashMap<&str, Vec<Option<&Record>>> = HashMap::new();
        for (column, solver) in solvers.iter().enumerate() {
            for record in &solver.records {
                by_case.entry(&record.case).or_insert_with(|| vec![None; solvers.len()])[column] =
                    Some(record);
            }
        }
        let row = |case: &&CaseInfo| {
            let records = by_case.remove(&*case.id).unwrap_or_else(|| vec![None; solvers.len()]);
            let entry = |record: &Record| {
                let outcome = if case.void { Outcome::Void } else { Outcome::Judged(record.verdict) };
                let change = kinds.keys().position(|&kind| source.change_in(record) == Some(kind));
                Entry(outcome, replays.index_of(record), Cost::of(record), change)
            };
            Row {
                id: printable(&case.id),
                figures: R::figures(case, records.iter().flatten().copied()),
                results: records.iter().map(|record| record.map(entry)).collect(),
            }
        };
        let rows: Vec<_> = cases.iter().map(row).collect();
        let outcomes =
            counted(rows.iter().flat_map(|row| &row.results).flatten().map(|Entry(outcome, ..)| *outcome));
        let marks =
            outcomes.into_iter().map(|(outcome, count)| (outcome, Mark::of(outcome, count))).collect();
        let changes: Vec<_> = kinds.into_iter().map(|(kind, count)| ChangeCount::of(kind, count)).collect();
        let names = || solvers.iter().map(|solver| &*solver.solver.name);
        let short_names = ShortNames::of(names());
        let problem =
            |(column, solver): (usize, &&SolverRecords)| Some((column, Problem::of(solver.solver)?));
        let data = embed(&Data {
            marks: &marks,
            changes: &changes,
            solvers: names().map(printable).collect(),
            headings: names().map(|name| short_names.get(name)).collect(),
            problems: solvers.iter().enumerate().filter_map(problem).collect(),
            is_ranked,
            cases: rows,
            replays,
        })?;
        let legend = marks.into_iter().map(|(outcome, mark)| (outcome.into(), mark)).collect();
        Ok(Self { legend, changes, orders: R::ORDERS, has_many_solvers: solvers.len() > 1, shortfall, data })
    }
}

fn counted<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

impl Problem {
    fn of(solver: &SolverInfo) -> Option<Self> {
        let log = printable_lines(solver.build_log.as_deref().unwrap_or_default());
        Some(Self { message: printable(solver.build_error.as_ref()?), log })
    }
}

impl Cost {
    fn of(record: &Record) -> Option<Self> {
        let usage = record.usage()?;
        let [cpu, wall] = [usage.cpu, usage.wall].map(units::time);
        Some(Self(record.cpu_ms?.as_f64(), cpu, wall, units::memory(usage.peak_kib)))
    }
}
