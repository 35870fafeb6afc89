//! `referee grade`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::choice::{Job, Request};
use super::flags::{
    ClassFlags, JobsFlag, JudgingFlags, LeaderboardFlag, MarkFlags, NamedProgram, ProblemFlags, ReportFlags,
    SelectionFlags, SolutionFlag, TeachersSolution, settle_lateness,
};
use super::outputs::{Holds, Outputs};
use super::settings::Settings;
use super::{progress, regrade};
use crate::class::merit::Timekeeper;
use crate::class::{Class, Extent, Gradebook, Grades, Intake, Shortcuts, Trial, gradescope};
use crate::model::Suite;
use crate::problem;
use crate::program::ProgramBuilder;
use crate::runner::{Harness, Matrix, Policy, Problem, ResultCache, review};
use crate::store::{Command, Marking, Results, Shard, json};
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::text::count;
use crate::support::units::{Bare, Percentage};
use crate::support::{console, interrupt};

/// Build, confine, judge and score every submission in a folder or a download
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee grade submissions/ --cases exam/ --csv grades.csv --feedback feedback/
  referee grade submissions/ --problem problems/sum --csv grades.csv
  referee grade submissions/ --problem tools --objective min --solution model.py --leaderboard board.html
  referee grade download.zip --cases exam/ --gradebook exported.csv --gradebook-out upload.csv
  referee grade /autograder/submission --gradescope /autograder/results/results.json")]
pub struct Args {
    /// A platform's download, a folder or an archive with an entry for each student, or one student's file
    folder: PathBuf,
    #[command(flatten)]
    students: ClassFlags,
    /// FOLDER is one student's folder or archive, and not a class
    #[arg(long)]
    single: bool,
    /// Treat FOLDER as a single submission, and write Gradescope's results for it
    #[arg(long, value_name = "FILE", conflicts_with = "platform")]
    gradescope: Option<Destination>,
    /// The credit for a solution that is legal but not shortest, such as 50% [default: the policy's, or 0%]
    #[arg(long, value_name = "SHARE", value_parser = Percentage::parser(Bare::Share))]
    partial_credit: Option<Percentage>,
    /// Skip the rest of a suite after N time-outs in a row, which can lower a score; 0 never skips
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip_after: usize,
    /// Run every case again, instead of reusing results that nothing has changed
    #[arg(long)]
    fresh: bool,
    /// Say whose marks changed since these results of `grade --json`, and on which cases
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    baseline: Option<PathBuf>,
    /// Mark against the class's best even if the baseline, the feedback or the gradebook has others
    #[arg(long)]
    allow_missing: bool,
    /// Grade only share K of N of the submissions; `referee report` merges the shares
    #[arg(long, value_name = "K/N", conflicts_with = "gradescope")]
    shard: Option<Shard>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    marks: MarkFlags,
    #[command(flatten)]
    solution: SolutionFlag,
    #[command(flatten)]
    board: LeaderboardFlag,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Job for Args {
    fn perform<P: Problem>(
        mut self,
        problem: &P,
        suites: Vec<Suite<P::Content>>,
        settings: Settings,
    ) -> Result<Exit> {
        let marking = self.marking(&settings, &suites)?;
        ensure!(
            marking.quality.is_none() || problem.info().gives_points(),
            "referee.yaml: marking.quality needs a problem whose answers have scores, as a folder has with --objective"
        );
        let given_away = problem.check_gradable(&suites, &marking, &self.folder)?;
        let solution = self.solution.named(&marking, &settings, self.judging.limits.programs.sandbox())?;
        given_away
            .filter(|_| self.marks.has_feedback() || self.gradescope.is_some())
            .inspect(|note| console::note(note));
        let gradebook = self.marks.read_gradebook()?;
        let baseline = self.baseline.as_deref().map(regrade::read_baseline).transpose()?;
        // Caught before a download is unpacked, so that Ctrl-C leaves none of it behind.
        interrupt::catch()?;
        let mut class = self.class(&settings, gradebook.as_ref())?;
        self.check_class(&class, &marking, baseline.as_ref(), gradebook.as_ref())?;
        let if_shard = self.shard.map(|_| "this is one shard: give it to `referee report` with all of them");
        let if_single = (class.submissions.len() == 1).then_some("this is one submission");
        self.board.check(settings.marking.has_aliases(), if_shard.or(if_single))?;
        let harness = Harness::new(problem, self.judging.conditions(&settings), &progress::show);
        let part = self.shard.map(|shard| harness.part(shard, class.names(), &suites));
        if let Some(part) = &part {
            class.submissions.retain(part.dealer());
        }
        self.check_outputs(&class, &suites, solution.as_ref())?;

        let cache = ResultCache::open()?;
        let (mut builder, jobs) =
            (self.builder(&class, &settings, &suites, solution.as_ref())?, self.jobs.get());
        let build = |named| TeachersSolution::build(named, &self.judging, &mut builder, &settings);
        let solution = solution.map(build).transpose()?;
        let judge = |own: &TeachersSolution| own.judge(&harness, &suites, &marking, self.fresh, jobs);
        let judged_solution = solution.as_ref().map(judge).transpose()?;
        let (programs, students) = self.students.build(&class, self.intake(), &builder, jobs)?;
        let partial_credit = self.partial_credit.map_or(settings.marking.partial_credit(), |share| share.0);
        let trial = Trial::new(programs, &suites);
        // Which file is a student's program is settled before any is timed, and within one shard.
        let mut results = Results {
            marking: Marking { speed: None, ..marking.clone() },
            solution: judged_solution,
            partial_credit,
            ..self.judge(&harness, &trial, &suites, cache)
        };
        let rulings = trial.rulings(&problem::view(&results));
        let programs = trial.settle(&mut results, rulings);
        (results.part, results.marking) = (part, marking.clone());
        for (solver, mut student) in results.solvers.iter_mut().zip(students) {
            student.flags.append(&mut solver.student.flags);
            solver.student = student;
        }
        settings.marking.give_aliases(&mut results.solvers);
        if let Some((rule, solution)) = marking.speed.as_ref().zip(solution).filter(|_| !results.interrupted)
        {
            let timekeeper = Timekeeper { harness: &harness, solution: &solution.program, rule, jobs };
            timekeeper.time(&mut results, &programs, suites);
        }
        settle_lateness(&mut results.solvers, &results.marking, gradebook.as_ref());
        if let Some(earlier) = &baseline {
            regrade::compare(&mut results, earlier, self.intake().extent == Extent::Whole);
        }
        self.emit(&results, gradebook.as_ref())
    }
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.judging.limits.programs.sandbox_by_default();
        self.judging.limits.programs.keep_candidates();
        self.reports.also_writes(self.gradescope.clone());
        self.reports.also_writes(self.marks.gradebook_out.clone());
        self.reports.also_writes(self.board.leaderboard.clone());
        self.write_stand_in_for_gradescope()?;
        let request = Request {
            problem: &self.problem,
            selection: &self.selection,
            judging: &self.judging,
            only_failed: None,
            outputs: self.reports.outputs(),
            jobs: self.jobs.get(),
        };
        request.choose()?.give_to(self)
    }

