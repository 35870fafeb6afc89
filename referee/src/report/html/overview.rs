//! The page of a run, a class or a benchmark: its charts and tables, and then the grid of all results.
//! It shows everything, hidden suites included.

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;

use super::bench;
use super::chart::{IntervalChart, LineChart};
use super::frame::Frame;
use super::grid::Grid;
use super::table::{Cell, Table};
use crate::report::timing::Detail;
use crate::report::{changes, explain};
use crate::results::score::{self, Grade};
use crate::results::{Command, Results, SolverInfo, SolverRecords, Tally, Verdict};
use crate::support::text::{count, list, printable, printable_lines};
use crate::support::units;

#[derive(Template)]
#[template(path = "results.html")]
pub struct ResultsPage {
    pub frame: Frame,
    pub ratios: Option<IntervalChart>,
    pub growth: Option<LineChart>,
    pub tables: Vec<Table>,
    pub problems: Vec<Problem>,
    pub grid: Option<Grid>,
}

/// Why a solver could not be run at all.
pub struct Problem {
    solver: String,
    reason: String,
    log: String,
}

impl ResultsPage {
    pub fn new(frame: Frame, tables: Vec<Table>) -> Self {
        Self { frame, ratios: None, growth: None, tables, problems: Vec::new(), grid: None }
    }
}

impl Problem {
    pub fn of(solver: &SolverInfo) -> Option<Self> {
        Some(Self {
            solver: printable(&solver.name),
            reason: printable(solver.problem.as_ref()?),
            log: printable_lines(solver.build_log.as_deref().unwrap_or_default()),
        })
    }
}

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut solvers = results.by_solver();
    let mut page = match (&results.bench, results.command) {
        (Some(times), _) => {
            let mut frame = frame(&format!("Benchmark of {}", who_on_what(results)), results);
            bench::introduce(&mut frame, results, times);
            ResultsPage {
                ratios: bench::ratios(times),
                growth: bench::growth(results, times),
                ..ResultsPage::new(frame, bench::tables(results, times))
            }
        }
        (None, Command::Grade) => {
            let grades = score::ranking(results);
            let places: HashMap<_, _> = grades.iter().map(|grade| &grade.solver.name).zip(0..).collect();
            solvers.sort_by_key(|solver| places.get(&solver.solver.name));
            ResultsPage::new(class_frame(&grades, results), vec![scores(&grades, results)])
        }
        (None, _) => ResultsPage::new(run_frame(results), vec![totals(&solvers)]),
    };
    if let Some(comparison) = &results.baseline {
        page.frame.find([changes::conclusion(results, comparison)]);
        let sheet = changes::sheet(comparison, Detail::Fitting);
        page.tables.extend(sheet.map(|sheet| Table::of_sheet("Changes from the baseline", &sheet)));
    }
    let problems = results.solvers.iter().filter_map(Problem::of).collect();
    let grid = Grid::new(&results.cases.iter().collect::<Vec<_>>(), &solvers)?;
    ResultsPage { problems, grid, ..page }.write_into(out)
}

fn who_on_what(results: &Results) -> String {
    let who = match &results.solvers[..] {
        [solver] => solver.name.to_string(),
        solvers => count(solvers.len(), "solver"),
    };
    format!("{who} on {}", count(results.cases.len(), "case"))
}

fn frame(title: &str, results: &Results) -> Frame {
    let mut frame = Frame::new(title);
    let mut limits: Vec<_> = results.suites.iter().filter_map(|suite| Some(suite.time_limit_ms?.0)).collect();
    limits.sort();
    limits.dedup();
    if !limits.is_empty() {
        frame.setting.push(format!("time limit {}", list(limits.into_iter().map(units::time))));
    }
    if let Some(conditions) = &results.conditions {
        frame.setting.push(format!("memory limit {}", units::memory(conditions.memory_limit_bytes >> 10)));
        frame.setting.extend(conditions.strict.then(|| "strict".to_owned()));
        frame.setting.extend(conditions.sandbox.then(|| "in the sandbox".to_owned()));
    }
    results.machine.iter().for_each(|machine| frame.ran_on(machine));
    frame.note(results.interrupted.then_some("The run was interrupted, so some cases have no result."));
    frame.note(results.part.as_ref().map(|_| "These are only some shards of a run."));
    frame.note(explain::leniency(&results.results));
    frame
}

fn run_frame(results: &Results) -> Frame {
    let mut frame = frame(&who_on_what(results), results);
    let tally = Tally::of(&results.results);
    frame.headline(format_args!("{} / {}", tally.count(Verdict::Accepted), tally.total()), "accepted");
    frame.headline(tally.total() - tally.count(Verdict::Accepted), "not accepted");
    if let Some(usage) = tally.usage {
        frame.headline(units::time(usage.cpu), "CPU time in all");
        frame.headline(units::memory(usage.peak_kib), "peak memory");
    }
    frame
}

fn class_frame(grades: &[Grade], results: &Results) -> Frame {
    let title = format!("{} on {}", count(grades.len(), "submission"), count(results.cases.len(), "case"));
    let mut frame = frame(&title, results);
    let scores: Vec<f64> = grades.iter().filter_map(|grade| grade.score).collect();
    if let (Some(best), Some(worst), Some(mean)) = (scores.first(), scores.last(), score::mean(grades)) {
        let median = scores[(scores.len() - 1) / 2].midpoint(scores[scores.len() / 2]);
        frame.headline(format_args!("{mean:.2}"), "mean score");
        frame.headline(format_args!("{median:.2}"), "median score");
        frame.headline(format_args!("{worst:.2} – {best:.2}"), "lowest and highest");
        frame.headline(scores.iter().filter(|&&score| score >= 100.0).count(), "with full marks");
    }
    frame.note(results.suites.iter().any(|suite| suite.hidden).then_some(
        "This page shows hidden suites and everyone's work. For students, use --feedback-format html.",
    ));
    frame
}

fn totals(solvers: &[SolverRecords]) -> Table {
    let row = |SolverRecords { solver, records }: &SolverRecords| {
        let tally = Tally::of(records.iter().copied());
        vec![
            Cell::text(&solver.name),
            Cell::out_of(tally.count(Verdict::Accepted), tally.total()),
            Cell::time(tally.usage.map(|usage| usage.wall)),
            Cell::time(tally.usage.map(|usage| usage.cpu)),
            Cell::memory(tally.usage.map(|usage| usage.peak_kib)),
            Cell::remark(&tally.failures()),
        ]
    };
    Table::new(
        "Solvers",
        ["Solver", "Accepted", "Wall", "CPU", "Memory", "Failures"],
        solvers.iter().map(row),
    )
}

fn scores(grades: &[Grade], results: &Results) -> Table {
    let row = |grade: &Grade| {
        let mut row = vec![
            Cell::number(grade.rank.map(|rank| rank as f64)),
            Cell::text(&grade.solver.name),
            Cell::bar(grade.score.map(|score| score / 100.0), |_| {
                format!("{:.2}", grade.score.unwrap_or_default())
            }),
        ];
        let percent = |credit: f64| format!("{:.0}%", (credit * 100.0 + 1e-9).floor());
        row.extend(grade.suites.iter().map(|suite| Cell::figure(suite.credit, percent)));
        row.extend([Cell::time(grade.tally.usage.map(|usage| usage.cpu)), Cell::remark(&grade.remark())]);
        row
    };
    let suites = results.suites.iter().map(|suite| suite.name.as_str());
    let headers = ["#", "Submission", "Score"].into_iter().chain(suites).chain(["CPU", "Remark"]);
    Table::new("Scores", headers, grades.iter().map(row))
}
