//! Every program on every case, in parallel, with results that do not depend on the number of jobs.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use reference_solver::codindice::Budget;

use super::{Examiner, Journal, pool};
use crate::case::{Case, Suite};
use crate::launch::interrupt;
use crate::program::Program;
use crate::results::{Baseline, Command, Conditions, Record, Results, Verdict};
use crate::support::console;
use crate::support::text::count;

pub struct Matrix<'a> {
    pub command: Command,
    pub programs: &'a [Program],
    pub suites: &'a [Suite],
    pub conditions: &'a Conditions,
    pub search: Budget,
    pub jobs: NonZeroUsize,
    pub fail_fast: bool,
    /// Its known failures do not count for `fail_fast`.
    pub baseline: Option<&'a Baseline>,
    /// After this many time-outs in a row, a program skips the rest of that suite.
    pub skip_after: Option<NonZeroUsize>,
    pub journal: Option<&'a Journal>,
}

/// A case, its suite, and where that suite starts among all the cases.
type Row<'a> = (&'a Case, &'a Suite, usize);

/// The records so far: a row per case and a column per program.
struct Grid {
    cells: Vec<OnceLock<Record>>,
    columns: usize,
}

impl Matrix<'_> {
    pub fn run(&self) -> Results {
        let mut rows: Vec<Row> = Vec::new();
        for suite in self.suites {
            let start = rows.len();
            rows.extend(suite.cases.iter().map(|case| (case, suite, start)));
        }
        let columns = self.programs.len();
        let grid = Grid { cells: (0..rows.len() * columns).map(|_| OnceLock::new()).collect(), columns };
        self.fill(&grid, &rows);

        let interrupted = interrupt::requested();
        let mut results = Vec::with_capacity(grid.cells.len());
        let mut time_outs = vec![0; columns];
        for (index, cell) in grid.cells.into_iter().enumerate() {
            let (row, column) = (index / columns, index % columns);
            let (case, _, suite_start) = rows[row];
            let in_a_row = &mut time_outs[column];
            if row == suite_start {
                *in_a_row = 0;
            }
            // Some jobs ran ahead of the time-outs that rule them out, so the rule is applied again in order.
            let record = if self.skip_after.is_some_and(|most| *in_a_row >= most.get()) {
                Some(self.skipped(case, column, self.after_time_outs()))
            } else {
                let record = cell.into_inner();
                *in_a_row = if record.as_ref().is_some_and(is_time_out) { *in_a_row + 1 } else { 0 };
                record.or_else(|| {
                    (!interrupted)
                        .then(|| self.skipped(case, column, "not run, because of --fail-fast".into()))
                })
            };
            results.extend(record);
        }
        let solvers = self.programs.iter().map(Into::into).collect();
        Results { interrupted, results, ..Results::new(self.command, self.conditions, solvers, self.suites) }
    }

    fn fill(&self, grid: &Grid, rows: &[Row]) {
        let progress = console::progress("judging", grid.cells.len());
        let failures = AtomicUsize::new(0);
        let new_examiner = || {
            let mut examiner = Examiner::new(self.conditions, self.search.clone());
            // A grade must not rest on a stored optimum that happens to match a wrong answer.
            examiner.distrusts_cases = self.command == Command::Grade;
            examiner
        };
        pool::for_each(grid.cells.len(), self.jobs, new_examiner, |examiner, index| {
            let (row, column) = (index / grid.columns, index % grid.columns);
            let (case, suite, suite_start) = rows[row];
            let program = &self.programs[column];
            let mut examine = || examiner.examine(program, case, suite.time_limit);
            let record = match (self.skip_after, self.journal) {
                (Some(most), _) if grid.ends_in_time_outs(column, suite_start..row, most.get()) => {
                    Some(self.skipped(case, column, self.after_time_outs()))
                }
                (_, Some(journal)) => {
                    journal.recall_or(program, case, self.conditions, suite.time_limit, examine)
                }
                _ => examine(),
            };
            let Some(record) = record else { return ControlFlow::Break(()) };
            let failed = record.verdict != Verdict::Accepted;
            let stops =
                failed && self.fail_fast && !self.baseline.is_some_and(|baseline| baseline.excuses(&record));
            let _ = grid.cells[index].set(record);
            progress.inc(1);
            if failed {
                progress
                    .set_message(format!("{} not accepted", failures.fetch_add(1, Ordering::Relaxed) + 1));
            }
            if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    fn after_time_outs(&self) -> String {
        let time_outs = count(self.skip_after.map_or(0, NonZeroUsize::get), "time-out");
        format!("not run, after {time_outs} in a row in this suite (--skip-after 0 runs every case)")
    }

    fn skipped(&self, case: &Case, column: usize, why: String) -> Record {
        Record {
            optimal: case.optimal,
            ..Record::new(&self.programs[column].name, &case.id, Verdict::Skipped, why)
        }
    }
}

impl Grid {
    /// Whether the finished records in `rows` already show that the next one will be skipped.
    fn ends_in_time_outs(&self, column: usize, rows: Range<usize>, needed: usize) -> bool {
        let mut in_a_row = 0;
        for row in rows.rev() {
            match self.cells[row * self.columns + column].get() {
                Some(record) if record.verdict == Verdict::Skipped => return true,
                Some(record) if is_time_out(record) => in_a_row += 1,
                Some(_) => return false,
                None => in_a_row = 0,
            }
            if in_a_row == needed {
                return true;
            }
        }
        false
    }
}

fn is_time_out(record: &Record) -> bool {
    record.verdict == Verdict::TimeLimit
}
