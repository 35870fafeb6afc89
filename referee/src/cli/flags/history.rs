//! Where a run's results and its solvers' source are kept, to be compared with later runs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::NamedProgram;
use crate::cli::settings::Settings;
use crate::store::Results;
use crate::store::history::{DraftRun, Stamp};
use crate::support::{console, files};

#[derive(clap::Args)]
#[command(next_help_heading = "History")]
pub struct HistoryFlags {
    /// Add the results to this folder, with the time, the git commit and the source; `referee report DIR` shows them all
    #[arg(long, value_name = "DIR")]
    history: Option<PathBuf>,
    /// What to remember about this run
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
}

/// A run that may be on its way into a history.
pub struct Keeper(Option<(PathBuf, DraftRun)>);

impl HistoryFlags {
    /// `outputs` is a folder that the command writes, which is nobody's source.
    pub fn start(
        &self,
        solvers: &[NamedProgram],
        settings: &Settings,
        outputs: Option<&Path>,
    ) -> Result<Keeper> {
        let Some(history) = self.history.as_ref().or(settings.history.as_ref()) else {
            ensure!(self.note.is_none(), "--note needs --history");
            return Ok(Keeper(None));
        };
        let mut sources: Vec<(&str, Vec<PathBuf>)> =
            solvers.iter().map(|solver| (&*solver.name, solver.files())).collect();
        // The variants of one program share its source.
        sources.dedup_by(|one, other| one.1 == other.1);
        let newest = sources.iter().rev().find_map(|(_, paths)| paths.last()?.canonicalize().ok());
        let around = newest.iter().flat_map(|path| path.ancestors()).find(|path| path.is_dir());
        let stamp = Stamp { note: self.note.clone(), ..Stamp::now(around.unwrap_or(Path::new("."))) };
        let mut draft =
            DraftRun::start(history, stamp, settings.problem.as_deref().into_iter().chain(outputs))?;
        let folders = files::visible_names(sources.iter().map(|(name, _)| *name));
        for (folder, (_, paths)) in folders.iter().zip(&sources) {
            for path in paths {
                draft.keep_source(folder, path)?.inspect(|warning| console::warn(warning));
            }
        }
        Ok(Keeper(Some((history.clone(), draft))))
    }
}

impl Keeper {
    pub fn save(self, results: &Results) -> Result<()> {
        let Some((history, draft)) = self.0.filter(|_| !results.results.is_empty()) else { return Ok(()) };
        let (file, history) = (draft.finish(results)?, history.display());
        console::note(format_args!("added {file} to the history, which `referee report {history}` shows"));
        Ok(())
    }
}
