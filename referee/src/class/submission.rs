//! One student's work, from the files as they arrived to a program.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::SourceFolder;
use super::copies::Contents;
use super::download::UploadedFile;
use crate::launch::Launcher;
use crate::model::Advice;
use crate::program::{BuildError, Hints, Program, ProgramBuilder, Staged, temporary_folder};
use crate::store::Student;
use crate::support::archive::cannot_copy;
use crate::support::files::is_clutter;

pub struct Submission {
    pub name: String,
    pub student: Student,
    pub(super) files: Files,
    /// The file to run, if the teacher chose it.
    pub(super) entry: Option<String>,
}

pub(super) enum Files {
    /// A file, a folder or an archive.
    Entry(PathBuf),
    /// Entries of a download, which belong in one folder under their own names.
    Parts(Vec<UploadedFile>),
}

impl Submission {
    pub(super) fn new(name: String, files: Files, student: Student) -> Self {
        Self { name, student, files, entry: None }
    }

    /// The file, folder or archive that is all of it, if one is.
    pub fn path(&self) -> Option<&Path> {
        if let Files::Entry(path) = &self.files { Some(path) } else { None }
    }

    /// The program, and the student with what the files showed. Only a failure to write `sources` is an error.
    pub fn build(
        &self,
        builder: &ProgramBuilder,
        sources: Option<&SourceFolder>,
        launcher: &mut Launcher,
    ) -> Result<(Program, Student)> {
        let mut student = self.student.clone();
        let staged = self.stage(builder);
        let (folder, files) = match &staged {
            Ok(staged) => (staged.folder.as_path(), staged.files.as_slice()),
            Err(_) => (Path::new(""), [].as_slice()),
        };

        // What cannot be read here fails again in the build, which says why.
        let mut contents = Contents::default();
        if files.iter().try_for_each(|file| contents.add(&folder.join(file), builder.is_source(file))).is_ok()
        {
            student.flags.extend(
                contents
                    .holds_our_binary
                    .then(|| "holds a copy of the referee or its reference solver".to_owned()),
            );
            student.digest = contents.digest();
        }
        if let Some(sources) = sources {
            sources.write(&self.name, folder, files.iter().filter(|file| builder.is_source(file)))?;
        }

        let entry = self.entry.clone().or_else(|| builder.hints.entry.clone());
        let hints = Hints { entry, ..builder.hints.clone() };
        let built = staged.and_then(|staged| builder.assemble(&self.name, staged, &hints, launcher));
        Ok((built.unwrap_or_else(|error| Program::new(&self.name, None, Err(error))), student))
    }

    /// The files as their author had them.
    fn stage(&self, builder: &ProgramBuilder) -> Result<Staged, BuildError> {
        match &self.files {
            Files::Entry(path) if path.is_symlink() => Err(BuildError::Unclear(format!(
                "it is a link, which could lead to someone else's work{}",
                Advice::REPLACE_LINK
            ))),
            Files::Entry(path) => builder.stage(path),
            Files::Parts(parts) => {
                let gathered = temporary_folder()?;
                for UploadedFile { path, name } in parts {
                    // A name such as `..` is clutter too, and so never leads out of the folder.
                    if !is_clutter(name) {
                        copy_tree(path, &gathered.path().join(name))
                            .map_err(|error| cannot_copy(Path::new(name), &error))?;
                    }
                }
                builder.stage(gathered.path())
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
