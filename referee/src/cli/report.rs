//! `referee report`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::duel::{self, GameChoice, Reviewed};
use super::flags::{LeaderboardFlag, MarkFlags, ReportFlags, ReviewFlags, settle_lateness};
use super::outputs::Outputs;
use super::{history, regrade, settings};
use crate::class::{Extent, Gradebook, Grades, Intake};
use crate::duel::DiceDuel;
use crate::outside::OutsideGame;
use crate::problem;
use crate::store::{Baseline, Command, Marking, Results, ResultsMerger, Saved, Shard, SolverInfo, shard};
use crate::support::exit::Exit;
use crate::support::{self, console};
use crate::tournament::{Roster, Stored, Tournament, journal_of};

const NO_BASELINE: &str = "--baseline applies only to the results of `referee run` and `grade`";
const NO_LEADERBOARD: &str = "--leaderboard applies only to the results of `referee grade`";
const NO_MARKS: &str =
    "--feedback and --gradebook apply only to the results of `referee grade` and `duel --class`";

/// Merge saved results, and render them again in any format
///
/// The exit code is the one that a single run with these results would have had.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee report results.json --verbose
  referee report shard-*.json --baseline baseline.json --junit junit.xml
  referee report history/ --html history.html
  referee report grades.json --feedback feedback/
  referee report games.json --game 3 --turn 17 --stdin | ./my_bot")]
