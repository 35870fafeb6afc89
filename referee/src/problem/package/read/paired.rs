//! Cases as many judges hand them out: the inputs in one folder, and the answers in another beside it.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::folders::{CaseFiles, GroupSettings};
use super::source::{Entry, Source};
use crate::support::files;

const INPUT_WORDS: [&str; 3] = ["inputs", "input", "in"];
pub const ANSWER_WORDS: [&str; 7] = ["outputs", "output", "out", "answers", "answer", "ans", "expected"];

pub struct PairedFolders<'a> {
    source: &'a Source,
    folders: [&'a Entry; 2],
    inputs: Vec<Entry>,
    answers: Vec<Entry>,
}

impl<'a> PairedFolders<'a> {
    /// There is no pair if the inputs have their answers beside them, or if the other folder holds no answers alone.
    pub fn among(entries: &'a [Entry], source: &'a Source) -> Result<Option<Self>> {
        let named = |words: &[&str]| {
            entries.iter().find(|entry| entry.is_folder && words.contains(&&*entry.name.to_lowercase()))
        };
        let Some(folders) = named(&INPUT_WORDS).zip(named(&ANSWER_WORDS)).map(<[_; 2]>::from) else {
            return Ok(None);
        };
        let (inputs, answers) = (source.entries(&folders[0].path)?, source.entries(&folders[1].path)?);
        let is_read_alone = |entry: &Entry| {
            entry.is_folder || matches!(&*files::extension(&entry.path), "ans" | "out" | "sol")
        };
        let is_suite = |entry: &Entry| entry.is_folder || files::extension(&entry.path) == "in";
        let is_pair =
            !answers.is_empty() && !inputs.iter().any(is_read_alone) && !answers.iter().any(is_suite);
        Ok(is_pair.then_some(Self { source, folders, inputs, answers }))
    }

    pub fn includes(&self, entry: &Entry) -> bool {
        self.folders.iter().any(|own| own.name == entry.name)
    }

    /// `id_of` gives the id for a case's name.
    pub fn cases(&self, id_of: impl Fn(&str) -> String) -> Result<Vec<CaseFiles>> {
        let name = |entry: &Entry| self.source.name_of(&entry.path);
        let mut answers = HashMap::new();
        for answer in &self.answers {
            if let Some(other) = answers.insert(case_name(answer, &ANSWER_WORDS), answer) {
                bail!("{} and {} are answers to one case: keep one", name(other), name(answer));
            }
        }
        let mut cases = Vec::new();
        for input in &self.inputs {
            let own = case_name(input, &INPUT_WORDS);
            let answer = answers.remove(own);
            let answer = answer
                .with_context(|| format!("{} has no answer in {}", name(input), name(self.folders[1])))?;
            let (input, answer) = (input.path.clone(), Some(answer.path.clone()));
            cases.push(CaseFiles { id: id_of(own), input, answer, settings: GroupSettings::default() });
        }
        let left = answers.into_values().map(name).min();
        ensure!(left.is_none(), "{} has no input in {}", left.unwrap_or_default(), name(self.folders[0]));
        Ok(cases)
    }
}

/// What `input07.txt` shares with `output07.txt`, and `a.in` with `a.out`.
fn case_name<'a>(entry: &'a Entry, words: &[&str]) -> &'a str {
    let is_kind = |extension: &str| {
        words.iter().chain(&["txt", "sol"]).any(|word| word.eq_ignore_ascii_case(extension))
    };
    let stem = entry.name.rsplit_once('.').filter(|(_, extension)| is_kind(extension));
    let stem = stem.map_or(&*entry.name, |(stem, _)| stem);
    let numbers =
        words.iter().filter_map(|word| Some(stem.strip_prefix(word)?.trim_start_matches(['_', '-'])));
    numbers.into_iter().find(|rest| rest.starts_with(|first: char| first.is_ascii_digit())).unwrap_or(stem)
}
