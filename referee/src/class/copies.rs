//! Copied work, which is flagged for the teacher and never costs a mark.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::program::is_native_executable;
use crate::store::SolverInfo;

/// In every build of the referee and of the reference, stripped or not, as part of their source paths.
const OUR_MARK: &str = "reference-solver";

/// What one submission's sources and executables show.
#[derive(Default)]
pub struct Contents {
    sources: Vec<[u8; 32]>,
    executables: Vec<[u8; 32]>,
    pub holds_our_binary: bool,
}

impl Contents {
    pub fn add(&mut self, file: &Path, is_source: bool) -> io::Result<()> {
        let mut bytes = fs::read(file)?;
        if is_native_executable(&bytes) {
            self.holds_our_binary |= String::from_utf8_lossy(&bytes).contains(OUR_MARK);
            self.executables.push(Sha256::digest(bytes).into());
        } else if is_source || bytes.starts_with(b"#!") {
            bytes.retain(|&byte| byte != b'\r');
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            self.sources.extend((!text.is_empty()).then(|| <[u8; 32]>::from(Sha256::digest(text))));
        }
        Ok(())
    }

    /// Names play no part, since renaming a file is the first thing that a copier does.
    pub fn digest(self) -> Option<String> {
        let mut files = if self.sources.is_empty() { self.executables } else { self.sources };
        files.sort_unstable();
        (!files.is_empty()).then(|| format!("{:.32x}", Sha256::digest(files.concat())))
    }
}

/// Those who handed in the same thing, a group at a time. A team is meant to.
pub fn identical(solvers: &[SolverInfo]) -> Vec<Vec<&SolverInfo>> {
    let mut groups: HashMap<&str, Vec<&SolverInfo>> = HashMap::new();
    for solver in solvers {
        if let Some(digest) = &solver.student.digest {
            groups.entry(digest).or_default().push(solver);
        }
    }
    let has_copy = |group: &Vec<&SolverInfo>| group.iter().any(|other| !work_together(group[0], other));
    let mut groups: Vec<_> = groups.into_values().filter(has_copy).collect();
    groups.sort_unstable_by_key(|group| &group[0].name);
    groups
}

/// Whether they are one student, or two of one team.
pub fn work_together(one: &SolverInfo, other: &SolverInfo) -> bool {
    one.name == other.name || one.student.team.is_some() && one.student.team == other.student.team
}
