//! A package's own submissions, and what their folders and `submissions.yaml` expect of them.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::domjudge;
use super::expectations::{Bound, Expectation, Expectations, Kind, Rule};
use super::glob::Glob;
use super::metadata::{Metadata, Version};
use super::programs::{is_disabled, is_python_2, language_named};
use super::source::{ProgramFiles, Source};
use super::values::{WordList, check_keys, plain_text};
use crate::program::Hints;
use crate::support::yaml::{Entries, Scalar};

const RULE_KEYS: &str = "permitted required score message use_for_time_limit";
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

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
    pub expectations: Expectations,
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
            let marked = domjudge::expected_results(&entry.path, kind_of_folder(&folder.name));
            let filed = of_folder(&folder.name, is_legacy, metadata);
            let is_one_verdict = filed.is_none() || kind_of_folder(&folder.name).is_some();
            let mut each = Vec::from_iter(marked.filter(|_| is_one_verdict).or(filed));
            let (mut hints, mut bound) = (hints.clone(), None);
            for (glob, keys) in entries.iter().filter(|(glob, _)| glob.covers(&own)) {
                let is_the_folder = glob.text.trim_end_matches('/') == folder.name;
                add_rules(&mut each, keys, is_the_folder)
                    .with_context(|| format!("{name}: {}", glob.text))?;
                let text = |key| keys.get(key).and_then(Value::as_str);
                hints.language = text("language").map(language_named).or(hints.language);
                hints.entry = text("entrypoint").map(str::to_owned).or(hints.entry);
                bound = keys.get("use_for_time_limit").map_or(bound, chosen_bound);
            }
            if metadata.is_scoring {
                each.extend(
                    domjudge::expected_score(&entry.path).with_context(|| source.name_of(&entry.path))?,
                );
            }
            if each.is_empty() {
                submissions.passed_over.push(own);
                continue;
            }
            if metadata.version != Version::Current && is_python_2(&entry.path) {
                hints.language = Some("python2".to_owned());
            }
            let files = source.program(&entry.path, &metadata.constants)?;
            let expectations = Expectations { each, bound, is_right: folder.name == "accepted" };
            submissions.filed.push(Submission { name: own, files, hints, expectations });
        }
    }
    let unmatched = entries.iter().filter(|(glob, _)| !names.iter().any(|name| glob.covers(name)));
    submissions
        .passed_over
        .extend(unmatched.map(|(glob, _)| format!("{} in submissions.yaml (it matches nothing)", glob.text)));
    Ok(submissions)
}

/// The verdict that a folder is named after.
fn kind_of_folder(name: &str) -> Option<Kind> {
    match name {
        "accepted" => Some(Kind::Accepted),
        "wrong_answer" | "no_output" => Some(Kind::Wrong),
        "time_limit_exceeded" => Some(Kind::TooSlow),
        "run_time_error" | "output_limit" => Some(Kind::Crashed),
        _ => None,
    }
}

fn of_folder(name: &str, is_legacy: bool, metadata: &Metadata) -> Option<Expectation> {
    use Kind::*;
    // A plain folder that gives points has no verdict of the whole.
    let has_overall_verdict = is_legacy && !(metadata.version == Version::PlainFolder && metadata.is_scoring);
    Some(match (kind_of_folder(name), name) {
        (Some(Accepted), _) => Expectation::accepted(),
        (Some(kind), _) if has_overall_verdict => Expectation::Overall(kind),
        (Some(kind), _) => Expectation::cases(&[Accepted, kind], &[kind]),
        (_, "rejected") => {
            Expectation::cases(&[Accepted, Wrong, TooSlow, Crashed], &[Wrong, TooSlow, Crashed])
        }
        (_, "brute_force") => Expectation::cases(&[Accepted, TooSlow, Crashed], &[TooSlow, Crashed]),
        (_, "partially_accepted") if is_legacy => Expectation::Partial,
        (_, "compile_error" | "compiler_error") => Expectation::BuildError,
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
        let bound = keys.get("use_for_time_limit").and_then(chosen_bound);
        expectations.push(Expectation::Cases(Rule { scope: Some(Glob::new(group)?), bound, ..scoped }));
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
    Ok(Rule { permitted: kinds(permitted)?, required: kinds(required)?, points, message, ..Rule::default() })
}

/// What `use_for_time_limit` asks for, unless it leaves that to the verdicts.
fn chosen_bound(choice: &Value) -> Option<Bound> {
    match &*plain_text(choice)?.to_lowercase() {
        "true" => None,
        "lower" => Some(Bound::Lower),
        "upper" => Some(Bound::Upper),
        _ => Some(Bound::Neither),
    }
}
