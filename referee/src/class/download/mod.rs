//! Tells from the names in a folder that it is a learning platform's download, and whose each entry is.

mod blackboard;
mod canvas;
mod canvas_name;
mod github;
mod moodle;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::store::{Platform, Student};
use crate::support::files;

/// One student's latest attempt.
pub struct Upload {
    pub name: String,
    pub student: Student,
    pub parts: Vec<UploadedFile>,
}

/// An entry of the download.
#[derive(Clone)]
pub struct UploadedFile {
    pub path: PathBuf,
    /// What its student called it. Empty for a folder that the platform made.
    pub name: String,
}

pub struct Download {
    pub platform: Platform,
    pub uploads: Vec<Upload>,
    /// The entries that the platform did not name.
    pub strays: Vec<PathBuf>,
    /// How names that can be read in two ways were read.
    pub guesses: Vec<String>,
    /// Whether the numbers in the names are unlike ids.
    is_doubtful: bool,
    /// Whether all the names start with one word, which could be the task's as well as a student's.
    could_be_one_task: bool,
}

/// What a folder's names say.
pub enum Recognised {
    Download(Download),
    /// Most of them are this platform's, but not beyond doubt.
    Perhaps(Platform),
    Plain,
}

/// `is_archive` makes a download of a single student credible.
pub fn recognise(entries: &[PathBuf], is_archive: bool) -> Recognised {
    let mut recognised = Recognised::Plain;
    for platform in [Platform::Blackboard, Platform::Moodle, Platform::Canvas] {
        let download = Download::read(platform, entries);
        let named = entries.len() - download.strays.len();
        if 2 * named <= entries.len() {
            continue;
        }
        // A teacher may add notes to a download, and the odd submission that came by mail.
        let other_work = download.strays.iter().filter(|path| could_be_work(path)).count();
        let is_doubtful = download.is_doubtful || download.could_be_one_task && !is_archive;
        if !is_doubtful && 4 * other_work <= named {
            return Recognised::Download(download);
        }
        recognised = Recognised::Perhaps(platform);
    }
    recognised
}

impl Download {
    pub fn read(platform: Platform, entries: &[PathBuf]) -> Self {
        let mut download = Self {
            platform,
            uploads: Vec::new(),
            strays: Vec::new(),
            guesses: Vec::new(),
            is_doubtful: false,
            could_be_one_task: false,
        };
        match platform {
            Platform::Canvas => canvas::read(entries, &mut download),
            Platform::Moodle => moodle::read(entries, &mut download),
            Platform::Blackboard => blackboard::read(entries, &mut download),
            Platform::Github => github::read(entries, &mut download),
        }
        download
    }

    /// What `parse` makes of each entry. The others become strays.
    fn parse_all<T>(&mut self, entries: &[PathBuf], parse: impl Fn(&Path, &str) -> Option<T>) -> Vec<T> {
        let mut parsed = Vec::new();
        for path in entries {
            match parse(path, &files::file_name(path)) {
                Some(entry) => parsed.push(entry),
                None => self.strays.push(path.clone()),
            }
        }
        parsed
    }

    fn add(&mut self, name: &str, id: Option<&str>, student: Student, parts: Vec<UploadedFile>) {
        let name = if name.trim().is_empty() { id.unwrap_or_default() } else { name.trim() }.to_owned();
        let student = Student { platform: Some(self.platform), id: id.map(str::to_owned), ..student };
        self.uploads.push(Upload { name, student, parts });
    }
}

/// Anything could, even in a language that we do not know, but for a teacher's lists and notes.
pub fn could_be_work(path: &Path) -> bool {
    const PAPERWORK: [&str; 10] = ["csv", "html", "json", "md", "ods", "pdf", "txt", "xls", "xlsx", "yaml"];
    path.is_dir() || !PAPERWORK.contains(&&*files::extension(path))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The longest start of all of `names` that ends in `separator`. Of a single name, all up to its last one.
fn shared_prefix<'a>(names: &HashSet<&'a str>, separator: char) -> &'a str {
    let first = names.iter().copied().next().unwrap_or_default();
    let prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let is_shared = |prefix: &&str| names.iter().all(|name| name.starts_with(prefix) && name != prefix);
    prefixes.into_iter().find(is_shared).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::collection::hash_set;
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    const NAME: &str =
        "(é|a|b|_|_|-1|LATE|anon_|12|901|_attempt_2026-10-05-10-00-00|_assignsubmission_|\\.txt){1,9}";

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_entry_goes_to_two_students_and_no_student_has_two_rows(names in hash_set(NAME, 1..12)) {
            let entries: Vec<PathBuf> = names.iter().map(|name| Path::new("absent").join(name)).collect();
            for platform in [Platform::Canvas, Platform::Moodle, Platform::Blackboard] {
                let Download { uploads, strays, .. } = Download::read(platform, &entries);
                let (mut ids, mut paths) = (HashSet::new(), HashSet::new());
                prop_assert!(uploads.iter().all(|upload| ids.insert((&upload.student.id, &upload.name))));
                let parts = uploads.iter().flat_map(|upload| &upload.parts).map(|part| &part.path);
                prop_assert!(parts.chain(&strays).all(|path| paths.insert(path)));
            }
        }
    }
}
