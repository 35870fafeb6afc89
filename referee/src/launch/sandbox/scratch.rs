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

/// Removes a folder, even if a program made parts of it unlistable, or deeper than a stack or a path allows.
/// Each folder inside is first moved to the top, so that nothing is ever more than two deep.
fn remove_all(root: &Path) {
    let mut pending = vec![root.to_owned()];
    let mut emptied = Vec::new();
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten().collect::<Vec<_>>() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let moved = root.join(format!("{:032x}", fastrand::u128(..)));
                let _ = fs::set_permissions(entry.path(), Permissions::from_mode(0o700));
                pending.extend(fs::rename(entry.path(), &moved).map(|()| moved));
            } else {
                let _ = fs::remove_file(entry.path());
            }
        }
        emptied.push(folder);
    }
    for folder in emptied.iter().rev() {
        let _ = fs::remove_dir(folder);
    }
}

pub fn is_overfull(folder: &Path, tree: &Tree, limit_bytes: u64) -> bool {
    let in_folder = WalkDir::new(folder).min_depth(1).into_iter().map(|entry| {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => metadata.len().max(ENTRY_BYTES),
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
