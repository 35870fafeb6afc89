//! `referee grade`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::choice::{Job, Request};
use super::flags::{
    ClassFlags, JobsFlag, JudgingFlags, MarkFlags, ProblemFlags, ReportFlags, SelectionFlags, settle_lateness,
};
use super::outputs::{Holds, Outputs};
use super::progress;
use super::settings::Settings;
use crate::class::{Class, Gradebook, Grades, Intake, Shortcuts, Trial, gradescope, regrade};
use crate::model::Suite;
use crate::problem;
use crate::program::Program;
use crate::runner::{Harness, Matrix, Policy, Problem, ResultCache, review};
use crate::store::{Command, Marking, Results, Shard, Student, json};
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::text::{count, excerpt, list};
use crate::support::units::{Bare, Percentage};
use crate::support::{console, interrupt};

/// Build, confine, judge and score every submission in a folder or a download
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee grade submissions/ --cases exam/ --csv grades.csv --feedback feedback/
  referee grade submissions/ --problem problems/sum --csv grades.csv
  referee grade download.zip --cases exam/ --gradebook exported.csv --gradebook-out upload.csv
  referee grade /autograder/submission --gradescope /autograder/results/results.json")]
pub struct Args {
    /// A platform's download, a folder or an archive with an entry for each student, or one student's file
    folder: PathBuf,
    #[command(flatten)]
    students: ClassFlags,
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
        let given_away = problem.check_gradable(&suites, &marking, &self.folder)?;
        given_away
            .filter(|_| self.marks.has_feedback() || self.gradescope.is_some())
            .inspect(|note| console::note(note));
        let gradebook = self.marks.read_gradebook()?;
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        // Caught before a download is unpacked, so that Ctrl-C leaves none of it behind.
        interrupt::catch()?;
        let mut class = self.class(&settings, gradebook.as_ref())?;
        if let Some(gradebook) = &gradebook {
            gradebook.check(class.submissions.iter().map(|own| (&*own.name, &own.student)))?;
        }
        let harness = Harness::new(problem, self.judging.conditions(&settings), &progress::show);
        let part = self.shard.map(|shard| harness.part(shard, class.names(), &suites));
        if let Some(part) = &part {
            class.submissions.retain(part.dealer());
        }
        self.check_outputs(&class, &suites)?;

        let cache = ResultCache::open()?;
        let (programs, students) = self.build(&class, &settings, &suites)?;
        let partial_credit = self.partial_credit.map_or(settings.marking.partial_credit(), |share| share.0);
        let trial = Trial::new(programs, &suites);
        let mut results =
            Results { part, marking, partial_credit, ..self.judge(&harness, &trial, &suites, cache) };
        let rulings = trial.rulings(&problem::view(&results));
        trial.settle(&mut results, rulings);
        for (solver, mut student) in results.solvers.iter_mut().zip(students) {
            student.flags.append(&mut solver.student.flags);
            solver.student = student;
        }
        settle_lateness(&mut results.solvers, &results.marking, gradebook.as_ref());
        if let Some(earlier) = &baseline {
            self.compare(&mut results, earlier);
        }

        let spared = if results.interrupted { self.reports.spare_existing_files() } else { Vec::new() };
        if !spared.is_empty() {
            console::note(format_args!(
                "the grading is incomplete, so this leaves {} unchanged",
                list(&spared)
            ));
        }
        let view = problem::view(&results);
        let grades = Grades::new(&view);
        let emitted = self.reports.emit_with_caveat(&grades, &view);
        if !results.interrupted {
            self.marks.write_grades(&grades, self.intake(), gradebook.as_ref())?;
            if let Some((destination, grade)) = self.gradescope.as_ref().zip(grades.ranking.first()) {
                destination
                    .write(|out| json::write(&gradescope::ResultsFile::of(grade, view.presenter), out))?;
            }
        }
        emitted.map(|()| results.exit())
    }
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.judging.limits.programs.sandbox_by_default();
        self.judging.limits.programs.keep_candidates();
        self.reports.also_writes(self.gradescope.clone());
        self.reports.also_writes(self.marks.gradebook_out.clone());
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
        self.students.read(&self.folder, settings, gradebook)
    }

    fn intake(&self) -> Intake<'_> {
        Intake { path: &self.folder, is_whole: self.shard.is_none() && !Class::is_one_file(&self.folder) }
    }

    fn compare(&self, results: &mut Results, earlier: &Results) {
        let marks = regrade::earlier_marks(&problem::view(earlier), &problem::view(results));
        results.solvers.iter_mut().zip(marks).for_each(|(solver, mark)| solver.student.earlier = Some(mark));
        let missing = regrade::missing(earlier, results);
        if self.intake().is_whole && !missing.is_empty() {
            console::note(format_args!("in the baseline, but not here: {}", excerpt(&list(missing), 500)));
        }
    }

    fn check_outputs<T>(&self, class: &Class, suites: &[Suite<T>]) -> Result<()> {
        let outputs = self.reports.outputs().reading_suites(suites).grading(&self.folder);
        let outputs = self.students.add_to(self.marks.add_to(outputs, class.names()));
        outputs.reading(self.judging.limits.programs.languages_file()).check()
    }

    fn build<T>(
        &self,
        class: &Class,
        settings: &Settings,
        suites: &[Suite<T>],
    ) -> Result<(Vec<Program>, Vec<Student>)> {
        let case_files = suites.iter().filter_map(|suite| suite.path.clone());
        let secrets = case_files
            .chain(self.selection.cases.clone())
            .chain(self.students.secrets(class, &self.folder))
            .chain(self.marks.secrets());
        let builder = self.judging.limits.programs.builder(settings, secrets.chain(self.reports.files()))?;
        self.students.build(class, self.intake(), &builder, self.jobs.get())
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

fn read_baseline(path: &Path) -> Result<Results> {
    let earlier = Results::read(path)?;
    regrade::check(&earlier).with_context(|| format!("{} cannot be the baseline", path.display()))?;
    Ok(earlier)
}
