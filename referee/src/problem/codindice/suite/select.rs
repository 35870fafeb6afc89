//! Turns `--cases` and `--filter` into the suites to work on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::builtin::{self, Builtin};
use super::{Case, Suite, suite_file};
use crate::model::{filter, split_id};
use crate::support::files;
use crate::support::text::list;

/// Stands for every built-in suite, the opt-in ones too.
pub const ALL_BUILT_IN: &str = "all";

/// Loads each source (a file, a folder or a built-in name; with none, the default suites), and keeps the
/// cases whose id contains any of `filters`. An empty selection is an error.
pub fn select(sources: &[PathBuf], filters: &[String]) -> Result<Vec<Suite>> {
    let mut suites = Vec::new();
    if sources.is_empty() {
        suites = builtin::ALL
            .iter()
            .filter(|builtin| builtin.by_default)
            .map(Builtin::load)
            .collect::<Result<_>>()?;
    }
    for source in sources {
        for suite in load(source)? {
            add(&mut suites, suite)?;
        }
    }
    filter(suites, filters)
}

/// The case with this id, or else this name, among `sources` or else among the built-in suites.
pub fn find(sources: &[PathBuf], id: &str) -> Result<Case> {
    let is_alike =
        |case: &Case| case.id.eq_ignore_ascii_case(id) || split_id(&case.id).1.eq_ignore_ascii_case(id);
    let alike_in = |suites: Vec<Suite>| {
        suites.into_iter().flat_map(|suite| suite.cases).filter(is_alike).collect::<Vec<_>>()
    };
    let mut alike = if sources.is_empty() { Vec::new() } else { alike_in(select(sources, &[])?) };
    if alike.is_empty() {
        alike = alike_in(load_all_built_in()?);
    }
    match alike.iter().position(|case| &*case.id == id).or((alike.len() == 1).then_some(0)) {
        Some(index) => Ok(alike.swap_remove(index)),
        None if alike.is_empty() => {
            bail!("no case is called {id} (`referee cases list` shows them; --cases adds yours)")
        }
        None => bail!("{id} could be any of {}", list(alike.iter().map(|case| &case.id))),
    }
}

fn load(source: &Path) -> Result<Vec<Suite>> {
    let name = source.to_string_lossy();
    if source.is_dir() {
        let paths = suite_files_in(source)?;
        ensure!(
            !paths.is_empty(),
            "{name} holds no .yaml or .yml file (`referee cases import` converts other cases)"
        );
        paths.iter().map(|path| suite_file::read(path)).collect()
    } else if source.exists() || source == "-" {
        Ok(vec![suite_file::read(source)?])
    } else if name == ALL_BUILT_IN {
        load_all_built_in()
    } else {
        let names = list(builtin::ALL.iter().map(|builtin| builtin.name));
        let missing =
            || format!("{name} is not a file, a folder or a built-in suite ({names}, or {ALL_BUILT_IN})");
        Ok(vec![Builtin::named(&name).with_context(missing)?.load()?])
    }
}

fn load_all_built_in() -> Result<Vec<Suite>> {
    builtin::ALL.iter().map(Builtin::load).collect()
}

fn suite_files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |name: &str| !name.starts_with('.') && name != "referee.yaml" && name != "referee.yml";
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| is_wanted(&entry.file_name().to_string_lossy())) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        if entry.file_type().is_file() && matches!(files::extension(entry.path()).as_str(), "yaml" | "yml") {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// A suite that is named twice counts once, but two suites cannot share a name.
fn add(suites: &mut Vec<Suite>, new: Suite) -> Result<()> {
    let Some(old) = suites.iter().find(|old| old.name == new.name) else {
        suites.push(new);
        return Ok(());
    };
    let real_path = |suite: &Suite| suite.path.as_ref().and_then(|path| path.canonicalize().ok());
    let origin = |suite: &Suite| suite.path.as_deref().map_or("the built-in one".to_owned(), files::name_of);
    ensure!(
        real_path(old) == real_path(&new),
        "two suites are called {}: {} and {}",
        new.name,
        origin(old),
        origin(&new)
    );
    Ok(())
}
