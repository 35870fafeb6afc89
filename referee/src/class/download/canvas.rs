//! Canvas: flat files `diazana_[LATE_]USERID_FILEID_name[-N].ext`, where `-N` marks a name that was used before.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use bytesize::ByteSize;

use super::canvas_name::{self, Entry, LEAST_FILE_ID};
use super::{Download, UploadedFile, is_number};
use crate::store::{Lateness, Student};
use crate::support::files;

pub fn read(paths: &[PathBuf], download: &mut Download) {
    let readings = download.parse_all(paths, canvas_name::readings);
    let mut entries = canvas_name::choose(readings, &mut download.guesses);
    download.is_doubtful = is_doubtful(&entries);
    download.could_be_one_task =
        entries.iter().all(|entry| entry.student == entries[0].student && !entry.is_late);
    entries.sort_by_key(|entry| (entry.user.clone(), entry.file));
    for own in entries.chunk_by(|a, b| a.user == b.user) {
        let is_late = own.iter().any(|entry| entry.is_late);
        let lateness = Some(if is_late { Lateness::LATE } else { Lateness::ON_TIME });
        let upload = own.iter().filter_map(|entry| entry.file).max();
        let mut student = Student { lateness, upload, ..Student::default() };
        let mut latest = BTreeMap::new();
        for Entry { part, .. } in own {
            let name = first_name(&part.name).filter(|_| !is_mentioned(&part.name, own));
            if let Some(older) = latest.insert(name.unwrap_or_else(|| part.name.clone()), part) {
                student.flags.push(format!("{} was passed over for the later {}", older.name, part.name));
            }
        }
        let parts = latest.into_iter().map(|(name, part)| UploadedFile { path: part.path.clone(), name });
        download.add(&own[0].student, Some(&own[0].user), student, parts.collect());
    }
}

/// Names such as `ana_2026_1005_dice.py` and `ana_10_25_final.py` fit the pattern, but their numbers are not ids.
fn is_doubtful(entries: &[Entry]) -> bool {
    let users: HashSet<_> = entries.iter().map(|entry| &entry.user).collect();
    let pairs: HashSet<_> = entries.iter().map(|entry| (&entry.user, &entry.student)).collect();
    let files: HashSet<_> = entries.iter().filter_map(|entry| entry.file).collect();
    // An archive that was unpacked in place leaves a folder with the same ids.
    let uploads: HashSet<_> = entries.iter().filter_map(|entry| Some((&entry.user, entry.file?))).collect();
    pairs.len() > users.len()
        || uploads.len() > files.len()
        || files.iter().any(|&file| file < LEAST_FILE_ID)
        || entries.iter().all(|entry| entry.part.path.is_dir())
}

/// `Solution.java` for `Solution-1.java`.
fn first_name(name: &str) -> Option<String> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let (first, number) = stem.rsplit_once('-')?;
    (!first.is_empty() && is_number(number) && number.len() <= 2).then(|| format!("{first}{extension}"))
}

/// Whether another file includes or imports this name, whose number is then the student's own.
fn is_mentioned(name: &str, own: &[Entry]) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mentions = [name.to_owned(), format!("/{stem}'"), format!("/{stem}\"")];
    let others = own.iter().map(|entry| &entry.part).filter(|part| part.name != name && part.path.is_file());
    others
        .filter_map(|part| files::read_text(&part.path, ByteSize::mib(1)).ok())
        .any(|text| !text.contains('\0') && mentions.iter().any(|mention| text.contains(mention)))
}
