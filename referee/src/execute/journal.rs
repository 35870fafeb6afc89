//! Keeps each record as it is finished, so that a repeated or interrupted run redoes only what changed.
//!
//! There is one file per built program, of one JSON line per record. A line's key is a digest of all else
//! that could change the record: the board, its stored optimum, the limits and the referee's binary.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::examiner::limits_for;
use crate::case::{Case, Suite};
use crate::launch;
use crate::program::Program;
use crate::results::{Conditions, Record, Verdict};
use crate::support::{console, files};

pub struct Journal {
    folder: PathBuf,
    referee: String,
    /// By program name and key.
    kept: Mutex<HashMap<(String, String), Record>>,
    recalled: AtomicUsize,
    warning: Once,
}

impl Journal {
    pub fn open() -> Result<Self> {
        let binary = fs::metadata(std::env::current_exe()?)?;
        let version = env!("CARGO_PKG_VERSION");
        let referee =
            format!("{:?}", (version, binary.len(), binary.modified()?, launch::inherited_limits()));
        let (kept, recalled) = Default::default();
        Ok(Self { folder: files::cache_folder("results")?, referee, kept, recalled, warning: Once::new() })
    }

    /// Reads the records that this run can use. A line that a kill left torn is passed over.
    pub fn load(&mut self, programs: &[Program], suites: &[Suite], conditions: &Conditions) {
        let mut kept = HashMap::new();
        for program in programs {
            let Some(file) = self.file_of(program).and_then(|path| File::open(path).ok()) else { continue };
            let keys = suites.iter().flat_map(|suite| {
                suite.cases.iter().map(|case| self.key(program, case, conditions, suite.time_limit))
            });
            let wanted: std::collections::HashSet<String> = keys.collect();
            let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
            let entries = lines.filter_map(|line| serde_json::from_slice::<(String, Record)>(&line).ok());
            kept.extend(
                entries
                    .filter(|(key, _)| wanted.contains(key))
                    .map(|(key, record)| ((program.name.to_string(), key), record)),
            );
        }
        self.kept = Mutex::new(kept);
    }

    /// How many records have been reused.
    pub fn recalled(&self) -> usize {
        self.recalled.load(Ordering::Relaxed)
    }

    pub(super) fn recall_or(
        &self,
        program: &Program,
        case: &Case,
        conditions: &Conditions,
        suite_limit: Option<Duration>,
        examine: impl FnOnce() -> Option<Record>,
    ) -> Option<Record> {
        let Some(path) = self.file_of(program) else { return examine() };
        let key = self.key(program, case, conditions, suite_limit);
        let kept = self
            .kept
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .remove(&(program.name.to_string(), key.clone()));
        if let Some(record) = kept {
            self.recalled.fetch_add(1, Ordering::Relaxed);
            return Some(Record { solver: program.name.clone(), case: case.id.clone(), ..record });
        }
        let record = examine()?;
        if record.verdict != Verdict::JudgeError
            && let Err(error) = append(&path, &key, &record)
        {
            self.warning.call_once(|| {
                console::warn(format_args!("cannot keep results in {}: {error}", self.folder.display()))
            });
        }
        Some(record)
    }

    fn file_of(&self, program: &Program) -> Option<PathBuf> {
        let fingerprint = program.state.as_ref().ok()?.fingerprint.as_ref()?;
        Some(self.folder.join(format!("{fingerprint}.jsonl")))
    }

    fn key(
        &self,
        program: &Program,
        case: &Case,
        conditions: &Conditions,
        suite_limit: Option<Duration>,
    ) -> String {
        let Conditions { output_limit_bytes, input, strict, sandbox, .. } = conditions;
        let limits =
            (limits_for(program, conditions, suite_limit), output_limit_bytes, input, strict, sandbox);
        format!(
            "{:.32x}",
            Sha256::digest(format!("{:?}", (&self.referee, &case.id, &case.puzzle, case.optimal, limits)))
        )
    }
}

/// One write, which starts a new line in case the last was torn.
fn append(path: &std::path::Path, key: &str, record: &Record) -> io::Result<()> {
    let line = format!("\n{}", serde_json::to_string(&(key, record))?);
    File::options().create(true).append(true).open(path)?.write_all(line.as_bytes())
}
