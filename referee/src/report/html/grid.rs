//! The solver-by-case grid: its controls, its legend, and the data that its script draws as the reader scrolls.
//! `scripts/data.d.ts` describes that data from the other side.

use std::collections::{BTreeMap, HashMap};
use std::io;

use askama::Template;
use askama::filters::HtmlSafe;
use serde::Serialize;

use super::assets::embed;
use super::replays::Replays;
use crate::results::{CaseInfo, Record, SolverRecords, Tally, Verdict};
use crate::support::text::printable;
use crate::support::units;

#[derive(Template)]
#[template(path = "grid.html")]
pub struct Grid {
    legend: BTreeMap<Verdict, Mark>,
    has_many_solvers: bool,
    /// Which replays there was no room for.
    shortfall: Option<String>,
    data: String,
}

impl HtmlSafe for Grid {}

/// How a verdict looks. The sign alone tells it from every other.
#[derive(Clone, Serialize)]
struct Mark {
    sign: char,
    tone: &'static str,
    count: usize,
}

#[derive(Serialize)]
struct Data<'a> {
    marks: &'a BTreeMap<Verdict, Mark>,
    solvers: Vec<String>,
    cases: Vec<Row>,
    replays: Replays<'a>,
}

#[derive(Serialize)]
struct Row {
    id: String,
    dice: usize,
    optimal: Option<usize>,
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
    /// `None` if there is no case.
    pub fn new(cases: &[&CaseInfo], solvers: &[SolverRecords]) -> io::Result<Option<Self>> {
        if cases.is_empty() {
            return Ok(None);
        }
        let replays = Replays::choose(cases, solvers)?;
        let tally = Tally::of(solvers.iter().flat_map(|solver| solver.records.iter().copied()));
        let legend =
            tally.verdicts.iter().map(|(&verdict, &count)| (verdict, Mark::of(verdict, count))).collect();
        let shortfall = replays.shortfall(solvers);
        let data = embed(&Data {
            marks: &legend,
            solvers: solvers.iter().map(|solver| printable(&solver.solver.name)).collect(),
            cases: rows(cases, solvers, &replays),
            replays,
        })?;
        Ok(Some(Self { legend, has_many_solvers: solvers.len() > 1, shortfall, data }))
    }
}

fn rows(cases: &[&CaseInfo], solvers: &[SolverRecords], replays: &Replays) -> Vec<Row> {
    let places: HashMap<_, _> = cases.iter().enumerate().map(|(place, case)| (&case.id, place)).collect();
    let blank = |case: &&CaseInfo| Row {
        id: printable(&case.id),
        dice: case.dice.len(),
        optimal: None,
        results: vec![None; solvers.len()],
    };
    let mut rows: Vec<Row> = cases.iter().map(blank).collect();
    for (column, solver) in solvers.iter().enumerate() {
        for record in &solver.records {
            let Some(&place) = places.get(&record.case) else { continue };
            let row = &mut rows[place];
            row.optimal = row.optimal.or(record.optimal);
            row.results[column] = Some(Entry(record.verdict, replays.index_of(record), Cost::of(record)));
        }
    }
    rows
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
