//! Reads a saved results file. Any tool may have written it, so what is left out is filled in, and what
//! contradicts itself is refused here, before a report can rely on it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{CaseInfo, Command, FORMAT, Results, SolverInfo, SuiteInfo};
use crate::model::{CaseContent, split_id};
use crate::support::files;

/// A file that some command saved with `--json`. It is read as a stream, so it may be of any size.
pub struct Saved {
    /// What to call the file in a message.
    pub name: String,
    /// The command that wrote it, which tells what else it holds.
    pub command: Option<String>,
    file: File,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `format` and `results`")]
struct Header {
    format: u32,
    command: Option<String>,
}

/// Copies what is read from a pipe, so that it can be read a second time.
struct Tee<'a>(&'a File, &'a File);

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.write_all(&buffer[..length]).map(|()| length)
    }
}

impl Saved {
    pub fn open(path: &Path) -> Result<Self> {
        let name = files::name_of(path);
        let source = files::open(path).with_context(|| format!("cannot read {name}"))?;
        let (header, file) = if path != "-" && source.metadata()?.is_file() {
            (parse(&source), source)
        } else {
            let copy = tempfile::tempfile()?;
            (parse(Tee(&source, &copy)), copy)
        };
        let Header { format, command } = header.with_context(|| {
            format!("{name} is not a results file, such as run, grade, bench or duel saves with --json")
        })?;
        files::check_format(format, FORMAT).context(name.clone())?;
        Ok(Self { name, command, file })
    }

    /// Whether the file starts as the results that the referee saves do.
    pub fn is_at(path: &Path) -> bool {
        let mut start = String::new();
        let _ = File::open(path).and_then(|file| files::decoded(file).take(4096).read_to_string(&mut start));
        let start: String = start.split_whitespace().collect();
        start.starts_with('{') && [r#""format":"#, r#""results":["#].iter().any(|key| start.contains(key))
    }

    pub fn is_duel(&self) -> bool {
        self.command.as_deref() == Some("duel")
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        (&self.file).rewind()?;
        Ok(parse(&self.file)?)
    }

    pub fn results(&self) -> Result<Results> {
        ensure!(!self.is_duel(), "{} holds the games of a tournament, not verdicts on cases", self.name);
        self.parse().and_then(Results::settled).with_context(|| self.name.clone())
    }
}

fn parse<T: DeserializeOwned>(source: impl Read) -> serde_json::Result<T> {
    serde_json::from_reader(BufReader::new(files::decoded(source)))
}

impl Results {
    pub fn read(path: &Path) -> Result<Self> {
        Saved::open(path)?.results()
    }

    /// Several times as fast as [`Results::read`], for a file that is in memory.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let results: Self =
            serde_json::from_str(text).context("it is damaged, or not the results of run or bench")?;
        files::check_format(results.format, FORMAT)?;
        results.settled()
    }

    fn settled(mut self) -> Result<Self> {
        self.complete()?;
        self.check()?;
        if let Some((bench, first)) = self.bench.as_mut().zip(self.solvers.first()) {
            bench.rank(&first.name);
        }
        Ok(self)
    }

    /// Lists every solver, case and suite that a record names, puts the records in their order, and ranks their scores.
    pub(super) fn complete(&mut self) -> Result<()> {
        let mut solvers = places("solver", self.solvers.iter().map(|solver| solver.name.clone()))?;
        let mut cases = places("case", self.cases.iter().map(|case| case.id.clone()))?;
        let mut suites = places("suite", self.suites.iter().map(|suite| suite.name.as_str().into()))?;
        for record in &mut self.results {
            let solver = place_of(&record.solver, &mut solvers, &mut self.solvers, SolverInfo::named);
            let case = place_of(&record.case, &mut cases, &mut self.cases, CaseInfo::named);
            record.solver = self.solvers[solver].name.clone();
            record.case = self.cases[case].id.clone();
            record.suite = self.cases[case].suite.clone();
        }
        for case in &self.cases {
            place_of(&case.suite, &mut suites, &mut self.suites, SuiteInfo::named);
        }
        self.cases.sort_by_cached_key(|case| suites[&case.suite]);
        let cases = places("case", self.cases.iter().map(|case| case.id.clone()))?;
        self.results.sort_by_cached_key(|record| (cases[&record.case], solvers[&record.solver]));
        match self
            .results
            .windows(2)
            .find(|pair| (&pair[0].case, &pair[0].solver) == (&pair[1].case, &pair[1].solver))
        {
            Some([record, _]) => bail!("the result of {} on {} is repeated", record.solver, record.case),
            _ => {
                self.rank_scores();
                Ok(())
            }
        }
    }

    fn check(&self) -> Result<()> {
        ensure!((0.0..=1.0).contains(&self.partial_credit), "partial_credit must be from 0 to 1");
        self.marking.check()?;
        ensure!(self.max_loss.is_none_or(|loss| loss >= 0.0), "max_loss cannot be negative");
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
        Self { name: name.into(), time_factor: 1.0, ..Self::default() }
    }
}

impl CaseInfo {
    fn named(id: &str) -> Self {
        Self { id: id.into(), suite: split_id(id).0.into(), content: CaseContent::Unknown, void: false }
    }
}

impl SuiteInfo {
    fn named(name: &str) -> Self {
        Self { name: name.to_owned(), weight: 1.0, hidden: false, time_limit_ms: None }
    }
}
