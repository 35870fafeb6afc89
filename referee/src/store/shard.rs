//! One of N even shares of some work. Items are dealt out in turn, like cards, so shards need no coordination
//! and each gets its part of the hard items.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::support::text::{excerpt, list};

/// Shard K of N, written `K/N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1 to `of`.
    number: usize,
    of: usize,
}

/// Joins saved files of one kind, one at a time.
pub trait Merger: Sized {
    type File;

    /// The shards that `file` holds. A whole run has none.
    fn shards(file: &Self::File) -> &[Shard];

    fn start(name: &str, first: Self::File) -> Result<Self>;

    /// Why `file` does not belong with the first.
    fn mismatch(&self, file: &Self::File) -> Option<&'static str>;

    fn add(&mut self, name: &str, file: Self::File) -> Result<()>;

    /// `shards` are those that were found, in rising order, or none if the whole is there.
    fn finish(self, shards: Vec<Shard>) -> Result<Self::File>;
}

/// The merged file, and the shards that it lacks. Each of `files` comes with its name.
pub fn merge<M: Merger>(
    mut files: impl Iterator<Item = Result<(String, M::File)>>,
) -> Result<(M::File, Vec<Shard>)> {
    let (first_name, first) = files.next().context("there is nothing to merge")??;
    let mut found: Vec<_> = M::shards(&first).iter().map(|&shard| (shard, first_name.clone())).collect();
    let mut merger = M::start(&first_name, first)?;
    let mut added = Ok(());
    for file in files {
        let (name, file) = file?;
        if let Some(why) = merger.mismatch(&file) {
            bail!("{first_name} and {name} do not belong together: {why}");
        }
        found.extend(M::shards(&file).iter().map(|&shard| (shard, name.clone())));
        // This error waits, because a repeated shard is the clearer thing to report.
        added = added.and_then(|()| merger.add(&name, file));
    }
    let missing = Shard::missing(&found)?;
    added?;
    found.sort();
    let shards = found.into_iter().map(|(shard, _)| shard).filter(|_| !missing.is_empty()).collect();
    Ok((merger.finish(shards)?, missing))
}

impl Shard {
    const MOST: usize = 10_000;

    /// Whether the item at `index` in the whole, counted from 0, is this shard's.
    pub fn takes(self, index: usize) -> bool {
        index % self.of == self.number - 1
    }

    /// Where in the whole this shard's `nth` item stands, both counted from 0.
    pub fn index_of(self, nth: usize) -> usize {
        nth * self.of + self.number - 1
    }

    /// The shards that are not among `found`, each of which comes with the name of its file.
    /// Fails if one is there twice, or if they come from different splits.
    fn missing(found: &[(Self, String)]) -> Result<Vec<Self>> {
        let mut files: BTreeMap<Self, Vec<&str>> = BTreeMap::new();
        for (shard, file) in found {
            files.entry(*shard).or_default().push(file);
        }
        let Some((first, first_files)) = files.first_key_value() else { return Ok(Vec::new()) };
        if let Some((other, other_files)) = files.iter().find(|(shard, _)| shard.of != first.of) {
            bail!(
                "{} is shard {first} and {} is shard {other}: they come from different splits",
                first_files[0],
                other_files[0]
            );
        }
        let missing = Self::others(&Vec::from_iter(files.keys().copied()));
        let mut faults: Vec<String> = files
            .iter()
            .filter(|(_, files)| files.len() > 1)
            .map(|(shard, files)| format!("shard {shard} is repeated, in {}", list(files)))
            .collect();
        if !faults.is_empty() {
            faults.extend(Self::name_missing(&missing));
        }
        ensure!(faults.is_empty(), "{}", excerpt(&faults.join("; "), 2000));
        Ok(missing)
    }

    /// The shards of their split that are not among `present`.
    fn others(present: &[Self]) -> Vec<Self> {
        let (of, present) = (present.first().map_or(0, |shard| shard.of), BTreeSet::from_iter(present));
        (1..=of).map(|number| Self { number, of }).filter(|shard| !present.contains(shard)).collect()
    }

    /// What a report of only the `present` shards must say, unless they are all.
    pub fn caveat(present: &[Self]) -> Option<String> {
        Some(format!("Only part of the run: {}.", Self::name_missing(&Self::others(present))?))
    }

    /// A sentence that names the `missing` shards, if there are any.
    pub fn name_missing(missing: &[Self]) -> Option<String> {
        match missing {
            [] => None,
            [only] => Some(format!("shard {only} is missing")),
            _ => Some(format!("shards {} are missing", excerpt(&list(missing), 1000))),
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = || {
            let (number, of) = text.split_once('/')?;
            Some((number.trim().parse().ok()?, of.trim().parse().ok()?))
        };
        match numbers() {
            Some((_, of)) if of > Self::MOST => Err(format!("there can be at most {} shards", Self::MOST)),
            Some((number, of)) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err(format!("{:?} is not K/N with K from 1 to N, such as 2/8", excerpt(text, 40))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn shards_share_out_every_item_once_and_evenly(items in 0..200usize, of in 1..20usize) {
            let mut dealt = Vec::new();
            for shard in (1..=of).map(|number| Shard { number, of }) {
                let own: Vec<usize> = (0..items).filter(|&index| shard.takes(index)).collect();
                prop_assert!((items / of..=items.div_ceil(of)).contains(&own.len()));
                prop_assert!(own.iter().enumerate().all(|(nth, &index)| shard.index_of(nth) == index));
                dealt.extend(own);
            }
            dealt.sort();
            prop_assert_eq!(dealt, Vec::from_iter(0..items));
        }
    }
}
