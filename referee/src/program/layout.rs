//! Lists the programs that a set of files may hold, the likeliest first.

use std::path::{Path, PathBuf};

use super::argument::check_startable;
use super::languages::{Language, Languages};
use super::outline::{File, Outline};
use super::roles::{self, Role};
use super::staging::Staged;
use super::{BuildError, Hints};
use crate::support::text::{excerpt, list};

const MOST_CANDIDATES: usize = 5;

pub struct Layout<'a> {
    /// Never empty.
    pub candidates: Vec<Candidate<'a>>,
    /// Why names cannot tell the first candidate from the second.
    pub tie: Option<String>,
}

/// Paths are relative to the staged folder.
pub struct Candidate<'a> {
    /// The main file, the project's manifest, or an executable.
    pub entry: PathBuf,
    /// `None` for an executable.
    pub language: Option<&'a Language>,
    /// What to compile. If one set fails, the next is tried.
    pub source_sets: Vec<Vec<PathBuf>>,
    pub role: Role,
}

/// The fields are in order of weight, and less is likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    role: Role,
    is_not_called_main: bool,
    is_library: bool,
    is_overlaid: bool,
    oddness_of_name: usize,
}

pub fn detect<'a>(
    staged: &Staged,
    languages: &'a Languages,
    hints: &Hints,
) -> Result<Layout<'a>, BuildError> {
    let projects = projects(staged, languages, |language| !language.auxiliary);
    let (candidates, is_tied, what) = if !projects.is_empty() {
        let named =
            |project: &Candidate| hints.entry.as_ref().is_some_and(|entry| is_named(&project.entry, entry));
        let any_named = projects.iter().any(named);
        let projects: Vec<_> = projects.into_iter().filter(|project| !any_named || named(project)).collect();
        let is_tied = projects.len() > 1;
        (projects, is_tied, "there are several projects")
    } else if let Some((mains, is_tied)) = main_files(staged, languages, hints) {
        let is_mixed =
            is_tied && mains[0].language.map(|it| &it.name) != mains[1].language.map(|it| &it.name);
        let what = if is_mixed {
            "there are sources in several languages"
        } else {
            "several files could be the main one"
        };
        (mains, is_tied, what)
    } else {
        let executables = executables(staged, hints)?;
        let is_tied = executables.len() > 1;
        (executables, is_tied, "there are several executables")
    };
    let tie =
        is_tied.then(|| format!("{what} ({})", names(candidates.iter().map(|candidate| &candidate.entry))));
    Ok(Layout { candidates: candidates.into_iter().take(MOST_CANDIDATES).collect(), tie })
}

/// The outermost manifests of the languages that are `wanted`.
pub fn projects<'a>(
    staged: &Staged,
    languages: &'a Languages,
    wanted: fn(&Language) -> bool,
) -> Vec<Candidate<'a>> {
    let project = |path: &PathBuf| {
        let name = path.file_name()?;
        let is_its = |language: &&Language| {
            language.manifest.as_ref().is_some_and(|own| name.eq_ignore_ascii_case(own))
        };
        let language = languages.all().iter().filter(|language| wanted(language)).find(is_its)?;
        Some(Candidate {
            entry: path.clone(),
            language: Some(language),
            source_sets: vec![Vec::new()],
            role: Role::Source,
        })
    };
    let mut projects: Vec<Candidate> = staged.files.iter().filter_map(project).collect();
    let depth = projects.iter().map(|project| project.entry.iter().count()).min();
    projects.retain(|project| Some(project.entry.iter().count()) == depth);
    projects
}

/// The files that could start a program, and whether the first two rank the same.
fn main_files<'a>(
    staged: &Staged,
    languages: &'a Languages,
    hints: &Hints,
) -> Option<(Vec<Candidate<'a>>, bool)> {
    let asked = hints.language.as_ref().and_then(|name| languages.named(name));
    let is_wanted = |language: &Language| {
        asked.is_none_or(|asked| {
            asked.name == language.name || asked.stands_in_for.as_ref() == Some(&language.name)
        })
    };
    let present =
        languages.all().iter().filter(|language| staged.files.iter().any(|path| language.owns(path)));
    let outlines: Vec<(&Language, Outline)> = present
        .filter(|language| is_wanted(language))
        .map(|language| (language, Outline::read(staged, language)))
        .collect();

    let mut ranked: Vec<(Rank, &Language, &Outline, &File)> = Vec::new();
    for (language, outline) in &outlines {
        let mut own: Vec<_> =
            outline.sources().map(|file| (rank(file, outline, staged), *language, outline, file)).collect();
        own.sort_by_key(|(rank, ..)| *rank);
        if let Some(entry) = &hints.entry {
            own.retain(|(.., file)| is_named(file.path, entry));
        } else if language.has_main_function() {
            let has_start = own.iter().any(|(rank, .., file)| file.starts && rank.role == own[0].0.role);
            // With no sign of a start, the compiler will say what is wrong.
            let first = own.first().map(|(.., file)| file.path);
            own.retain(|(.., file)| file.starts || !has_start && Some(file.path) == first);
        }
        ranked.extend(own);
    }
    if ranked.iter().any(|(rank, language, ..)| !language.auxiliary && rank.role == Role::Source) {
        ranked.retain(|(_, language, ..)| !language.auxiliary);
    }
    ranked.sort_by_key(|(rank, language, _, file)| {
        (language.auxiliary, *rank, file.path.iter().count(), file.path)
    });
    let is_tied = matches!(ranked[..], [(first, ..), (second, ..), ..] if first == second);
    let candidate = |&(rank, language, outline, file): &(Rank, &'a Language, &Outline, &File)| Candidate {
        entry: file.path.to_owned(),
        language: asked
            .or_else(|| languages.named_by_first_line(language, &staged.folder.join(file.path)))
            .or(Some(language)),
        source_sets: if language.uses("{sources}") { outline.source_sets(file) } else { vec![Vec::new()] },
        role: rank.role,
    };
    (!ranked.is_empty()).then(|| (ranked.iter().take(MOST_CANDIDATES).map(candidate).collect(), is_tied))
}

fn rank(file: &File, outline: &Outline, staged: &Staged) -> Rank {
    Rank {
        role: file.role,
        is_not_called_main: !roles::is_called_main(file.path),
        is_library: !file.starts && outline.is_imported(file),
        is_overlaid: staged.overlaid.iter().any(|path| path == file.path),
        oddness_of_name: roles::oddness_of_name(file.path),
    }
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

fn executables<'a>(staged: &Staged, hints: &Hints) -> Result<Vec<Candidate<'a>>, BuildError> {
    let is_wanted = |path: &&PathBuf| hints.entry.as_ref().is_none_or(|entry| is_named(path, entry));
    let startable = staged
        .files
        .iter()
        .filter(is_wanted)
        .filter(|path| check_startable(&staged.folder.join(path)).is_ok());
    let candidate = |path: &PathBuf| Candidate {
        entry: path.clone(),
        language: None,
        source_sets: Vec::new(),
        role: Role::Source,
    };
    let candidates: Vec<Candidate> = startable.map(candidate).collect();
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
