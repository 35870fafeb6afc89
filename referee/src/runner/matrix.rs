//! Every program on every case, in parallel, with results that do not depend on the number of jobs.
//!
//! A job may start before the failure that should have skipped it has finished. So the rules for skipping are
//! applied at the end, to the records in order. During the run they are only a shortcut.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{CaseRunner, Harness, Problem, Progress, ResultCache, pool, review};
use crate::model::{Case, Judgement, Record, Suite, Verdict};
use crate::program::Program;
use crate::store::{Baseline, Command, Results};
use crate::support::text::count;

pub struct Matrix<'a, P: Problem> {
    pub harness: &'a Harness<'a, P>,
    pub command: Command,
    pub programs: &'a [Program],
    pub suites: &'a [Suite<P::Content>],
    pub jobs: NonZeroUsize,
    pub fail_fast: bool,
    /// Its known failures do not count for `fail_fast`.
    pub baseline: Option<&'a Baseline>,
    /// After this many time-outs in a row, a program skips the rest of that suite.
    pub skip_after: Option<NonZeroUsize>,
    pub cache: Option<&'a ResultCache>,
}

struct Row<'a, T> {
    case: &'a Case<T>,
    suite: &'a Suite<T>,
    /// The row of the suite's first case.
    suite_start: usize,
    /// Why nobody is judged on this case.
    flaw: Option<String>,
}

/// The records so far: a row per case and a column per program.
struct Grid {
    cells: Vec<OnceLock<Record>>,
    columns: usize,
}

