//! One student's work, from the files as they arrived to a program.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::download::Part;
use crate::launch::Launcher;
use crate::program::{BuildError, Program, ProgramBuilder};
use crate::store::Student;
use crate::support::files::is_clutter;

pub struct Submission {
    pub name: String,
    pub student: Student,
    pub(super) files: Files,
}

pub(super) enum Files {
    /// A file, a folder or an archive.
    Entry(PathBuf),
    /// Entries of a download, which belong in one folder under their own names.
    Parts(Vec<Part>),
}

impl Submission {
    pub(super) fn new(name: String, files: Files, student: Student) -> Self {
        Self { name, student, files }
    }

    /// The program, and the student with what the files showed. Only a failure to write `sources` is an error.
    pub fn build(&self, builder: &ProgramBuilder, launcher: &mut Launcher) -> Result<(Program, Student)> {
        let student = self.student.clone();
        let gathered = tempfile::tempdir()
            .map_err(|error| BuildError::Machine(format!("cannot make a temporary folder: {error}")))
            .and_then(|work| Ok((self.gather(&work.path().join("gathered"))?, work)));
        let (origin, _work) = match gathered {
            Ok(gathered) => gathered,
            Err(error) => return Ok((Program::new(&self.name, None, Err(error)), student)),
        };

        Ok((builder.build(&self.name, &origin, launcher), student))
    }

    /// Where the files are as their author had them, which may be a new `folder`.
    fn gather(&self, folder: &Path) -> Result<PathBuf, BuildError> {
        match &self.files {
            Files::Entry(path) if path.is_symlink() => Err(BuildError::Unclear(
                "it is a link, which could lead to someone else's work: put the files themselves there"
                    .to_owned(),
            )),
            Files::Entry(path) => Ok(path.clone()),
            Files::Parts(parts) => {
                fs::create_dir(folder).map_err(|error| cannot_copy(Path::new(""), &error))?;
                for Part { path, name } in parts {
                    // A name such as `..` is clutter too, and so never leads out of the folder.
                    if !is_clutter(name) {
                        copy_tree(path, &folder.join(name))
                            .map_err(|error| cannot_copy(Path::new(name), &error))?;
                    }
                }
                Ok(folder.to_owned())
            }
        }
    }
}

/// Copies a file or a folder, without links or clutter.
fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let entries = WalkDir::new(from).follow_root_links(false).into_iter();
    for entry in
        entries.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()))
    {
        let entry = entry?;
        let target: PathBuf =
            to.iter().chain(entry.path().strip_prefix(from).map_err(io::Error::other)?).collect();
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}

fn cannot_copy(path: &Path, error: &io::Error) -> BuildError {
    BuildError::Machine(format!("cannot copy {}: {error}", path.display()))
}
