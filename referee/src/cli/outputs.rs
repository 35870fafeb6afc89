//! The one check that a command's outputs pass before any work: each can be written, and none destroys an input.

use std::collections::HashSet;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::settings::{self, Settings};
use crate::class::feedback_zip;
use crate::model::Suite;
use crate::program;
use crate::store::Saved;
use crate::support::files::{self, Destination};

/// What an output holds. It may replace an older file of its own kind, but not one of another.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Results,
    Suite,
    Report,
    FeedbackZip,
}

#[derive(Default)]
pub struct Outputs {
    outputs: Vec<(Destination, Holds)>,
    inputs: Vec<PathBuf>,
    baseline: Option<PathBuf>,
    submissions: Option<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Outputs {
    pub fn and(mut self, destinations: impl IntoIterator<Item = Destination>, holds: Holds) -> Self {
        self.outputs.extend(destinations.into_iter().map(|destination| (destination, holds)));
        self
    }

    /// A folder that is made if need be, and `names` in it.
    pub fn and_folder(mut self, folder: &Path, names: impl IntoIterator<Item = String>) -> Self {
        self.folders.push(folder.to_owned());
        self.and(names.into_iter().map(|name| Destination::File(folder.join(name))), Holds::Report)
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    pub fn reading_suites<T>(self, suites: &[Suite<T>]) -> Self {
        self.reading(suites.iter().flat_map(|suite| &suite.path))
    }

    /// Every file that these SOLVER or BOT arguments, or the settings' own, name.
    pub fn running(self, arguments: &[String], settings: &Settings) -> Self {
        let arguments = arguments.iter().chain(settings.solvers().iter().map(|(_, argument)| argument));
        let words =
            |argument: &String| shlex::split(argument).into_iter().flatten().chain([argument.clone()]);
        self.reading(arguments.flat_map(words).filter(|word| word != "-"))
    }

    pub fn gated_by(self, baseline: Option<&Path>) -> Self {
        Self { baseline: baseline.map(Path::to_owned), ..self }
    }

    /// Anything that was written into `folder` would be graded next time.
    pub fn grading(self, folder: &Path) -> Self {
        Self { submissions: Some(folder.to_owned()), ..self }.reading([folder])
    }

    pub fn check(self) -> Result<()> {
        let inputs = self.inputs.iter().map(PathBuf::as_path).chain(settings::FILE_NAMES.map(Path::new));
        let inputs: HashSet<_> = inputs.filter_map(identity).collect();
        let files =
            || self.outputs.iter().filter_map(|(destination, holds)| Some((destination.path()?, *holds)));
        for (path, holds) in files().filter(|(path, _)| path.is_file()) {
            ensure!(
                self.baseline.as_deref().is_none_or(|baseline| identity(baseline) != identity(path)),
                "{} is the baseline, and saving over it would excuse whatever broke: pass --no-baseline to `run` to renew it",
                path.display()
            );
            ensure!(
                !looks_like_an_input(path, holds),
                "{} looks like an input, and would be replaced: give the output a file of its own",
                path.display()
            );
            ensure!(
                identity(path).is_none_or(|file| !inputs.contains(&file)),
                "{} is an input of this command, and would be replaced: give the output a file of its own",
                path.display()
            );
        }
        if let Some(submissions) = &self.submissions {
            for path in self.folders.iter().map(PathBuf::as_path).chain(files().map(|(path, _)| path)) {
                ensure!(
                    !files::lies_in(path, submissions),
                    "{} must be outside {}, or it would be graded next time",
                    path.display(),
                    submissions.display()
                );
            }
        }
        let mut taken = HashSet::new();
        for (destination, _) in &self.outputs {
            let place = destination.path().map(files::resolved).transpose()?;
            ensure!(taken.insert(place), "two reports cannot both go to {destination}");
        }
        self.folders.iter().try_for_each(|folder| files::prepare_folder(folder))?;
        self.outputs.iter().try_for_each(|(destination, _)| destination.check())
    }
}

/// A flag that the user took for a switch swallows the input after it, which is then known only by its looks.
fn looks_like_an_input(path: &Path, holds: Holds) -> bool {
    match &*files::extension(path) {
        // A suite may be written as JSON too, but only results name their command.
        "yaml" | "yml" if holds == Holds::Results => {
            !Saved::open(path).is_ok_and(|saved| saved.command.is_some())
        }
        "yaml" | "yml" => holds != Holds::Suite,
        "zip" if holds == Holds::FeedbackZip => !feedback_zip::is_untouched(path),
        "zip" | "kpp" | "gz" | "tgz" | "tar" => true,
        _ => program::is_program(path) || holds != Holds::Results && Saved::is_at(path),
    }
}

/// The same for every name of one file, and for stdin if it comes from that file.
fn identity(path: &Path) -> Option<(u64, u64)> {
    let metadata =
        if path == "-" { files::open(path).and_then(|file| file.metadata()) } else { path.metadata() };
    metadata.ok().filter(Metadata::is_file).map(|metadata| (metadata.dev(), metadata.ino()))
}
