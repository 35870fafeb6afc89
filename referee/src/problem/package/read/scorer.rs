//! Finds the program that scores a folder's answers, and tells how it is called if the user has not.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bytesize::ByteSize;

use super::Protocol;
use super::programs::{named_program, with_headers};
use super::source::{Constants, ProgramFiles, Source};
use crate::program::is_program;
use crate::support::files;

const LARGEST_SCORER: ByteSize = ByteSize::mib(32);

pub struct Scorer {
    pub files: ProgramFiles,
    pub protocol: Protocol,
    /// What was found out, and not said by the user.
    pub why: Option<String>,
}

impl Scorer {
    /// A program, or a contest's folder of tools.
    pub fn named(problem: &Source, path: &Path, protocol: Option<Protocol>) -> Result<Self> {
        if let Ok(folder) = path.canonicalize()
            && folder.join("src/bin").is_dir()
            && let Some(scorer) = Self::among_tools(&problem.elsewhere(&folder), protocol)?
        {
            return Ok(scorer);
        }
        let files = named_program(problem, path)?;
        if protocol.is_some() || !prints_score(path) {
            return Ok(Self { files, protocol: protocol.unwrap_or(Protocol::Icpc), why: None });
        }
        let is_tester = path.file_stem().is_some_and(|stem| stem == "tester");
        Ok(Self::found(files, if is_tester { Protocol::AtcoderTester } else { Protocol::Atcoder }))
    }

    /// An interactive contest has both programs, and a batch one only `vis`. People also call their own
    /// runners `tester`, but those print no `Score = N`.
    pub fn among_tools(tools: &Source, wanted: Option<Protocol>) -> Result<Option<Self>> {
        for (name, protocol) in [("tester", Protocol::AtcoderTester), ("vis", Protocol::Atcoder)] {
            let fits = |path: &PathBuf| {
                wanted.map_or_else(|| name == "vis" || prints_score(path), |wanted| wanted == protocol)
            };
            let in_project = tools.find("Cargo.toml").and(tools.find(format!("src/bin/{name}.rs")));
            if let Some(path) = in_project.filter(fits) {
                return Ok(Some(Self::found(one_binary(tools, &path)?, protocol)));
            }
            let mut paths = tools.entries(&tools.root)?.into_iter().map(|entry| entry.path);
            if let Some(path) = paths.find(|path| {
                path.file_stem().is_some_and(|stem| stem == name) && is_program(path) && fits(path)
            }) {
                return Ok(Some(Self::found(with_headers(tools, &path, &Constants::default())?, protocol)));
            }
        }
        Ok(None)
    }

    fn found(files: ProgramFiles, protocol: Protocol) -> Self {
        let call = if protocol == Protocol::Atcoder { "vis INPUT OUTPUT" } else { "tester SOLVER < INPUT" };
        Self {
            why: Some(format!("scoring with {}, called as AtCoder's `{call}`", files.name)),
            files,
            protocol,
        }
    }
}

fn prints_score(program: &Path) -> bool {
    let has = |text: &str| text.contains("Score =") && !text.contains("score.txt");
    files::read(program, LARGEST_SCORER).is_ok_and(|bytes| has(&String::from_utf8_lossy(&bytes)))
}

/// A copy of a Cargo project that builds `binary` alone. Inputs and outputs stay behind, so they cause no new build.
fn one_binary(tools: &Source, binary: &Path) -> Result<ProgramFiles> {
    let copy = |path: &Path| tools.program(path, &Constants::default());
    let mut project = ProgramFiles { name: tools.name_of(binary), ..copy(&tools.root.join("src"))? };
    let binaries = fs::read_dir(project.path.join("bin"))?.flatten().map(|entry| entry.path());
    for other in binaries.chain([project.path.join("main.rs")]) {
        if other.is_file() && other.file_name() != binary.file_name() {
            fs::remove_file(other)?;
        }
    }
    project.path.pop();
    for path in ["Cargo.toml", "Cargo.lock", "build.rs"].into_iter().filter_map(|name| tools.find(name)) {
        let file = copy(&path)?;
        fs::rename(&file.path, project.path.join(files::file_name(&path)))?;
        project.digest += &file.digest;
    }
    Ok(project)
}