    fn emit(&mut self, results: &Results, gradebook: Option<&Gradebook>) -> Result<Exit> {
        if results.interrupted {
            self.reports.spare_existing_files(false);
        }
        let view = problem::view(results);
        let grades = Grades::new(&view);
        let emitted = self.reports.emit_with_caveat(&grades, &view);
        if !results.interrupted {
            self.marks.write_grades(&grades, self.intake(), gradebook)?;
            self.board.write(&grades)?;
            if let Some((destination, grade)) = self.gradescope.as_ref().zip(grades.ranking.first()) {
                destination
                    .write(|out| json::write(&gradescope::ResultsFile::of(grade, view.presenter), out))?;
            }
        }
        emitted.map(|()| results.exit())
    }

    /// Written first, so that the student is told something even if the referee fails or is killed.
    fn write_stand_in_for_gradescope(&self) -> Result<()> {
        let is_free = |path: &Path| !path.exists() || gradescope::ResultsFile::is_at(path);
        let Some(destination) = self.gradescope.as_ref().filter(|to| to.path().is_some_and(is_free)) else {
            return Ok(());
        };
        Outputs::default().and([destination.clone()], Holds::Report).grading(&self.folder).check()?;
        destination.write(|out| json::write(&gradescope::ResultsFile::unfinished(), out))
    }

