//! A plain folder whose cases have scores: inputs, a scorer, and which way is better. A contest's own `tools`
//! folder is one, with its inputs in `in` and a scorer called `vis` or `tester`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use walkdir::WalkDir;

use super::folders::{CaseFiles, Folder, GroupSettings, Reader};
use super::groups::PlacedCase;
use super::groups::always_accepted;
use super::metadata::{Metadata, Version};
use super::paired::ANSWER_WORDS;
use super::programs::{self, VALIDATOR_FOLDERS};
use super::scorer::Scorer;
use super::source::{ProgramFiles, Source};
use super::{FolderOptions, Protocol};
use crate::problem::package::score::Award;
use crate::store::problem::Group;
use crate::support::files;

/// What lies beside inputs, and is none. Nor are folders of answers.
const NOT_INPUTS: [&str; 4] = ["seeds.txt", "err", "target", "submissions"];

/// Which way a score is better.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    #[serde(alias = "Max", alias = "MAX")]
    Max,
    #[serde(alias = "Min", alias = "MIN")]
    Min,
}

pub struct ScoredFolder {
    pub scorers: Vec<ProgramFiles>,
    pub protocol: Protocol,
    /// Of what had to be guessed.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    inputs: PathBuf,
}

impl ScoredFolder {
    /// `None` for a package, and for a folder whose answers are only right or wrong. Otherwise `metadata` is completed.
    pub fn of(source: &Source, metadata: &mut Metadata, options: &FolderOptions) -> Result<Option<Self>> {
        if metadata.version != Version::PlainFolder {
            return Ok(None);
        }
        let inner = source.find("in").filter(|inner| inner.is_dir() && !has_dot_in(&source.root, 1));
        let inputs = inner.clone().unwrap_or(source.root.clone());
        let is_said_to_score =
            options.objective.is_some() || options.protocol.is_some_and(Protocol::is_atcoder);
        let has_own_validator = VALIDATOR_FOLDERS.iter().any(|name| source.find(name).is_some());
        let scorer = match &options.validator {
            Some(path) if is_said_to_score => Some(Scorer::named(source, path, options.protocol)?),
            None if !has_own_validator && (is_said_to_score || !has_dot_in(&source.root, usize::MAX)) => {
                Scorer::among_tools(source, options.protocol)?
            }
            _ => None,
        };
        if scorer.is_none() && !is_said_to_score {
            return Ok(None);
        }
        let folder = source.origin.display();
        let sought = if options.protocol.is_some() { "scorer of that protocol" } else { "vis or tester" };
        ensure!(
            scorer.is_some() || has_own_validator,
            "{folder} has no {sought}, so its scores need a scorer: name one with --validator"
        );
        ensure!(
            inner.is_some() || source.find("src/bin/gen.rs").is_none(),
            "{folder} has no inputs yet: `cargo run --release --bin gen seeds.txt` in that folder makes them"
        );
        let protocol =
            scorer.as_ref().map(|scorer| scorer.protocol).or(options.protocol).unwrap_or(Protocol::Icpc);
        (metadata.is_scoring, metadata.validator_gives_scores) = (true, true);
        metadata.minimises = options.objective == Some(Objective::Min);
        metadata.is_interactive = matches!(protocol, Protocol::Interactive | Protocol::AtcoderTester);
        metadata.validator_flags.clone_from(&options.flags);
        ensure!(
            protocol != Protocol::AtcoderTester || options.flags.is_empty(),
            "--validator-flags has no effect on a tester, whose arguments are the solver's command"
        );

        let notes = Vec::from_iter(scorer.as_ref().and_then(|scorer| scorer.why.clone()));
        let scorers =
            scorer.map_or_else(|| programs::validators(source, metadata), |scorer| Ok(vec![scorer.files]))?;
        let guess = "higher scores are taken to be better: --objective max or min says which are";
        let warnings = Vec::from_iter(options.objective.is_none().then(|| guess.to_owned()));
        Ok(Some(Self { scorers, protocol, warnings, notes, inputs }))
    }

    /// The inputs are the `.in` files or, if there are none, the `.txt` files.
    pub fn read(&self, reader: &mut Reader) -> Result<Folder> {
        let top = match has_dot_in(&self.inputs, usize::MAX) {
            true => reader.read(&self.inputs, "")?,
            false => text_files(reader.source, &self.inputs, "")?,
        };
        let name = reader.source.name_of(&self.inputs);
        ensure!(
            !top.cases.is_empty() || !top.folders.is_empty() || reader.metadata.is_unfinished,
            "{name} holds no inputs: each is a file NAME.in or NAME.txt"
        );
        Ok(top)
    }
}

/// Every case earns what the scorer gives, and each folder the sum of that, whatever else fails.
pub fn award_scores(cases: &mut [PlacedCase]) -> Vec<Group> {
    let mut sizes: BTreeMap<String, usize> = BTreeMap::new();
    for case in cases {
        case.award = Award::Given { most: f64::INFINITY };
        for (depth, folder) in Path::new(case.suite).ancestors().enumerate() {
            *sizes.entry(folder.to_string_lossy().into_owned()).or_default() += usize::from(depth == 0);
        }
    }
    let group = |(name, cases): (String, usize)| Group { cases, ..always_accepted(&name) };
    sizes.into_iter().map(group).collect()
}

fn has_dot_in(folder: &Path, depth: usize) -> bool {
    let entries = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    let mut entries = entries.filter_entry(|entry| entry.file_name() != "target").flatten();
    entries.any(|entry| files::extension(entry.path()) == "in")
}

fn text_files(source: &Source, path: &Path, id: &str) -> Result<Folder> {
    let id_of = |name: &str| if id.is_empty() { name.to_owned() } else { format!("{id}/{name}") };
    let (mut cases, mut folders) = (Vec::new(), Vec::new());
    let is_input = |name: &str| !NOT_INPUTS.contains(&name) && !ANSWER_WORDS.contains(&name);
    for entry in source.entries(path)?.into_iter().filter(|entry| is_input(&entry.name.to_lowercase())) {
        if entry.is_folder {
            folders.push(text_files(source, &entry.path, &id_of(&entry.name))?);
        } else if let Some((stem, _)) =
            entry.name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("txt"))
        {
            let answer = Some(entry.path.with_extension("ans")).filter(|answer| answer.is_file());
            cases.push(CaseFiles {
                id: id_of(stem),
                input: entry.path,
                answer,
                settings: GroupSettings::default(),
            });
        }
    }
    let mut ids = HashSet::new();
    if let Some(twin) = cases.iter().find(|case| !ids.insert(&case.id)) {
        bail!("{} has a twin in other letter case", source.name_of(&twin.input));
    }
    folders.retain(|folder| !folder.cases.is_empty() || !folder.folders.is_empty());
    Ok(Folder { cases, folders, ..Folder::empty(id) })
}