impl<P: Problem> Matrix<'_, P> {
    pub fn run(&self) -> Results {
        let rows = self.rows();
        let columns = self.programs.len();
        let grid = Grid { cells: (0..rows.len() * columns).map(|_| OnceLock::new()).collect(), columns };
        self.fill(&grid, &rows);

        let mut results = self.harness.results(self.command, self.programs, self.suites);
        results.cases.iter_mut().zip(&rows).for_each(|(case, row)| case.void = row.flaw.is_some());
        if self.command == Command::Grade {
            for (column, (solver, program)) in results.solvers.iter_mut().zip(self.programs).enumerate() {
                let cells = grid.cells.iter().skip(column).step_by(columns).zip(&rows);
                let records = cells.filter_map(|(cell, row)| Some((cell.get()?, row.suite.hidden)));
                solver.review = review::reason(program, records);
                self.cache.filter(|_| solver.review.is_some()).inspect(|cache| cache.forget(program));
            }
        }
        Results { results: self.in_order(grid, &rows), ..results }
    }

    fn rows(&self) -> Vec<Row<'_, P::Content>> {
        let mut rows = Vec::new();
        for suite in self.suites {
            let suite_start = rows.len();
            rows.extend(suite.cases.iter().map(|case| Row { case, suite, suite_start, flaw: None }));
        }
        // A faulty case must be found whoever runs on it, or grades would depend on who met the fault.
        if self.command == Command::Grade {
            let Harness { problem, listener, .. } = *self.harness;
            let progress = Progress::start(listener, "proving", rows.len());
            let prove =
                |judge: &mut P::Judge, row: &Row<P::Content>| progress.step(problem.flaw(judge, row.case));
            let flaws = pool::map(&rows, self.jobs, || problem.new_judge(), prove);
            rows.iter_mut().zip(flaws.unwrap_or_default()).for_each(|(row, flaw)| row.flaw = flaw);
        }
        rows
    }

    fn fill(&self, grid: &Grid, rows: &[Row<P::Content>]) {
        let progress = Progress::start(self.harness.listener, "judging", grid.cells.len());
        let failures = AtomicUsize::new(0);
        let new_runner = || self.harness.case_runner();
        let fill_cell = |runner: &mut CaseRunner<P>, index: usize| {
            let (number, column) = (index / grid.columns, index % grid.columns);
            let (row, program) = (&rows[number], &self.programs[column]);
            let is_ruled_out = |most| grid.ends_in_time_outs(column, row.suite_start..number, most);
            let mut run = || runner.run(program, row.case, row.suite.time_limit);
            let record = if self.skip_after.is_some_and(is_ruled_out) {
                Some(self.harness.not_run(program, row.case, Verdict::Skipped, ""))
            } else if let Some(flaw) = &row.flaw {
                Some(Record::of(
                    &program.name,
                    row.case,
                    Judgement::<P::Evidence>::new(Verdict::JudgeError, flaw),
                ))
            } else if let Some(cache) = self.cache {
                let record = cache.recall_or(self.harness, program, row.suite, row.case, run);
                record.map(|record| Record { suite: row.case.suite.clone(), ..record })
            } else {
                run()
            };
            let Some(record) = record else { return ControlFlow::Break(()) };
            let record = progress.step(grid.cells[index].get_or_init(|| record));
            if record.verdict != Verdict::Accepted {
                progress.status(format!("{} not accepted", failures.fetch_add(1, Ordering::Relaxed) + 1));
            }
            if self.stops_at(record) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // Students read what open cases print. So all of those end before any program has seen a hidden case,
        // of which it could leave a trace for itself or for a friend.
        let is_open =
            |&index: &usize| self.command != Command::Grade || !rows[index / grid.columns].suite.hidden;
        let (open, hidden): (Vec<usize>, Vec<usize>) = (0..grid.cells.len()).partition(is_open);
        for cells in [open, hidden].iter().filter(|cells| !cells.is_empty()) {
            pool::for_each(cells.len(), self.jobs, new_runner, |runner, task| fill_cell(runner, cells[task]));
        }
    }

    /// The records that one job would have made. What an interruption left unfinished is left out.
    fn in_order(&self, grid: Grid, rows: &[Row<P::Content>]) -> Vec<Record> {
        let mut records = Vec::with_capacity(grid.cells.len());
        let mut time_outs = vec![0; grid.columns];
        let mut has_stopped = false;
        for (index, cell) in grid.cells.into_iter().enumerate() {
            let (number, column) = (index / grid.columns, index % grid.columns);
            let (row, program, in_a_row) = (&rows[number], &self.programs[column], &mut time_outs[column]);
            if number == row.suite_start {
                *in_a_row = 0;
            }
            let record = if has_stopped {
                Some(self.harness.not_run(
                    program,
                    row.case,
                    Verdict::Skipped,
                    "not run, because of --fail-fast",
                ))
            } else if self.skip_after.is_some_and(|most| *in_a_row >= most.get()) {
                let why = format!("not run, after {} in a row in this suite", count(*in_a_row, "time-out"));
                Some(self.harness.not_run(program, row.case, Verdict::Skipped, &why))
            } else {
                let record = cell.into_inner();
                *in_a_row = if record.as_ref().is_some_and(is_time_out) { *in_a_row + 1 } else { 0 };
                record
            };
            has_stopped |= record.as_ref().is_some_and(|record| self.stops_at(record));
            records.extend(record);
        }
        records
    }

    fn stops_at(&self, record: &Record) -> bool {
        self.fail_fast
            && record.verdict.is_failure()
            && !self.baseline.is_some_and(|baseline| baseline.excuses(record))
    }
}

impl Grid {
    /// Whether the finished records in `rows` already show that the next one will be skipped.
    fn ends_in_time_outs(&self, column: usize, rows: Range<usize>, needed: NonZeroUsize) -> bool {
        let mut in_a_row = 0;
        for row in rows.rev() {
            match self.cells[row * self.columns + column].get() {
                Some(record) if record.verdict == Verdict::Skipped => return true,
                Some(record) if is_time_out(record) => in_a_row += 1,
                Some(_) => return false,
                None => in_a_row = 0,
            }
            if in_a_row == needed.get() {
                return true;
            }
        }
        false
    }
}

fn is_time_out(record: &Record) -> bool {
    record.verdict == Verdict::TimeLimit
}
