//! A package's own submissions, and what their folders and `submissions.yaml` expect of them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::glob::Glob;
use super::metadata::{Metadata, Version};
use super::programs::{is_disabled, is_python_2, language_named};
use super::source::{ProgramFiles, Source};
use super::values::{WordList, check_keys, plain_text};
use crate::model::Verdict;
use crate::program::Hints;
use crate::support::yaml::{Entries, Scalar};

const RULE_KEYS: &str = "permitted required score message use_for_time_limit";
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// The format's four verdicts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Accepted,
    Wrong,
    TooSlow,
    Crashed,
}

#[derive(Default)]
pub struct Submissions {
    pub filed: Vec<Submission>,
    /// The names of those that nothing is expected of.
    pub passed_over: Vec<String>,
}

pub struct Submission {
    /// Its path under `submissions/`.
    pub name: String,
    pub files: ProgramFiles,
    pub hints: Hints,
    pub expectations: Vec<Expectation>,
    /// Whether the time limit must leave room for it.
    pub sets_time_limit: bool,
    /// Whether it should be too slow by a wide margin.
    pub must_time_out: bool,
}

#[derive(Debug, Clone)]
pub enum Expectation {
    Cases(Rule),
    /// The verdict of the whole, by the legacy rules for groups.
    Overall(Kind),
    /// Accepted as a whole, with less than the best score.
    Partial,
    BuildError,
}

#[derive(Debug, Clone, Default)]
pub struct Rule {
    /// The groups or cases that it is about, unless that is all of them.
    pub scope: Option<Glob>,
    pub permitted: Option<Vec<Kind>>,
    /// At least one case must get one of these.
    pub required: Option<Vec<Kind>>,
    pub points: Option<(f64, f64)>,
    /// Part of some case's message for staff.
    pub message: Option<String>,
}

#[derive(Deserialize)]
struct RuleEntry {
    permitted: Option<WordList>,
    required: Option<WordList>,
    score: Option<Value>,
    message: Option<Scalar<String>>,
}

pub fn read(source: &Source, metadata: &Metadata, is_legacy: bool, hints: &Hints) -> Result<Submissions> {
    let mut submissions = Submissions::default();
    let Some(top) = source.find("submissions") else { return Ok(submissions) };
    let path = top.join("submissions.yaml");
    let name = source.name_of(&path);
    let file: Option<Entries<Option<Map<String, Value>>>> =
        if path.exists() { source.yaml(&path, &metadata.constants)? } else { None };
    let mut entries = Vec::new();
    for (pattern, keys) in file.map_or(Vec::new(), |file| file.0) {
        entries.push((
            Glob::new(&pattern).with_context(|| format!("{name}: {pattern}"))?,
            keys.unwrap_or_default(),
        ));
    }
    let mut names = Vec::new();
    for folder in source.entries(&top)?.iter().filter(|entry| entry.path != path) {
        if !folder.is_folder {
            submissions.passed_over.push(folder.name.clone());
            continue;
        }
        for entry in source.entries(&folder.path)?.iter().filter(|entry| !is_disabled(entry)) {
            let own = format!("{}/{}", folder.name, entry.name);
            names.push(own.clone());
            let mut expectations = Vec::from_iter(of_folder(&folder.name, is_legacy));
            let (mut hints, mut use_for_time_limit) = (hints.clone(), Value::Null);
            for (glob, keys) in entries.iter().filter(|(glob, _)| glob.covers(&own)) {
                let is_the_folder = glob.text.trim_end_matches('/') == folder.name;
                add_rules(&mut expectations, keys, is_the_folder)
                    .with_context(|| format!("{name}: {}", glob.text))?;
                let text = |key| keys.get(key).and_then(Value::as_str);
                hints.language = text("language").map(language_named).or(hints.language);
                hints.entry = text("entrypoint").map(str::to_owned).or(hints.entry);
                use_for_time_limit = keys.get("use_for_time_limit").cloned().unwrap_or(use_for_time_limit);
            }
            if expectations.is_empty() {
                submissions.passed_over.push(own);
                continue;
            }
            if metadata.version != Version::Current && is_python_2(&entry.path) {
                hints.language = Some("python2".to_owned());
            }
            let (lower, upper) = time_bounds(&expectations, &use_for_time_limit);
            let files = source.program(&entry.path, &metadata.constants)?;
            let submission = Submission {
                name: own,
                files,
                hints,
                expectations,
                sets_time_limit: lower,
                must_time_out: upper,
            };
            submissions.filed.push(submission);
        }
    }
    let unmatched = entries.iter().filter(|(glob, _)| !names.iter().any(|name| glob.covers(name)));
    submissions
        .passed_over
        .extend(unmatched.map(|(glob, _)| format!("{} in submissions.yaml (it matches nothing)", glob.text)));
    Ok(submissions)
}

