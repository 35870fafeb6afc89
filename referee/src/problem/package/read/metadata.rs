//! `problem.yaml`. Real packages mix the keys of the format's versions, so each key means the same in all of them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::grading::{self, Grading};
use super::source::{Constants, Source};
use super::values::{WordList, check_keys, plain_text};
use crate::launch::Limits;
use crate::support::yaml::{Amount, Count, Entries, Scalar, Switch};

const KEYS: &str = "problem_format_version type name validation validator_flags limits grading scoring constants \
    uuid version author credits source source_url license rights_owner embargo_until keywords languages libraries \
    allow_file_writing verified comment ans_is_output answer_validator_args";
const LIMITS: &str = "time_limit time_resolution time_multiplier time_multipliers time_safety_margin memory output \
    validation_time validation_memory validation_output validation_passes code compilation_time compilation_memory \
    generator_time visualizer_time";
const MOST_PASSES: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    problem_format_version: Option<Scalar<String>>,
    #[serde(rename = "type")]
    kind: WordList,
    name: Value,
    validation: WordList,
    validator_flags: WordList,
    limits: Option<LimitsEntry>,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    constants: Option<Entries<Value>>,
    ans_is_output: Option<Scalar<Switch>>,
}

#[derive(Default, Deserialize)]
struct LimitsEntry {
    time_limit: Number,
    time_resolution: Number,
    time_multiplier: Number,
    time_safety_margin: Number,
    time_multipliers: Option<Multipliers>,
    memory: Number,
    output: Number,
    validation_time: Number,
    validation_memory: Number,
    validation_output: Number,
    validation_passes: Option<Scalar<Count>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Number,
    time_limit_to_tle: Number,
}

type Number = Option<Scalar<Amount>>;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Version {
    /// Cases in a folder, with no settings.
    #[default]
    PlainFolder,
    Legacy,
    /// 2025-09, and its drafts.
    Current,
    Polygon,
}

pub struct Metadata {
    pub version: Version,
    pub name: Option<String>,
    pub is_scoring: bool,
    /// Its cases are being made, so it may lack them or their answers.
    pub is_unfinished: bool,
    pub is_interactive: bool,
    /// How often a solver may be run on one case, if the problem is multi-pass.
    pub most_passes: Option<usize>,
    /// Whether each answer file is a right output, if the package says.
    pub answers_are_outputs: Option<bool>,
    /// Whether fewer points are better.
    pub minimises: bool,
    /// What `validation` says, if it is there.
    pub has_validator: Option<bool>,
    pub validator_gives_scores: bool,
    pub validator_flags: Vec<String>,
    pub limits: PackageLimits,
    pub constants: Constants,
    pub grading: Grading,
    /// Of what the file asks for, and will not get.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct PackageLimits {
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub output_bytes: Option<u64>,
    /// An inferred time limit is this many times the slowest accepted run, rounded up to `time_resolution`.
    pub time_multiplier: f64,
    pub time_resolution: Duration,
    /// A submission that must be too slow should need this many times the limit.
    pub time_margin: f64,
    pub validation_time: Duration,
    pub validation_memory_bytes: u64,
    pub validation_output_bytes: u64,
}

impl Metadata {
    pub fn read(source: &Source) -> Result<Self> {
        let Some(path) = source.find("problem.yaml") else {
            let entries = source.entries(&source.root)?;
            if let Some(misnamed) =
                entries.iter().find(|entry| entry.name.to_lowercase().starts_with("problem.y"))
            {
                bail!("{} must be called problem.yaml", source.name_of(&misnamed.path));
            }
            let version =
                if source.find("data/secret").is_some() { Version::Legacy } else { Version::PlainFolder };
            return Self::usual(version)?.with_domjudge_limit(source);
        };
        let keys: Value = source.yaml(&path, &Constants::default())?;
        let checked =
            check_keys(&keys, KEYS).and_then(|()| check_keys(&keys["limits"], LIMITS).context("limits"));
        checked.with_context(|| source.name_of(&path))?;
        let file: File = source.yaml(&path, &Constants::default())?;
        let metadata = file.version().and_then(|version| Self::of(file, version));
        let name = source.name_of(&path);
        let grading = if keys["grading"].is_null() { &keys["scoring"] } else { &keys["grading"] };
        let warnings = unheeded(&keys, grading).map(|words| format!("{name}: {words}")).collect();
        Self { warnings, ..metadata.context(name)? }.with_domjudge_limit(source)
    }

