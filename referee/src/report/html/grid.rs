//! The solver-by-case grid: its controls, its legend, and the data that its script draws as the reader scrolls.
//! `scripts/data.d.ts` describes that data from the other side.

use std::collections::{BTreeMap, HashMap};
use std::io;

use askama::Template;
use serde::Serialize;

use super::assets::embed;
use super::replays::{Replayer, Replays};
use crate::model::{Record, Tally, Verdict};
use crate::report::Presenter;
use crate::store::{CaseInfo, SolverRecords};
use crate::support::text::printable;
use crate::support::units;

#[derive(Template)]
#[template(path = "grid.html")]
pub struct Grid {
    legend: BTreeMap<Verdict, Mark>,
    orders: &'static [(&'static str, &'static str)],
    has_many_solvers: bool,
    /// Which replays there was no room for.
    shortfall: Option<String>,
    data: String,
}

/// How a verdict looks. The sign alone tells it from every other.
#[derive(Clone, Serialize)]
struct Mark {
    sign: char,
    tone: &'static str,
    count: usize,
}

#[derive(Serialize)]
struct Data<'a, F, R> {
    marks: &'a BTreeMap<Verdict, Mark>,
    solvers: Vec<String>,
    cases: Vec<Row<F>>,
    replays: R,
}

#[derive(Serialize)]
struct Row<F> {
    id: String,
    #[serde(flatten)]
    figures: F,
    /// One for each solver.
    results: Vec<Option<Entry>>,
}

/// The verdict, the index of its replay, and its cost. There are many, so their fields go unnamed.
#[derive(Clone, Serialize)]
struct Entry(Verdict, Option<usize>, Option<Cost>);

/// CPU milliseconds to sort by; then CPU time, wall time and memory as they are shown.
#[derive(Clone, Serialize)]
struct Cost(f64, String, String, String);

impl Grid {
    pub fn new<'a, R: Replayer<'a>>(
        presenter: &dyn Presenter,
        cases: &[&'a CaseInfo],
        solvers: &[&SolverRecords<'a>],
    ) -> io::Result<Self> {
        let replays = Replays::<R>::choose(presenter, cases, solvers)?;
        let tally = Tally::of(solvers.iter().flat_map(|solver| solver.records.iter().copied()));
        let legend =
            tally.verdicts.iter().map(|(&verdict, &count)| (verdict, Mark::of(verdict, count))).collect();
        let shortfall = replays.shortfall(solvers);

        let mut by_case: HashMap<&str, Vec<Option<&Record>>> = HashMap::new();
        for (column, solver) in solvers.iter().enumerate() {
            for record in &solver.records {
                by_case.entry(&record.case).or_insert_with(|| vec![None; solvers.len()])[column] =
                    Some(record);
            }
        }
        let row = |case: &&CaseInfo| {
            let records = by_case.remove(&*case.id).unwrap_or_else(|| vec![None; solvers.len()]);
            let entry = |record: &Record| Entry(record.verdict, replays.index_of(record), Cost::of(record));
            Row {
                id: printable(&case.id),
                figures: R::figures(case, records.iter().flatten().copied()),
                results: records.iter().map(|record| record.map(entry)).collect(),
            }
        };
        let data = embed(&Data {
            marks: &legend,
            solvers: solvers.iter().map(|solver| printable(&solver.solver.name)).collect(),
            cases: cases.iter().map(row).collect(),
            replays,
        })?;
        Ok(Self { legend, orders: R::ORDERS, has_many_solvers: solvers.len() > 1, shortfall, data })
    }
}

impl Cost {
    fn of(record: &Record) -> Option<Self> {
        let usage = record.usage()?;
        let [cpu, wall] = [usage.cpu, usage.wall].map(units::time);
        Some(Self(record.cpu_ms?.as_f64(), cpu, wall, units::memory(usage.peak_kib)))
    }
}

impl Mark {
    fn of(verdict: Verdict, count: usize) -> Self {
        let (sign, tone) = match verdict {
            Verdict::Accepted => ('✓', "good"),
            Verdict::NotShortest => ('+', "near"),
            Verdict::Unsolved => ('?', "bad"),
            Verdict::IllegalRoll => ('✕', "bad"),
            Verdict::BadOutput => ('#', "bad"),
            Verdict::WrongAnswer => ('W', "bad"),
            Verdict::TimeLimit => ('T', "limit"),
            Verdict::MemoryLimit => ('M', "limit"),
            Verdict::OutputLimit => ('O', "limit"),
            Verdict::Crash => ('!', "broken"),
            Verdict::BuildError => ('B', "broken"),
            Verdict::Skipped => ('–', "idle"),
            Verdict::JudgeError => ('J', "idle"),
        };
        Self { sign, tone, count }
    }
}