fn of_folder(name: &str, is_legacy: bool) -> Option<Expectation> {
    use Kind::*;
    let cases = |permitted: &[Kind], required: &[Kind]| {
        let required = (!required.is_empty()).then(|| required.to_vec());
        Expectation::Cases(Rule { permitted: Some(permitted.to_vec()), required, ..Rule::default() })
    };
    let one = |kind| if is_legacy { Expectation::Overall(kind) } else { cases(&[Accepted, kind], &[kind]) };
    Some(match name {
        "accepted" => cases(&[Accepted], &[]),
        "wrong_answer" | "no_output" => one(Wrong),
        "time_limit_exceeded" => one(TooSlow),
        "run_time_error" | "output_limit" => one(Crashed),
        "rejected" => cases(&[Accepted, Wrong, TooSlow, Crashed], &[Wrong, TooSlow, Crashed]),
        "brute_force" => cases(&[Accepted, TooSlow, Crashed], &[TooSlow, Crashed]),
        "partially_accepted" if is_legacy => Expectation::Partial,
        "compile_error" | "compiler_error" => Expectation::BuildError,
        _ => return None,
    })
}

/// An entry that is named as a folder replaces that folder's own keys. Any other adds to them.
fn add_rules(
    expectations: &mut Vec<Expectation>,
    keys: &Map<String, Value>,
    is_the_folder: bool,
) -> Result<()> {
    let own = rule(Value::Object(keys.clone()))?;
    if let Some(Expectation::Cases(usual)) = expectations.first_mut().filter(|_| is_the_folder) {
        usual.permitted.take_if(|_| own.permitted.is_some());
        usual.required.take_if(|_| own.required.is_some());
    }
    let says_something = own.permitted.is_some() || own.required.is_some() || own.points.is_some();
    expectations.extend((says_something || own.message.is_some()).then_some(Expectation::Cases(own)));
    let is_group = |key: &str| !RULE_KEYS.split(' ').chain(OTHER_KEYS).any(|known| known == key);
    for (group, keys) in keys.iter().filter(|(key, _)| is_group(key)) {
        ensure!(keys.is_object(), "unknown key {group:?}");
        let scoped = check_keys(keys, RULE_KEYS).and_then(|()| rule(keys.clone())).context(group.clone())?;
        expectations.push(Expectation::Cases(Rule { scope: Some(Glob::new(group)?), ..scoped }));
    }
    Ok(())
}

fn rule(keys: Value) -> Result<Rule> {
    let RuleEntry { permitted, required, score, message } = serde_json::from_value(keys)?;
    let kinds = |words: Option<WordList>| {
        words.map(|words| words.0.iter().map(|word| word.parse()).collect()).transpose()
    };
    let number = |value: &Value| plain_text(value)?.parse().ok();
    let score: Option<Vec<Option<f64>>> = score
        .map(|score| score.as_array().map_or(vec![number(&score)], |ends| ends.iter().map(number).collect()));
    let points = match score.as_deref() {
        None => None,
        Some(&[Some(points)]) => Some((points, points)),
        Some(&[Some(least), Some(most)]) => Some((least, most)),
        Some(_) => bail!("score must be a number, or a list of two"),
    };
    let message = message.map(|message| message.0);
    Ok(Rule { scope: None, permitted: kinds(permitted)?, required: kinds(required)?, points, message })
}

/// Whether a submission bounds the time limit from below, and from above.
fn time_bounds(expectations: &[Expectation], choice: &Value) -> (bool, bool) {
    let is_lower = |expectation: &Expectation| matches!(expectation, Expectation::Cases(Rule { scope: None, permitted: Some(kinds), .. }) if !kinds.contains(&Kind::TooSlow));
    let is_upper = |expectation: &Expectation| match expectation {
        Expectation::Cases(rule) => rule.required.as_deref() == Some(&[Kind::TooSlow]),
        other => matches!(other, Expectation::Overall(Kind::TooSlow)),
    };
    match choice {
        Value::Bool(false) => (false, false),
        Value::String(bound) => (bound == "lower", bound == "upper"),
        _ => (expectations.iter().any(is_lower), expectations.iter().any(is_upper)),
    }
}

impl Kind {
    /// `None` if the solver did not run, or was not judged.
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Self::Accepted),
            Verdict::WrongAnswer => Some(Self::Wrong),
            Verdict::TimeLimit => Some(Self::TooSlow),
            Verdict::Crash | Verdict::MemoryLimit | Verdict::OutputLimit => Some(Self::Crashed),
            _ => None,
        }
    }
}

impl FromStr for Kind {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_uppercase() {
            "AC" => Ok(Self::Accepted),
            "WA" => Ok(Self::Wrong),
            "TLE" => Ok(Self::TooSlow),
            "RTE" => Ok(Self::Crashed),
            _ => bail!("{text:?} is not one of AC, WA, TLE, RTE"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Accepted => Verdict::Accepted.fmt(f),
            Self::Wrong => Verdict::WrongAnswer.fmt(f),
            Self::TooSlow => Verdict::TimeLimit.fmt(f),
            Self::Crashed => Verdict::Crash.fmt(f),
        }
    }
}
