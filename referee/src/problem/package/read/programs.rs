//! Finds the programs that take part in judging: validators, and the files that are added to every solver.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::metadata::{Metadata, Version};
use super::source::{Constants, Entry, ProgramFiles, Source};
use crate::program::{Hints, Overlay, ProgramBuilder, is_program};
use crate::support::files;

pub const VALIDATOR_FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
/// What people call a program that judges answers.
const VALIDATOR_NAMES: [&str; 7] =
    ["check", "checker", "chk", "validator", "output_validator", "interactor", "grader"];

/// The problem's own validators. With none, answers get the default comparison.
pub fn validators(source: &Source, metadata: &Metadata) -> Result<Vec<ProgramFiles>> {
    if let Some(path) = source.find("static_validator") {
        bail!("{}: static validation is not supported", source.name_of(&path));
    }
    let mut paths = Vec::new();
    for name in VALIDATOR_FOLDERS {
        let Some(folder) = source.find(name) else { continue };
        let mut entries = source.entries(&folder)?;
        entries.retain(|entry| !is_disabled(entry));
        let is_one_program = match &entries[..] {
            [] | [Entry { is_folder: true, .. }] => false,
            _ => name == "output_validator" || entries.iter().any(is_header),
        };
        paths.extend(if is_one_program {
            vec![folder]
        } else {
            entries.into_iter().map(|entry| entry.path).collect()
        });
    }
    let settings = source.name_of(&source.root.join("problem.yaml"));
    let is_wanted = metadata.has_validator.or((metadata.version == Version::Legacy).then_some(false));
    let needs_one = metadata.is_interactive || metadata.most_passes.is_some();
    match (paths.first(), is_wanted) {
        (Some(path), Some(false)) => {
            bail!(
                "{} would not be used: add `validation: custom` to {settings}, or remove it",
                source.name_of(path)
            )
        }
        (None, _) => ensure!(
            is_wanted != Some(true) && !needs_one,
            "{settings} asks for a validator, but there is none in output_validator or output_validators"
        ),
        (Some(_), _) => {
            ensure!(
                paths.len() == 1 || !needs_one,
                "{settings}: an interactive or multi-pass problem has one validator"
            );
        }
    }
    paths.iter().map(|path| source.program(path, &metadata.constants)).collect()
}

/// The program that grades the groups with `grading: custom`.
pub fn grader(source: &Source, metadata: &Metadata) -> Result<ProgramFiles> {
    let name = source.name_of(&source.root.join("graders"));
    let mut entries = source.find("graders").map_or(Ok(Vec::new()), |folder| source.entries(&folder))?;
    entries.retain(|entry| !is_disabled(entry) && !is_header(entry));
    match &entries[..] {
        [only] => with_headers(source, &only.path, &metadata.constants),
        _ => bail!("a group has `grading: custom`, so {name} must hold one program"),
    }
}

/// One that the user names, such as the validator of a plain folder.
pub fn named_program(problem: &Source, path: &Path) -> Result<ProgramFiles> {
    let real =
        path.canonicalize().with_context(|| format!("cannot read the validator {}", path.display()))?;
    let beside = problem.elsewhere(real.parent().unwrap_or(&real));
    Ok(ProgramFiles {
        name: path.display().to_string(),
        ..with_headers(&beside, &real, &Constants::default())?
    })
}

/// A C or C++ source brings along the headers beside it, such as testlib.h.
pub fn with_headers(source: &Source, path: &Path, constants: &Constants) -> Result<ProgramFiles> {
    let mut program = source.program(path, constants)?;
    if is_c_source(path) {
        program.path.pop();
        for header in source.entries(path.parent().unwrap_or(path))?.iter().filter(|entry| is_header(entry)) {
            let copy = source.program(&header.path, constants)?;
            fs::rename(copy.path, program.path.join(&header.name))?;
            program.digest += &copy.digest;
        }
    }
    Ok(program)
}

pub fn is_c_source(path: &Path) -> bool {
    matches!(&*files::extension(path), "c" | "cc" | "cpp" | "cxx") && path.is_file()
}

impl ProgramFiles {
    /// Why no language here can run it.
    pub fn obstacle(&self, builder: &ProgramBuilder) -> Option<String> {
        let is_runnable = |file: &Path| {
            builder.is_source(file) || is_program(file) || file.ends_with("build") || file.ends_with("run")
        };
        let files: Vec<_> = WalkDir::new(&self.path).into_iter().flatten().map(DirEntry::into_path).collect();
        if files.iter().any(|file| is_python_2(file)) {
            return Some("it is in Python 2".to_owned());
        }
        (!files.iter().any(|file| is_runnable(file))).then(|| "its language is not known".to_owned())
    }
}

pub fn is_python_2(path: &Path) -> bool {
    let names_it = |text: String| {
        text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    files::extension(path) == "py" && path.is_file() && fs::read_to_string(path).is_ok_and(names_it)
}

/// Whether its name says that it is not in use.
pub fn is_disabled(entry: &Entry) -> bool {
    matches!(&*files::extension(&entry.path), "disabled" | "template")
}

/// Warnings of the programs at the top of a plain folder that look as if they took part in judging, and do not.
/// `validator` is the one that the user named.
pub fn passed_over(source: &Source, validator: Option<&Path>, has_validator: bool) -> Result<Vec<String>> {
    let named = validator.and_then(|path| path.canonicalize().ok());
    let warning = |Entry { name, path, is_folder }: &Entry| {
        let stem = name.split('.').next().unwrap_or_default().to_lowercase();
        let why = match (&named, name.as_str()) {
            (Some(named), name) if VALIDATOR_FOLDERS.contains(&name) && !named.starts_with(path) => {
                "the validator that you named is used"
            }
            (_, "include" | "graders") if *is_folder => {
                "it counts only in a package, which has a problem.yaml"
            }
            _ if !has_validator && VALIDATOR_NAMES.contains(&&*stem) && is_program(path) => {
                "answers are compared word by word, unless --validator names it"
            }
            _ => return None,
        };
        Some(format!("{} is passed over: {why}", source.name_of(path)))
    };
    Ok(source.entries(&source.root)?.iter().filter_map(warning).collect())
}

pub fn is_header(entry: &Entry) -> bool {
    matches!(&*files::extension(&entry.path), "h" | "hpp" | "hh")
}

pub fn hints(source: &Source, metadata: &Metadata) -> Result<Hints> {
    let mut overlays = Vec::new();
    let include = source.find("include").filter(|_| metadata.version != Version::PlainFolder);
    let entries = include.map(|folder| source.entries(&folder)).transpose()?;
    for entry in entries.iter().flatten().filter(|entry| entry.is_folder) {
        let language = (entry.name != "default").then(|| language_named(&entry.name));
        overlays.push(Overlay { language, files: source.program(&entry.path, &metadata.constants)?.path });
    }
    overlays.sort_by_key(|overlay| overlay.language.is_none());
    Ok(Hints { overlays, defines: vec!["ONLINE_JUDGE".to_owned()], ..Hints::default() })
}

/// Our name for one of the format's language codes.
pub fn language_named(code: &str) -> String {
    let name = match code {
        "cpp" | "cppgmp" => "c++",
        "cgmp" => "c",
        "python3" | "python3numpy" => "python",
        "csharp" => "c#",
        "bash" => "shell",
        same => same,
    };
    name.to_owned()
}
