//! Lists the programs that a set of files may hold, the likeliest first.

use std::path::{Path, PathBuf};

use super::argument::check_startable;
use super::languages::{Language, Languages};
use super::outline::{File, Outline};
use super::roles::{self, Role, Roles};
use super::staging::Staged;
use super::{BuildError, Doubt, EntryKind, Hints};
use crate::support::text::{excerpt, list};

const MOST_CANDIDATES: usize = 5;

pub struct Search<'a> {
    /// Never empty.
    pub candidates: Vec<Candidate<'a>>,
    /// Other ways to build the first candidate, should its own fail.
    pub fallbacks: Vec<Candidate<'a>>,
    pub doubt: Option<Doubt>,
}

/// Paths are relative to the staged folder.
pub struct Candidate<'a> {
    /// The main file, the project's manifest, or an executable.
    pub entry: PathBuf,
    /// `None` for an executable.
    pub language: Option<&'a Language>,
    /// What to compile. If one set fails, the next is tried.
    pub source_sets: Vec<Vec<PathBuf>>,
    pub kind: EntryKind,
    rank: Rank,
}

/// The fields are in order of weight, and less is likelier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_auxiliary: bool,
    is_test_or_leftover: bool,
    is_library: bool,
    is_tool: bool,
    is_not_a_project: bool,
    is_not_called_main: bool,
    is_overlaid: bool,
    oddness_of_name: usize,
}

pub fn search<'a>(
    staged: &Staged,
    languages: &'a Languages,
    hints: &Hints,
) -> Result<Search<'a>, BuildError> {
    let roles = &Roles::new(staged, languages);
    let mut candidates = projects(staged, languages, roles, |language| !language.auxiliary);
    let is_in_a_project = |main: &Candidate| {
        let holds_it = |project: &Candidate| main.entry.starts_with(project.entry.with_file_name(""));
        main.language.is_some_and(Language::is_compiled) && candidates.iter().any(holds_it)
    };
    let (mut fallbacks, loose): (Vec<_>, Vec<_>) =
        main_files(staged, languages, roles, hints).into_iter().partition(is_in_a_project);
    if let Some(entry) = &hints.entry {
        // A name that fits nothing may be one of the programs that a project builds.
        let is_chosen = |project: &Candidate| is_named(&project.entry, entry);
        if !loose.is_empty() || candidates.iter().any(is_chosen) {
            candidates.retain(is_chosen);
        }
    }
    candidates.extend(loose);
    if candidates.is_empty() {
        candidates = executables(staged, hints)?;
    } else if hints.entry.is_none() {
        candidates.extend(scripts(staged));
    }
    candidates.sort_by_key(|candidate| candidate.rank);
    candidates.truncate(MOST_CANDIDATES);
    // A Makefile knows flags and generated files that we do not.
    fallbacks.extend(projects(staged, languages, roles, |language| language.auxiliary));
    fallbacks.truncate(MOST_CANDIDATES);
    let doubt = tie(&candidates)
        .map(Doubt::Tie)
        .or_else(|| unused(staged, languages, roles, &candidates).map(Doubt::Unused));
    Ok(Search { candidates, fallbacks, doubt })
}

/// Why names cannot tell the first candidate from the second.
fn tie(candidates: &[Candidate]) -> Option<String> {
    let [first, second, ..] = candidates else { return None };
    let what = match (first.language, second.language) {
        _ if first.rank != second.rank => return None,
        _ if !first.rank.is_not_a_project => "there are several projects",
        (Some(one), Some(other)) if one.name != other.name => "there are sources in several languages",
        (Some(_), _) => "several files could be the main one",
        (None, _) => "there are several executables",
    };
    Some(format!("{what} ({})", names(candidates.iter().map(|candidate| &candidate.entry))))
}

