//! GitHub Classroom: a cloned folder `assignment-login` for each student. Plain folders look the same.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Download, UploadedFile, shared_prefix};
use crate::store::Student;

pub fn read(paths: &[PathBuf], download: &mut Download) {
    let clones = download.parse_all(paths, |path, name| {
        (path.is_dir() && name.contains('-')).then(|| (path.to_owned(), name.to_owned()))
    });
    let names: HashSet<&str> = clones.iter().map(|(_, name)| name.as_str()).collect();
    let assignment = shared_prefix(&names, '-');
    for (path, name) in &clones {
        let (login, part) =
            (&name[assignment.len()..], UploadedFile { path: path.clone(), name: String::new() });
        download.add(login, Some(login), Student::default(), vec![part]);
    }
}
