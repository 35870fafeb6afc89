//! A run on its way into a history. Its source is copied before it starts, since people edit while they wait.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::Stamp;
use crate::store::{Results, json};
use crate::support::files::{self, Destination};

const MOST_SOURCE: ByteSize = ByteSize::mib(8);

pub struct DraftRun {
    stamp: Stamp,
    /// For the source. Its name, which no other run can take, is also that of the results.
    folder: TempDir,
    /// Folders inside a solver's own that are not its source.
    apart: Vec<PathBuf>,
}

impl DraftRun {
    pub fn start<'a>(history: &'a Path, stamp: Stamp, apart: impl Iterator<Item = &'a Path>) -> Result<Self> {
        files::prepare_folder(history)?;
        let prefix = stamp.time.0.strftime("%Y%m%d-%H%M%S-").to_string();
        let folder = tempfile::Builder::new().prefix(&prefix).tempdir_in(history)?;
        let apart = apart.chain([history]).filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Self { stamp, folder, apart })
    }

    /// Copies a file or a folder under `name`. Gives a warning if there was no room for some of it.
    pub fn keep_source(&mut self, name: &str, source: &Path) -> Result<Option<String>> {
        let root = source.canonicalize()?;
        let is_source = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || !files::is_clutter(&name)
                    && name != "target"
                    && !self.apart.iter().any(|own| own == entry.path())
        };
        let entries = WalkDir::new(&root).into_iter().filter_entry(is_source).flatten();
        let sized = |entry: DirEntry| {
            Some((entry.path().metadata().ok().filter(|own| own.is_file())?.len(), entry.into_path()))
        };
        let mut all: Vec<(u64, PathBuf)> = entries.filter_map(sized).collect();
        // Sources are small, so what is left out is data or built.
        all.sort();
        let (base, mut bytes) = (if root.is_dir() { &*root } else { root.parent().unwrap_or(&root) }, 0);
        for (size, path) in &all {
            bytes += size;
            if bytes > MOST_SOURCE.as_u64() {
                return Ok(Some(format!(
                    "the history keeps only {MOST_SOURCE} of {}, and leaves out its largest files",
                    source.display()
                )));
            }
            let copy = self.folder.path().join(name).join(path.strip_prefix(base)?);
            fs::create_dir_all(copy.parent().unwrap_or(&copy))
                .and_then(|()| fs::copy(path, &copy))
                .with_context(|| format!("cannot copy {} into the history", path.display()))?;
            self.stamp.source = Some(files::file_name(self.folder.path()));
        }
        Ok(None)
    }

    /// Gives the name of the new file.
    pub fn finish(mut self, results: &Results) -> Result<String> {
        let path = self.folder.path().with_extension("json");
        self.folder.disable_cleanup(self.stamp.source.is_some());
        let stamped = Results { history: Some(self.stamp), ..results.clone() };
        Destination::File(path.clone()).write(|out| json::write(&stamped, out))?;
        Ok(files::file_name(&path))
    }
}
