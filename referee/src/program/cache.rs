//! The folders of built programs, keyed by content.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::BuildError;
use super::languages::HELPERS;
use crate::support::files;

pub fn helpers_folder() -> Result<PathBuf, BuildError> {
    let write = |draft: &Path| HELPERS.iter().try_for_each(|(name, text)| fs::write(draft.join(name), text));
    let digest = Sha256::new_with_prefix(format!("{HELPERS:?}"));
    cached(digest, |draft| write(draft).map_err(cannot_cache))
}

/// The cache's folder for `digest`. If it is new, `fill` fills a draft that is then renamed
/// into place, so a folder that exists is always complete.
pub fn cached(
    digest: Sha256,
    fill: impl FnOnce(&Path) -> Result<(), BuildError>,
) -> Result<PathBuf, BuildError> {
    let key = format!("{:.32x}", digest.finalize());
    let builds = files::cache_folder("builds").map_err(BuildError::machine)?;
    let folder = builds.join(&key);
    if !folder.is_dir() {
        let draft = tempfile::tempdir_in(&builds).map_err(cannot_cache)?;
        fill(draft.path())?;
        // Losing a race to an equal build is no error.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(cannot_cache(error)) })?;
    }
    Ok(folder)
}

/// Every copy may be run, since a confined linker cannot mark its output as executable.
pub fn copy_files(from: &Path, to: &Path) -> Result<(), BuildError> {
    let copy = |entry: walkdir::Result<walkdir::DirEntry>| -> io::Result<()> {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &target)?;
            fs::set_permissions(target, Permissions::from_mode(0o755))?;
        }
        Ok(())
    };
    WalkDir::new(from).into_iter().try_for_each(copy).map_err(cannot_cache)
}

fn cannot_cache(error: io::Error) -> BuildError {
    BuildError::machine(format!("cannot write to the cache: {error}"))
}
