//! The folder of students' feedback. It keeps a record of the files that the referee wrote, so that those of a
//! student who has left the class can be deleted, and nothing else can.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use sha2::{Digest, Sha256};

use crate::support::files::{self, Destination};

/// A line for each file: the digest of its name and its content. So a copy or an edited file is the teacher's own.
const RECORD: &str = ".referee-feedback";
const LARGEST_FILE: ByteSize = ByteSize::mib(64);

pub struct FeedbackFolder {
    root: PathBuf,
    digests: BTreeSet<String>,
}

/// The names of the files of feedback that belong to nobody in the class.
#[derive(Default)]
pub struct Leftovers {
    pub deleted: Vec<String>,
    /// They look like feedback, but are not as the record has them.
    pub kept: Vec<String>,
}

impl FeedbackFolder {
    pub fn open(root: &Path) -> Self {
        let record = files::read_text(&root.join(RECORD), LARGEST_FILE).unwrap_or_default();
        Self { root: root.to_owned(), digests: record.lines().map(str::to_owned).collect() }
    }

    /// Deletes the feedback that is not for one of `stems`, which are file names without their extension.
    pub fn delete_all_but(&mut self, stems: &HashSet<&str>) -> Result<Leftovers> {
        let entries =
            fs::read_dir(&self.root).with_context(|| format!("cannot read {}", self.root.display()))?;
        let is_file = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file());
        let paths: BTreeSet<PathBuf> = entries.flatten().filter(is_file).map(|entry| entry.path()).collect();
        let mut leftovers = Leftovers::default();
        for path in paths {
            let name = files::file_name(&path);
            let Some((stem, "txt" | "html")) = name.rsplit_once('.') else { continue };
            if stems.contains(stem) {
                continue;
            }
            let Ok(content) = files::read(&path, LARGEST_FILE) else { continue };
            if self.digests.remove(&digest(&name, &content)) {
                fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
                leftovers.deleted.push(name);
            } else if looks_like_feedback(&content) {
                leftovers.kept.push(name);
            }
        }
        Ok(leftovers)
    }

    pub fn write(&mut self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.root.join(name);
        if path.is_file()
            && let Ok(earlier) = files::read(&path, LARGEST_FILE)
        {
            self.digests.remove(&digest(name, &earlier));
        }
        Destination::File(path).write(|out| out.write_all(content))?;
        self.digests.insert(digest(name, content));
        Ok(())
    }

    pub fn save_record(self) -> Result<()> {
        let lines: String = self.digests.into_iter().map(|digest| digest + "\n").collect();
        Destination::File(self.root.join(RECORD)).write_text(&lines)
    }
}

fn digest(name: &str, content: &[u8]) -> String {
    format!("{:x}", Sha256::new().chain_update(name).chain_update("/").chain_update(content).finalize())
}

fn looks_like_feedback(content: &[u8]) -> bool {
    let text = String::from_utf8_lossy(content);
    text.starts_with("Feedback for ") || text.contains("<title>Feedback for ")
}
