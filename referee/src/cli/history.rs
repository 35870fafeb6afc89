//! `referee report DIR`

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use super::flags::ReportFlags;
use crate::report::history::HistoryView;
use crate::runner::pool;
use crate::store::history::{History, Run};
use crate::support::exit::Exit;
use crate::support::{self, console};

/// Each holds a whole results file in memory.
const MOST_READERS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

pub fn report(folder: &Path, reports: &ReportFlags) -> Result<Exit> {
    reports.check_fit_for_history()?;
    let files = History::files_in(folder)?;
    reports.outputs().reading(&files).check()?;
    let read = pool::map(&files, support::cores().min(MOST_READERS), || (), |(), file| Run::read(file));
    let (mut runs, mut skipped) = (Vec::new(), Vec::new());
    for run in read.unwrap_or_default() {
        match run {
            Ok(run) => runs.push(run),
            Err(why) => skipped.push(format!("{why:#}")),
        }
    }
    skipped.iter().for_each(|why| console::warn(format_args!("skipped {why}")));
    let history = History::of(runs).with_context(|| {
        format!("{} holds no results: `run --history` and `bench --history` add them", folder.display())
    })?;
    reports.emit(&HistoryView::new(&history, &skipped))?;
    Ok(Exit::Success)
}
