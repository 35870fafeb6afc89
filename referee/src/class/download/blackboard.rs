//! Blackboard: flat files `TASK_username_attempt_YYYY-MM-DD-HH-MM-SS_name.ext` for every attempt,
//! each with a receipt that ends in `.txt` right after the time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use jiff::civil::DateTime;

use super::{Download, UploadedFile, shared_prefix};
use crate::store::Student;
use crate::support::files;

const TIME: &str = "%Y-%m-%d-%H-%M-%S";
const TIME_LENGTH: usize = "2026-10-05-10-00-00".len();

struct Entry {
    /// `TASK_username`. Either may hold underscores.
    owner: String,
    time: DateTime,
    is_receipt: bool,
    part: UploadedFile,
}

pub fn read(paths: &[PathBuf], download: &mut Download) {
    let mut entries = download.parse_all(paths, parse);
    entries.sort_by(|a, b| (&a.owner, a.time).cmp(&(&b.owner, b.time)));
    let owners: HashSet<&str> = entries.iter().map(|entry| &*entry.owner).collect();
    let task = entries.iter().find_map(task_in_receipt).unwrap_or_else(|| shared_prefix(&owners, '_'));
    for own in entries.chunk_by(|a, b| a.owner == b.owner) {
        let attempts: Vec<&[Entry]> = own.chunk_by(|a, b| a.time == b.time).collect();
        let latest = attempts[attempts.len() - 1];
        let submitted = Some(latest[0].time.strftime("%Y-%m-%d %H:%M:%S").to_string());
        let parts = latest.iter().filter(|entry| !entry.is_receipt).map(|entry| entry.part.clone());
        let username = own[0].owner.strip_prefix(task).unwrap_or(&own[0].owner);
        download.add(username, Some(username), Student { submitted, ..Student::default() }, parts.collect());
    }
}

fn parse(path: &Path, name: &str) -> Option<Entry> {
    name.match_indices("_attempt_").find_map(|(at, word)| {
        let (time, rest) = name[at + word.len()..].split_at_checked(TIME_LENGTH)?;
        let is_receipt = rest.eq_ignore_ascii_case(".txt");
        let own_name = if is_receipt { rest } else { rest.strip_prefix('_')? };
        Some(Entry {
            owner: name[..at].to_owned(),
            time: DateTime::strptime(TIME, time).ok()?,
            is_receipt,
            part: UploadedFile { path: path.to_owned(), name: own_name.to_owned() },
        })
    })
}

/// `TASK_`, if this is a receipt that opens with `Name: Ana Díaz (username)`.
fn task_in_receipt(entry: &Entry) -> Option<&str> {
    let path = Some(&entry.part.path).filter(|path| entry.is_receipt && path.is_file())?;
    let receipt = files::read_text(path, ByteSize::mib(1)).ok()?;
    let (_, username) =
        receipt.trim_start().lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    entry.owner.strip_suffix(username).filter(|task| task.ends_with('_'))
}
