//! The folders that hold cases, as they lie on disk: each case's files, and each folder's own settings.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::checks::{INPUT_VALIDATOR_FOLDERS, InputFlags};
use super::metadata::{Metadata, Version};
use super::paired::PairedFolders;
use super::programs::VALIDATOR_FOLDERS;
use super::source::{Entry, Source};
use super::values::{WordList, check_keys};
use crate::support::files;
use crate::support::yaml::Scalar;

const KEYS: &str = "on_reject accept_score reject_score range grading grader_flags output_validator_flags \
    max_score score_aggregation require_pass args output_validator_args scoring static_validation_score \
    input_validator_flags input_validator_args static_validator_args input_visualizer_args output_visualizer_args \
    full_feedback hint description answer_validator_args";

/// The folders of `data/` that test the validators, and hold no cases.
const NOT_CASES: [&str; 6] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_answer", "valid_output", "bad"];

pub struct Folder {
    /// Its path from the top of the cases.
    pub id: String,
    pub settings: GroupSettings,
    /// The file that `settings` came from.
    pub settings_file: Option<PathBuf>,
    pub cases: Vec<CaseFiles>,
    pub folders: Vec<Folder>,
}

pub struct CaseFiles {
    pub id: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub settings: GroupSettings,
}

/// `testdata.yaml`, `test_group.yaml`, or a case's own `NAME.yaml`.
#[derive(Clone, Default, Deserialize)]
pub struct GroupSettings {
    pub on_reject: Option<Scalar<String>>,
    pub accept_score: Option<Scalar<f64>>,
    pub reject_score: Option<Scalar<f64>>,
    pub range: Option<WordList>,
    pub grading: Option<Scalar<String>>,
    pub grader_flags: Option<WordList>,
    pub max_score: Option<Scalar<String>>,
    pub score_aggregation: Option<Scalar<String>>,
    pub require_pass: Option<WordList>,
    pub args: Option<WordList>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<WordList>,
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<InputFlags>,
    /// What one case is worth, where it is not an equal share of its group's points.
    #[serde(skip)]
    pub case_points: Option<f64>,
}

impl GroupSettings {
    /// With the keys that are handed down filled in from `parent`.
    pub fn under(&self, parent: &Self) -> Self {
        let (own, parent) = (self.clone(), parent.clone());
        Self {
            on_reject: own.on_reject.or(parent.on_reject),
            accept_score: own.accept_score.or(parent.accept_score),
            reject_score: own.reject_score.or(parent.reject_score),
            range: own.range.or(parent.range),
            grading: own.grading.or(parent.grading),
            grader_flags: own.grader_flags.or(parent.grader_flags),
            args: own.args.or(parent.args),
            output_validator_args: own.output_validator_args.or(parent.output_validator_args),
            input_validator_args: own.input_validator_args.or(parent.input_validator_args),
            ..own
        }
    }
}

impl Folder {
    pub fn empty(id: &str) -> Self {
        let settings = GroupSettings::default();
        Self { id: id.to_owned(), settings, settings_file: None, cases: Vec::new(), folders: Vec::new() }
    }

    pub fn uses_legacy_grading(&self) -> bool {
        let GroupSettings { on_reject, accept_score, range, grading, grader_flags, .. } = &self.settings;
        on_reject.is_some()
            || accept_score.is_some()
            || range.is_some()
            || grading.as_ref().is_some_and(|Scalar(word)| word != "default")
            || grader_flags.is_some()
            || self.folders.iter().any(Self::uses_legacy_grading)
    }
}

pub struct Reader<'a> {
    pub source: &'a Source,
    pub metadata: &'a Metadata,
    pub warnings: Vec<String>,
}

