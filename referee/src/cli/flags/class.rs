//! How a class is read and built, for `grade` and for `duel --class`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::MarkFlags;
use crate::class::{Class, Gradebook, Intake, Naming, SourceFolder, Submission};
use crate::cli::outputs::Outputs;
use crate::cli::progress;
use crate::cli::settings::Settings;
use crate::launch::Launcher;
use crate::program::{Program, ProgramBuilder};
use crate::runner::{Progress, pool};
use crate::store::{Platform, Student};
use crate::support::console;

#[derive(clap::Args)]
pub struct ClassFlags {
    /// Whose download FOLDER is [default: told from its names]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    platform: Option<PlatformName>,
    /// Write everyone's unpacked sources into DIR, a folder each, for JPlag or Dolos
    #[arg(long, value_name = "DIR")]
    sources: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PlatformName {
    Canvas,
    Moodle,
    Blackboard,
    Github,
    None,
}

impl ClassFlags {
    /// The submissions in `folder`, or the one that it is, each with what the marking policy says of it.
    pub fn read(
        &self,
        folder: &Path,
        is_single: bool,
        settings: &Settings,
        gradebook: Option<&Gradebook>,
    ) -> Result<Class> {
        let naming = match self.platform {
            None => Naming::Recognise,
            Some(PlatformName::Canvas) => Naming::Of(Platform::Canvas),
            Some(PlatformName::Moodle) => Naming::Of(Platform::Moodle),
            Some(PlatformName::Blackboard) => Naming::Of(Platform::Blackboard),
            Some(PlatformName::Github) => Naming::Of(Platform::Github),
            Some(PlatformName::None) => Naming::Plain,
        };
        let mut class = Class::read(folder, naming, is_single)?;
        class.notes.iter().for_each(console::note);
        class.warning.iter().for_each(console::warn);
        settings.marking.apply(&mut class.submissions, gradebook, !is_single).context("referee.yaml")?;
        Ok(class)
    }

    pub fn add_to(&self, outputs: Outputs) -> Outputs {
        self.sources.iter().fold(outputs, |outputs, folder| outputs.and_folder(folder, []))
    }

    /// Where the students' work lies, which no submission may read.
    pub fn secrets(&self, class: &Class, folder: &Path) -> Vec<PathBuf> {
        [folder]
            .into_iter()
            .chain(class.temporary_folder())
            .chain(self.sources.as_deref())
            .map(PathBuf::from)
            .collect()
    }

    pub fn build(
        &self,
        class: &Class,
        intake: Intake,
        builder: &ProgramBuilder,
        jobs: NonZeroUsize,
    ) -> Result<(Vec<Program>, Vec<Student>)> {
        let students: Vec<&str> = class.names().collect();
        let claim = |folder: &PathBuf| SourceFolder::claim(folder, intake, &students);
        let sources = self.sources.as_ref().map(claim).transpose()?;
        let progress = Progress::start(&progress::show, "building", students.len());
        let build = |launcher: &mut Launcher, submission: &Submission| {
            progress.step(submission.build(builder, sources.as_ref(), launcher))
        };
        let built = pool::map(&class.submissions, jobs, Launcher::default, build);
        sources.map(SourceFolder::close).transpose()?.iter().for_each(MarkFlags::tell);
        built.context("interrupted")?.into_iter().collect()
    }
}
