//! How marks go back: a file of feedback for each student, and the platform's gradebook.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::class::{
    FinalMark, Gradebook, Grades, Intake, Notices, feedback, feedback_folder, feedback_page, feedback_zip,
};
use crate::cli::outputs::{Holds, Outputs};
use crate::report::html::Page;
use crate::store::{Marking, SolverInfo};
use crate::support::console;
use crate::support::files::{self, Destination};
use crate::support::text::{count, excerpt, list};

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct MarkFlags {
    /// Write a file for each student into DIR, with hidden suites withheld; NAME.zip is for Moodle's or Canvas's bulk upload
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// What kind of file each student gets
    #[arg(long, value_name = "FORMAT", default_value = "text", requires = "feedback", ignore_case = true)]
    feedback_format: FeedbackFormat,
    /// The gradebook or grading worksheet that Canvas, Moodle or Blackboard exported; Moodle's also tells who was late
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Write that gradebook again, with the marks filled in, ready to upload
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    pub gradebook_out: Option<Destination>,
    /// The assignment to fill in, if the gradebook has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    gradebook_column: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FeedbackFormat {
    /// Plain text, with the most telling failures drawn
    Text,
    /// A page on which their answers can be replayed
    Html,
}

impl MarkFlags {
    pub fn are_given(&self) -> bool {
        self.feedback.is_some() || self.gradebook.is_some()
    }

    pub fn has_feedback(&self) -> bool {
        self.feedback.is_some()
    }

    /// What a submission must not read.
    pub fn secrets(&self) -> impl Iterator<Item = PathBuf> {
        self.feedback.iter().chain(&self.gradebook).cloned()
    }

    /// Adds the feedback of `students`. The new gradebook is checked with the reports.
    pub fn add_to<'a>(&self, outputs: Outputs, students: impl Iterator<Item = &'a str>) -> Outputs {
        let outputs = outputs.reading(&self.gradebook);
        match &self.feedback {
            Some(zip) if is_zip(zip) => outputs.and([Destination::File(zip.clone())], Holds::FeedbackZip),
            Some(folder) => outputs.and_folder(folder, self.feedback_names(students)),
            None => outputs,
        }
    }

    /// The files that the folder of feedback has for others than `students`.
    pub fn feedback_of_others<'a>(&self, students: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
        let names = self.feedback_names(students);
        self.feedback.iter().flat_map(|folder| feedback_folder::of_others(folder, &names)).collect()
    }

    pub fn read_gradebook(&self) -> Result<Option<Gradebook>> {
        self.gradebook
            .as_ref()
            .map(|path| Gradebook::read(path, self.gradebook_column.as_deref()))
            .transpose()
    }

    pub fn write_grades(&self, grades: &Grades, intake: Intake, gradebook: Option<&Gradebook>) -> Result<()> {
        let Grades { view, ranking, .. } = grades;
        let text = |place: usize| Ok(feedback::render(&ranking[place], view.presenter));
        let page = |place: usize| feedback_page::of(&ranking[place], view);
        self.write_marks(&grades.final_marks(), intake, gradebook, text, page)
    }

    /// `text` and `page` give the feedback for a place in `marks`.
    pub fn write_marks(
        &self,
        marks: &[FinalMark],
        intake: Intake,
        gradebook: Option<&Gradebook>,
        text: impl Fn(usize) -> io::Result<String>,
        page: impl Fn(usize) -> io::Result<Page>,
    ) -> Result<()> {
        if let Some(folder) = &self.feedback {
            let names = self.feedback_names(marks.iter().map(|mark| mark.name));
            let content = |place| {
                let mut content = Vec::new();
                match self.feedback_format {
                    FeedbackFormat::Text => content = text(place)?.into_bytes(),
                    FeedbackFormat::Html => page(place)?.write(&mut content)?,
                }
                Ok(content)
            };
            Self::tell(&match is_zip(folder) {
                true => feedback_zip::write(folder, marks, &names, gradebook, content)?,
                false => feedback_folder::write(folder, intake, &names, content)?,
            });
        }
        if let Some((gradebook, destination)) = gradebook.zip(self.gradebook_out.as_ref()) {
            // Only `--feedback` says that students may see cases. Otherwise they get the first paragraph, with the score.
            let comment = |place| {
                let text = text(place)?;
                Ok(text
                    .split_once("\n\n")
                    .filter(|_| !self.has_feedback())
                    .map_or(&*text, |parts| parts.0)
                    .to_owned())
            };
            let filled = gradebook.filled(marks, intake.extent, comment)?;
            destination.write(|out| filled.write(out))?;
            console::note(format_args!("{destination} has {}", filled.summary));
            filled.gaps.iter().for_each(console::warn);
        }
        Ok(())
    }

    fn feedback_names<'a>(&self, students: impl Iterator<Item = &'a str>) -> Vec<String> {
        let extension = if matches!(self.feedback_format, FeedbackFormat::Text) { "txt" } else { "html" };
        feedback_folder::file_names(&students.collect::<Vec<_>>(), extension)
    }

    pub fn tell(notices: &Notices) {
        notices.notes.iter().for_each(console::note);
        notices.warnings.iter().for_each(console::warn);
    }
}

fn is_zip(path: &Path) -> bool {
    files::extension(path) == "zip" && !path.is_dir()
}

/// Takes from the gradebook what the download did not tell, and warns if a penalty still lacks the lateness.
pub fn settle_lateness(solvers: &mut [SolverInfo], marking: &Marking, gradebook: Option<&Gradebook>) {
    if let Some(gradebook) = gradebook {
        solvers.iter_mut().for_each(|solver| gradebook.inform(&solver.name, &mut solver.student));
    }
    let unknown = solvers.iter().filter(|solver| solver.student.counted_lateness().is_none());
    let unknown: Vec<&str> = unknown.map(|solver| &*solver.name).collect();
    if !unknown.is_empty() && marking.penalises_lateness() {
        console::warn(format_args!(
            "the lateness of {} is not known, so it costs them nothing: {}. Blackboard needs `due` in referee.yaml, \
             and Moodle needs --gradebook with the status Submitted, which a draft lacks",
            count(unknown.len(), "submission"),
            excerpt(&list(&unknown), 300)
        ));
    }
}
