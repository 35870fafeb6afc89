//! Reads a saved results file. Any tool may have written it, so what is left out is filled in, and what
//! contradicts itself is refused here, before a report can rely on it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use serde::Deserialize;

use super::{CaseInfo, Command, FORMAT, Results, SolverInfo, SuiteInfo};
use crate::case::split_id;
use crate::support::files;

const LARGEST_FILE: ByteSize = ByteSize::mib(512);

/// The text of a file that some command saved with `--json`.
pub struct Saved {
    /// What to call the file in a message.
    pub name: String,
    pub text: String,
    /// The command that wrote it, which tells what else it holds.
    pub command: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `format` and `results`")]
struct Header {
    format: u32,
    command: Option<String>,
}

impl Saved {
    pub fn read(path: &Path) -> Result<Self> {
        let (name, text) = (files::name_of(path), files::read_text(path, LARGEST_FILE)?);
        let Header { format, command } = serde_json::from_str(&text).with_context(|| {
            format!("{name} is not a results file, such as run, grade, bench or duel saves with --json")
        })?;
        files::check_format(format, FORMAT).context(name.clone())?;
        Ok(Self { name, text, command })
    }

    pub fn is_duel(&self) -> bool {
        self.command.as_deref() == Some("duel")
    }

    pub fn results(self) -> Result<Results> {
        if self.is_duel() {
            bail!("{} holds Dice Duel games, not verdicts on cases", self.name);
        }
        let parse = || {
            let mut results: Results = serde_json::from_str(&self.text)?;
            results.complete()?;
            results.check()?;
            if let Some((bench, first)) = results.bench.as_mut().zip(results.solvers.first()) {
                bench.rank(&first.name);
            }
            anyhow::Ok(results)
        };
        parse().context(self.name)
    }
}

impl Results {
    pub fn read(path: &Path) -> Result<Self> {
        Saved::read(path)?.results()
    }

    /// Lists every solver, case and suite that a record names, and puts the records in their order.
    pub(super) fn complete(&mut self) -> Result<()> {
        let mut solvers = places("solver", self.solvers.iter().map(|solver| solver.name.clone()))?;
        let mut cases = places("case", self.cases.iter().map(|case| case.id.clone()))?;
        let mut suites = places("suite", self.suites.iter().map(|suite| suite.name.as_str().into()))?;
        for record in &mut self.results {
            let solver = place_of(&record.solver, &mut solvers, &mut self.solvers, SolverInfo::named);
            let case = place_of(&record.case, &mut cases, &mut self.cases, CaseInfo::named);
            record.solver = self.solvers[solver].name.clone();
            record.case = self.cases[case].id.clone();
        }
        for case in &self.cases {
            place_of(split_id(&case.id).0, &mut suites, &mut self.suites, SuiteInfo::named);
        }
        self.cases.sort_by_cached_key(|case| suites[split_id(&case.id).0]);
        let cases = places("case", self.cases.iter().map(|case| case.id.clone()))?;
        self.results.sort_by_cached_key(|record| (cases[&record.case], solvers[&record.solver]));
        match self
            .results
            .windows(2)
            .find(|pair| (&pair[0].case, &pair[0].solver) == (&pair[1].case, &pair[1].solver))
        {
            Some([record, _]) => bail!("the result of {} on {} is repeated", record.solver, record.case),
            _ => Ok(()),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!((0.0..=1.0).contains(&self.partial_credit), "partial_credit must be from 0 to 1");
        for SuiteInfo { name, weight, .. } in &self.suites {
            ensure!((0.0..=1e9).contains(weight), "the weight of suite {name} must be from 0 to a billion");
        }
        if let Some(part) = &self.part {
            ensure!(
                !part.shards.is_empty() && part.shards.is_sorted_by(|a, b| a < b),
                "part.shards must list one shard or more, in rising order"
            );
        }
        ensure!(
            self.bench.is_some() == (self.command == Command::Bench),
            "the results of the bench command, and no others, have the key `bench`"
        );
        self.bench.as_ref().map_or(Ok(()), |bench| bench.check(self))
    }
}

type Places = HashMap<Arc<str>, usize>;

fn places(noun: &str, names: impl Iterator<Item = Arc<str>>) -> Result<Places> {
    let mut places = Places::new();
    for (place, name) in names.enumerate() {
        ensure!(places.insert(name.clone(), place).is_none(), "{noun} {name} is listed twice");
    }
    Ok(places)
}

/// Where `name` stands in `items`, to whose end it is added if need be.
fn place_of<T>(name: &str, places: &mut Places, items: &mut Vec<T>, named: fn(&str) -> T) -> usize {
    places.get(name).copied().unwrap_or_else(|| {
        places.insert(name.into(), items.len());
        items.push(named(name));
        items.len() - 1
    })
}

impl SolverInfo {
    fn named(name: &str) -> Self {
        Self { name: name.into(), language: None, time_factor: 1.0, problem: None, build_log: None }
    }
}

impl CaseInfo {
    fn named(id: &str) -> Self {
        Self { id: id.into(), dice: Vec::new(), void: false }
    }
}

impl SuiteInfo {
    fn named(name: &str) -> Self {
        Self { name: name.to_owned(), weight: 1.0, hidden: false, time_limit_ms: None }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use serde_json::{Value, json};

    use super::*;
    use crate::report::timing::Detail;
    use crate::report::{self, Format};
    use crate::results::merge;
    use crate::support::seeded;

    const SAMPLES: &[&str] = &[
        include_str!("../../tests/data/formats/run.json"),
        include_str!("../../tests/data/formats/shard.json"),
        include_str!("../../tests/data/formats/grade.json"),
        include_str!("../../tests/data/formats/bench.json"),
    ];

    /// The JSON pointer of every value inside `value`.
    fn pointers(value: &Value) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(entries) => entries.iter().map(|(key, child)| (key.clone(), child)).collect(),
            Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
            _ => Vec::new(),
        };
        let below = |(key, child): (String, &Value)| {
            pointers(child).into_iter().chain([String::new()]).map(move |rest| format!("/{key}{rest}"))
        };
        children.into_iter().flat_map(below).collect()
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn a_file_with_one_odd_value_is_refused_or_renders_in_every_format(
            sample in select(SAMPLES),
            place: Index,
            odd in select(vec![json!(null), json!([]), json!(""), json!(0), json!(99), json!(u64::MAX), json!("crash")]),
        ) {
            let mut file: Value = serde_json::from_str(sample).unwrap();
            let pointer = place.get(&pointers(&file)).clone();
            *file.pointer_mut(&pointer).unwrap() = odd;
            let saved = Saved { name: String::new(), text: file.to_string(), command: None };
            if let Ok((results, _)) = saved.results().and_then(|results| merge(vec![(String::new(), results)])) {
                prop_assert!(!report::for_terminal(&results, Detail::Full).is_empty());
                for format in [Format::Json, Format::Junit, Format::Csv, Format::Markdown, Format::Html] {
                    prop_assert!(format.write(&results, &mut std::io::sink()).is_ok());
                }
            }
        }
    }
}
