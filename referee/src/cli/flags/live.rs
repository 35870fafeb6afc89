//! What `run` writes while it goes on: each case's output, and a line for each result.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result};

use crate::cli::settings::Settings;
use crate::model::Record;
use crate::support::exit::RefereeFault;
use crate::support::files::Destination;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports (FILE may be - for stdout)")]
pub struct LiveFlags {
    /// Write each result as a line of JSON, as soon as its case is done
    #[arg(long, value_name = "FILE")]
    pub jsonl: Option<Destination>,
    /// Save what each solver prints, as DIR/SOLVER/CASE.out and CASE.err
    #[arg(long, value_name = "DIR")]
    keep_output: Option<PathBuf>,
}

/// Worker threads share one.
pub struct RecordStream {
    out: Option<Mutex<Box<dyn Write + Send>>>,
    failure: OnceLock<io::Error>,
}

impl LiveFlags {
    pub fn output_folder<'a>(&'a self, settings: &'a Settings) -> Option<&'a Path> {
        self.keep_output.as_deref().or(settings.keep_output.as_deref())
    }

    pub fn stream(&self) -> Result<RecordStream> {
        let open = |destination: &Destination| -> Result<Box<dyn Write + Send>> {
            let Some(path) = destination.path() else { return Ok(Box::new(io::stdout())) };
            Ok(Box::new(File::create(path).with_context(|| format!("cannot write {destination}"))?))
        };
        Ok(RecordStream {
            out: self.jsonl.as_ref().map(open).transpose()?.map(Mutex::new),
            failure: OnceLock::new(),
        })
    }
}

impl RecordStream {
    /// A reader that has gone is no error.
    pub fn send(&self, record: &Record) {
        let Some(out) = &self.out else { return };
        let write = || {
            let line = serde_json::to_string(record)? + "\n";
            let mut out = out.lock().unwrap_or_else(PoisonError::into_inner);
            out.write_all(line.as_bytes()).and_then(|()| out.flush())
        };
        if let Err(error) = write()
            && error.kind() != ErrorKind::BrokenPipe
        {
            let _ = self.failure.set(error);
        }
    }

    pub fn finish(self) -> Result<()> {
        self.failure
            .into_inner()
            .map_or(Ok(()), Err)
            .context(RefereeFault("cannot write the lines of --jsonl".to_owned()))
    }
}