/// Why the program, or a part of it, may lie in a file that no candidate uses.
fn unused(staged: &Staged, languages: &Languages, roles: &Roles, candidates: &[Candidate]) -> Option<String> {
    let mut sources = staged.files.iter().filter(|path| roles.of(path) == Role::Source);
    let is_tried = |language: &Language| {
        let uses_it =
            |candidate: &Candidate| !candidate.rank.is_not_a_project || language.owns(&candidate.entry);
        candidates.iter().any(uses_it)
    };
    let is_entry = |path: &PathBuf| candidates.iter().any(|candidate| candidate.entry == *path);
    let found = sources.find_map(|path| match languages.of_file(path) {
        None if !is_entry(path) && roles::may_hide_a_program(&staged.folder.join(path)) => {
            Some(format!("the program may be in {}, which the referee cannot run", path.display()))
        }
        Some(language) if language.is_compiled() && !is_tried(language) => {
            Some(format!("{} is in another language, and so was left out of the build", path.display()))
        }
        _ => None,
    });
    let is_all_side_files = candidates[0].kind == EntryKind::SideFile && staged.files.len() > 1;
    found.or_else(|| is_all_side_files.then(|| "its only sources look like tests or tools".to_owned()))
}

/// The outermost manifests of the languages that are `wanted`.
pub fn projects<'a>(
    staged: &Staged,
    languages: &'a Languages,
    roles: &Roles,
    wanted: fn(&Language) -> bool,
) -> Vec<Candidate<'a>> {
    let project = |path: &PathBuf| {
        let name = path.file_name()?;
        let is_its = |language: &&Language| {
            language.manifest.as_ref().is_some_and(|own| name.eq_ignore_ascii_case(own))
        };
        let role = roles.of(path);
        Some(Candidate {
            entry: path.clone(),
            language: Some(languages.all().iter().filter(|language| wanted(language)).find(is_its)?),
            source_sets: vec![Vec::new()],
            kind: if role == Role::Source { EntryKind::Main } else { EntryKind::SideFile },
            rank: Rank::of(role),
        })
    };
    let mut projects: Vec<Candidate> = staged.files.iter().filter_map(project).collect();
    keep_outermost(&mut projects, |project| &project.entry);
    projects
}

/// The likeliest of the files that could start a program.
fn main_files<'a>(
    staged: &Staged,
    languages: &'a Languages,
    roles: &Roles,
    hints: &Hints,
) -> Vec<Candidate<'a>> {
    let asked = hints.language.as_ref().and_then(|name| languages.named(name));
    let is_wanted = |language: &&Language| {
        let is_asked = |asked: &Language| {
            asked.name == language.name || asked.stands_in_for.as_ref() == Some(&language.name)
        };
        asked.is_none_or(is_asked) && staged.files.iter().any(|path| language.owns(path))
    };
    let outlines: Vec<(&Language, Outline)> = (languages.all().iter().filter(is_wanted))
        .map(|language| (language, Outline::read(staged, language, roles)))
        .collect();

    let mut ranked: Vec<(Rank, &Language, &Outline, &File)> = Vec::new();
    for (language, outline) in &outlines {
        let mut own: Vec<_> = (outline.sources())
            .map(|file| (rank(file, language, outline, staged), *language, outline, file))
            .collect();
        if let Some(entry) = &hints.entry {
            own.retain(|(.., file)| is_named(file.path, entry));
            keep_outermost(&mut own, |(.., file)| file.path);
        } else if language.has_main_function() {
            own.retain(|(.., file)| file.starts);
        }
        ranked.extend(own);
    }
    // With no sign of a start in any source, a compiler will say what is wrong.
    let is_source = |&(_, language, _, file): &(Rank, &Language, &Outline, &File)| {
        !language.auxiliary && file.role == Role::Source
    };
    if hints.entry.is_none() && !ranked.iter().any(|own| is_source(own) && own.1.is_compiled()) {
        let compiled = outlines.iter().filter(|(language, _)| language.has_main_function());
        let unstarted = compiled.flat_map(|(language, outline)| {
            let files = outline.sources().filter(|file| !file.starts);
            let own =
                files.map(move |file| (rank(file, language, outline, staged), *language, outline, file));
            own.min_by_key(|(rank, ..)| *rank)
        });
        let has_none = ranked.is_empty();
        ranked.extend(unstarted.filter(|own| has_none || is_source(own)));
    }
    if ranked.iter().any(is_source) {
        ranked.retain(|(_, language, ..)| !language.auxiliary);
    }
    ranked.sort_by_key(|(rank, _, _, file)| (*rank, file.path.iter().count(), file.path));
    let candidate = |&(rank, language, outline, file): &(Rank, &'a Language, &Outline, &File)| Candidate {
        entry: file.path.to_owned(),
        language: asked
            .or_else(|| languages.named_by_first_line(language, &staged.folder.join(file.path)))
            .or(Some(language)),
        source_sets: if language.uses("{sources}") { outline.source_sets(file) } else { vec![Vec::new()] },
        kind: match file.role {
            Role::Source if !file.starts && outline.importers(file).next().is_some() => EntryKind::Library,
            Role::Source => EntryKind::Main,
            Role::Tool | Role::TestOrLeftover => EntryKind::SideFile,
        },
        rank,
    };
    ranked.iter().take(MOST_CANDIDATES).map(candidate).collect()
}

