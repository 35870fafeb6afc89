//! Moodle: folders `Ana Díaz_ID_assignsubmission_file[_]`, or flat files with their own name after that.

use std::path::{Path, PathBuf};

use super::{Download, UploadedFile, is_number};
use crate::store::Student;

struct Entry {
    student: String,
    id: String,
    part: UploadedFile,
}

pub fn read(paths: &[PathBuf], download: &mut Download) {
    let mut entries = download.parse_all(paths, parse);
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    for own in entries.chunk_by(|a, b| a.id == b.id) {
        let parts = own.iter().map(|entry| entry.part.clone()).collect();
        download.add(&own[0].student, &own[0].id, Student::default(), parts);
    }
}

fn parse(path: &Path, name: &str) -> Option<Entry> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    // What comes first is the kind of submission, such as `file` or `onlinetext`.
    let name = what.split_once('_').map_or("", |(_, name)| name);
    let name = if name.is_empty() && !path.is_dir() { what } else { name };
    Some(Entry {
        student: student.to_owned(),
        id: id.to_owned(),
        part: UploadedFile { path: path.to_owned(), name: name.to_owned() },
    })
}
