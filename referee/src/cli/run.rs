//! `referee run`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::choice::{Job, Request};
use super::flags::{
    BaselineFlags, HistoryFlags, JobsFlag, JudgingFlags, LiveFlags, NamedProgram, ParamFlags, ProblemFlags,
    ReportFlags, SelectionFlags,
};
use super::outputs::Holds;
use super::progress;
use super::settings::Settings;
use crate::model::{self, Record, Suite, Tally};
use crate::program::Program;
use crate::runner::{Cutoff, Harness, KeptOutput, Matrix, Policy, Problem};
use crate::store::{Baseline, CaseInfo, ProblemInfo, Results, Shard, json};
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::units::Percentage;
use crate::support::{console, interrupt};

/// Judge solvers on cases, and print the timing table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee run
  referee run 'python3 my_solver.py' --cases rules
  referee run old.cpp new.cpp reference --json results.json
  referee run sum.py --problem problems/sum
  referee run old.cpp new.cpp --problem tools --objective min --max-loss 1%
  referee run new.cpp --baseline results.json --junit junit.xml
  referee run new.cpp --only-failed results.json")]
pub struct Args {
    /// `reference`, an executable, a source file, a folder or a command line; NAME=SOLVER names it [default: reference]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Stop at the first case that is not accepted
    #[arg(long)]
    fail_fast: bool,
    /// Skip the rest of a suite after N time-outs in a row; 0 never skips
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip_after: usize,
    /// Exit 1 if a solver's relative score is surely worse than the first one's by more than this
    #[arg(long, value_name = "PERCENT")]
    max_loss: Option<Percentage>,
    /// Judge only share K of N of the cases; `referee report` merges the shares
    #[arg(long, value_name = "K/N", help_heading = "Cases")]
    shard: Option<Shard>,
    /// Judge only the cases that failed in results saved by --json; naming that file to --json updates it
    #[arg(long, value_name = "FILE", help_heading = "Cases")]
    only_failed: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    params: ParamFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    baseline: BaselineFlags,
    #[command(flatten)]
    history: HistoryFlags,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    live: LiveFlags,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.reports.also_writes(self.live.jsonl.clone());
        let request = Request {
            problem: &self.problem,
            selection: &self.selection,
            judging: &self.judging,
            only_failed: self.only_failed.as_deref(),
            outputs: self.reports.outputs().and(self.baseline.save_baseline.clone(), Holds::Results),
            jobs: self.jobs.get(),
        };
        request.choose()?.give_to(self)
    }

    /// The settings' limit holds only where there are scores to compare.
    fn max_loss(&self, settings: &Settings, problem: &ProblemInfo, solvers: usize) -> Result<Option<f64>> {
        if self.max_loss.is_some() {
            ensure!(
                problem.gives_points(),
                "--max-loss needs a problem with scores, such as a folder with --objective"
            );
            ensure!(solvers > 1, "--max-loss needs two solvers: the old one, then the new");
        }
        let limit = self.max_loss.or(settings.max_loss.map(|limit| limit.0));
        Ok(limit.filter(|_| problem.gives_points() && solvers > 1).map(|limit| limit.0))
    }

    fn read_baseline(
        &self,
        settings: &Settings,
        programs: &[Program],
        cases: &[CaseInfo],
    ) -> Result<Option<Baseline>> {
        let Some(path) = self.baseline.path(settings).filter(|_| !cases.is_empty()) else { return Ok(None) };
        let names: Vec<_> = programs.iter().map(|program| program.name.clone()).collect();
        let mut baseline = Baseline::read(path, &names, cases)
            .context("the verdict gate cannot be used (--save-baseline saves a new one, and --no-baseline runs without it)")?;
        if self.only_failed.is_some() || !self.selection.filter.is_empty() {
            baseline.overlook_what_is_gone();
        }
        Ok(Some(baseline))
    }
}

