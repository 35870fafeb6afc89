//! Moodle: folders `Ana Díaz_ID_assignsubmission_file[_]`, or flat files with their own name after that.
//! A team has its own name and id there, and the default team has no id.

use std::path::{Path, PathBuf};

use super::{Download, UploadedFile, is_number};
use crate::class::names::comparable;
use crate::store::Student;

struct Entry {
    student: String,
    id: Option<String>,
    part: UploadedFile,
}

pub fn read(paths: &[PathBuf], download: &mut Download) {
    let mut entries = download.parse_all(paths, parse);
    // A team and a participant can have the same id.
    let owner = |entry: &Entry| (entry.id.clone(), comparable(&entry.student));
    entries.sort_by_cached_key(owner);
    for own in entries.chunk_by(|a, b| a.id == b.id && owner(a) == owner(b)) {
        let parts = own.iter().map(|entry| entry.part.clone()).collect();
        download.add(&own[0].student, own[0].id.as_deref(), Student::default(), parts);
    }
}

fn parse(path: &Path, name: &str) -> Option<Entry> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let (student, id) = match who.rsplit_once('_') {
        Some((student, id)) if is_number(id) => {
            (if student.trim().is_empty() { id } else { student }, Some(id))
        }
        None if !who.trim().is_empty() => (who, None),
        _ => return None,
    };
    // What comes first is the kind of submission, such as `file` or `onlinetext`.
    let name = what.split_once('_').map_or("", |(_, name)| name);
    let name = if name.is_empty() && !path.is_dir() { what } else { name };
    Some(Entry {
        student: student.to_owned(),
        id: id.map(str::to_owned),
        part: UploadedFile { path: path.to_owned(), name: name.to_owned() },
    })
}