    fn marking<T>(&self, settings: &Settings, suites: &[Suite<T>]) -> Result<Marking> {
        ensure!(
            suites.iter().any(|suite| suite.weight > 0.0),
            "every suite has weight 0, so nothing can be scored"
        );
        let names: Vec<&str> = suites.iter().map(|suite| &*suite.name).collect();
        settings.marking.rules(self.selection.filter.is_empty().then_some(&names)).context("referee.yaml")
    }

    fn class(&self, settings: &Settings, gradebook: Option<&Gradebook>) -> Result<Class> {
        // Gradescope does not name the student, and applies its own late policy.
        if self.gradescope.is_some() {
            return Class::of_one(&self.folder);
        }
        self.students.read(&self.folder, self.is_single(), settings, gradebook)
    }

    fn is_single(&self) -> bool {
        self.single || Class::is_one_file(&self.folder)
    }

    /// Refuses what is not the class that it would be taken for.
    fn check_class(
        &self,
        class: &Class,
        marking: &Marking,
        baseline: Option<&Results>,
        gradebook: Option<&Gradebook>,
    ) -> Result<()> {
        if let Some(earlier) = baseline.filter(|_| !self.is_single()) {
            regrade::check_is_a_class(&self.folder, class, earlier)?;
        }
        let students = Vec::from_iter(class.submissions.iter().map(|own| (&*own.name, &own.student)));
        gradebook.iter().try_for_each(|gradebook| gradebook.check(students.iter().copied()))?;
        if !marking.needs_class() {
            ensure!(
                !self.allow_missing,
                "--allow-missing has no effect unless marking.quality is against the class"
            );
            return Ok(());
        }
        ensure!(
            students.len() > 1,
            "marking.quality in referee.yaml is against the class's best, so one submission cannot be marked alone: \
             grade the whole class, which reuses its results, or set `against: solution`"
        );
        if !self.allow_missing {
            regrade::check_nobody_is_missing(&students, baseline, &self.marks, gradebook)?;
        }
        Ok(())
    }

    fn intake(&self) -> Intake<'_> {
        let extent = if self.shard.is_some() || self.is_single() { Extent::Part } else { Extent::Whole };
        Intake { path: &self.folder, extent }
    }

    fn check_outputs<T>(
        &self,
        class: &Class,
        suites: &[Suite<T>],
        solution: Option<&NamedProgram>,
    ) -> Result<()> {
        let outputs = self.reports.outputs().reading_suites(suites).grading(&self.folder);
        let outputs = outputs.reading(solution.iter().flat_map(|solution| solution.files()));
        let outputs = self.students.add_to(self.marks.add_to(outputs, class.names()));
        outputs.reading(self.judging.limits.programs.languages_file()).check()
    }

    fn builder<T>(
        &self,
        class: &Class,
        settings: &Settings,
        suites: &[Suite<T>],
        solution: Option<&NamedProgram>,
    ) -> Result<ProgramBuilder> {
        let case_files = suites.iter().filter_map(|suite| suite.path.clone());
        let secrets = case_files
            .chain(self.selection.cases.clone())
            .chain(self.students.secrets(class, &self.folder))
            .chain(solution.iter().flat_map(|solution| solution.files()))
            .chain(self.marks.secrets());
        self.judging.limits.programs.builder(settings, secrets.chain(self.reports.files()))
    }

    fn judge<P: Problem>(
        &self,
        harness: &Harness<P>,
        trial: &Trial,
        suites: &[Suite<P::Content>],
        mut cache: ResultCache,
    ) -> Results {
        let programs = &trial.programs;
        if !self.fresh {
            cache.load(harness, programs, suites);
        }
        let policy = Policy {
            voids_faulty_cases: true,
            round: &|program, suite| trial.round(program, suite),
            skip_after: NonZeroUsize::new(self.skip_after),
            memory: Some(&Shortcuts(trial, &cache)),
            ..Policy::default()
        };
        let matrix =
            Matrix { harness, programs: programs.iter().collect(), suites, jobs: self.jobs.get(), policy };
        let mut results = Results { command: Command::Grade, ..matrix.run() };
        review::annotate(&mut results, programs);
        let unjudged = results.solvers.iter().zip(programs).filter(|(solver, _)| solver.review.is_some());
        unjudged.for_each(|(_, program)| cache.forget(program));
        if cache.recalled() > 0 {
            console::note(format_args!(
                "reused {} (--fresh runs them again)",
                count(cache.recalled(), "earlier result")
            ));
        }
        results
    }
}
