//! Decides which paths a confined program may read: the system, its own files, and never a secret.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Confinement, findings};

const SCRATCH_BYTES: u64 = 64 << 20;

const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/urandom",
    "/dev/random",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// The paths to keep from confined programs, even where they lie inside something that programs need.
#[derive(Debug)]
pub struct Sandbox {
    secrets: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "this machine cannot confine programs: {0}. `referee doctor` has the details. To go on without the \
     sandbox, on a machine that holds nothing of value, pass --sandbox off"
)]
pub struct Unsupported(&'static str);

impl Sandbox {
    /// The referee and the solver beside it hold answers, so they are secrets always, as are the user's
    /// home, working and temporary folders.
    pub fn new(secrets: impl IntoIterator<Item = PathBuf>) -> Result<Self, Unsupported> {
        findings().as_ref().map_err(|why| Unsupported(why))?;
        Ok(Self::hiding(secrets))
    }

    pub(super) fn hiding(secrets: impl IntoIterator<Item = PathBuf>) -> Self {
        let referee = std::env::current_exe().ok();
        let solver = referee.as_ref().map(|referee| referee.with_file_name("reference-solver"));
        let own =
            [referee, solver, std::env::home_dir(), std::env::current_dir().ok(), Some(std::env::temp_dir())];
        let all = own.into_iter().flatten().chain(secrets);
        Self { secrets: all.filter_map(|path| path.canonicalize().ok()).collect() }
    }

    /// Lets a program read all of `own`, and the system and `tools` apart from any secret inside them.
    pub fn confine(&self, own: &[PathBuf], tools: &[PathBuf]) -> Confinement {
        let tools = tools.iter().flat_map(fs::canonicalize).filter(|path| !self.secrets.contains(path));
        let mut shared: Vec<PathBuf> = SYSTEM.iter().flat_map(fs::canonicalize).chain(tools).collect();
        shared.sort();
        shared.dedup_by(|inner, outer| {
            inner == outer || inner.starts_with(&outer) && !self.hides_part_of(outer)
        });
        let mut readable = own.to_vec();
        for path in shared {
            if self.hides_part_of(&path) {
                self.grant_around_secrets(&path, &mut readable);
            } else {
                readable.push(path);
            }
        }
        Confinement { readable, scratch: None, scratch_bytes: SCRATCH_BYTES, lent_bytes: 0 }
    }

    fn hides_part_of(&self, path: &Path) -> bool {
        self.secrets.iter().any(|secret| secret.starts_with(path) && secret != path)
    }

    /// Landlock can only allow, so a folder that holds a secret is granted entry by entry.
    fn grant_around_secrets(&self, folder: &Path, readable: &mut Vec<PathBuf>) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if self.secrets.contains(&path) || path.is_symlink() {
                continue;
            }
            if self.hides_part_of(&path) {
                self.grant_around_secrets(&path, readable);
            } else {
                readable.push(path);
            }
        }
    }
}
