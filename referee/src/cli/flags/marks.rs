//! How marks go back: a file of feedback for each student, and the platform's gradebook.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::class::{Gradebook, Grades, feedback, feedback_page};
use crate::cli::outputs::Outputs;
use crate::store::Results;
use crate::support::console;
use crate::support::files::{self, Destination};
use crate::support::text::count;

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct MarkFlags {
    /// Write a file for each student into DIR, with failures explained and hidden suites withheld
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// What kind of file each student gets
    #[arg(long, value_name = "FORMAT", default_value = "text", requires = "feedback", ignore_case = true)]
    feedback_format: FeedbackFormat,
    /// The gradebook or grading worksheet that Canvas, Moodle or Blackboard exported
    #[arg(long, value_name = "FILE", requires = "gradebook_out")]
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
            Some(folder) => outputs.and_folder(folder, self.feedback_names(students).into_values()),
            None => outputs,
        }
    }

    pub fn read_gradebook(&self) -> Result<Option<Gradebook>> {
        self.gradebook
            .as_ref()
            .map(|path| Gradebook::read(path, self.gradebook_column.as_deref()))
            .transpose()
    }

    pub fn write(&self, grades: &Grades, gradebook: Option<&Gradebook>) -> Result<()> {
        let Grades { view, ranking, .. } = grades;
        if let Some(folder) = &self.feedback {
            let names = self.feedback_names(ranking.iter().map(|grade| &*grade.solver.name));
            for grade in ranking {
                let file = Destination::File(folder.join(&names[&*grade.solver.name]));
                match self.feedback_format {
                    FeedbackFormat::Text => file.write_text(&feedback::render(grade, view.presenter))?,
                    FeedbackFormat::Html => file.write(|out| feedback_page::of(grade, view)?.write(out))?,
                }
            }
        }
        if let Some((gradebook, destination)) = gradebook.zip(self.gradebook_out.as_ref()) {
            let filled = gradebook.filled(grades);
            destination.write(|out| filled.write(out))?;
            console::note(format_args!("{destination} has {}", filled.summary));
            filled.gaps.iter().for_each(console::warn);
        }
        Ok(())
    }

    /// The name of each student's file.
    fn feedback_names<'a>(&self, students: impl Iterator<Item = &'a str>) -> HashMap<&'a str, String> {
        let extension = if matches!(self.feedback_format, FeedbackFormat::Text) { "txt" } else { "html" };
        let mut students: Vec<&str> = students.collect();
        students.sort_unstable();
        let stems = files::safe_stems(students.iter().copied());
        students
            .into_iter()
            .zip(stems)
            .map(|(student, stem)| (student, format!("{stem}.{extension}")))
            .collect()
    }
}

/// Takes from the gradebook the lateness that the download did not tell, and warns if a penalty still lacks it.
pub fn settle_lateness(results: &mut Results, gradebook: Option<&Gradebook>) {
    for solver in &mut results.solvers {
        let listed = || gradebook?.lateness_of(&solver.name, &solver.student);
        solver.student.lateness = solver.student.lateness.or_else(listed);
    }
    let unknown = results.solvers.iter().filter(|solver| solver.student.counted_lateness().is_none()).count();
    if unknown > 0 && results.marking.penalises_lateness() {
        console::warn(format_args!(
            "the lateness of {} is not known, so it costs them nothing: Blackboard needs `due` in referee.yaml, \
             and Moodle needs --gradebook",
            count(unknown, "submission")
        ));
    }
}
