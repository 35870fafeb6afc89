//! Confinement that needs no privileges. This folder says what a run may touch, and `linux` has the kernel
//! enforce it. docs/sandbox.md says what that does and does not protect.

mod disk;
mod grants;
mod guards;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod kernel;

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use serde::{Deserialize, Serialize};

use super::Excess;
pub use super::scratch::Scratch;
use super::tree::Tree;
pub use grants::Sandbox;
pub use guards::{Ability, Findings, Guard, TRIAL_COMMAND, findings, guards_in_force};
pub use kernel::make_attempts;
pub(super) use kernel::{SignalGate, confine_this_server};

pub const PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// Processes and threads at once. Runtimes start a few threads per core.
const MOST_TASKS: usize = 256;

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

impl Confinement {
    /// Writes go to `folder`, which the caller keeps, instead of a lent one.
    pub fn writing_in(self, folder: PathBuf, bytes: u64) -> Self {
        Self { scratch: Some(folder), scratch_bytes: bytes, ..self }
    }

    pub fn also_reading(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.readable.extend(paths);
        self
    }

    pub(super) fn lend(&mut self, folder: &Path) {
        self.lent_bytes = disk::bytes_used(folder, &Tree::default(), u64::MAX);
        self.scratch = Some(folder.to_owned());
    }

    pub(super) fn scratch(&self) -> io::Result<&Path> {
        Ok(self.scratch.as_ref().ok_or(io::ErrorKind::NotFound)?)
    }

    pub(super) fn set_environment(&self, command: &mut Command) -> io::Result<()> {
        let scratch = self.scratch()?;
        command.env_clear().current_dir(scratch);
        command.env("HOME", scratch).env("TMPDIR", scratch).env("PATH", PATH).env("LANG", "C.UTF-8");
        Ok(())
    }

    /// Starts a program in a process group of its own, from a server that has been confined. If there is a
    /// gate, the program's signals wait there.
    pub(super) fn spawn(&self, command: Command) -> io::Result<(Child, Option<SignalGate>)> {
        kernel::spawn(command, self)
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
