//! Keeps each record as it is finished, so that a repeated or interrupted run redoes only what changed.
//!
//! Each built program has a journal. An entry's key is a digest of all else that could change the record:
//! the case, the limits, the referee's binary and its launcher.
//!
//! A confined program can ask the size of any path that it can guess, and its journal's size depends on what it
//! printed on hidden cases. So journals are named with a secret that only the cache holds.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::{Event, Harness, Problem, Recall, review};
use crate::launch;
use crate::model::{Case, Record, Suite, Verdict};
use crate::program::Program;
use crate::store::{Conditions, Journal, Machine};
use crate::support::{cache_key, files};

/// A key, and its record.
type Kept = (String, Record);

pub struct ResultCache {
    folder: PathBuf,
    secret: Vec<u8>,
    referee: String,
    /// By program name and key.
    kept: Mutex<HashMap<(Arc<str>, String), Record>>,
    recalled: AtomicUsize,
    warning: Once,
}

impl ResultCache {
    pub fn open() -> Result<Self> {
        let binary = fs::metadata(std::env::current_exe()?)?;
        let version = env!("CARGO_PKG_VERSION");
        let referee = format!(
            "{:?}",
            (version, binary.len(), binary.modified()?, launch::inherited_limits(), Machine::this_one())
        );
        let (kept, recalled) = Default::default();
        let folder = files::cache_folder("results")?;
        let secret = secret_at(&folder.with_extension("key")).with_context(|| {
            format!("cannot keep a cache in {} (REFEREE_CACHE names another folder)", folder.display())
        })?;
        Ok(Self { folder, secret, referee, kept, recalled, warning: Once::new() })
    }

    /// Reads the records that this run can use.
    pub fn load<P: Problem>(
        &mut self,
        harness: &Harness<P>,
        programs: &[Program],
        suites: &[Suite<P::Content>],
    ) {
        let mut kept = HashMap::new();
        for program in programs {
            let Some(Ok(mut journal)) = self.path_of(program).map(|path| Journal::<Kept>::open(&path)) else {
                continue;
            };
            let cases = suites.iter().flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)));
            let wanted: HashSet<String> =
                cases.map(|(suite, case)| self.key(harness, program, suite, case)).collect();
            for (_, (key, record)) in journal.entries().into_iter().flatten() {
                kept.extend(wanted.contains(&key).then(|| ((program.name.clone(), key), record)));
            }
        }
        self.kept = Mutex::new(kept);
    }

    /// How many records have been reused.
    pub fn recalled(&self) -> usize {
        self.recalled.load(Ordering::Relaxed)
    }

    /// What was kept of a program that could not be judged must not outlast the cause.
    pub fn forget(&self, program: &Program) {
        let _ = self.path_of(program).map(fs::remove_file);
    }

    fn path_of(&self, program: &Program) -> Option<PathBuf> {
        let fingerprint = program.state.as_ref().ok()?.fingerprint.as_ref()?;
        let name = Sha256::new_with_prefix(&self.secret).chain_update(fingerprint).finalize();
        Some(self.folder.join(format!("{name:.32x}.jsonl")))
    }

    fn key<P: Problem>(
        &self,
        harness: &Harness<P>,
        program: &Program,
        suite: &Suite<P::Content>,
        case: &Case<P::Content>,
    ) -> String {
        let Conditions { output_limit_bytes, input, strict, sandbox, .. } = harness.conditions;
        let limits = (harness.limits(program, suite.time_limit), output_limit_bytes, input, strict, sandbox);
        let case = (&case.id, harness.problem.digest(case), harness.problem.prior_evidence(case));
        cache_key(&(&self.referee, harness.problem.judge_fingerprint(), case, limits))
    }
}

impl<P: Problem> Recall<P> for ResultCache {
    fn recall_or(
        &self,
        harness: &Harness<P>,
        program: &Program,
        suite: &Suite<P::Content>,
        case: &Case<P::Content>,
        run: &mut dyn FnMut() -> Option<Record>,
    ) -> Option<Record> {
        let Some(path) = self.path_of(program) else { return run() };
        let key = (program.name.clone(), self.key(harness, program, suite, case));
        if let Some(record) = self.kept.lock().unwrap_or_else(PoisonError::into_inner).remove(&key) {
            self.recalled.fetch_add(1, Ordering::Relaxed);
            return Some(Record {
                solver: program.name.clone(),
                case: case.id.clone(),
                suite: case.suite.clone(),
                ..record
            });
        }
        let entry = (key.1, run()?);
        if entry.1.verdict != Verdict::JudgeError
            && review::concern(program, &entry.1).is_none()
            && let Err(error) = Journal::open(&path).and_then(|mut journal| journal.append(&entry))
        {
            let warning = format!("cannot keep results in {}: {error}", self.folder.display());
            self.warning.call_once(|| (harness.listener)(Event::Warning(warning)));
        }
        Some(entry.1)
    }
}

/// Random bytes, which are drawn the first time.
fn secret_at(path: &Path) -> io::Result<Vec<u8>> {
    if !path.exists() {
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        io::copy(&mut File::open("/dev/urandom")?.take(32), &mut draft)?;
        // Losing a race to another referee is no error.
        if let Err(failure) = draft.persist_noclobber(path)
            && !path.exists()
        {
            return Err(failure.error);
        }
    }
    fs::read(path)
}
