//! What a problem has for checking itself: input validators, and tests of its validators. Judging needs none of it,
//! so it is read only on request.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::folders::{Folder, GroupSettings, Reader};
use super::programs::{is_disabled, is_header, with_headers};
use super::source::{Entry, ProgramFiles};
use super::values::WordList;
use super::{Package, cases};
use crate::problem::package::Task;
use crate::problem::package::score::Award;
use crate::support::exit::RefereeFault;
use crate::support::files;

pub const INPUT_VALIDATOR_FOLDERS: [&str; 3] =
    ["input_validators", "input_validator", "input_format_validators"];
/// BAPCtools' own checks of the answer files.
const NOT_RUN: [&str; 4] = ["answer_validators", "answer_validator", "data/invalid_answer", "data/bad"];

/// A group's flags for its input validators: the same for all, or by a validator's name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct InputFlags(Vec<(Option<String>, Vec<String>)>);

/// Something whose right ruling is known.
pub struct ValidatorTest {
    pub name: String,
    pub subject: Subject,
    pub is_valid: bool,
}

pub enum Subject {
    /// The file as it is, since its line ends may be what is wrong with it.
    Input(PathBuf, InputFlags),
    Output(Box<Task>, PathBuf),
}

impl Package {
    /// One that cannot be read, as through a link that leaves the problem, is this machine's to lack.
    pub(in crate::problem::package) fn input_validators(&self) -> Vec<Result<ProgramFiles>> {
        let (source, constants) = (&self.source, &self.metadata.constants);
        let is_program = |entry: &&Entry| {
            !is_header(entry)
                && !is_disabled(entry)
                && !matches!(&*files::extension(&entry.path), "md" | "txt")
        };
        let mut programs = Vec::new();
        programs.extend(self.polygon.iter().flat_map(|polygon| polygon.input_validators(source)));
        for folder in INPUT_VALIDATOR_FOLDERS.iter().filter_map(|name| source.find(name)) {
            match source.entries(&folder) {
                Ok(entries) => programs.extend(
                    entries
                        .iter()
                        .filter(is_program)
                        .map(|entry| with_headers(source, &entry.path, constants)),
                ),
                Err(error) => programs.push(Err(error)),
            }
        }
        let unread = |error| RefereeFault(format!("{error:#}")).into();
        programs.into_iter().map(|program| program.map_err(unread)).collect()
    }

    pub(in crate::problem::package) fn validator_tests(&self) -> Result<Vec<ValidatorTest>> {
        if let Some(polygon) = &self.polygon {
            return polygon.validator_tests(self);
        }
        let mut reader = Reader { source: &self.source, metadata: &self.metadata, warnings: Vec::new() };
        let mut tests = Vec::new();
        for name in ["invalid_input", "invalid_inputs", "invalid_output", "valid_output"] {
            let Some(path) = self.source.find(self.metadata.data_folder().join(name)) else { continue };
            let top = reader.folder_settings(&self.source.entries(path.parent().unwrap_or(&path))?)?.0;
            self.add_tests(&reader.read(&path, name)?, &top, &mut tests)?;
        }
        Ok(tests)
    }

    fn add_tests(
        &self,
        folder: &Folder,
        inherited: &GroupSettings,
        tests: &mut Vec<ValidatorTest>,
    ) -> Result<()> {
        let inherited = folder.settings.under(inherited);
        for files in &folder.cases {
            let settings = files.settings.under(&inherited);
            let subject = if folder.id.starts_with("invalid_input") {
                self.source.check_file(&files.input)?;
                Subject::Input(files.input.clone(), settings.input_validator_args.unwrap_or_default())
            } else {
                let output = files.input.with_extension("out");
                self.source.check_file(&output)?;
                let answer = files.answer.as_ref().filter(|answer| **answer != output);
                let answer =
                    answer.with_context(|| format!("{} has no answer", self.source.name_of(&files.input)))?;
                let data = [self.source.data_file(&files.input)?, self.source.data_file(answer)?];
                let task =
                    cases::task(data, &settings, Award::Ignored, &self.metadata, self.has_validator())?;
                Subject::Output(task.into(), output)
            };
            tests.push(ValidatorTest {
                name: files.id.clone(),
                subject,
                is_valid: folder.id.starts_with("valid"),
            });
        }
        folder.folders.iter().try_for_each(|inner| self.add_tests(inner, &inherited, tests))
    }

    /// The checks that it has, and that the referee does not make.
    pub(in crate::problem::package) fn checks_not_run(&self) -> Vec<String> {
        NOT_RUN.iter().filter_map(|name| Some(self.source.name_of(&self.source.find(name)?))).collect()
    }
}

impl InputFlags {
    pub fn for_all(flags: Vec<String>) -> Self {
        Self(vec![(None, flags)])
    }

    /// `validator` is the name of its file or folder.
    pub fn of(&self, validator: &str) -> &[String] {
        let stem = validator.rsplit_once('.').map_or(validator, |(stem, _)| stem);
        let is_meant =
            |name: &Option<String>| name.as_ref().is_none_or(|name| name == validator || name == stem);
        self.0.iter().find(|(name, _)| is_meant(name)).map_or(&[], |(_, flags)| flags)
    }
}

impl<'de> Deserialize<'de> for InputFlags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for InputFlags {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("words, a list of them, or either for each validator's name")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, WordList(flags))) = entries.next_entry()? {
            self.0.push((Some(name), flags));
        }
        // The legacy format's form for one validator.
        let value = |key: &str| self.0.iter().find(|(name, _)| name.as_deref() == Some(key));
        Ok(match (value("name"), value("flags")) {
            (Some((_, name)), Some((_, flags))) => Self(vec![(Some(name.join(" ")), flags.clone())]),
            _ => self,
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        Ok(Self::for_all(WordList::default().visit_seq(items)?.0))
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self::for_all(WordList::default().visit_str::<E>(text)?.0))
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Self, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<Self, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Self, E> {
        self.visit_str(&number.to_string())
    }
}
