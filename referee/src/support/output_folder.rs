//! A folder that the referee shares with its user. A record there has the digest of each file that the referee wrote,
//! and only a file that still matches it is ever replaced or deleted.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::exit::RefereeFault;
use super::files::{self, Destination};

/// Ends the name of what would have replaced a file of the user's.
pub const NEW: &str = ".new";
/// Ends the name of a replaced file that may have been the user's.
pub const OLD: &str = ".old";
const LARGEST_RECORD: ByteSize = ByteSize::gib(1);

/// Files are named by their path from its root. Threads may write different files at once.
pub struct OutputFolder {
    root: PathBuf,
    record: PathBuf,
    state: Mutex<State>,
}

struct State {
    entries: BTreeMap<String, Entry>,
    /// The files whose entries were added, changed or removed since the record was read.
    touched: HashSet<String>,
}

/// A line of the record.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub file: String,
    /// Of its name and its content, so that a copy is the user's own.
    digest: String,
    pub origin: Origin,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The referee wrote it from this input.
    Input(String),
    /// The referee wrote it, and did not note from what.
    Unknown,
    /// It was there before there was a record, so it may be anyone's.
    Inherited,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Written,
    /// What was there is now under [`OLD`].
    SetAside,
    /// The user's file stays, and was made from this very content.
    Kept,
    /// The user's file stays, and the content is under [`NEW`].
    Beside,
    /// The user has files under both names, so the content is nowhere.
    Blocked,
}

