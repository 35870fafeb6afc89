//! Everyone's unpacked sources, a folder to a student, as JPlag and Dolos read them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::class_folder::{ClassFolder, Extent, Intake, Notices};
use crate::support::exit::RefereeFault;
use crate::support::files;
use crate::support::output_folder::{NEW, OutputFolder};
use crate::support::text::{excerpt, list};

const RECORD: &str = ".referee-sources";

pub struct SourceFolder {
    folder: ClassFolder,
    /// The folder of each student.
    names: HashMap<String, String>,
    /// Recorded files that their students no longer have, but which may be the teacher's.
    stale: Mutex<Vec<String>>,
}

impl SourceFolder {
    /// `root` exists.
    pub fn claim(root: &Path, intake: Intake, students: &[&str]) -> Result<Self> {
        let is_empty = fs::read_dir(root).is_ok_and(|mut entries| entries.next().is_none());
        let holds_input = intake.path.canonicalize()?.starts_with(root.canonicalize()?);
        ensure!(
            (is_empty || root.join(RECORD).is_file()) && !holds_input,
            "{} holds other files, which would be taken for students: give --sources a folder of its own",
            root.display()
        );
        let output = OutputFolder::open(root, RECORD);
        // The record began as an empty file, which only marked the folder as ours.
        if root.join(RECORD).metadata().is_ok_and(|record| record.len() == 0) {
            output.inherit();
        }
        output.save_record()?;
        // A name such as `..` must not lead out of the folder.
        let undotted: Vec<String> = students
            .iter()
            .map(|name| if name.starts_with('.') { format!("_{name}") } else { (*name).to_owned() })
            .collect();
        let folders = files::safe_stems(undotted.iter().map(String::as_str));
        let mut folder = ClassFolder::new(output, "source code", intake);
        if intake.extent == Extent::Whole {
            let kept = folder.delete_leavers(&folders.iter().map(String::as_str).collect(), owner)?;
            folder.tell_of_outsiders(kept.iter().map(|file| owner(file).to_owned()).collect());
        }
        let names = students.iter().map(|&name| name.to_owned()).zip(folders).collect();
        Ok(Self { folder, names, stale: Mutex::default() })
    }

    /// Replaces the student's sources with `files`, which are relative to `from`.
    pub(super) fn write<'a>(
        &self,
        student: &str,
        from: &Path,
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let prefix = format!("{}/", self.names[student]);
        let files: Vec<_> =
            files.map(|file| (format!("{prefix}{}", file.display()), from.join(file))).collect();
        let current: HashSet<&str> = files.iter().map(|(name, _)| &**name).collect();
        for earlier in self.folder.files.files_under(&prefix) {
            if !current.contains(earlier.trim_end_matches(NEW)) && !self.folder.files.delete(&earlier)? {
                self.stale.lock().unwrap_or_else(PoisonError::into_inner).push(earlier);
            }
        }
        files.iter().try_for_each(|(name, path)| {
            let content = fs::read(path).with_context(|| RefereeFault(format!("cannot copy {name}")))?;
            self.folder.write(name, &content)
        })
    }

    /// Saves the record. It must follow any writing, even one that failed.
    pub fn close(mut self) -> Result<Notices> {
        let mut stale = self.stale.into_inner().unwrap_or_else(PoisonError::into_inner);
        stale.sort_unstable();
        if !stale.is_empty() {
            self.folder.notices.notes.push(format!(
                "these files in {} are in no submission now, but stay because they may be your own: {}",
                self.folder.files.root().display(),
                excerpt(&list(stale), 500)
            ));
        }
        self.folder.close()
    }
}

/// `ana` for `ana/src/main.py`.
fn owner(file: &str) -> &str {
    file.split_once('/').map_or(file, |(folder, _)| folder)
}
