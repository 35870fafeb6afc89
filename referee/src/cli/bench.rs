//! `referee bench`

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::choice::{Job, Request};
use super::flags::{
    HistoryFlags, JudgingFlags, NamedProgram, ParamFlags, ProblemFlags, ReportFlags, SelectionFlags,
};
use super::progress;
use super::settings::Settings;
use crate::model::{self, Suite};
use crate::runner::{Harness, Problem, Rounds, Valgrind};
use crate::store::bench::{Clock, Method};
use crate::support::exit::Exit;
use crate::support::interrupt;
use crate::support::units::{Bare, Percentage, TimeSpan};

const BUDGET: Duration = Duration::from_secs(10);
/// The gate stops as soon as it is sure, so it spends this only on a close call.
const GATE_BUDGET: Duration = Duration::from_secs(60);
/// Counts of instructions hardly vary, and each is slow to take.
const COUNTED_RUNS: usize = 3;

/// Time solvers against each other, judging every run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee bench old.cpp new.cpp
  referee bench old.cpp new.cpp --max-slowdown 10%
  referee bench old.cpp new.cpp --max-slowdown 2% --clock instructions
  referee bench reference --cases rules --runs 20 --csv times.csv")]
pub struct Args {
    /// As for `run`. The others are compared with the first [default: reference]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Exit 1 if a solver is surely slower than the first by more than this: typically, in total or on one case
    #[arg(long, value_name = "PERCENT", value_parser = Percentage::parser(Bare::Refused))]
    max_slowdown: Option<Percentage>,
    /// Time each case exactly N times, instead of until the estimate is tight
    #[arg(long, value_name = "N", conflicts_with_all = ["budget", "precision"])]
    runs: Option<NonZeroUsize>,
    /// Stop once every 95% interval is within this of its estimate
    #[arg(long, value_name = "PERCENT", default_value = "2%", value_parser = Percentage::parser(Bare::Refused))]
    precision: Percentage,
    /// Start no round after this long, once 3 are timed [default: 10s, or 60s with --max-slowdown]
    #[arg(long, value_name = "TIME")]
    budget: Option<TimeSpan>,
    /// Rounds that are judged but not timed
    #[arg(long, value_name = "N", default_value_t = 1)]
    warmup: usize,
    /// What to compare. Counting instructions needs Valgrind, and holds on a busy machine
    #[arg(
        long,
        ignore_case = true,
        hide_possible_values = true,
        value_name = "wall|cpu|instructions",
        default_value = "wall"
    )]
    clock: Clock,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    params: ParamFlags,
    #[command(flatten)]
    history: HistoryFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let request = Request {
            problem: &self.problem,
            selection: &self.selection,
            judging: &self.judging,
            only_failed: None,
            outputs: self.reports.outputs(),
            jobs: NonZeroUsize::MIN,
        };
        request.choose()?.give_to(self)
    }
}

impl Job for Args {
    fn perform<P: Problem>(
        self,
        problem: &P,
        mut suites: Vec<Suite<P::Content>>,
        settings: Settings,
    ) -> Result<Exit> {
        let has_gate = self.max_slowdown.is_some();
        ensure!(
            !has_gate || self.runs != Some(NonZeroUsize::MIN),
            "--max-slowdown needs --runs 2 or more: one run says nothing about noise"
        );
        let solvers = self.params.solvers(&self.solvers, &settings)?;
        let outputs = self
            .reports
            .outputs()
            .reading_suites(&suites)
            .running(&NamedProgram::arguments(&solvers), &settings);
        outputs.reading(self.judging.limits.programs.languages_file()).check()?;
        let counts = self.clock == Clock::Instructions;
        ensure!(
            !counts || !self.judging.limits.programs.sandbox(),
            "--clock instructions does not work in the sandbox"
        );
        let valgrind = counts.then(Valgrind::find).transpose()?;
        interrupt::catch()?;
        let history = self.history.start(&solvers, &settings, None)?;
        if problem.info().lists_cases_by_name() {
            model::sort_by_name(&mut suites);
        }
        let programs = self.judging.build(&solvers, &settings, &suites)?;
        ensure!(
            !has_gate || programs.len() > 1,
            "--max-slowdown needs two solvers: the old one, then the new"
        );
        let rounds = Rounds {
            programs: programs.iter().collect(),
            suites: &suites,
            harness: &Harness::new(problem, self.judging.conditions(&settings), &progress::show),
            method: Method {
                clock: self.clock,
                warmup: self.warmup,
                runs: self
                    .runs
                    .map(NonZeroUsize::get)
                    .or((counts && self.budget.is_none()).then_some(COUNTED_RUNS)),
                precision: self.precision.0,
                max_slowdown: self.max_slowdown.map(|limit| limit.0),
            },
            budget: self.budget.map_or(if has_gate { GATE_BUDGET } else { BUDGET }, |budget| budget.0),
        };
        let results = valgrind.map_or_else(|| rounds.run(), |valgrind| rounds.count(&valgrind));
        let saved = history.save(&results);
        self.reports.emit_results(&results).and(saved)?;
        Ok(results.exit())
    }
}