    /// That of a problem which says nothing of itself.
    pub fn usual(version: Version) -> Result<Self> {
        Self::of(File::default(), version)
    }

    fn of(file: File, version: Version) -> Result<Self> {
        let (kind, validation) = (file.kind.in_lower_case(), file.validation.in_lower_case());
        let has = |words: &[String], word: &str| words.iter().any(|own| own == word);
        for (key, words, known) in [
            ("type", &kind, ["pass-fail", "scoring", "interactive", "multi-pass"].as_slice()),
            ("validation", &validation, &["default", "custom", "interactive", "score", "multi-pass"]),
        ] {
            match words.iter().find(|word| !known.contains(&word.as_str())).map(String::as_str) {
                Some("submit-answer") => bail!("submit-answer problems are not supported"),
                Some(word) => bail!("{key}: {word:?} is not one of {}", known.join(", ")),
                None => {}
            }
        }
        ensure!(
            !(has(&kind, "scoring") && has(&kind, "pass-fail")),
            "type: it is either scoring or pass-fail"
        );
        let (grading, limits) = (file.grading.unwrap_or_default(), file.limits.unwrap_or_default());
        let most_passes = (has(&kind, "multi-pass") || has(&validation, "multi-pass"))
            .then(|| limits.validation_passes.map_or(2, |Scalar(Count(most))| most));
        ensure!(
            most_passes.is_none_or(|most| (2..=MOST_PASSES).contains(&most)),
            "validation_passes must be from 2 to {MOST_PASSES}"
        );
        let name =
            file.name.get("en").or_else(|| file.name.as_object()?.values().next()).unwrap_or(&file.name);
        Ok(Self {
            is_unfinished: false,
            version,
            name: plain_text(name),
            is_scoring: has(&kind, "scoring"),
            is_interactive: has(&kind, "interactive") || has(&validation, "interactive"),
            most_passes,
            answers_are_outputs: file.ans_is_output.map(|Scalar(Switch(is_so))| is_so),
            minimises: grading.minimises()?,
            has_validator: (!validation.is_empty()).then(|| !has(&validation, "default")),
            validator_gives_scores: has(&validation, "score"),
            validator_flags: file.validator_flags.0,
            limits: limits.read(version)?,
            constants: constants(file.constants.map_or(Vec::new(), |entries| entries.0)),
            grading,
            warnings: Vec::new(),
        })
    }

    /// Where the cases are, from the top of the problem.
    pub fn data_folder(&self) -> &'static Path {
        Path::new(if self.version == Version::PlainFolder { "" } else { "data" })
    }

    /// DOMjudge keeps the time limit in a file of its own.
    fn with_domjudge_limit(mut self, source: &Source) -> Result<Self> {
        for (file, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let Some(path) = source.find(file).filter(|_| self.limits.time.is_none()) else { continue };
            let text = source.text(&path)?;
            let mut values = text.lines().filter_map(|line| line.trim().strip_prefix(key));
            if let Some(value) = values.find(|value| !value.is_empty()) {
                let amount = value.trim_matches([' ', '=', '"', '\'']).parse().map_err(anyhow::Error::msg);
                let time = amount.and_then(|amount| seconds("the time limit", Some(Scalar(amount))));
                self.limits.time = time.with_context(|| source.name_of(&path))?;
            }
        }
        Ok(self)
    }
}

