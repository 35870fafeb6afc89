//! The one folder that a confined program may write in: empty at the start of each run, and bounded.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::launch::tree::Tree;

/// The least that an entry counts for, so that the limit on bytes also bounds the number of files.
const ENTRY_BYTES: u64 = 16 * 1024;

#[derive(Default)]
pub struct Scratch(Option<PathBuf>);

impl Scratch {
    /// An empty folder. Most programs write nothing, so the last one usually serves again.
    pub fn fresh(&mut self) -> io::Result<&Path> {
        let is_empty = |folder: &Path| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        let folder = match self.0.take() {
            Some(folder) if is_empty(&folder) => folder,
            used => {
                used.inspect(|folder| remove_all(folder));
                let private = Permissions::from_mode(0o700);
                tempfile::Builder::new().prefix("referee-").permissions(private).tempdir()?.keep()
            }
        };
        Ok(self.0.insert(folder))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.0.take().inspect(|folder| remove_all(folder));
    }
}

/// Removes a folder, even if a program made parts of it that cannot be listed.
fn remove_all(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    let mut pending = vec![folder.to_owned()];
    while let Some(inner) = pending.pop() {
        let _ = fs::set_permissions(&inner, Permissions::from_mode(0o700));
        let entries = fs::read_dir(&inner).into_iter().flatten().flatten();
        pending.extend(
            entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .map(|entry| entry.path()),
        );
    }
    let _ = fs::remove_dir_all(folder);
}

pub fn is_overfull(folder: &Path, tree: &Tree, limit_bytes: u64) -> bool {
    let in_folder = WalkDir::new(folder).min_depth(1).into_iter().map(|entry| {
        match entry.and_then(|entry| entry.metadata()) {
            // Each name of a file with several counts for its share.
            Ok(metadata) => (metadata.len() / metadata.nlink().max(1)).max(ENTRY_BYTES),
            Err(error) if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => 0,
            // What cannot be measured could hold anything.
            Err(_) => u64::MAX,
        }
    });
    let descriptor_tables = tree.processes().iter().filter_map(|process| process.threads.first());
    let deleted_but_open = descriptor_tables
        .flat_map(|thread| fs::read_dir(thread.join("fd")).into_iter().flatten().flatten())
        .flat_map(|descriptor| fs::metadata(descriptor.path()))
        .filter(|metadata| metadata.is_file() && metadata.nlink() == 0)
        .map(|metadata| metadata.len());
    in_folder.chain(deleted_but_open).try_fold(limit_bytes, u64::checked_sub).is_none()
}
