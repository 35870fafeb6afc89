//! The folder of students' feedback: a file for each, with whatever content the caller gives it.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;

use super::class_folder::{ClassFolder, Extent, Intake, Notices};
use crate::support::files;
use crate::support::output_folder::{NEW, OutputFolder};

const RECORD: &str = ".referee-feedback";

/// The name of each student's file, in the order of `students`, on which it does not depend.
pub fn file_names(students: &[&str], extension: &str) -> Vec<String> {
    let mut order: Vec<usize> = (0..students.len()).collect();
    order.sort_unstable_by_key(|&place| students[place]);
    let mut names = vec![String::new(); students.len()];
    for (&place, stem) in order.iter().zip(files::safe_stems(order.iter().map(|&place| students[place]))) {
        names[place] = format!("{stem}.{extension}");
    }
    names
}

/// Writes each of `names`, with the `content` for its place among them.
pub fn write(
    root: &Path,
    intake: Intake,
    names: &[String],
    content: impl Fn(usize) -> io::Result<Vec<u8>>,
) -> Result<Notices> {
    let mut folder = ClassFolder::new(OutputFolder::open(root, RECORD), "feedback", intake);
    if intake.extent == Extent::Whole {
        let class: HashSet<&str> = names.iter().map(|name| owner(name)).collect();
        let mut outsiders = BTreeSet::from_iter(folder.delete_leavers(&class, owner)?);
        outsiders.extend(of_others(root, names));
        folder.tell_of_outsiders(outsiders);
    }
    let written = names.iter().enumerate().try_for_each(|(place, name)| folder.write(name, &content(place)?));
    let notices = folder.close();
    written.and(notices)
}

/// The feedback in `root` for others than those whose files have `names`.
pub fn of_others(root: &Path, names: &[String]) -> BTreeSet<String> {
    let class: HashSet<&str> = names.iter().map(|name| owner(name)).collect();
    let present =
        fs::read_dir(root).into_iter().flatten().flatten().map(|entry| files::file_name(&entry.path()));
    present.filter(|name| !class.contains(owner(name)) && looks_like_feedback(&root.join(name))).collect()
}

/// `ana` for `ana.txt`, `ana.html` and `ana.txt.new`.
fn owner(file: &str) -> &str {
    let file = file.strip_suffix(NEW).unwrap_or(file);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn looks_like_feedback(path: &Path) -> bool {
    const ENOUGH_BYTES: u64 = 4096;
    let mut start = Vec::new();
    let is_read = path.is_file()
        && File::open(path).and_then(|file| file.take(ENOUGH_BYTES).read_to_end(&mut start)).is_ok();
    let text = String::from_utf8_lossy(&start);
    is_read && (text.starts_with("Feedback for ") || text.contains("<title>Feedback for "))
}