impl PackageLimits {
    pub fn of_validator(&self) -> Limits {
        Limits { time: Some(self.validation_time), memory_bytes: self.validation_memory_bytes }
    }
}

impl File {
    fn version(&self) -> Result<Version> {
        match self.problem_format_version.as_ref().map_or("legacy", |Scalar(version)| version) {
            "legacy" | "legacy-icpc" => Ok(Version::Legacy),
            "2023-07" | "2023-07-draft" | "2025-09" | "2025-09-draft" => Ok(Version::Current),
            other => bail!("problem_format_version {other} is not supported: legacy and 2025-09 are"),
        }
    }
}

impl LimitsEntry {
    fn read(self, version: Version) -> Result<PackageLimits> {
        let Multipliers { ac_to_time_limit, time_limit_to_tle } = self.time_multipliers.unwrap_or_default();
        let (multiplier, margin) =
            if matches!(version, Version::Current | Version::Polygon) { (2.0, 1.5) } else { (5.0, 2.0) };
        Ok(PackageLimits {
            time: seconds("time_limit", self.time_limit)?,
            memory_bytes: mebibytes("memory", self.memory)?,
            output_bytes: mebibytes("output", self.output)?,
            time_multiplier: positive("the time multiplier", ac_to_time_limit.or(self.time_multiplier), 1e3)?
                .unwrap_or(multiplier),
            time_resolution: seconds("time_resolution", self.time_resolution)?
                .unwrap_or(Duration::from_secs(1)),
            time_margin: positive("the time margin", time_limit_to_tle.or(self.time_safety_margin), 1e3)?
                .unwrap_or(margin),
            validation_time: seconds("validation_time", self.validation_time)?
                .unwrap_or(Duration::from_secs(60)),
            validation_memory_bytes: mebibytes("validation_memory", self.validation_memory)?
                .unwrap_or(2 << 30),
            validation_output_bytes: mebibytes("validation_output", self.validation_output)?
                .unwrap_or(8 << 20),
        })
    }
}

/// The keys that could change a verdict on another judge, and change none here.
fn unheeded(keys: &Value, grading: &Value) -> impl Iterator<Item = String> {
    let limits_languages = !keys["languages"].is_null() && keys["languages"] != "all";
    let unknown =
        check_keys(grading, grading::KEYS).err().map(|error| format!("grading: {error}; it is passed over"));
    let unenforced = [("languages", limits_languages), ("limits.code", !keys["limits"]["code"].is_null())];
    let unenforced = unenforced.into_iter().filter(|(_, is_set)| *is_set);
    unenforced.map(|(key, _)| format!("{key} is not enforced")).chain(unknown)
}

fn positive(key: &str, number: Number, most: f64) -> Result<Option<f64>> {
    let number = number.map(|Scalar(Amount(number))| number);
    ensure!(
        number.is_none_or(|number| (0.001..=most).contains(&number)),
        "{key} must be from 0.001 to {most}"
    );
    Ok(number)
}

pub fn seconds(key: &str, number: Number) -> Result<Option<Duration>> {
    Ok(positive(key, number, 86_400.0)?
        .map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64)))
}

pub fn mebibytes(key: &str, number: Number) -> Result<Option<u64>> {
    Ok(positive(key, number, 1e6)?.map(|mebibytes| (mebibytes * f64::from(1 << 20)) as u64))
}

/// A constant is one value, or a mapping of `value` and its other spellings.
fn constants(entries: Vec<(String, Value)>) -> Constants {
    let mut constants = Vec::new();
    for (name, value) in entries {
        let variants = value.as_object().into_iter().flatten();
        let variants = variants.map(|(variant, value)| (format!("{name}.{variant}"), value));
        let main = value.get("value").unwrap_or(&value);
        let all = variants.chain([(name.clone(), main), (format!("{name}.value"), main)]);
        constants.extend(all.filter_map(|(name, value)| Some((name, plain_text(value)?))));
    }
    Constants(constants)
}
