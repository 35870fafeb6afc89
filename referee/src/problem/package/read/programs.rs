//! Finds the programs that take part in judging: validators, and the files that are added to every solver.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::metadata::{Metadata, Version};
use super::source::{Constants, Entry, ProgramFiles, Source};
use crate::program::{Hints, Overlay, is_program};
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
        let entries = source.entries(&folder)?;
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
    match (paths.first(), is_wanted) {
        (Some(path), Some(false)) => {
            bail!(
                "{} would not be used: add `validation: custom` to {settings}, or remove it",
                source.name_of(path)
            )
        }
        (None, _) => ensure!(
            is_wanted != Some(true) && !metadata.is_interactive,
            "{settings} asks for a validator, but there is none in output_validator or output_validators"
        ),
        (Some(_), _) => {
            ensure!(
                paths.len() == 1 || !metadata.is_interactive,
                "{settings}: an interactive problem has one validator"
            );
        }
    }
    paths.iter().map(|path| source.program(path, &metadata.constants)).collect()
}

/// The validator that a user names for a plain folder. A source brings along the headers beside it, such as testlib.h.
pub fn named_validator(problem: &Source, path: &Path) -> Result<ProgramFiles> {
    let real =
        path.canonicalize().with_context(|| format!("cannot read the validator {}", path.display()))?;
    let beside = problem.elsewhere(real.parent().unwrap_or(&real));
    let mut program =
        ProgramFiles { name: path.display().to_string(), ..beside.program(&real, &Constants::default())? };
    if matches!(&*files::extension(&real), "c" | "cc" | "cpp" | "cxx") {
        program.path.pop();
        for header in beside.entries(&beside.root)?.iter().filter(|entry| is_header(entry)) {
            let copy = beside.program(&header.path, &Constants::default())?;
            fs::rename(copy.path, program.path.join(&header.name))?;
            program.digest += &copy.digest;
        }
    }
    Ok(program)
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

fn is_header(entry: &Entry) -> bool {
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
