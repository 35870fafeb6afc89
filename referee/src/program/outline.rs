//! A rough reading of a project's sources, the same for every language: which can start, and which name which.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::languages::Language;
use super::roles::{Role, Roles, stem};
use super::staging::Staged;
use crate::support::files::file_name;

/// The sources and headers of one language.
pub struct Outline<'a>(Vec<File<'a>>);

pub struct File<'a> {
    pub path: &'a Path,
    pub role: Role,
    /// Whether it holds one of its language's `starts`.
    pub starts: bool,
    pub is_header: bool,
    /// The stems of other files that stand anywhere in it.
    mentions: HashSet<String>,
    /// The stems and the whole names of other files that stand on a line that imports.
    imports: HashSet<String>,
}

impl<'a> Outline<'a> {
    pub fn read(staged: &'a Staged, language: &Language, roles: &Roles) -> Self {
        let paths: Vec<&PathBuf> = staged.files.iter().filter(|path| language.is_code(path)).collect();
        let known: HashSet<String> = paths.iter().flat_map(|path| [stem(path), file_name(path)]).collect();
        let named_in = |text: &str| -> Vec<String> {
            let names = text.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
            let with_parts = names.flat_map(|name| name.split('.').chain([name]));
            with_parts.filter(|name| known.contains(*name)).map(str::to_owned).collect()
        };
        let read = |path: &&'a PathBuf| {
            // A lone file needs no reading.
            let bytes = if staged.files.len() > 1 { fs::read(staged.folder.join(path)).ok() } else { None };
            let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
            let code = || text.lines().map(|line| line.split("//").next().unwrap_or_default());
            let spaced = tokens(code());
            File {
                path,
                role: roles.of(path),
                starts: language.starts.iter().any(|start| spaced.contains(&tokens([start.as_str()]))),
                is_header: language.is_header(path),
                mentions: code().flat_map(named_in).collect(),
                imports: code().filter(|line| is_import(line)).flat_map(named_in).collect(),
            }
        };
        Self(paths.iter().map(read).collect())
    }

    pub fn sources(&self) -> impl Iterator<Item = &File<'a>> {
        self.0.iter().filter(|file| !file.is_header)
    }

    /// The roles of the other files that import this one.
    pub fn importers(&self, file: &File) -> impl Iterator<Item = Role> {
        let (stem, path) = (stem(file.path), file.path);
        self.0
            .iter()
            .filter(move |other| other.path != path && other.imports.contains(&stem))
            .map(|other| other.role)
    }

    /// The sets of files that `main` may have been compiled with, the likeliest first. Each starts with `main`.
    pub fn source_sets(&self, main: &File) -> Vec<Vec<PathBuf>> {
        let reached = self.reached_from(main);
        let is_reached = |file: &File| reached.contains(file.path);
        let importers = self.0.iter().filter(|file| is_reached(file));
        let included: HashSet<&String> = importers.flat_map(|file| &file.imports).collect();
        let is_kept = |file: &File| file.role != Role::TestOrLeftover;
        let is_usual = |file: &File| is_kept(file) && (!file.starts || is_reached(file));
        let rules: [&dyn Fn(&File) -> bool; 6] = [
            &is_usual,
            &|file| is_kept(file) && !file.starts,
            &|file| !file.starts && file.path.parent() == main.path.parent() && is_kept(file),
            &is_reached,
            &|file| is_kept(file) || is_reached(file),
            &|_| false,
        ];
        let mut sets: Vec<Vec<PathBuf>> = Vec::new();
        for rule in rules {
            let others = self.sources().filter(|file| file.path != main.path && rule(file));
            let others = others.filter(|file| !included.contains(&file_name(file.path)));
            let set = [main].into_iter().chain(others).map(|file| file.path.to_owned()).collect();
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets
    }

    /// The files that `main` mentions, and so on. Of several with one name, the nearest is meant.
    fn reached_from<'b>(&'b self, main: &'b File) -> BTreeSet<&'b Path> {
        let nearness = |file: &File| {
            let shared = file.path.iter().zip(main.path).take_while(|(a, b)| a == b).count();
            (shared, std::cmp::Reverse(file.path.iter().count()))
        };
        let mut nearest: HashMap<(String, bool), &File> = HashMap::new();
        for file in &self.0 {
            let best = nearest.entry((stem(file.path), file.is_header)).or_insert(file);
            *best = std::cmp::max_by_key(*best, file, |file| nearness(file));
        }
        let (mut reached, mut pending) = (BTreeSet::from([main.path]), vec![main]);
        while let Some(file) = pending.pop() {
            let keys = file.mentions.iter().flat_map(|name| [(name.clone(), true), (name.clone(), false)]);
            pending.extend(keys.filter_map(|key| nearest.get(&key)).filter(|file| reached.insert(file.path)));
        }
        reached
    }
}

fn is_import(line: &str) -> bool {
    ["import", "require", "include", "from ", "mod ", "source ", ". "].iter().any(|word| line.contains(word))
}

/// Words and signs with one space around each, so that a search finds whole words however they were spaced.
fn tokens<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let mut spaced = String::from(" ");
    for letter in lines.into_iter().flat_map(|line| line.chars().chain([' '])) {
        if letter.is_alphanumeric() || letter == '_' {
            spaced.push(letter);
            continue;
        }
        spaced.extend((!spaced.ends_with(' ')).then_some(' '));
        spaced.extend([letter, ' '].into_iter().filter(|_| !letter.is_whitespace()));
    }
    spaced
}
