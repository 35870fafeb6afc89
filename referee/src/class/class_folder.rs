//! A folder with files for each student, which later runs update: for the whole class, a shard, or one latecomer.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::support::output_folder::{Entry, NEW, OLD, Origin, Outcome, OutputFolder};
use crate::support::text::{excerpt, list};

/// Where the students of a run came from.
#[derive(Clone, Copy)]
pub struct Intake<'a> {
    /// Of the submissions. Empty if it is not known.
    pub path: &'a Path,
    pub extent: Extent,
}

/// How much of its class a run holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// A shard, or one student.
    Part,
    /// Saved results do not say, so nobody is taken to have left the class.
    Unknown,
}

/// What the teacher is told of a folder.
#[derive(Default)]
pub struct Notices {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub(super) struct ClassFolder {
    pub files: OutputFolder,
    /// What it holds, for messages.
    contents: &'static str,
    origin: Origin,
    knows_input: bool,
    outcomes: Mutex<BTreeMap<Outcome, BTreeSet<String>>>,
    pub notices: Notices,
}

impl ClassFolder {
    pub fn new(files: OutputFolder, contents: &'static str, intake: Intake) -> Self {
        // The record may be handed out with the folder, so it does not spell the teacher's paths.
        let path = intake.path.canonicalize().unwrap_or_else(|_| intake.path.to_owned());
        let origin = Origin::Input(format!("{:.16x}", Sha256::digest(path.as_os_str().as_encoded_bytes())));
        let knows_input = !path.as_os_str().is_empty();
        Self { files, contents, origin, knows_input, outcomes: Mutex::default(), notices: Notices::default() }
    }

    /// Deletes the files of those who have left, and returns the other recorded files of people outside `class`.
    ///
    /// To be missing from a run is not to have left. The same path must have held the student before, and must
    /// still hold at least half of those that it held then. Where no path was recorded, it takes more than half.
    pub fn delete_leavers(&mut self, class: &HashSet<&str>, owner: fn(&str) -> &str) -> Result<Vec<String>> {
        let entries = self.files.entries();
        let is_same_class = |origin: &Origin| {
            let earlier: HashSet<&str> = entries
                .iter()
                .filter(|entry| entry.origin == *origin)
                .map(|entry| owner(&entry.file))
                .collect();
            2 * earlier.intersection(class).count() >= earlier.len() + usize::from(*origin == Origin::Unknown)
        };
        let same: Vec<&Origin> =
            [&self.origin, &Origin::Unknown].into_iter().filter(|origin| is_same_class(origin)).collect();
        let (mut deleted, mut kept) = (Vec::new(), Vec::new());
        for Entry { file, origin, .. } in entries.iter().filter(|entry| !class.contains(owner(&entry.file))) {
            if self.files.root().join(file).symlink_metadata().is_err() {
                self.files.delete(file)?;
            } else if same.contains(&origin) && self.files.delete(file)? {
                deleted.push(file);
            } else {
                kept.push(file.clone());
            }
        }
        if !deleted.is_empty() {
            let (contents, root) = (self.contents, self.files.root().display());
            self.notices.notes.push(format!(
                "deleted the {contents} in {root} for nobody in this class: {}",
                list(deleted)
            ));
        }
        Ok(kept)
    }

    /// Names what stays of people outside the class, so that it is not handed out or compared unawares.
    pub fn tell_of_outsiders(&mut self, names: BTreeSet<String>) {
        if !names.is_empty() {
            self.notices.notes.push(format!(
                "{} also has {} for others than this class, which stays because it may be your own or from \
                 another run: {}",
                self.files.root().display(),
                self.contents,
                excerpt(&list(names), 500)
            ));
        }
    }

    pub fn write(&self, file: &str, content: &[u8]) -> Result<()> {
        let earlier = self.files.entry(file).filter(|_| !self.knows_input);
        let outcome =
            self.files.write(file, content, earlier.as_ref().map_or(&self.origin, |entry| &entry.origin))?;
        if outcome != Outcome::Written {
            let mut outcomes = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
            outcomes.entry(outcome).or_default().insert(file.to_owned());
        }
        Ok(())
    }

    /// Saves the record. It must follow any writing, even one that failed.
    pub fn close(mut self) -> Result<Notices> {
        self.files.save_record()?;
        let root = self.files.root().display();
        let Notices { notes, warnings } = &mut self.notices;
        for (outcome, files) in self.outcomes.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let (yours, files) =
                (format!("you changed or added these files in {root}, so they stay"), list(files));
            match outcome {
                Outcome::Written => {}
                Outcome::Kept => notes.push(format!("{yours}; this run has nothing new for them: {files}")),
                Outcome::Beside => warnings.push(format!(
                    "{yours}, and may be out of date; this run's version of each ends in {NEW}: {files}"
                )),
                Outcome::Blocked => warnings.push(format!(
                    "{yours}, as do their {NEW} files; move those away to get this run's version: {files}"
                )),
                Outcome::SetAside => warnings.push(format!(
                    "you may have changed these files in {root}, so the earlier version of each ends in {OLD}: {files}"
                )),
            }
        }
        Ok(self.notices)
    }
}
