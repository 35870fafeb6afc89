//! How much of the disk a confined run has taken.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use walkdir::WalkDir;

use crate::launch::tree::Tree;

/// The least that an entry counts for, so that the limit on bytes also bounds the number of files.
const ENTRY_BYTES: u64 = 16 * 1024;

/// What is in `folder`, and what `tree` has deleted but holds open. Counting stops once it is past `enough`.
pub fn bytes_used(folder: &Path, tree: &Tree, enough: u64) -> u64 {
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
        // Its input has no name either, but is not on that disk.
        .filter(|metadata| folder.metadata().is_ok_and(|folder| folder.dev() == metadata.dev()))
        .map(|metadata| metadata.len());
    let mut total = 0;
    for bytes in in_folder.chain(deleted_but_open) {
        total = bytes.saturating_add(total);
        if total > enough {
            break;
        }
    }
    total
}