impl Reader<'_> {
    pub fn read_all(&mut self) -> Result<Folder> {
        let Source { root, origin, .. } = self.source;
        let top = self.read(&root.join(self.metadata.data_folder()), "")?;
        ensure!(
            !top.cases.is_empty()
                || !top.folders.is_empty()
                || self.is_plain() && self.metadata.is_unfinished,
            "{} holds no cases: each is a file NAME.in, with its answer in NAME.ans{}",
            origin.display(),
            if self.is_plain() {
                " or NAME.out; inputs for a scorer need --objective"
            } else {
                ", under data/sample or data/secret"
            }
        );
        Ok(top)
    }

    fn is_plain(&self) -> bool {
        self.metadata.version == Version::PlainFolder
    }

    pub fn read(&mut self, path: &Path, id: &str) -> Result<Folder> {
        let entries = self.source.entries(path)?;
        let id_of = |name: &str| if id.is_empty() { name.to_owned() } else { format!("{id}/{name}") };
        let (settings, settings_file) = self.folder_settings(&entries)?;
        let file =
            self.source.name_of(&settings_file.clone().unwrap_or(self.source.root.join("problem.yaml")));
        let settings = self.with_the_problems_grading(settings, &file);
        if settings_file.is_some() || id.is_empty() {
            self.check_points(&settings, id, &file)?;
        }
        let mut folder = Folder { settings, settings_file, ..Folder::empty(id) };
        let paired = if self.is_plain() { PairedFolders::among(&entries, self.source)? } else { None };
        if let Some(paired) = &paired {
            folder.cases = paired.cases(id_of)?;
        }
        let by_name: HashMap<(&str, String), &Entry> =
            entries.iter().map(|entry| (split(entry), entry)).collect();
        let sibling = |stem, extension: &str| by_name.get(&(stem, extension.to_owned())).map(|own| &own.path);
        for entry in entries.iter().filter(|entry| !paired.as_ref().is_some_and(|own| own.includes(entry))) {
            let ((stem, extension), name) = (split(entry), || self.source.name_of(&entry.path));
            match &*extension {
                "files" if sibling(stem, "in").is_some() => {
                    bail!("{}: files for a case's working folder are not supported", name())
                }
                _ if entry.is_folder && id.is_empty() && !self.holds_cases(entry) => {}
                _ if entry.is_folder => {
                    let inner = self.read(&entry.path, &id_of(&entry.name))?;
                    if !inner.cases.is_empty() || !inner.folders.is_empty() {
                        folder.folders.push(inner);
                    } else if inner.settings_file.is_some() && inner.id != "sample" {
                        bail!("{} is a group without cases", self.source.name_of(&entry.path));
                    } else if self.is_plain() && is_hidden(&entry.name) {
                        self.warnings.push(format!("{} holds no cases, which are files NAME.in", name()));
                    }
                }
                "in" => {
                    ensure!(
                        self.is_plain() || !id.is_empty(),
                        "{} belongs in data/sample or data/secret",
                        name()
                    );
                    ensure!(
                        sibling(stem, "in") == Some(&entry.path),
                        "{} has a twin in other letter case",
                        name()
                    );
                    let other = sibling(stem, "out").or(sibling(stem, "sol")).filter(|_| self.is_plain());
                    let answer = sibling(stem, "ans").or(other);
                    let mut settings = sibling(stem, "yaml").or(sibling(stem, "yml"));
                    if let Some(file) = settings.take_if(|_| self.metadata.version != Version::Current) {
                        let file = self.source.name_of(file);
                        self.warnings.push(format!(
                            "{file} is passed over: a case has settings of its own only in a 2025-09 package"
                        ));
                    }
                    folder.cases.push(CaseFiles {
                        id: id_of(stem),
                        input: entry.path.clone(),
                        answer: answer.cloned(),
                        settings: settings.map(|path| self.settings(path)).transpose()?.unwrap_or_default(),
                    });
                }
                "ans" if sibling(stem, "in").or(sibling(stem, "interaction")).is_none() => {
                    bail!(
                        "{} has no input: there is no {stem}.in beside it",
                        self.source.name_of(&entry.path)
                    )
                }
                "out" | "sol" if self.is_plain() && sibling(stem, "in").is_none() => {
                    self.warnings.push(format!("{} is passed over: there is no {stem}.in beside it", name()));
                }
                _ if entry.name.eq_ignore_ascii_case("problem.yaml") => {
                    bail!("{} belongs to a package: name the folder that holds it", name())
                }
                // Notepad adds `.txt`, and Windows hides that.
                "txt"
                    if [".in", ".ans", ".out", ".sol", ".yaml"]
                        .iter()
                        .any(|own| stem.to_lowercase().ends_with(own)) =>
                {
                    bail!("{} must be called {stem}", name())
                }
                _ => {}
            }
        }
        folder.cases.sort_by(|a, b| a.id.cmp(&b.id));
        if let Some([one, other]) = folder.cases.windows(2).find(|pair| pair[0].id == pair[1].id) {
            let [one, other] = [one, other].map(|case| self.source.name_of(&case.input));
            bail!("{one} and {other} would be one case: rename one of them");
        }
        Ok(folder)
    }

    fn with_the_problems_grading(&mut self, own: GroupSettings, file: &str) -> GroupSettings {
        let grading = &self.metadata.grading;
        let overruled = [
            ("accept_score", own.accept_score.is_some() && grading.accept_score.is_some()),
            ("reject_score", own.reject_score.is_some() && grading.reject_score.is_some()),
            ("range", own.range.is_some() && grading.range.is_some()),
            ("on_reject", own.on_reject.is_some() && grading.on_reject().is_some()),
        ];
        for (key, _) in overruled.into_iter().filter(|(_, is_in_both)| *is_in_both) {
            self.warnings
                .push(format!("{file}: {key} is passed over, since `grading` in problem.yaml sets it"));
        }
        GroupSettings {
            accept_score: grading.accept_score.or(own.accept_score),
            reject_score: grading.reject_score.or(own.reject_score),
            range: grading.range.clone().or(own.range),
            on_reject: grading.on_reject().or(own.on_reject),
            ..own
        }
    }

    /// Points that would count for nothing must not pass in silence.
    fn check_points(&mut self, settings: &GroupSettings, id: &str, file: &str) -> Result<()> {
        if !self.metadata.is_scoring && (settings.max_score.is_some() || settings.accept_score.is_some()) {
            self.warnings
                .push(format!("{file} gives points, which count only with `type: scoring` in problem.yaml"));
        }
        ensure!(
            !self.metadata.is_scoring || settings.max_score.is_none() || id.matches('/').count() < 2,
            "{file}: groups do not nest, so max_score belongs in a folder directly under data/secret"
        );
        Ok(())
    }

    /// Whether a folder at the top is one to read.
    fn holds_cases(&mut self, Entry { name, path, .. }: &Entry) -> bool {
        if self.is_plain() {
            let mut of_programs = VALIDATOR_FOLDERS.iter().chain(&INPUT_VALIDATOR_FOLDERS);
            return name != "submissions" && !of_programs.any(|own| own == name);
        }
        let is_known = name == "sample" || name == "secret";
        if !is_known && !NOT_CASES.contains(&name.as_str()) {
            let name = self.source.name_of(path);
            self.warnings.push(format!("{name} is passed over: cases lie in data/sample and data/secret"));
        }
        is_known
    }

    pub fn folder_settings(&self, entries: &[Entry]) -> Result<(GroupSettings, Option<PathBuf>)> {
        let is_settings = |entry: &&Entry| {
            let (stem, extension) = split(entry);
            matches!(&*stem.to_lowercase(), "testdata" | "test_group")
                && matches!(&*extension, "yaml" | "yml")
        };
        let mut found = entries.iter().filter(is_settings);
        let Some(Entry { path, .. }) = found.next() else { return Ok(Default::default()) };
        let name = self.source.name_of(path);
        ensure!(!self.is_plain(), "{name} belongs to a package: name the folder that holds its problem.yaml");
        ensure!(found.next().is_none(), "{name} has a second file of settings beside it: keep one");
        Ok((self.settings(path)?, Some(path.clone())))
    }

    fn settings(&self, path: &Path) -> Result<GroupSettings> {
        let keys: Value = self.source.yaml(path, &self.metadata.constants)?;
        let name = self.source.name_of(path);
        check_keys(&keys, KEYS).context(name.clone())?;
        ensure!(keys["static_validation_score"].is_null(), "{name}: static validation is not supported");
        ensure!(
            keys["scoring"].is_null() || !self.metadata.is_scoring,
            "{name}: the draft key `scoring` is not supported: use max_score and score_aggregation"
        );
        self.source.yaml(path, &self.metadata.constants)
    }
}

pub fn is_hidden(name: &str) -> bool {
    let name = name.to_lowercase();
    ["secret", "hidden", "private"].iter().any(|word| name.contains(word))
}

/// The stem, and the extension in lower case.
fn split(entry: &Entry) -> (&str, String) {
    (entry.name.rsplit_once('.').map_or(&entry.name, |(stem, _)| stem), files::extension(&entry.path))
}
