//! How marks go back: a file of feedback for each student, and the platform's gradebook.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::class::{FeedbackFolder, Gradebook, Grades, feedback, feedback_page};
use crate::cli::outputs::Outputs;
use crate::store::Results;
use crate::support::console;
use crate::support::files::{self, Destination};
use crate::support::text::{count, excerpt, list};

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct MarkFlags {
    /// Write a file for each student into DIR, with failures explained and hidden suites withheld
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
        if let Some(folder) = &self.feedback {
            self.write_feedback(grades, folder)?;
        }
        if let Some((gradebook, destination)) = gradebook.zip(self.gradebook_out.as_ref()) {
            let filled = gradebook.filled(grades);
            destination.write(|out| filled.write(out))?;
            console::note(format_args!("{destination} has {}", filled.summary));
            filled.gaps.iter().for_each(console::warn);
        }
        Ok(())
    }

    fn write_feedback(&self, Grades { view, ranking, .. }: &Grades, path: &Path) -> Result<()> {
        let names = self.feedback_names(ranking.iter().map(|grade| &*grade.solver.name));
        let mut folder = FeedbackFolder::open(path);
        // A shard does not know the rest of the class, whose feedback may be in the same folder.
        if view.results.part.is_none() {
            let stems = names.values().filter_map(|name| Some(name.rsplit_once('.')?.0)).collect();
            let leftovers = folder.delete_all_but(&stems)?;
            let whose = format!("feedback in {} for nobody in this class", path.display());
            if !leftovers.deleted.is_empty() {
                console::note(format_args!("deleted the {whose}: {}", list(leftovers.deleted)));
            }
            if !leftovers.kept.is_empty() {
                console::warn(format_args!(
                    "there is {whose}, which stays because it may be your own: {}",
                    list(leftovers.kept)
                ));
            }
        }
        for grade in ranking {
            let mut content = Vec::new();
            match self.feedback_format {
                FeedbackFormat::Text => content.extend(feedback::render(grade, view.presenter).bytes()),
                FeedbackFormat::Html => feedback_page::of(grade, view)?.write(&mut content)?,
            }
            folder.write(&names[&*grade.solver.name], &content)?;
        }
        folder.save_record()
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
    let unknown = results.solvers.iter().filter(|solver| solver.student.counted_lateness().is_none());
    let unknown: Vec<&str> = unknown.map(|solver| &*solver.name).collect();
    if !unknown.is_empty() && results.marking.penalises_lateness() {
        console::warn(format_args!(
            "the lateness of {} is not known, so it costs them nothing: {}. Blackboard needs `due` in referee.yaml, \
             and Moodle needs --gradebook with the status Submitted, which a draft lacks",
            count(unknown.len(), "submission"),
            excerpt(&list(&unknown), 300)
        ));
    }
}
