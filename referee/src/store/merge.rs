//! Joins saved results into one: the shards of a run, or whole runs of other solvers or on other cases.
//! Merged shards stand in the order that one machine would have given.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, ensure};

use super::shard::Merger;
use super::{CaseInfo, Command, Part, Results, Shard, SolverInfo, SuiteInfo};
use crate::support::text::{natural_order, sort_series};

pub struct ResultsMerger {
    /// The first file, with the records and changes of the others.
    merged: Results,
    solvers: Union<SolverInfo>,
    suites: Union<SuiteInfo>,
    cases: Union<CaseInfo>,
    all_have_conditions: bool,
}

impl Merger for ResultsMerger {
    type File = Results;

    fn shards(file: &Results) -> &[Shard] {
        file.part.as_ref().map_or(&[], |part| &part.shards)
    }

    fn start(name: &str, mut first: Results) -> Result<Self> {
        let (solvers, suites, cases) = (Union::new(), Union::new(), Union::new());
        let mut merger =
            Self { merged: Results::default(), solvers, suites, cases, all_have_conditions: true };
        merger.take_lists(name, &mut first)?;
        Ok(Self { merged: first, ..merger })
    }

    fn mismatch(&self, other: &Results) -> Option<&'static str> {
        let one = &self.merged;
        let conditions = one.conditions.as_ref().zip(other.conditions.as_ref());
        match (&one.part, &other.part) {
            _ if one.command != other.command => Some("they come from different commands"),
            _ if !one.problem.is_same_as(&other.problem) => {
                Some("they are of different problems, or versions of one")
            }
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
            _ if one.max_loss != other.max_loss => Some("their --max-loss differs"),
            _ if one.marking != other.marking => Some("their marking policies differ"),
            _ if one.solution.as_ref().map(|own| &own.name)
                != other.solution.as_ref().map(|own| &own.name) =>
            {
                Some("their --solution differs")
            }
            _ if one.partial_credit != other.partial_credit => Some("their --partial-credit differs"),
            _ => None,
        }
    }

    /// What is not true of every file is left out.
    fn add(&mut self, name: &str, mut file: Results) -> Result<()> {
        self.take_lists(name, &mut file)?;
        self.all_have_conditions &= file.conditions.is_some();
        self.merged.interrupted |= file.interrupted;
        self.merged.history = None;
        self.merged.machine.take_if(|own| Some(&*own) != file.machine.as_ref());
        self.merged.problem.learn_from(file.problem);
        if let Some((own, other)) = self.merged.solution.as_mut().zip(file.solution) {
            own.learn_from(other, &self.merged.problem);
        }
        self.merged.results.extend(file.results);
        if let Some((own, other)) = self.merged.baseline.as_mut().zip(file.baseline) {
            own.changes.extend(other.changes);
        }
        Ok(())
    }

    fn finish(self, shards: Vec<Shard>) -> Result<Results> {
        let is_made_whole = self.merged.part.is_some() && shards.is_empty();
        let mut merged = Results {
            part: self.merged.part.filter(|_| !shards.is_empty()).map(|part| Part { shards, ..part }),
            conditions: self.merged.conditions.filter(|_| self.all_have_conditions),
            solvers: self.solvers.in_order(),
            suites: self.suites.in_order(),
            cases: self.cases.in_order(),
            ..self.merged
        };
        if is_made_whole && merged.command == Command::Run && merged.problem.lists_cases_by_name() {
            sort_series(&mut merged.suites, |suite| &suite.name);
            merged.cases.sort_by(|one, other| natural_order(&one.id, &other.id));
        }
        merged.complete().context("the files overlap")?;
        if let Some(comparison) = &mut merged.baseline {
            comparison.tidy(&merged.results);
        }
        Ok(merged)
    }
}

impl ResultsMerger {
    fn take_lists(&mut self, name: &str, file: &mut Results) -> Result<()> {
        let (solver_part, case_part) = match file.command {
            Command::Grade => (file.part.as_ref(), None),
            _ => (None, file.part.as_ref()),
        };
        self.solvers.add(file.solvers.drain(..), solver_part, name)?;
        self.suites.add(file.suites.drain(..), None, name)?;
        self.cases.add(file.cases.drain(..), case_part, name)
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
        self.void == other.void && self.content.agrees_with(&other.content)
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
