//! Confinement that needs no privileges: Landlock for files and signals, seccomp for the rest, a cap
//! on processes and a watch on the disk. docs/sandbox.md says what this does and does not protect.

mod disk;
mod grants;
mod identity;
mod ruleset;
mod syscalls;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::{Deserialize, Serialize};

use super::Excess;
pub use super::scratch::Scratch;
use super::tree::Tree;
pub use grants::Sandbox;

pub const PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// Processes and threads at once. Runtimes start a few threads per core.
const MOST_TASKS: usize = 256;
const MOST_OPEN_FILES: u64 = 256;

/// What one confined run may touch.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    /// The one folder that it may write in. Without one, the launcher lends an empty folder.
    pub(super) scratch: Option<PathBuf>,
    scratch_bytes: u64,
    /// What the launcher put in that folder, which does not count.
    lent_bytes: u64,
}

/// A kernel feature that the sandbox cannot do without.
pub struct Guard {
    pub name: &'static str,
    pub needs: &'static str,
    pub available: bool,
}

pub fn guards() -> [Guard; 3] {
    [
        Guard { name: "files", needs: "Landlock, on Linux 6.2 or later", available: ruleset::guards_files() },
        Guard {
            name: "signals",
            needs: "Landlock, on Linux 6.12 or later",
            available: ruleset::guards_signals(),
        },
        Guard {
            name: "network and system calls",
            needs: "seccomp filters",
            available: syscalls::can_filter(),
        },
    ]
}

/// The part of confinement that is the same for every run. Doing it once, in the server, keeps it cheap.
pub(super) fn confine_this_server() -> io::Result<()> {
    identity::assume()?;
    syscalls::filter_system_calls()
}

impl Confinement {
    /// Writes go to `folder`, which the caller keeps, instead of a lent one.
    pub fn writing_in(self, folder: PathBuf, bytes: u64) -> Self {
        Self { scratch: Some(folder), scratch_bytes: bytes, ..self }
    }

    #[allow(dead_code)]
    pub fn also_reading(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.readable.extend(paths);
        self
    }

    pub(super) fn lend(&mut self, folder: &Path) {
        self.lent_bytes = disk::bytes_used(folder, &Tree::default(), u64::MAX);
        self.scratch = Some(folder.to_owned());
    }

    pub(super) fn apply_to(&self, command: &mut Command) -> io::Result<()> {
        let scratch = self.scratch.as_ref().ok_or(io::ErrorKind::NotFound)?;
        command.env_clear().current_dir(scratch);
        command.env("HOME", scratch).env("TMPDIR", scratch).env("PATH", PATH).env("LANG", "C.UTF-8");

        let ruleset = ruleset::build(&self.readable, scratch).map_err(io::Error::other)?;
        let stay_in_group = syscalls::group_filter().map_err(io::Error::other)?;
        // One byte over, so that the excess can be seen and named.
        let file_bytes = self.scratch_bytes + 1;
        let confine = move || {
            lower_limit(Resource::Fsize, file_bytes)?;
            lower_limit(Resource::Nofile, MOST_OPEN_FILES)?;
            ruleset::enforce(ruleset.try_clone()?).map_err(io::Error::other)?;
            seccompiler::apply_filter(&stay_in_group).map_err(io::Error::other)
        };
        // SAFETY: the supervisor has one thread, so its copy may do anything before `exec`.
        unsafe { command.pre_exec(confine) };
        Ok(())
    }

    pub(super) fn excess(&self, tree: &Tree) -> Option<Excess> {
        if tree.processes().iter().map(|process| process.threads.len()).sum::<usize>() > MOST_TASKS {
            return Some(Excess::Tasks(MOST_TASKS));
        }
        let allowed = self.scratch_bytes.saturating_add(self.lent_bytes);
        let overfull = disk::bytes_used(self.scratch.as_ref()?, tree, allowed) > allowed;
        overfull.then_some(Excess::Scratch(self.scratch_bytes))
    }
}

fn lower_limit(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