pub struct Args {
    /// Files saved by --json: the shards of a run, or runs of other solvers or on other cases or seeds; - is stdin; a folder is a history
    #[arg(value_name = "RESULTS.json", required = true)]
    files: Vec<PathBuf>,
    /// Report on the shards that are there, even if others are missing, or on a part of a class
    #[arg(long)]
    allow_missing: bool,
    /// Compare with these results, and fail only on what broke or is new and fails; for a class, say whose marks changed
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    choice: GameChoice,
    #[command(flatten)]
    review: ReviewFlags,
    #[command(flatten)]
    marks: MarkFlags,
    #[command(flatten)]
    board: LeaderboardFlag,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.reports.also_writes(self.marks.gradebook_out.clone());
        self.reports.also_writes(self.board.leaderboard.clone());
        if let Some(folder) = self.files.iter().find(|file| file.is_dir()) {
            return self.report_history(folder);
        }
        self.outputs().check()?;
        for file in self.files.iter().filter(|file| journal_of(file).is_file()) {
            console::warn(format_args!(
                "a duel into {} is unfinished, so these are its games so far: `duel --resume` plays the rest",
                file.display()
            ));
        }
        let mut saved = self.files.iter().map(|path| Stored::open(path)).peekable();
        let is_about_games = self.choice.game.is_some() || self.review.depth().is_some();
        let first = saved.peek().and_then(|first| first.as_ref().ok()).filter(|first| first.is_tournament());
        if first.is_some_and(|first| first.setup_has("referee")) {
            self.report_games::<OutsideGame>(saved)
        } else if is_about_games || first.is_some() {
            self.report_games::<DiceDuel>(saved)
        } else {
            self.report_verdicts(saved.map(|stored| stored?.into_saved()))
        }
    }

    fn outputs(&self) -> Outputs {
        self.reports.outputs().reading(&self.files).gated_by(self.baseline.as_deref())
    }

    fn report_history(&self, folder: &Path) -> Result<Exit> {
        ensure!(self.files.len() == 1, "{} is a history, which is reported on its own", folder.display());
        ensure!(self.baseline.is_none(), "--baseline applies to one run: name its file in the history");
        ensure!(!self.marks.are_given(), NO_MARKS);
        ensure!(self.board.leaderboard.is_none(), NO_LEADERBOARD);
        let is_for_others = self.allow_missing || self.choice.game.is_some() || self.review.depth().is_some();
        ensure!(!is_for_others, "--allow-missing, --game and --review have no effect on a history");
        history::report(folder, &self.reports)
    }

    fn report_games<G: Reviewed>(&self, saved: impl Iterator<Item = Result<Stored>>) -> Result<Exit> {
        ensure!(self.baseline.is_none(), NO_BASELINE);
        ensure!(self.board.leaderboard.is_none(), NO_LEADERBOARD);
        self.reports.check_fit_for_duel()?;
        G::check_review(&self.review)?;
        let (mut duel, missing) = shard::merge::<Tournament<G>>(saved.map(|stored| stored?.tournament()))?;
        ensure!(!self.marks.are_given() || duel.class.is_some() && self.choice.game.is_none(), NO_MARKS);
        if let Some(number) = self.choice.game {
            return self
                .choice
                .show(&duel, number, self.review.depth(), self.reports.html())
                .map(|()| Exit::Success);
        }
        self.check_missing(&missing)?;
        if let Some(depth) = self.review.depth() {
            G::review_all(&mut duel, depth, support::cores())?;
        }
        let gradebook = match duel.class.as_mut().filter(|_| self.marks.are_given()) {
            Some(Roster { students, marking }) => self.prepare_marks(students, marking)?,
            None => None,
        };
        duel::emit(&duel, &self.reports, &self.marks, saved_intake(missing.is_empty()), gradebook.as_ref())?;
        if duel.setup.min_score.is_some() && !missing.is_empty() {
            console::warn("--min-score is undecided: it is applied only once all shards are merged");
        }
        Ok(duel.exit().min(Exit::Undecided))
    }

    fn report_verdicts(&self, saved: impl Iterator<Item = Result<Saved>>) -> Result<Exit> {
        let read = |saved: Saved| {
            let mut results = saved.results()?;
            results.baseline.take_if(|_| self.baseline.is_some());
            Ok((saved.name, results))
        };
        let (mut results, missing) = shard::merge::<ResultsMerger>(saved.map(|saved| read(saved?)))?;
        self.check_missing(&missing)?;
        if results.command == Command::Grade {
            self.hand_out_marks(&mut results)?;
        } else if let Some(path) = &self.baseline {
            ensure!(results.command == Command::Run, NO_BASELINE);
            let names: Vec<_> = results.solvers.iter().map(|solver| solver.name.clone()).collect();
            let mut baseline = Baseline::read(path, &names, &results.cases)?;
            if results.part.is_some() {
                baseline.overlook_what_is_gone();
            }
            results.baseline = Some(baseline.compare(&results));
        }
        if results.command != Command::Grade {
            ensure!(self.board.leaderboard.is_none(), NO_LEADERBOARD);
            ensure!(!self.marks.are_given(), NO_MARKS);
        }
        self.reports.emit_results(&results)?;
        Ok(match results.exit() {
            Exit::Success if results.is_gated() && !missing.is_empty() => Exit::Undecided,
            // It was the saved run that was interrupted, and not this command.
            exit => exit.min(Exit::Undecided),
        })
    }

    fn hand_out_marks(&self, results: &mut Results) -> Result<()> {
        let has_all_shards = results.part.is_none();
        let has_aliases = results.solvers.iter().all(|solver| solver.student.alias.is_some());
        let if_interrupted = results.interrupted.then_some("this grading was interrupted");
        self.board
            .check(has_aliases, if_interrupted.or((!has_all_shards).then_some("a shard is missing")))?;
        let baseline = self.baseline.as_deref().map(regrade::read_baseline).transpose()?;
        let gradebook = match self.marks.are_given() {
            true => self.prepare_marks(&mut results.solvers, &results.marking)?,
            false => None,
        };
        if results.marking.needs_class() && !self.allow_missing {
            let class = Vec::from_iter(results.solvers.iter().map(|solver| (&*solver.name, &solver.student)));
            regrade::check_nobody_is_missing(&class, baseline.as_ref(), &self.marks, gradebook.as_ref())?;
        }
        if let Some(earlier) = &baseline {
            regrade::compare(results, earlier, has_all_shards);
        }
        let view = problem::view(results);
        let grades = Grades::new(&view);
        self.marks.write_grades(&grades, saved_intake(has_all_shards), gradebook.as_ref())?;
        self.board.write(&grades)
    }

    /// Checks the files that the marks go to, and gives the gradebook.
    fn prepare_marks(&self, class: &mut [SolverInfo], marking: &Marking) -> Result<Option<Gradebook>> {
        if settings::FILE_NAMES.iter().any(|name| Path::new(name).exists()) {
            console::note(
                "these marks follow the policy that was saved with them: grade again to apply a changed referee.yaml",
            );
        }
        let gradebook = self.marks.read_gradebook()?;
        if let Some(gradebook) = &gradebook {
            gradebook.check(class.iter().map(|solver| (&*solver.name, &solver.student)))?;
        }
        self.marks.add_to(self.outputs(), class.iter().map(|solver| &*solver.name)).check()?;
        settle_lateness(class, marking, gradebook.as_ref());
        Ok(gradebook)
    }

    fn check_missing(&self, missing: &[Shard]) -> Result<()> {
        if let Some(missing) = Shard::name_missing(missing) {
            ensure!(self.allow_missing, "{missing} (--allow-missing reports on the rest)");
            console::warn(missing);
        }
        Ok(())
    }
}

/// Saved results do not say where their class came from.
fn saved_intake(has_all_shards: bool) -> Intake<'static> {
    Intake { path: Path::new(""), extent: if has_all_shards { Extent::Unknown } else { Extent::Part } }
}
