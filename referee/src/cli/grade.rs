//! `referee grade`

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::flags::{JobsFlag, JudgingFlags, ReportFlags, SelectionFlags};
use super::progress;
use super::settings::Settings;
use crate::class::{Class, Grades, Submission, feedback, feedback_page, gradescope};
use crate::launch::Launcher;
use crate::model::Suite;
use crate::problem;
use crate::program::Program;
use crate::runner::{Harness, Matrix, Problem, Progress, ResultCache, pool};
use crate::store::{Command, Results, Shard, json};
use crate::support::exit::{Exit, RefereeFault};
use crate::support::files::{self, Destination};
use crate::support::text::{count, excerpt, list};
use crate::support::units::{Bare, Percentage};
use crate::support::{console, interrupt};

/// Build, confine, judge and score every submission in a folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee grade submissions/ --cases exam/ --csv grades.csv --feedback feedback/
  referee grade /autograder/submission --gradescope /autograder/results/results.json")]
pub struct Args {
    /// Each entry is one student's source file, folder, zip or executable
    folder: PathBuf,
    /// Write a file for each student into DIR, with failures explained and hidden suites withheld
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// What kind of file each student gets
    #[arg(long, value_name = "FORMAT", default_value = "text", requires = "feedback", ignore_case = true)]
    feedback_format: FeedbackFormat,
    /// Treat FOLDER as a single submission, and write Gradescope's results for it
    #[arg(long, value_name = "FILE")]
    gradescope: Option<Destination>,
    /// The credit for a solution that is legal but not shortest, such as 50%
    #[arg(long, value_name = "SHARE", default_value = "0%", value_parser = Percentage::parser(Bare::Share))]
    partial_credit: Percentage,
    /// Skip the rest of a suite after N time-outs in a row; 0 never skips
    #[arg(long, value_name = "N", default_value_t = 3)]
    skip_after: usize,
    /// Run every case again, instead of reusing results that nothing has changed
    #[arg(long)]
    fresh: bool,
    /// Grade only share K of N of the submissions; `referee report` merges the shares
    #[arg(long, value_name = "K/N", conflicts_with = "gradescope")]
    shard: Option<Shard>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    reports: ReportFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FeedbackFormat {
    /// Plain text, with the most telling failures drawn
    Text,
    /// A page on which their answers can be replayed
    Html,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.judging.programs.sandbox_by_default();
        self.reports.also_writes(self.gradescope.clone());
        let settings = Settings::load()?;
        let suites = self.selection.suites(&settings)?;
        let problem = self.judging.codindice(&settings, self.jobs.get());
        self.grade(&problem, suites, settings)
    }

    fn grade<P: Problem>(
        mut self,
        problem: &P,
        suites: Vec<Suite<P::Content>>,
        settings: Settings,
    ) -> Result<Exit> {
        ensure!(
            suites.iter().any(|suite| suite.weight > 0.0),
            "every suite has weight 0, so nothing can be scored"
        );
        let mut class = if self.gradescope.is_some() {
            Class::of_one(&self.folder)?
        } else {
            Class::in_folder(&self.folder)?
        };
        let names = class.submissions.iter().map(|submission| &*submission.name);
        let part = self.shard.map(|shard| problem.part(shard, names, &suites));
        if let Some(part) = &part {
            class.submissions.retain(part.dealer());
        }
        self.check_outputs(&class, &suites)?;
        let mut cache = ResultCache::open()?;
        if !class.passed_over.is_empty() {
            console::note(format_args!("passed over: {}", excerpt(&list(&class.passed_over), 500)));
        }

        interrupt::catch()?;
        let programs = self.build(&class.submissions, &settings, &suites)?;
        let harness = Harness::new(problem, self.judging.conditions(&settings), &progress::show);
        if !self.fresh {
            cache.load(&harness, &programs, &suites);
        }
        let matrix = Matrix {
            command: Command::Grade,
            programs: &programs,
            suites: &suites,
            harness: &harness,
            jobs: self.jobs.get(),
            fail_fast: false,
            baseline: None,
            skip_after: NonZeroUsize::new(self.skip_after),
            cache: Some(&cache),
        };
        let results = Results { part, partial_credit: self.partial_credit.0, ..matrix.run() };
        if cache.recalled() > 0 {
            console::note(format_args!(
                "reused {} (--fresh runs them again)",
                count(cache.recalled(), "earlier result")
            ));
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
            self.write_for_students(&grades)?;
        }
        emitted.map(|()| results.exit())
    }

    fn check_outputs<T>(&self, class: &Class, suites: &[Suite<T>]) -> Result<()> {
        let mut outputs = self.reports.outputs().reading_suites(suites).grading(&self.folder);
        if let Some(folder) = &self.feedback {
            let names = class.submissions.iter().map(|submission| &*submission.name).collect();
            outputs = outputs.and_folder(folder, self.feedback_names(names).into_values());
        }
        outputs.reading(self.judging.programs.languages_file()).check()
    }

    /// The name of each student's file.
    fn feedback_names<'a>(&self, mut students: Vec<&'a str>) -> HashMap<&'a str, String> {
        let extension = if matches!(self.feedback_format, FeedbackFormat::Text) { "txt" } else { "html" };
        students.sort_unstable();
        let stems = files::safe_stems(students.iter().copied());
        students
            .into_iter()
            .zip(stems)
            .map(|(student, stem)| (student, format!("{stem}.{extension}")))
            .collect()
    }

    fn build<T>(
        &self,
        submissions: &[Submission],
        settings: &Settings,
        suites: &[Suite<T>],
    ) -> Result<Vec<Program>> {
        let case_files = suites.iter().filter_map(|suite| suite.path.clone());
        let secrets = case_files
            .chain(self.selection.cases.clone())
            .chain([self.folder.clone()])
            .chain(self.feedback.clone());
        let builder = self.judging.programs.builder(settings, secrets.chain(self.reports.files()))?;
        let progress = Progress::start(&progress::show, "building", submissions.len());
        let build = |launcher: &mut Launcher, submission: &Submission| {
            progress.step(submission.build(&builder, launcher))
        };
        pool::map(submissions, self.jobs.get(), Launcher::default, build).context("interrupted")
    }

    fn write_for_students(&self, Grades { view, ranking }: &Grades) -> Result<()> {
        if let Some(folder) = &self.feedback {
            let names = self.feedback_names(ranking.iter().map(|grade| &*grade.solver.name).collect());
            for grade in ranking {
                let file = Destination::File(folder.join(&names[&*grade.solver.name]));
                match self.feedback_format {
                    FeedbackFormat::Text => file.write_text(&feedback::render(grade, view.presenter))?,
                    FeedbackFormat::Html => file.write(|out| feedback_page::of(grade, view)?.write(out))?,
                }
            }
        }
        if let Some(destination) = &self.gradescope {
            let Some(report) = ranking.first().and_then(|grade| gradescope::of(grade, view.presenter)) else {
                bail!(RefereeFault(format!("the submission has no score, so {destination} was not written")));
            };
            destination.write(|out| json::write(&report, out))?;
        }
        Ok(())
    }
}
