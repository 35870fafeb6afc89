//! Every program on every case, in parallel, with results that do not depend on the number of jobs.
//!
//! A job may start before the failure that should have skipped it has finished. So the rules for skipping are
//! applied at the end, to the records in order. During the run they are only a shortcut.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{CaseRunner, Cutoff, Harness, Policy, Problem, Progress, Scope, pool};
use crate::model::{Case, Record, Suite, Verdict};
use crate::program::Program;
use crate::store::Results;
use crate::support::text::count;

pub struct Matrix<'a, P: Problem> {
    pub harness: &'a Harness<'a, P>,
    pub programs: Vec<&'a Program>,
    pub suites: &'a [Suite<P::Content>],
    pub jobs: NonZeroUsize,
    pub policy: Policy<'a, P>,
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

/// The cutoffs that hold, each with the cell whose record caused it.
#[derive(Default)]
struct Cutoffs(Vec<(Cell, Cutoff)>);

#[derive(Clone, Copy)]
struct Cell {
    row: usize,
    column: usize,
}

impl<P: Problem> Matrix<'_, P> {
    pub fn run(&self) -> Results {
        let rows = self.rows();
        let columns = self.programs.len();
        let grid = Grid { cells: (0..rows.len() * columns).map(|_| OnceLock::new()).collect(), columns };
        self.fill(&grid, &rows);

        let mut results = self.harness.results(self.programs.iter().copied(), self.suites);
        results.cases.iter_mut().zip(&rows).for_each(|(case, row)| case.void = row.flaw.is_some());
        results.results = self.in_order(grid, &rows);
        if !results.interrupted {
            self.harness.problem.conclude(&mut results);
        }
        results
    }

    fn rows(&self) -> Vec<Row<'_, P::Content>> {
        let mut rows = Vec::new();
        for suite in self.suites {
            let suite_start = rows.len();
            rows.extend(suite.cases.iter().map(|case| Row { case, suite, suite_start, flaw: None }));
        }
        if self.policy.voids_faulty_cases {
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
        let (failures, cutoffs) = (AtomicUsize::new(0), Mutex::new(Cutoffs::default()));
        let cutoffs = || cutoffs.lock().unwrap_or_else(PoisonError::into_inner);
        let new_runner = || self.harness.case_runner();
        let fill_cell = |runner: &mut CaseRunner<P>, index: usize| {
            let cell = grid.cell(index);
            let (row, program) = (&rows[cell.row], self.programs[cell.column]);
            let is_ruled_out = |most| grid.ends_in_time_outs(cell.column, row.suite_start..cell.row, most);
            let record = if self.policy.skip_after.is_some_and(is_ruled_out)
                || cutoffs().reason_to_skip(cell, row.suite_start).is_some()
            {
                Some(self.harness.not_run(program, row.case, Verdict::Skipped, ""))
            } else {
                self.judge(runner, program, row)
            };
            let Some(record) = record else { return ControlFlow::Break(()) };
            let record = progress.step(grid.cells[index].get_or_init(|| record));
            if record.verdict != Verdict::Skipped {
                (self.policy.observer)(record);
            }
            if record.verdict != Verdict::Accepted {
                progress.status(format!("{} not accepted", failures.fetch_add(1, Ordering::Relaxed) + 1));
            }
            match (self.policy.cutoff)(record) {
                Some(Cutoff { scope: Scope::Everything, .. }) => return ControlFlow::Break(()),
                Some(cutoff) => cutoffs().0.push((cell, cutoff)),
                None => {}
            }
            ControlFlow::Continue(())
        };
        let round = |&index: &usize| {
            let cell = grid.cell(index);
            (self.policy.round)(self.programs[cell.column], rows[cell.row].suite)
        };
        let mut cells: Vec<usize> = (0..grid.cells.len()).collect();
        cells.sort_by_cached_key(round);
        for cells in cells.chunk_by(|a, b| round(a) == round(b)) {
            pool::for_each(cells.len(), self.jobs, new_runner, |runner, task| fill_cell(runner, cells[task]));
        }
    }

    /// `None` if the user interrupted.
    fn judge(&self, runner: &mut CaseRunner<P>, program: &Program, row: &Row<P::Content>) -> Option<Record> {
        let mut run = || runner.run(program, row.case, row.suite.time_limit);
        match (&row.flaw, self.policy.memory) {
            (Some(flaw), _) => Some(Record::unjudged(&program.name, row.case, Verdict::JudgeError, flaw)),
            (None, Some(memory)) => memory.recall_or(self.harness, program, row.suite, row.case, &mut run),
            (None, None) => run(),
        }
    }

    /// The records that one job would have made. What an interruption left unfinished is left out.
    fn in_order(&self, mut grid: Grid, rows: &[Row<P::Content>]) -> Vec<Record> {
        let mut records = Vec::with_capacity(grid.cells.len());
        let (mut time_outs, mut cutoffs) = (vec![0; grid.columns], Cutoffs::default());
        for index in 0..grid.cells.len() {
            let cell = grid.cell(index);
            let (row, in_a_row) = (&rows[cell.row], &mut time_outs[cell.column]);
            if cell.row == row.suite_start {
                *in_a_row = 0;
            }
            let after_time_outs = || {
                let is_enough = self.policy.skip_after.is_some_and(|most| *in_a_row >= most.get());
                is_enough.then(|| {
                    format!("not run, after {} in a row in this suite", count(*in_a_row, "time-out"))
                })
            };
            let reason = cutoffs.reason_to_skip(cell, row.suite_start).map(str::to_owned);
            if let Some(why) = reason.or_else(after_time_outs) {
                records.push(self.harness.not_run(
                    self.programs[cell.column],
                    row.case,
                    Verdict::Skipped,
                    why,
                ));
                continue;
            }
            let record = grid.cells[index].take();
            *in_a_row = if record.as_ref().is_some_and(is_time_out) { *in_a_row + 1 } else { 0 };
            cutoffs.0.extend(record.as_ref().and_then(self.policy.cutoff).map(|cutoff| (cell, cutoff)));
            records.extend(record);
        }
        records
    }
}

impl Cutoffs {
    /// `suite_start` is the row of the first case in the cell's suite.
    fn reason_to_skip(&self, cell: Cell, suite_start: usize) -> Option<&'static str> {
        let covers = |(cause, cutoff): &&(Cell, Cutoff)| match cutoff.scope {
            Scope::Suite => cause.column == cell.column && (suite_start..cell.row).contains(&cause.row),
            Scope::Program => cause.column == cell.column && cause.row < cell.row,
            Scope::Everything => true,
        };
        self.0.iter().find(covers).map(|(_, cutoff)| cutoff.reason)
    }
}

impl Grid {
    fn cell(&self, index: usize) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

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
