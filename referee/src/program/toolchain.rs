//! Finds a language's real tools on this machine, and what they need to read.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use super::BuildError;
use super::languages::Language;
use super::template::matching_paths;
use crate::launch::{Ending, Invocation, Launcher, Limits};

/// The parts of an installation that a tool needs. Its root may be a home folder, so it is not granted whole.
const INSTALLED_PARTS: [&str; 8] =
    ["build.txt", "bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

#[derive(Debug)]
pub struct Toolchain {
    /// Each tool's name in the language's commands, and its path.
    pub tools: Vec<(String, PathBuf)>,
    pub readable: Vec<PathBuf>,
    pub(super) home: PathBuf,
    /// How many programs so far have included the header that the language precompiles.
    pub(super) builds_with_header: AtomicUsize,
}

impl Toolchain {
    pub(super) fn find(language: &Language) -> Result<Self, BuildError> {
        if let Some(name) = language.tools.iter().find(|name| which::which(name).is_err()) {
            return Err(missing(language, name, "is not on PATH"));
        }
        let home = ask_for_home(language)?;
        let mut tools = Vec::new();
        for name in language.tools() {
            let at_home = home.as_ref().and_then(|home| which::which(home.join("bin").join(name)).ok());
            let path = at_home
                .or_else(|| which::which(name).ok())
                .ok_or_else(|| missing(language, name, "is not on PATH"))?;
            tools.push((name.to_owned(), path));
        }
        tools.dedup();

        let home = home.unwrap_or_else(|| PathBuf::from("/nonexistent"));
        let extra = language.read.iter().map(|pattern| pattern.replace("{home}", &home.to_string_lossy()));
        let mut readable: Vec<PathBuf> = extra.flat_map(|pattern| matching_paths(&pattern)).collect();
        for path in
            tools.iter().flat_map(|(_, path)| [Some(path.clone()), path.canonicalize().ok()]).flatten()
        {
            if let Some(root) = path.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent)
            {
                readable.extend(INSTALLED_PARTS.map(|part| root.join(part)));
            }
            readable.push(path);
        }
        Ok(Self { tools, readable, home, builds_with_header: AtomicUsize::new(0) })
    }

    pub fn path_of(&self, name: &str) -> Option<&Path> {
        self.tools.iter().find(|(own, _)| own == name).map(|(_, path)| path.as_path())
    }

    /// A `PATH` on which each tool finds its own companions first.
    pub(super) fn search_path(&self, then: &str) -> String {
        let folders = self.tools.iter().filter_map(|(_, path)| path.parent()?.to_str());
        folders.chain([then]).collect::<Vec<_>>().join(":")
    }

    /// Changes when a tool is replaced or upgraded.
    pub(super) fn identity(&self) -> String {
        let stamp =
            |path| fs::metadata(path).and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok();
        self.tools.iter().map(|(_, path)| format!("{path:?} {:?}\n", stamp(path))).collect()
    }
}

fn ask_for_home(language: &Language) -> Result<Option<PathBuf>, BuildError> {
    let Some((name, args)) = language.home.0.split_first() else { return Ok(None) };
    let program = which::which(name).map_err(|_| missing(language, name, "is not on PATH"))?;
    let invocation = Invocation { program, args: args.to_vec(), ..Invocation::default() };
    let limits = Limits { time: Some(Duration::from_secs(20)), memory_bytes: 1 << 30 };
    let answer = Launcher::default().capture(&invocation, limits, &[], 4096).map_err(BuildError::machine)?;
    if answer.ending != Ending::SUCCESS {
        return Err(missing(
            language,
            name,
            &format!("{}: {}", answer.ending, answer.stderr_tail.lines().next().unwrap_or_default()),
        ));
    }
    Ok(Some(String::from_utf8_lossy(&answer.stdout).trim().into()))
}

fn missing(language: &Language, tool: &str, why: &str) -> BuildError {
    BuildError::Machine(format!("{} needs {tool}, which {why}{}", language.name, language.remedy()))
}
