//! Everyone's unpacked sources, a folder to a student, as JPlag and Dolos read them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::exit::RefereeFault;
use crate::support::files;

/// Shows that the folder is ours, so that what is in it may be replaced.
const MARKER: &str = ".referee-sources";

pub struct SourceFolder {
    root: PathBuf,
    /// The folder of each student.
    names: HashMap<String, String>,
}

impl SourceFolder {
    /// `root` exists. `submissions` is where the class was read from.
    pub fn claim(root: &Path, submissions: &Path, students: &[&str]) -> Result<Self> {
        let is_empty = fs::read_dir(root).is_ok_and(|mut entries| entries.next().is_none());
        let holds_input = submissions.canonicalize()?.starts_with(root.canonicalize()?);
        ensure!(
            (is_empty || root.join(MARKER).is_file()) && !holds_input,
            "{} holds other files, which could be replaced: give --sources a folder of its own",
            root.display()
        );
        fs::write(root.join(MARKER), "").with_context(|| format!("cannot write into {}", root.display()))?;
        // A name such as `..` must not lead out of the folder.
        let undotted: Vec<String> = students
            .iter()
            .map(|name| if name.starts_with('.') { format!("_{name}") } else { (*name).to_owned() })
            .collect();
        let folders = files::safe_stems(undotted.iter().map(String::as_str));
        Ok(Self {
            root: root.to_owned(),
            names: students.iter().map(|&name| name.to_owned()).zip(folders).collect(),
        })
    }

    /// Replaces the student's folder with `files`, which are relative to `from`.
    pub(super) fn write<'a>(
        &self,
        student: &str,
        from: &Path,
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let folder = self.root.join(&self.names[student]);
        let write = || {
            let draft = tempfile::Builder::new().prefix(".referee-").tempdir_in(&self.root)?;
            let mut has_files = false;
            for file in files {
                let target = draft.path().join(file);
                fs::create_dir_all(target.parent().unwrap_or(draft.path()))?;
                fs::copy(from.join(file), target)?;
                has_files = true;
            }
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            if has_files { fs::rename(draft.path(), &folder) } else { Ok(()) }
        };
        write().with_context(|| RefereeFault(format!("cannot write {}", folder.display())))
    }
}
