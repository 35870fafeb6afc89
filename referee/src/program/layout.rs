//! Detects which program a set of files holds: its language, its sources and where it starts.

use std::fs;
use std::path::{Path, PathBuf};

use super::argument::check_startable;
use super::languages::{Language, Languages};
use super::staging::Staged;
use super::{BuildError, Hints};
use crate::support::text::{excerpt, list};

const MAIN_NAMES: [&str; 2] = ["main", "__main__"];
/// In falling order. A file so called may just as well be a library that the main one imports.
const LIKELY_NAMES: [&str; 6] = ["solution", "player", "answer", "solver", "solve", "index"];

/// Paths are relative to the staged folder.
pub enum Layout<'a> {
    Executable(PathBuf),
    Source(Sources<'a>),
}

pub struct Sources<'a> {
    pub language: &'a Language,
    /// The folder to build in: the manifest's, if there is one.
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
    pub main: Option<PathBuf>,
}

pub fn detect<'a>(
    staged: &Staged,
    languages: &'a Languages,
    hints: &Hints,
) -> Result<Layout<'a>, BuildError> {
    if let Some(project) = find_project(staged, languages)? {
        return Ok(Layout::Source(project));
    }
    let mut sources: Vec<(&PathBuf, &Language)> =
        staged.files.iter().filter_map(|path| Some((path, languages.of_file(path)?))).collect();
    sources.retain(|(_, language)| hints.language.as_ref().is_none_or(|name| *name == language.name));
    if sources.iter().any(|(_, language)| !language.auxiliary) {
        sources.retain(|(_, language)| !language.auxiliary);
    }
    let all: Vec<&PathBuf> = sources.iter().map(|&(path, _)| path).collect();
    let is_entry = |path: &&PathBuf| {
        hints
            .entry
            .as_ref()
            .is_some_and(|entry| path.ends_with(entry) || path.with_extension("").ends_with(entry))
    };
    let named = all.iter().copied().find(is_entry);
    let telling = named.or_else(|| called(&MAIN_NAMES, &all)).or_else(|| called(&LIKELY_NAMES, &all));
    let Some(language) = telling.or(all.first().copied()).and_then(|path| languages.of_file(path)) else {
        return find_executable(staged);
    };
    sources.retain(|(_, own)| own.name == language.name);
    let own: Vec<&PathBuf> = sources.iter().map(|&(path, _)| path).collect();
    if telling.is_none() && own.len() < all.len() {
        return Err(ambiguous("there are sources in several languages", &all));
    }
    let main = named
        .or_else(|| called(&MAIN_NAMES, &own))
        .or_else(|| only_unmentioned(staged, &own))
        .or(telling)
        .cloned();
    if main.is_none() && language.needs_main_file() {
        return Err(ambiguous("several files could be the main one", &own));
    }
    let files = own.into_iter().cloned().collect();
    Ok(Layout::Source(Sources { language, root: PathBuf::new(), files, main }))
}

/// The file with the first of `names` that exactly one file has.
fn called<'a>(names: &[&str], files: &[&'a PathBuf]) -> Option<&'a PathBuf> {
    names
        .iter()
        .find_map(|name| only(files.iter().copied().filter(|path| stem(path).eq_ignore_ascii_case(name))))
}

fn find_project<'a>(staged: &Staged, languages: &'a Languages) -> Result<Option<Sources<'a>>, BuildError> {
    let language_of = |path: &Path| {
        languages
            .all()
            .iter()
            .find(|language| language.manifest.as_ref().is_some_and(|name| path.ends_with(name)))
    };
    let manifests: Vec<&PathBuf> = staged.files.iter().filter(|path| language_of(path).is_some()).collect();
    let Some(depth) = manifests.iter().map(|path| path.iter().count()).min() else { return Ok(None) };
    let outermost = only(manifests.iter().filter(|path| path.iter().count() == depth));
    let manifest = outermost
        .ok_or_else(|| BuildError::Unclear(format!("there are several projects: {}", names(&manifests))))?;
    let root = manifest.parent().unwrap_or(manifest).to_owned();
    Ok(language_of(manifest).map(|language| Sources { language, root, files: Vec::new(), main: None }))
}

fn find_executable(staged: &Staged) -> Result<Layout<'static>, BuildError> {
    let all: Vec<&PathBuf> = staged.files.iter().collect();
    let executables: Vec<&PathBuf> =
        all.iter().copied().filter(|path| check_startable(&staged.folder.join(path)).is_ok()).collect();
    match executables[..] {
        [executable] => Ok(Layout::Executable(executable.clone())),
        [] if all.is_empty() => Err(BuildError::Unclear(
            "it holds no program (links, READMEs and hidden files do not count)".to_owned(),
        )),
        [] => Err(BuildError::Unclear(format!(
            "no source in a known language, zip or Linux executable among: {}",
            names(&all)
        ))),
        _ => Err(BuildError::Unclear(format!("there are several executables: {}", names(&executables)))),
    }
}

/// The one file that no other imports, as far as its name tells. Tests import the program, so they do not count.
fn only_unmentioned<'a>(staged: &Staged, sources: &[&'a PathBuf]) -> Option<&'a PathBuf> {
    let is_candidate =
        |path: &&PathBuf| sources.len() == 1 || !(stem(path).starts_with("test") || stem(path) == "__init__");
    let candidates: Vec<&PathBuf> = sources.iter().copied().filter(is_candidate).collect();
    let mut unmentioned: Vec<(String, &PathBuf)> =
        candidates.iter().map(|path| (stem(path), *path)).collect();
    for importer in &candidates {
        let text = fs::read_to_string(staged.folder.join(importer)).unwrap_or_default();
        let is_import = |line: &&str| {
            ["import", "require", "mod ", "source ", ". "].iter().any(|word| line.contains(word))
        };
        let imported: std::collections::HashSet<&str> = text
            .lines()
            .filter(is_import)
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-'))
            .collect();
        unmentioned.retain(|(stem, path)| path == importer || !imported.contains(stem.as_str()));
    }
    only(unmentioned.into_iter().map(|(_, path)| path))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn names(paths: &[&PathBuf]) -> String {
    excerpt(&list(paths.iter().map(|path| path.display())), 200)
}

fn ambiguous(why: &str, paths: &[&PathBuf]) -> BuildError {
    BuildError::Unclear(format!("{why} ({}): call the one to run `main`", names(paths)))
}