impl OutputFolder {
    /// `record` is the name of the record in `root`.
    pub fn open(root: &Path, record: &str) -> Self {
        let record = root.join(record);
        let (entries, bare_digests) = read_record(&record);
        let state = Mutex::new(State { entries, touched: HashSet::new() });
        let folder = Self { root: root.to_owned(), record, state };
        if !bare_digests.is_empty() {
            folder.adopt(&Origin::Unknown, |digest| bare_digests.contains(digest));
        }
        folder
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Records the files of a folder that the referee wrote without a record.
    pub fn inherit(&self) {
        self.adopt(&Origin::Inherited, |_| true);
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.state().entries.values().cloned().collect()
    }

    /// The recorded files whose names start with `prefix`.
    pub fn files_under(&self, prefix: &str) -> Vec<String> {
        let state = self.state();
        let files = state.entries.range(prefix.to_owned()..).map(|(file, _)| file);
        files.take_while(|file| file.starts_with(prefix)).cloned().collect()
    }

    /// Whether writing `content` as `file` would lose nothing of the user's.
    pub fn can_take(&self, file: &str, content: &[u8]) -> bool {
        let found = self.digest_on_disk(file);
        self.is_absent(file) || found == Some(digest(file, content)) || self.origin_of(file, found).is_some()
    }

    pub fn write(&self, file: &str, content: &[u8], origin: &Origin) -> Result<Outcome> {
        let beside = format!("{file}{NEW}");
        let outcome = match self.replace(file, content, origin)? {
            Some(outcome) => outcome,
            None if self.entry(file).is_some_and(|entry| entry.digest == digest(file, content)) => {
                Outcome::Kept
            }
            None => {
                return Ok(self
                    .replace(&beside, content, origin)?
                    .map_or(Outcome::Blocked, |_| Outcome::Beside));
            }
        };
        self.delete(&beside)?;
        Ok(outcome)
    }

    /// Deletes a recorded file if it is still as the referee wrote it, and any folders that this empties.
    /// False if the file stays.
    pub fn delete(&self, file: &str) -> Result<bool> {
        if self.entry(file).is_none() {
            return Ok(false);
        }
        if !self.is_absent(file) {
            if self
                .origin_of(file, self.digest_on_disk(file))
                .is_none_or(|origin| origin == Origin::Inherited)
            {
                return Ok(false);
            }
            let path = self.root.join(file);
            fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
            for folder in path.ancestors().skip(1).take_while(|&folder| folder != self.root) {
                // This fails unless it is empty.
                let _ = fs::remove_dir(folder);
            }
        }
        self.note(file, None);
        Ok(true)
    }

    /// Merges the changes into the record, which other shards may have changed meanwhile.
    pub fn save_record(&self) -> Result<()> {
        // Not every file system has locks. A lost entry only makes a file count as the user's.
        let _lock = File::open(&self.root).and_then(|folder| folder.lock().map(|()| folder));
        let (mut saved, _) = read_record(&self.record);
        let State { entries, touched } = &*self.state();
        saved.retain(|file, _| !touched.contains(file));
        saved.extend(touched.iter().filter_map(|file| Some((file.clone(), entries.get(file)?.clone()))));
        Destination::File(self.record.clone()).write(|out| {
            saved.values().try_for_each(|entry| writeln!(out, "{}", serde_json::to_string(entry)?))
        })
    }

    /// `None` if a file of the user's is in the way.
    fn replace(&self, file: &str, content: &[u8], origin: &Origin) -> Result<Option<Outcome>> {
        let path = self.root.join(file);
        let fault = || RefereeFault(format!("cannot write {}", path.display()));
        let (wanted, found) = (digest(file, content), self.digest_on_disk(file));
        let mut outcome = Outcome::Written;
        if found.as_ref() != Some(&wanted) {
            let aside = format!("{file}{OLD}");
            match self.origin_of(file, found) {
                _ if self.is_absent(file) => {
                    fs::create_dir_all(path.parent().unwrap_or(&self.root)).with_context(fault)?
                }
                Some(Origin::Inherited) if self.is_absent(&aside) => {
                    fs::rename(&path, self.root.join(aside)).with_context(fault)?;
                    outcome = Outcome::SetAside;
                }
                Some(Origin::Inherited) | None => return Ok(None),
                Some(_) => {}
            }
            Destination::File(path).write(|out| out.write_all(content))?;
        }
        self.note(file, Some(Entry { file: file.to_owned(), digest: wanted, origin: origin.clone() }));
        Ok(Some(outcome))
    }

    fn adopt(&self, origin: &Origin, is_wanted: impl Fn(&str) -> bool) {
        for found in
            WalkDir::new(&self.root).into_iter().flatten().filter(|found| found.path() != self.record)
        {
            if let Some(file) = found.path().strip_prefix(&self.root).ok().and_then(Path::to_str)
                && let Some(digest) = self.digest_on_disk(file).filter(|digest| is_wanted(digest))
            {
                self.note(file, Some(Entry { file: file.to_owned(), digest, origin: origin.clone() }));
            }
        }
    }

    /// `None` unless what was `found` is as the record has it.
    fn origin_of(&self, file: &str, found: Option<String>) -> Option<Origin> {
        self.entry(file).filter(|entry| Some(&entry.digest) == found.as_ref()).map(|entry| entry.origin)
    }

    fn is_absent(&self, file: &str) -> bool {
        self.root.join(file).symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
    }

    /// A link has none: the referee makes no links.
    fn digest_on_disk(&self, file: &str) -> Option<String> {
        let path = self.root.join(file);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let mut hasher = hasher_for(file);
        io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
        Some(format!("{:x}", hasher.finalize()))
    }

    pub fn entry(&self, file: &str) -> Option<Entry> {
        self.state().entries.get(file).cloned()
    }

    fn note(&self, file: &str, entry: Option<Entry>) {
        let mut state = self.state();
        state.touched.insert(file.to_owned());
        state.entries.remove(file);
        state.entries.extend(entry.map(|entry| (file.to_owned(), entry)));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Its entries, and its other lines. The first records of feedback had only a digest on each.
fn read_record(path: &Path) -> (BTreeMap<String, Entry>, HashSet<String>) {
    let (mut entries, mut bare_digests) = (BTreeMap::new(), HashSet::new());
    let stays_inside =
        |file: &str| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
    for line in files::read_text(path, LARGEST_RECORD).unwrap_or_default().lines() {
        match serde_json::from_str::<Entry>(line) {
            Ok(entry) => entries.extend(stays_inside(&entry.file).then(|| (entry.file.clone(), entry))),
            Err(_) => bare_digests.extend([line.to_owned()]),
        }
    }
    (entries, bare_digests)
}

fn hasher_for(file: &str) -> Sha256 {
    Sha256::new().chain_update(file).chain_update("/")
}

fn digest(file: &str, content: &[u8]) -> String {
    format!("{:x}", hasher_for(file).chain_update(content).finalize())
}
