//! Reads each case's files, and makes a suite of each group.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::folders::{GroupSettings, is_hidden};
use super::groups::PlacedCase;
use super::metadata::{Metadata, Version};
use super::source::{DataFile, Source};
use crate::problem::package::compare::Comparison;
use crate::problem::package::score::Award;
use crate::problem::package::{Case, Suite, Task};
use crate::store::problem::Group;

pub struct CaseReader<'a> {
    pub source: &'a Source,
    pub metadata: &'a Metadata,
    /// The whole comes first.
    pub groups: &'a [Group],
    pub has_validator: bool,
}

impl CaseReader<'_> {
    pub fn suites(&self, mut placed: Vec<PlacedCase>) -> Result<Vec<Suite>> {
        placed.sort_by_key(|case| (!is_sample(case.suite), case.suite));
        let is_scored_folder =
            self.metadata.version == Version::PlainFolder && self.metadata.validator_gives_scores;
        let samples_count =
            match self.groups.first().filter(|_| self.metadata.is_scoring && !is_scored_folder) {
                Some(whole) => !whole.ignore_sample,
                None => placed.iter().all(|case| is_sample(case.suite)),
            };
        let has_answers = placed.iter().any(|case| case.files.answer.is_some());
        // A plain folder may itself be the secret part of a problem, or a group in that.
        let mut names = self.source.root.iter().rev().map(|name| name.to_string_lossy());
        let is_all_hidden = self.metadata.version == Version::PlainFolder
            && (names.next().is_some_and(|own| is_hidden(&own)) || names.any(|above| above == "secret"));
        let mut known = HashMap::new();
        let mut suite = |placed: &[PlacedCase]| {
            let name = placed[0].suite;
            let weight =
                match self.groups.iter().find(|group| group.name == name).and_then(|group| group.most) {
                    _ if is_sample(name) && !samples_count => 0.0,
                    Some(most) if self.metadata.is_scoring => most.clamp(0.0, 1e9),
                    _ => placed.len() as f64,
                };
            let cases =
                placed.iter().map(|case| self.case(case, has_answers, &mut known)).collect::<Result<_>>()?;
            let (path, hidden) =
                (Some(self.source.origin.clone()), is_hidden(name) || is_all_hidden && !is_sample(name));
            Ok(Suite { path, weight, hidden, ..Suite::new(name, cases) })
        };
        placed.chunk_by(|a, b| a.suite == b.suite).map(&mut suite).collect()
    }

    /// `known` holds the files that were read, since many cases may be links to one.
    fn case(
        &self,
        placed: &PlacedCase,
        has_answers: bool,
        known: &mut HashMap<PathBuf, DataFile>,
    ) -> Result<Case> {
        let PlacedCase { files, suite, settings, award } = placed;
        let is_plain = self.metadata.version == Version::PlainFolder;
        let mut read = |path: &Path| {
            let real = if path.is_symlink() { path.canonicalize().ok() } else { None };
            let real = real.unwrap_or(path.to_owned());
            if !known.contains_key(&real) {
                known.insert(real.clone(), self.source.data_file(path)?);
            }
            anyhow::Ok(known[&real].clone())
        };
        let name = || self.source.name_of(&files.input);
        let answer = match &files.answer {
            Some(path) => read(path)?,
            None if self.metadata.is_unfinished => {
                DataFile { origin: files.input.with_extension("ans"), ..self.source.empty_file()? }
            }
            None if is_plain && self.has_validator && !has_answers => self.source.empty_file()?,
            None => bail!(
                "{} has no answer: there is no {}{}",
                name(),
                self.source.name_of(&files.input.with_extension("ans")),
                if is_plain { ", nor a .out" } else { "" }
            ),
        };
        let content =
            task([read(&files.input)?, answer], settings, *award, self.metadata, self.has_validator)
                .with_context(|| format!("the validator flags of {}", name()))?;
        Ok(Case { id: files.id.as_str().into(), suite: (*suite).into(), content })
    }
}

pub fn task(
    [input, answer]: [DataFile; 2],
    settings: &GroupSettings,
    award: Award,
    metadata: &Metadata,
    has_validator: bool,
) -> Result<Task> {
    let own_flags = settings.output_validator_args.iter().flat_map(|flags| &flags.0);
    let flags: Vec<String> = metadata.validator_flags.iter().chain(own_flags).cloned().collect();
    Ok(Task {
        input,
        answer,
        arguments: settings.args.clone().unwrap_or_default().0,
        comparison: Comparison::from_flags(if has_validator { &[] } else { &flags })?,
        flags,
        input_flags: settings.input_validator_args.clone().unwrap_or_default(),
        award,
        shared_feedback: None,
    })
}

pub fn is_sample(suite: &str) -> bool {
    !is_hidden(suite)
        && suite.split('/').any(|folder| matches!(&*folder.to_lowercase(), "sample" | "samples"))
}