impl Rank {
    fn of(role: Role) -> Self {
        Self {
            is_test_or_leftover: role == Role::TestOrLeftover,
            is_tool: role == Role::Tool,
            ..Self::default()
        }
    }
}

fn rank(file: &File, language: &Language, outline: &Outline, staged: &Staged) -> Rank {
    let is_called_main = roles::is_called_main(file.path);
    // Tests and tools import the program itself, so they do not count.
    let is_imported = || outline.importers(file).any(|role| role == Role::Source);
    Rank {
        is_auxiliary: language.auxiliary,
        is_library: !file.starts && !is_called_main && is_imported(),
        is_not_a_project: true,
        is_not_called_main: !is_called_main,
        is_overlaid: staged.overlaid.iter().any(|path| path == file.path),
        oddness_of_name: roles::oddness_of_name(file.path),
        ..Rank::of(file.role)
    }
}

fn keep_outermost<T>(items: &mut Vec<T>, path: impl Fn(&T) -> &Path) {
    let depth = |item: &T| path(item).iter().count();
    let least = items.iter().map(depth).min();
    items.retain(|item| Some(depth(item)) == least);
}

/// `entry` is the end of a path, with or without its extension, or a class such as `hw.Main` or Kotlin's `MainKt`.
pub fn is_named(path: &Path, entry: &str) -> bool {
    let path = PathBuf::from(path.to_string_lossy().to_lowercase());
    let entry = entry.trim_start_matches("./").to_lowercase();
    let class = entry.rsplit('.').next().unwrap_or_default();
    let bare = path.with_extension("");
    path.ends_with(&entry)
        || bare.ends_with(&entry)
        || bare.ends_with(class)
        || class.strip_suffix("kt").is_some_and(|file| !file.is_empty() && bare.ends_with(file))
}

/// Files such as `bin/dice`, which name their interpreter on their first line.
fn scripts<'a>(staged: &Staged) -> impl Iterator<Item = Candidate<'a>> {
    let is_script = |path: &&PathBuf| {
        let path = staged.folder.join(path);
        roles::is_bare_script(&path) && check_startable(&path).is_ok()
    };
    staged.files.iter().filter(is_script).map(|path| Candidate::executable(path, Role::Tool))
}

impl Candidate<'_> {
    fn executable(path: &Path, role: Role) -> Self {
        let rank = Rank { is_not_a_project: true, ..Rank::of(role) };
        Self { entry: path.to_owned(), language: None, source_sets: Vec::new(), kind: EntryKind::Main, rank }
    }
}

fn executables<'a>(staged: &Staged, hints: &Hints) -> Result<Vec<Candidate<'a>>, BuildError> {
    let is_wanted = |path: &&PathBuf| hints.entry.as_ref().is_none_or(|entry| is_named(path, entry));
    let startable = staged
        .files
        .iter()
        .filter(is_wanted)
        .filter(|path| check_startable(&staged.folder.join(path)).is_ok());
    let candidates: Vec<Candidate> =
        startable.map(|path| Candidate::executable(path, Role::Source)).collect();
    let all = names(staged.files.iter());
    let why = match &hints.entry {
        _ if !candidates.is_empty() => return Ok(candidates),
        _ if all.is_empty() => {
            "it holds no program (links, READMEs and hidden files do not count)".to_owned()
        }
        Some(entry) => format!("the entry {entry} is not a source or an executable among: {all}"),
        None => format!("no source in a known language, zip, tar or executable for this system among: {all}"),
    };
    Err(BuildError::Unclear(why))
}

fn names<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> String {
    excerpt(&list(paths.map(|path| path.display())), 200)
}
