//! What a file's name says of its part in a project.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::languages::Languages;
use super::staging::Staged;
use crate::support::{archive, files};

/// In falling order. A file so called may just as well be a library that the main one imports.
const LIKELY_NAMES: [&str; 8] =
    ["solution", "player", "answer", "solver", "solve", "index", "program", "app"];
const TEST_WORDS: [&str; 7] = ["test", "tests", "tester", "testing", "unittest", "conftest", "spec"];
const LEFTOVER_WORDS: [&str; 7] = ["old", "backup", "copy", "scratch", "temp", "tmp", "untitled"];
#[rustfmt::skip]
const TOOL_WORDS: [&str; 24] = [
    "bench", "benchmark", "benchmarks", "brute", "bruteforce", "naive", "gen", "generate", "generator", "plot",
    "visualize", "visualise", "visualizer", "debug", "demo", "example", "examples", "check", "checker", "setup",
    "config", "docs", "scripts", "tools",
];
/// Of files that may hold the real program, in a form that the built-in table cannot run.
#[rustfmt::skip]
const FOREIGN_EXTENSIONS: [&str; 40] = [
    "7z", "rar", "xz", "bz2", "ipynb", "adb", "asm", "bas", "cbl", "clj", "cr", "cu", "dart", "erl", "ex", "exs",
    "f90", "f95", "fs", "fsx", "groovy", "jl", "jsx", "kts", "lisp", "lua", "m", "ml", "nim", "pas", "pl", "ps1",
    "r", "rkt", "scm", "sml", "swift", "tsx", "vb", "zig",
];
/// Scripts that build tools put into a project.
const BUILD_SCRIPTS: [&str; 3] = ["gradlew", "mvnw", "configure"];

/// From the most likely to be the program to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Source,
    /// Such as a benchmark or a generator.
    Tool,
    /// It is not compiled into a program that does not mention it.
    TestOrLeftover,
}

/// The order in which names choose the program, the likeliest first. Between two that are equal, they do not choose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    Project,
    Main,
    /// A `main` that the problem adds to every solver.
    GivenMain,
    /// With its place among [`LIKELY_NAMES`].
    UsualName(usize),
    OtherName,
    /// Any other file that the problem adds.
    Given,
    /// A shell script or a notebook beside other sources, or a script with no extension.
    Script,
    /// Another source imports it, and it shows no sign of starting a program.
    Library,
    Tool,
    TestOrLeftover,
}

/// The roles of one submission's files.
pub struct Roles<'a> {
    top: &'a Path,
    /// Folders' names mean nothing if they would leave no source, as the package `org.example` would.
    counts_folders: bool,
}

impl<'a> Roles<'a> {
    pub fn new(staged: &'a Staged, languages: &Languages) -> Self {
        let by_folders = Self { top: staged.top(), counts_folders: true };
        let code = || staged.files.iter().filter_map(|path| Some((languages.of_file(path)?.auxiliary, path)));
        let is_all_auxiliary = code().all(|(is_auxiliary, _)| is_auxiliary);
        let counts_folders = code().any(|(is_auxiliary, path)| {
            is_auxiliary == is_all_auxiliary && by_folders.of(path) == Role::Source
        });
        Self { counts_folders, ..by_folders }
    }

    pub fn of(&self, path: &Path) -> Role {
        let skipped = if self.counts_folders { Some(self.top) } else { path.parent() };
        Role::of(skipped.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path))
    }
}

impl Role {
    pub fn of(path: &Path) -> Self {
        let words = words(&path.with_extension("").to_string_lossy());
        let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        let stem = stem(path);
        let is_declaration = stem == "module-info" || stem == "__init__" || stem.ends_with(".d");
        if is_declaration || has(&TEST_WORDS) || has(&LEFTOVER_WORDS) {
            Self::TestOrLeftover
        } else if has(&TOOL_WORDS) {
            Self::Tool
        } else {
            Self::Source
        }
    }
}

impl Likelihood {
    pub fn by_name(path: &Path, role: Role) -> Self {
        let stem = stem(path).to_lowercase();
        match role {
            Role::Source if stem == "main" || stem == "__main__" => Self::Main,
            Role::Source => {
                LIKELY_NAMES.iter().position(|name| *name == stem).map_or(Self::OtherName, Self::UsualName)
            }
            Role::Tool => Self::Tool,
            Role::TestOrLeftover => Self::TestOrLeftover,
        }
    }

    /// Whether nothing speaks against its being the author's program.
    pub fn is_plausible(self) -> bool {
        self <= Self::OtherName
    }

    pub fn is_side_file(self) -> bool {
        self >= Self::Tool
    }
}

/// For a file that is in none of the known languages.
pub fn may_hide_a_program(path: &Path) -> bool {
    archive::is_archive(path)
        || FOREIGN_EXTENSIONS.contains(&files::extension(path).as_str())
        || is_bare_script(path)
}

/// Whether it has no extension, and starts with `#!`.
pub fn is_bare_script(path: &Path) -> bool {
    let mut start = [0; 2];
    path.extension().is_none()
        && !BUILD_SCRIPTS.contains(&stem(path).as_str())
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!"
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The words of `src/BoardTest2` or `board_test`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_make_a_test() {
        for name in ["test1.py", "src/test/A.java", "BoardTest.java", "a.spec.ts", "tempCodeRunnerFile.cpp"] {
            assert_eq!(Role::of(Path::new(name)), Role::TestOrLeftover, "{name}");
        }
        for name in ["contest.py", "fastest.cpp", "Gold.java", "template/general.py"] {
            assert_eq!(Role::of(Path::new(name)), Role::Source, "{name}");
        }
    }

    #[test]
    fn names_put_files_in_order() {
        let names =
            ["Main.java", "solution.py", "app.js", "hw3.py", "brute.py", "old/main.py"].map(Path::new);
        assert!(names.map(|name| Likelihood::by_name(name, Role::of(name))).is_sorted_by(|a, b| a < b));
    }
}
