//! What a problem tells those who make new cases for it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;

use super::source::DataFile;
use super::{Package, cases, programs};
use crate::problem::package::Task;
use crate::problem::package::score::Award;
use crate::support::files;

impl Package {
    /// How a new case is judged: as the last one is, since later groups mostly allow more. It earns no points.
    pub(in super::super) fn template(&self) -> Result<Task> {
        let [input, answer] = [self.source.empty_file()?, self.source.empty_file()?];
        match self.cases().last() {
            Some(last) => Ok(Task { input, answer, award: Award::Ignored, ..last.content.clone() }),
            None => cases::task(
                [input, answer],
                &self.settings,
                Award::Ignored,
                &self.metadata,
                self.has_validator(),
            ),
        }
    }

    /// Says which case is the template, if the choice matters.
    pub fn note_on_template(&self) -> Option<String> {
        let last = self.cases().last()?;
        let is_alike = |case: &Task| {
            case.flags == last.flags
                && case.arguments == last.arguments
                && case.input_flags == last.input_flags
        };
        (!self.cases().all(|case| is_alike(case))).then(|| {
            format!("the problem's cases differ in their flags, and new ones get those of {}", last.id)
        })
    }

    pub(in super::super) fn data_file(&self, path: &Path) -> Result<DataFile> {
        self.source.data_file(path)
    }

    pub(in super::super) fn is_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| path == self.source.root)
    }

    /// A copy of a C or C++ source with the headers beside it, if there are any.
    pub(in super::super) fn with_headers(&self, path: &Path) -> Result<Option<PathBuf>> {
        if !programs::is_c_source(path) {
            return Ok(None);
        }
        let copy = programs::named_program(&self.source, path)?.path;
        let mut copied = copy.read_dir()?.flatten();
        Ok(copied.any(|file| file.file_name() != files::file_name(path).as_str()).then_some(copy))
    }

    /// The flags with which a plain folder is judged as a new case is. `None` if only this package can do that.
    pub fn as_folder_flags(&self) -> Result<Option<Vec<String>>> {
        let template = self.template()?;
        let has_own_rules = self.most_passes().is_some()
            || self.interactor.is_some()
            || !template.arguments.is_empty()
            || !self.hints.overlays.is_empty()
            || !self.metadata.constants.0.is_empty();
        let mut words = Vec::new();
        match &self.validators[..] {
            _ if has_own_rules => return Ok(None),
            [] => {}
            [validator] if Path::new(&validator.name).exists() => {
                let protocol = self.protocol.to_possible_value().unwrap_or_default();
                words.push(format!("--validator={}", validator.name));
                words.push(format!("--validator-protocol={}", protocol.get_name()));
            }
            _ => return Ok(None),
        }
        words.extend(
            (!template.flags.is_empty()).then(|| format!("--validator-flags={}", template.flags.join(" "))),
        );
        if self.metadata.validator_gives_scores {
            words.push(format!("--objective={}", if self.metadata.minimises { "min" } else { "max" }));
        }
        Ok(Some(words))
    }
}
