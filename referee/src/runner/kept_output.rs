//! Saves what solvers print: a folder for each, with `CASE.out` and `CASE.err`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use crate::launch::Recording;
use crate::model::Record;
use crate::program::Program;
use crate::store::CaseInfo;
use crate::support::exit::RefereeFault;
use crate::support::files;

pub struct KeptOutput {
    folders: HashMap<Arc<str>, PathBuf>,
    /// Each case's path in a solver's folder, less the extension.
    stems: HashMap<Arc<str>, PathBuf>,
    failure: OnceLock<anyhow::Error>,
}

impl KeptOutput {
    /// Makes the folders, unless an output would pass for a case's answer.
    pub fn prepare(top: &Path, programs: &[Program], cases: &[CaseInfo]) -> Result<Self> {
        let names = files::visible_names(programs.iter().map(|program| &*program.name));
        let folders =
            programs.iter().zip(names).map(|(program, name)| (program.name.clone(), top.join(name)));
        let stems = cases
            .iter()
            .map(|case| case.id.clone())
            .zip(files::safe_paths(cases.iter().map(|case| &*case.id)));
        let kept = Self { folders: folders.collect(), stems: stems.collect(), failure: OnceLock::new() };
        for folder in kept.folders.values() {
            let mut inputs = kept.stems.values().map(|stem| folder.join(stem).with_added_extension("in"));
            let input = inputs.find(|input| input.exists());
            ensure!(
                input.is_none(),
                "{} holds cases, whose answers --keep-output would replace",
                folder.display()
            );
        }
        kept.folders.values().try_for_each(|folder| files::prepare_folder(folder))?;
        Ok(kept)
    }

    pub(super) fn save(&self, record: &Record, recording: &mut Recording) {
        let Some((folder, stem)) = self.folders.get(&record.solver).zip(self.stems.get(&record.case)) else {
            return;
        };
        for (extension, track) in [("out", &mut recording.stdout), ("err", &mut recording.stderr)] {
            let path = folder.join(stem).with_added_extension(extension);
            let mut write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                io::copy(track.replay()?, &mut File::create(&path)?)
            };
            if let Err(error) =
                write().with_context(|| RefereeFault(format!("cannot write {}", path.display())))
            {
                let _ = self.failure.set(error);
            }
        }
    }

    /// Fails if any file could not be written.
    pub fn finish(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}
