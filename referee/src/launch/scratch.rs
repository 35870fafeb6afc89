//! The folder that a run may write in. Each run gets a new one, since even an emptied folder has times and a
//! size in which one run could leave a message for the next.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

/// Copying is paid for on every run, so what is beyond these is linked instead.
const MOST_COPIED_ENTRIES: usize = 128;
const MOST_COPIED_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Scratch {
    /// Holds the current folder, and nothing else.
    root: Option<PathBuf>,
    current: Option<PathBuf>,
}

impl Scratch {
    /// A new, empty folder, which takes the place of the last one.
    pub fn fresh(&mut self) -> io::Result<&Path> {
        self.current.take().inspect(|folder| remove_all(folder));
        let folder = private_folder_in(self.root()?)?;
        Ok(self.current.insert(folder))
    }

    /// As `fresh`, or the last folder if it is still empty. It is for programs that are trusted to leave no message.
    pub fn empty(&mut self) -> io::Result<&Path> {
        let is_empty = |folder: &PathBuf| fs::read_dir(folder).is_ok_and(|mut all| all.next().is_none());
        match self.current.take_if(|folder| is_empty(folder)) {
            Some(folder) => Ok(self.current.insert(folder)),
            None => self.fresh(),
        }
    }

    pub(super) fn root(&mut self) -> io::Result<&Path> {
        let root = self.root.take().map_or_else(|| private_folder_in(&std::env::temp_dir()), Ok)?;
        Ok(self.root.insert(root))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.root.take().inspect(|root| remove_all(root));
    }
}

fn private_folder_in(parent: &Path) -> io::Result<PathBuf> {
    let private = Permissions::from_mode(0o700);
    Ok(tempfile::Builder::new().prefix("referee-").permissions(private).tempdir_in(parent)?.keep())
}

/// Makes all that is in `from` appear in `to`. The entries nearest the top, and the smallest, are real copies.
pub(super) fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    let (mut entries_left, mut bytes_left) = (MOST_COPIED_ENTRIES, MOST_COPIED_BYTES);
    let mut pending = std::collections::VecDeque::from([(from.to_owned(), to.to_owned())]);
    while let Some((from, to)) = pending.pop_front() {
        let entries =
            fs::read_dir(&from)?.map(|entry| entry.and_then(|it| Ok((it.file_name(), it.metadata()?))));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(|(name, metadata)| (metadata.len(), name.clone()));
        for (name, metadata) in entries {
            let (original, copy) = (from.join(&name), to.join(&name));
            if entries_left > 0 && metadata.is_dir() {
                fs::create_dir(&copy)?;
                pending.push_back((original, copy));
            } else if entries_left > 0 && metadata.is_file() && metadata.len() <= bytes_left {
                bytes_left -= fs::copy(original, copy)?.min(bytes_left);
            } else {
                symlink(original, copy)?;
            }
            entries_left = entries_left.saturating_sub(1);
        }
    }
    Ok(())
}

/// Links into the folder `start` of `top` what lies in the folders above it. A relative path then works from
/// wherever the program's author started it, and of two files with one name the nearer is found.
pub(super) fn link_outer_entries(top: &Path, start: &Path) -> io::Result<()> {
    let folder = top.join(start);
    // Beyond what was copied, these would be written through a link into the original.
    if start.ancestors().any(|inner| top.join(inner).components().as_path().is_symlink()) {
        return Ok(());
    }
    for outer in start.ancestors().skip(1) {
        for entry in fs::read_dir(top.join(outer))? {
            let entry = entry?;
            match symlink(entry.path(), folder.join(entry.file_name())) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Removes a folder, even if a program made parts of it unlistable, or deeper than a stack or a path allows.
/// Each folder inside is first moved to the top, so that nothing is ever more than two deep.
fn remove_all(root: &Path) {
    if fs::remove_dir(root).is_ok() {
        return;
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_shows_every_file_but_copies_only_so_much_and_its_removal_spares_the_originals() {
        let original = tempfile::tempdir().unwrap();
        fs::create_dir(original.path().join("data")).unwrap();
        let mut files = vec![("notes".to_owned(), vec![1]), ("large".to_owned(), vec![2; 2 << 20])];
        files.extend((0..200).map(|index| (format!("data/{index}"), vec![index])));
        for (name, bytes) in &files {
            fs::write(original.path().join(name), bytes).unwrap();
        }

        let mut scratch = Scratch::default();
        let copy = scratch.fresh().unwrap().to_owned();
        mirror(original.path(), &copy).unwrap();
        let holds_all =
            |folder: &Path| files.iter().all(|(name, bytes)| fs::read(folder.join(name)).unwrap() == *bytes);
        assert!(holds_all(&copy));
        assert!(!copy.join("notes").is_symlink() && copy.join("large").is_symlink());
        assert!(
            files.iter().filter(|(name, _)| !copy.join(name).is_symlink()).count() <= MOST_COPIED_ENTRIES
        );

        fs::write(copy.join("notes"), "changed").unwrap();
        drop(scratch);
        assert!(!copy.exists() && holds_all(original.path()));
    }
}
