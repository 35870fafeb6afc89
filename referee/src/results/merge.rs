//! Joins saved results into one: the shards of a run, or whole runs of other solvers or on other cases.
//! Merged shards stand in the order that one machine would have given.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, bail, ensure};

use super::{CaseInfo, Command, Part, Results, Shard, SolverInfo, SuiteInfo};

/// The merged results, and the shards that they lack. Each of `files` comes with its name.
pub fn merge(files: Vec<(String, Results)>) -> Result<(Results, Vec<Shard>)> {
    let ((first_name, first), others) = files.split_first().context("there is nothing to merge")?;
    for (name, other) in others {
        if let Some(why) = mismatch(first, other) {
            bail!("{first_name} and {name} do not belong together: {why}");
        }
    }
    let shards = || {
        let parts = files.iter().filter_map(|(name, results)| Some((name.as_str(), results.part.as_ref()?)));
        parts.flat_map(|(name, part)| part.shards.iter().map(move |&shard| (shard, name)))
    };
    let missing = Shard::missing(shards())?;
    let part = first.part.as_ref().filter(|_| !missing.is_empty()).map(|part| {
        let mut shards: Vec<Shard> = shards().map(|(shard, _)| shard).collect();
        shards.sort();
        Part { shards, whole: part.whole.clone() }
    });

    let (mut solvers, mut suites, mut cases) = (Union::new(), Union::new(), Union::new());
    let mut merged: Option<Results> = None;
    for (name, mut file) in files {
        let (solver_part, case_part) = match file.command {
            Command::Grade => (file.part.as_ref(), None),
            _ => (None, file.part.as_ref()),
        };
        solvers.add(file.solvers.drain(..), solver_part, &name)?;
        suites.add(file.suites.drain(..), None, &name)?;
        cases.add(file.cases.drain(..), case_part, &name)?;
        match &mut merged {
            None => merged = Some(file),
            Some(merged) => merged.absorb(file),
        }
    }
    let (solvers, suites, cases) = (solvers.in_order(), suites.in_order(), cases.in_order());
    let mut merged = Results { part, solvers, suites, cases, ..merged.unwrap_or_default() };
    merged.complete().context("the files overlap")?;
    if let Some(comparison) = &mut merged.baseline {
        comparison.tidy(&merged.results);
    }
    Ok((merged, missing))
}

fn mismatch(one: &Results, other: &Results) -> Option<&'static str> {
    let conditions = one.conditions.as_ref().zip(other.conditions.as_ref());
    match (&one.part, &other.part) {
        _ if one.command != other.command => Some("they come from different commands"),
        _ if one.bench.is_some() => Some("times can be compared only within one benchmark"),
        (Some(_), None) | (None, Some(_)) => Some("one is a shard, and the other a whole run"),
        (Some(one), Some(other)) if one.whole != other.whole => {
            Some("they are shards of runs with different solvers or cases")
        }
        _ if conditions.is_some_and(|(one, other)| one != other) => {
            Some("they were run with different limits or flags (compare their `conditions`)")
        }
        _ if one.baseline.is_some() != other.baseline.is_some() => {
            Some("only one was compared with a baseline")
        }
        _ if one.partial_credit != other.partial_credit => Some("their --partial-credit differs"),
        _ => None,
    }
}

impl Results {
    /// What is not true of both is left unsaid.
    fn absorb(&mut self, other: Self) {
        self.interrupted |= other.interrupted;
        self.machine.take_if(|own| Some(&*own) != other.machine.as_ref());
        self.conditions.take_if(|_| other.conditions.is_none());
        self.results.extend(other.results);
        if let Some((own, other)) = self.baseline.as_mut().zip(other.baseline) {
            own.changes.extend(other.changes);
        }
    }
}

/// Something that several files may list under one name.
trait Listed {
    const NOUN: &str;

    fn name(&self) -> &str;

    /// Whether both can be the same thing. A file may leave details out.
    fn agrees_with(&self, other: &Self) -> bool;
}

impl Listed for SolverInfo {
    const NOUN: &str = "solver";

    fn name(&self) -> &str {
        &self.name
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.time_factor == other.time_factor
    }
}

impl Listed for SuiteInfo {
    const NOUN: &str = "suite";

    fn name(&self) -> &str {
        &self.name
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self == other || self.time_limit_ms.is_none() || other.time_limit_ms.is_none()
    }
}

impl Listed for CaseInfo {
    const NOUN: &str = "case";

    fn name(&self) -> &str {
        &self.id
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self == other || self.dice.is_empty() || other.dice.is_empty()
    }
}

/// The items of several lists, each once, with its place in the whole.
struct Union<T>(HashMap<String, (usize, T)>);

impl<T: Listed> Union<T> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    /// Items that were dealt out to `part` go back to their places, and others to the end.
    fn add(&mut self, items: impl Iterator<Item = T>, part: Option<&Part>, file: &str) -> Result<()> {
        let mut dealt = part.into_iter().flat_map(Part::indices);
        for item in items {
            let place = dealt.next().unwrap_or(self.0.len());
            match self.0.entry(item.name().to_owned()) {
                Entry::Vacant(entry) => drop(entry.insert((place, item))),
                Entry::Occupied(entry) => ensure!(
                    entry.get().1.agrees_with(&item),
                    "{file} does not belong with the files before it: its {} {} is not the same as theirs",
                    T::NOUN,
                    item.name()
                ),
            }
        }
        Ok(())
    }

    fn in_order(self) -> Vec<T> {
        let mut items: Vec<(usize, T)> = self.0.into_values().collect();
        items.sort_unstable_by_key(|(place, _)| *place);
        items.into_iter().map(|(_, item)| item).collect()
    }
}