impl Job for Args {
    fn perform<P: Problem>(
        mut self,
        problem: &P,
        mut suites: Vec<Suite<P::Content>>,
        settings: Settings,
    ) -> Result<Exit> {
        let settings = &settings;
        let solvers = self.params.solvers(&self.solvers, settings)?;
        let info = problem.info();
        let max_loss = self.max_loss(settings, &info, solvers.len())?;
        let is_rerun = |json: &Path| {
            let real = self.only_failed.as_ref().and_then(|file| file.canonicalize().ok());
            real.is_some_and(|real| json.canonicalize().is_ok_and(|json| json == real))
        };
        let to_update = self.reports.spare_results_if(is_rerun);
        let outputs = self
            .reports
            .outputs()
            .and(self.baseline.save_baseline.clone(), Holds::Results)
            .and(to_update.clone(), Holds::Results)
            .reading_suites(&suites)
            .running(&NamedProgram::arguments(&solvers), settings);
        outputs
            .reading(self.only_failed.as_ref().filter(|_| to_update.is_none()))
            .reading(self.judging.limits.programs.languages_file())
            .gated_by(self.baseline.path(settings))
            .check()?;
        let update = to_update.map(|file| Update::of(file, &info)).transpose()?;
        interrupt::catch()?;
        let output_folder = self.live.output_folder(settings);
        let history = self.history.start(&solvers, settings, output_folder)?;
        let programs = self.judging.build(&solvers, settings, &suites)?;
        let harness = Harness::new(problem, self.judging.conditions(settings), &progress::show);
        let cases = harness.case_infos(&suites);
        let baseline = self.read_baseline(settings, &programs, &cases)?;
        let kept_output =
            output_folder.map(|folder| KeptOutput::prepare(folder, &programs, &cases)).transpose()?;
        let harness =
            Harness { kept_output: kept_output.as_ref(), reads_data: info.gives_points(), ..harness };
        let names = programs.iter().map(|program| &*program.name);
        let part = self.shard.map(|shard| harness.part(shard, names, &suites));
        if let Some(part) = &part {
            let mut dealer = part.dealer();
            suites.iter_mut().for_each(|suite| suite.cases.retain(&mut dealer));
        } else if info.lists_cases_by_name() {
            // Shards keep the order in which they are dealt, and are sorted when they are merged.
            model::sort_by_name(&mut suites);
        }
        let stream = self.live.stream()?;
        let is_excused = |record: &Record| baseline.as_ref().is_some_and(|baseline| baseline.excuses(record));
        let cutoff = &|record: &Record| {
            (self.fail_fast && record.verdict.is_failure() && !is_excused(record))
                .then_some(Cutoff::FAIL_FAST)
        };
        let matrix = Matrix {
            harness: &harness,
            programs: programs.iter().collect(),
            suites: &suites,
            jobs: self.jobs.get(),
            policy: Policy {
                cutoff,
                observer: &|record| stream.send(record),
                skip_after: NonZeroUsize::new(self.skip_after),
                ..Policy::default()
            },
        };
        let mut results = Results { part, max_loss, ..matrix.run() };
        results.rank_scores();
        results.baseline = baseline.map(|baseline| baseline.compare(&results));
        let is_kept = |file: &Path| {
            self.baseline.renews(file, settings)
                && file.is_file()
                && (results.interrupted || results.match_baseline(file))
        };
        if let Some(file) = self.reports.spare_results_if(is_kept) {
            let why = if results.interrupted { "the run is incomplete" } else { "no verdict changed" };
            console::note(format_args!("{why}, so the baseline {file} stays as it is, with its old times"));
        }
        let saved = update.map_or(Ok(()), |update| update.save(&results)).and(self.baseline.save(&results));
        let kept =
            history.save(&results).and(stream.finish()).and(kept_output.map_or(Ok(()), KeptOutput::finish));
        self.reports.emit_results(&results).and(kept).and(saved)
    }
}

/// The results that are both `--only-failed` and `--json`.
struct Update {
    file: Destination,
    earlier: Results,
}

impl Update {
    fn of(file: Destination, problem: &ProblemInfo) -> Result<Self> {
        let earlier = Results::read(file.path().context("only a file can be updated")?)?;
        earlier.check_updatable(problem).with_context(|| format!("cannot update {file}"))?;
        Ok(Self { file, earlier })
    }

    fn save(self, rerun: &Results) -> Result<()> {
        let updated = self.earlier.updated_with(rerun)?;
        self.file.write(|out| json::write(&updated, out))?;
        console::note(format_args!("{} now has {}", self.file, Tally::of(&updated.results)));
        Ok(())
    }
}
