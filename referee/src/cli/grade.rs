//! `referee grade`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::flags::{JobsFlag, JudgingFlags, ReportFlags, SelectionFlags};
use super::settings::Settings;
use crate::case::Suite;
use crate::execute::{Journal, Matrix, pool};
use crate::launch::Launcher;
use crate::program::{Class, Program, Submission};
use crate::report::{feedback, gradescope, html, json};
use crate::results::{Command, Part, Results, Shard, score};
use crate::support::console::{self, Progress};
use crate::support::exit::{Exit, RefereeFault};
use crate::support::files::{self, Destination};
use crate::support::interrupt;
use crate::support::text::{count, excerpt, list};
use crate::support::units::Share;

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
    #[arg(long, value_name = "SHARE", default_value = "0%")]
    partial_credit: Share,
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
        let part = self.shard.map(|shard| Part::new(shard, names, &suites));
        if let Some(part) = &part {
            class.submissions.retain(part.dealer());
        }
        self.check_outputs()?;
        let mut journal = Journal::open()?;
        if !class.passed_over.is_empty() {
            console::note(format_args!("passed over: {}", excerpt(&list(&class.passed_over), 500)));
        }

        interrupt::catch()?;
        let programs = self.build(&class.submissions, &settings, &suites)?;
        let conditions = self.judging.conditions(&settings);
        if !self.fresh {
            journal.load(&programs, &suites, &conditions);
        }
        let matrix = Matrix {
            command: Command::Grade,
            programs: &programs,
            suites: &suites,
            conditions: &conditions,
            search: self.judging.search.budget(self.jobs.get()),
            jobs: self.jobs.get(),
            fail_fast: false,
            baseline: None,
            skip_after: NonZeroUsize::new(self.skip_after),
            journal: Some(&journal),
        };
        let results = Results { part, partial_credit: self.partial_credit.0, ..matrix.run() };
        if journal.recalled() > 0 {
            console::note(format_args!(
                "reused {} (--fresh runs them again)",
                count(journal.recalled(), "earlier result")
            ));
        }
        let emitted = self.reports.emit(&results);
        self.write_for_students(&results)?;
        emitted.map(|()| results.exit())
    }

    fn check_outputs(&self) -> Result<()> {
        self.reports.check()?;
        let Some(folder) = &self.feedback else { return Ok(()) };
        files::prepare_folder(folder)?;
        let is_inside = folder.canonicalize()?.starts_with(self.folder.canonicalize()?);
        ensure!(
            !is_inside,
            "--feedback must be outside {}, or it would be graded next time",
            self.folder.display()
        );
        Ok(())
    }

    fn build(
        &self,
        submissions: &[Submission],
        settings: &Settings,
        suites: &[Suite],
    ) -> Result<Vec<Program>> {
        let case_files = suites.iter().filter_map(|suite| suite.path.clone());
        let secrets = case_files
            .chain(self.selection.cases.clone())
            .chain([self.folder.clone()])
            .chain(self.feedback.clone());
        let builder = self.judging.programs.builder(settings, secrets.chain(self.reports.files()))?;
        let progress = console::progress("building", submissions.len());
        let build = |launcher: &mut Launcher, submission: &Submission| {
            progress.tick_after(submission.build(&builder, launcher))
        };
        pool::map(submissions, self.jobs.get(), Launcher::default, build).context("interrupted")
    }

    fn write_for_students(&self, results: &Results) -> Result<()> {
        if results.interrupted {
            return Ok(());
        }
        if let Some(folder) = &self.feedback {
            write_feedback(folder, self.feedback_format, results)?;
        }
        if let Some(destination) = &self.gradescope {
            let Some(report) = score::ranking(results).first().and_then(gradescope::of) else {
                bail!(RefereeFault(format!("the submission has no score, so {destination} was not written")));
            };
            destination.write(|out| json::write(&report, out))?;
        }
        Ok(())
    }
}

fn write_feedback(folder: &Path, format: FeedbackFormat, results: &Results) -> Result<()> {
    let mut grades = score::ranking(results);
    grades.sort_by_key(|grade| &grade.solver.name);
    let stems = files::safe_stems(grades.iter().map(|grade| &*grade.solver.name));
    for (grade, stem) in grades.iter().zip(stems) {
        let file = |extension| Destination::File(folder.join(format!("{stem}.{extension}")));
        match format {
            FeedbackFormat::Text => file("txt").write_text(&feedback::render(grade))?,
            FeedbackFormat::Html => {
                file("html").write(|out| html::write_feedback(grade, &results.cases, out))?
            }
        }
    }
    Ok(())
}
