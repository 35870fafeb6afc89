//! The points that `referee.yaml` gives a plain folder's suites. Each suite becomes a group, as in a package.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::cases::is_sample;
use super::folders::{Folder, GroupSettings};
use super::groups::{Grouping, TOP_SUITE, always_accepted};
use super::values::check_keys;
use crate::store::problem::{Aggregation, Group};
use crate::support::text::list;

const KEYS: &str = "max_score score_aggregation require_pass";

/// For each suite's name: its points, or the keys of a `test_group.yaml` that give them.
pub type SuitePoints = [(String, Value)];

impl<'a> Grouping<'a> {
    pub(super) fn add_with_points(&mut self, top: &'a Folder, points: &SuitePoints) -> Result<()> {
        let (mut suites, around): (Vec<_>, Vec<_>) =
            all_in(top).into_iter().partition(|own| !own.cases.is_empty());
        for (name, _) in points {
            let names = || suites.iter().map(|folder| suite_of(folder));
            ensure!(
                names().any(|suite| means(name, suite)),
                "there is no suite {name}, but only {}",
                list(names())
            );
        }
        // A suite may require those that are listed before it.
        suites.sort_by_key(|folder| points.iter().position(|(name, _)| means(name, suite_of(folder))));
        for folder in suites {
            self.add_suite(folder, points).with_context(|| suite_of(folder).to_owned())?;
        }
        let whole = (!top.cases.is_empty()).then_some(top);
        let sum = |folder: &Folder| {
            let inside = self.groups.iter().filter(|suite| Path::new(&suite.name).starts_with(&folder.id));
            Group { most: inside.map(|suite| suite.most).sum(), ..always_accepted(&folder.id) }
        };
        let sums: Vec<Group> = around.into_iter().chain(whole).map(sum).collect();
        self.groups.extend(sums);
        Ok(())
    }

    fn add_suite(&mut self, folder: &'a Folder, points: &SuitePoints) -> Result<()> {
        let suite = suite_of(folder);
        ensure!(
            folder.folders.iter().all(|inner| folder.id.is_empty() && inner.id != suite),
            "it holds both cases and other suites: give its cases a folder of their own"
        );
        let keys = match points.iter().filter(|(name, _)| means(name, suite)).collect::<Vec<_>>()[..] {
            [(_, keys)] if keys.is_object() => keys.clone(),
            [(_, number)] => json!({ "max_score": number }),
            [] if is_sample(suite) => json!({ "max_score": 0 }),
            [] => bail!("the suite is not listed: give it its points, or 0"),
            _ => bail!("the suite is listed twice"),
        };
        check_keys(&keys, KEYS)?;
        let settings: GroupSettings = serde_json::from_value(keys)?;
        let group = self.current_group(suite, &settings, Aggregation::PassFail, None)?;
        ensure!(group.most.is_some(), "it needs a number of points");
        self.place(folder, suite, &settings, self.award_in(&group, folder.cases.len()));
        self.groups.push(Group { cases: folder.cases.len(), ..group });
        Ok(())
    }
}

fn all_in(folder: &Folder) -> Vec<&Folder> {
    [folder].into_iter().chain(folder.folders.iter().flat_map(all_in)).collect()
}

fn suite_of(folder: &Folder) -> &str {
    if folder.id.is_empty() { TOP_SUITE } else { &folder.id }
}

fn means(name: &str, suite: &str) -> bool {
    name.trim_end_matches('/').to_lowercase() == suite.to_lowercase()
}
