//! Lists the programs that a set of files may hold, the likeliest first.

use std::path::{Path, PathBuf};

use super::argument::check_startable;
use super::languages::{Language, Languages};
use super::outline::{File, Outline};
use super::roles::{self, Likelihood, Role, Roles};
use super::staging::Staged;
use super::{BuildError, Hints};
use crate::support::text::{excerpt, list};

const MOST_CANDIDATES: usize = 8;

pub struct Search<'a> {
    /// Never empty.
    pub candidates: Vec<Candidate<'a>>,
    /// Other ways to build the first candidate, should its own fail.
    pub fallbacks: Vec<Candidate<'a>>,
    /// Why the program, or a part of it, may lie in a file that no candidate uses.
    pub doubt: Option<String>,
}

/// Paths are relative to the staged folder.
pub struct Candidate<'a> {
    /// The main file, the project's manifest, or an executable.
    pub entry: PathBuf,
    /// `None` for an executable.
    pub language: Option<&'a Language>,
    /// What to compile. If one set fails, the next is tried.
    pub source_sets: Vec<Vec<PathBuf>>,
    pub likelihood: Likelihood,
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
    candidates.sort_by_key(|candidate| candidate.likelihood);
    let surplus = candidates.split_off(candidates.len().min(MOST_CANDIDATES));
    let doubt = match surplus.first().filter(|next| next.likelihood.is_plausible()) {
        Some(next) => {
            Some(format!("there are too many files to try them all, such as {}", next.entry.display()))
        }
        None => unused(staged, languages, roles, &candidates),
    };
    // Of a project's own sources, only the likeliest stands for it. A Makefile knows flags that we do not.
    fallbacks.truncate(1);
    fallbacks.extend(projects(staged, languages, roles, |language| language.auxiliary));
    fallbacks.truncate(MOST_CANDIDATES);
    Ok(Search { candidates, fallbacks, doubt })
}

fn unused(staged: &Staged, languages: &Languages, roles: &Roles, candidates: &[Candidate]) -> Option<String> {
    let mut sources = staged.files.iter().filter(|path| roles.of(path) == Role::Source);
    let is_tried = |language: &Language| {
        let uses_it = |candidate: &Candidate| {
            candidate.likelihood == Likelihood::Project || language.owns(&candidate.entry)
        };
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
    let is_all_side_files = candidates[0].likelihood.is_side_file() && staged.files.len() > 1;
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
            likelihood: if role == Role::Source {
                Likelihood::Project
            } else {
                Likelihood::by_name(path, role)
            },
        })
    };
    let mut projects: Vec<Candidate> = staged.files.iter().filter_map(project).collect();
    keep_outermost(&mut projects, |project| &project.entry);
    projects
}

/// The files that could start a program, the likeliest first.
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

    let is_source = |language: &Language, file: &File| !language.auxiliary && file.role == Role::Source;
    let has_sources =
        outlines.iter().any(|(language, outline)| outline.sources().any(|file| is_source(language, file)));
    let has_compiled_start = outlines.iter().any(|(language, outline)| {
        language.is_compiled()
            && outline.sources().any(|file| is_source(language, file) && can_start(file, language))
    });
    let has_start =
        outlines.iter().any(|(language, outline)| outline.sources().any(|file| can_start(file, language)));

    let mut found = Vec::new();
    for (language, outline) in &outlines {
        let likelihood = |file: &File| match likelihood(file, outline, staged) {
            by_name if language.auxiliary && has_sources => by_name.max(Likelihood::Script),
            by_name => by_name,
        };
        let mut files: Vec<&File> = outline.sources().collect();
        if let Some(entry) = &hints.entry {
            files.retain(|file| is_named(file.path, entry));
            keep_outermost(&mut files, |file| file.path);
        } else {
            // With no sign of a start in any source, a compiler will say what is wrong.
            let unstarted =
                files.extract_if(.., |file| !can_start(file, language)).min_by_key(|file| likelihood(file));
            files.extend(
                unstarted.filter(|file| !has_compiled_start && (!has_start || is_source(language, file))),
            );
        }
        found.extend(files.into_iter().map(|file| (likelihood(file), *language, outline, file)));
    }
    found.sort_by_key(|(likelihood, _, _, file)| (*likelihood, file.path.iter().count(), file.path));
    let candidate = |(likelihood, language, outline, file): (_, &'a Language, &Outline, &File)| Candidate {
        entry: file.path.to_owned(),
        language: asked
            .or_else(|| languages.named_by_first_line(language, &staged.folder.join(file.path)))
            .or(Some(language)),
        source_sets: if language.uses("{sources}") { outline.source_sets(file) } else { vec![Vec::new()] },
        likelihood,
    };
    // One more than can be tried shows that there are more.
    found.into_iter().take(MOST_CANDIDATES + 1).map(candidate).collect()
}

fn can_start(file: &File, language: &Language) -> bool {
    file.starts || !language.has_main_function()
}

fn likelihood(file: &File, outline: &Outline, staged: &Staged) -> Likelihood {
    let is_given = staged.overlaid.iter().any(|path| path == file.path);
    // Tests and tools import the program itself, so they do not count.
    let is_library = || !file.starts && outline.importers(file).any(|role| role == Role::Source);
    match Likelihood::by_name(file.path, file.role) {
        Likelihood::Main if is_given => Likelihood::GivenMain,
        by_name if staged.converted.iter().any(|path| path == file.path) && !is_library() => {
            by_name.max(Likelihood::Script)
        }
        by_name if by_name == Likelihood::Main || by_name.is_side_file() => by_name,
        _ if is_library() => Likelihood::Library,
        _ if is_given => Likelihood::Given,
        by_name => by_name,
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
    staged.files.iter().filter(is_script).map(|path| Candidate::executable(path, Likelihood::Script))
}

impl Candidate<'_> {
    fn executable(path: &Path, at_best: Likelihood) -> Self {
        let likelihood = Likelihood::by_name(path, Role::of(Path::new(&roles::stem(path)))).max(at_best);
        Self { entry: path.to_owned(), language: None, source_sets: Vec::new(), likelihood }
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
        startable.map(|path| Candidate::executable(path, Likelihood::Main)).collect();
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
