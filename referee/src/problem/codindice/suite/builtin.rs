//! The suites in `cases/`, compiled in so that an installed referee needs no checkout.
//!
//! `referee/cases` is a link to that folder, which is how `cargo package` comes to include it.

use anyhow::{Context, Result};

use super::{Suite, suite_file};

pub struct Builtin {
    pub name: &'static str,
    /// Whether it runs when no cases are named.
    pub by_default: bool,
    yaml: &'static str,
}

macro_rules! builtin {
    ($name:literal, by_default: $by_default:literal) => {
        Builtin {
            name: $name,
            by_default: $by_default,
            yaml: include_str!(concat!("../../../../cases/", $name, ".yaml")),
        }
    };
}

/// From easiest to hardest.
pub const ALL: &[Builtin] = &[
    builtin!("statement", by_default: true),
    builtin!("rules", by_default: true),
    builtin!("small", by_default: true),
    builtin!("iron", by_default: true),
    builtin!("medium", by_default: true),
    builtin!("large", by_default: true),
    builtin!("cramped", by_default: true),
    builtin!("dense", by_default: true),
    builtin!("expert", by_default: false),
];

impl Builtin {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
    }

    pub fn load(&self) -> Result<Suite> {
        suite_file::parse(self.name, self.yaml).with_context(|| format!("built-in suite {}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_file_in_the_cases_folder_is_built_in() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cases")).unwrap();
        let files: BTreeSet<_> =
            folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        assert_eq!(files, ALL.iter().map(|builtin| format!("{}.yaml", builtin.name)).collect());
    }
}
