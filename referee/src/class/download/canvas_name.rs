//! Reads one of Canvas's file names: `NAME_[LATE_]USERID_FILEID_name`, or `[LATE_]anon_CODE_FILEID_name`.
//!
//! A group's name may end in a number, and a file's may start with one. So `team_1_11_901_a.py` and
//! `ana_11_901_2026_a.py` have the same shape, and only the rest of the download tells them apart.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{UploadedFile, is_number};
use crate::support::files::file_name;

/// A lower number is taken for part of a name.
pub const LEAST_FILE_ID: u64 = 100;
const ANONYMOUS_CODE_LENGTH: usize = 5;

pub struct Entry {
    pub student: String,
    pub is_late: bool,
    pub user: String,
    /// Later uploads have higher ids. Text and links that were typed in have none.
    pub file: Option<u64>,
    pub part: UploadedFile,
}

pub enum Readings {
    One(Entry),
    /// The first number is a user's id, or else the end of a group's name.
    Two {
        person: Entry,
        group: Entry,
    },
}

pub fn readings(path: &Path, name: &str) -> Option<Readings> {
    let words: Vec<&str> = name.split('_').collect();
    let is_late = |at: usize| words.get(at).is_some_and(|word| word.eq_ignore_ascii_case("late"));
    let entry = |student: String, is_late: bool, at: usize| {
        let (file, name) = match words[at + 1..] {
            [typed @ ("text.html" | "link.html")] => (None, typed.to_owned()),
            [file, ref rest @ ..] if is_id(file) && !rest.is_empty() => {
                (Some(file.parse().ok()?), rest.join("_"))
            }
            _ => return None,
        };
        Some(Entry {
            student,
            is_late,
            user: words[at].to_owned(),
            file,
            part: UploadedFile { path: path.to_owned(), name },
        })
    };
    let start = usize::from(is_late(0));
    if let ["anon", code, ..] = words[start..]
        && is_anonymous_code(code)
        && let Some(entry) = entry(format!("anon_{code}"), is_late(0), start + 1)
    {
        return Some(Readings::One(entry));
    }
    let with_user_at = |at: usize| {
        words.get(at).filter(|word| is_id(word))?;
        entry(words[..at - usize::from(is_late(at - 1))].join("_"), is_late(at - 1), at)
    };
    // Canvas takes the underscores from around any number in the middle of a name.
    let first = (1..words.len()).find(|&at| is_id(words[at]))?;
    let group = with_user_at(first + 1 + usize::from(is_late(first + 1))).filter(|_| !is_late(first - 1));
    match (with_user_at(first), group) {
        (Some(person), Some(group)) => Some(Readings::Two { person, group }),
        (person, group) => person.or(group).map(Readings::One),
    }
}

/// One reading of each name. Those that nothing proves are described in `guesses`.
pub fn choose(names: Vec<Readings>, guesses: &mut Vec<String>) -> Vec<Entry> {
    let (mut entries, mut open) = (Vec::new(), Vec::new());
    for readings in names {
        match readings {
            Readings::One(entry) => entries.push(entry),
            Readings::Two { person, group } => open.push((person, group)),
        }
    }
    let owner = |entry: &Entry| (entry.student.clone(), entry.user.clone());
    let owners: HashSet<_> = entries.iter().map(owner).collect();
    // An archive that was unpacked in place leaves a folder with the same ids.
    let mut uses: HashMap<u64, usize> = HashMap::new();
    let all = entries.iter().chain(open.iter().flat_map(|(person, group)| [person, group]));
    for file in all.filter(|entry| !entry.part.path.is_dir()).filter_map(|entry| entry.file) {
        *uses.entry(file).or_default() += 1;
    }
    let evidence = |entry: &Entry| {
        let is_possible = |file| file >= LEAST_FILE_ID && uses.get(&file) <= Some(&1);
        (owners.contains(&owner(entry)), entry.file.is_none_or(is_possible))
    };
    let mut unproven = Vec::new();
    for (person, group) in open {
        match evidence(&person).cmp(&evidence(&group)) {
            std::cmp::Ordering::Greater => entries.push(person),
            std::cmp::Ordering::Less => entries.push(group),
            std::cmp::Ordering::Equal => unproven.push((person, group)),
        }
    }
    let mut files: Vec<u64> = entries.iter().filter_map(|entry| entry.file).collect();
    files.sort_unstable();
    for (person, group) in unproven {
        let entry =
            if is_group_likelier(&person, &group, files.get(files.len() / 2)) { group } else { person };
        guesses.push(format!(
            "{} as {} with the id {}",
            file_name(&entry.part.path),
            entry.student,
            entry.user
        ));
        entries.push(entry);
    }
    entries
}

/// The files of one assignment have ids close to each other, and there are more files than users.
fn is_group_likelier(person: &Entry, group: &Entry, usual_file: Option<&u64>) -> bool {
    match (person.file, group.file, usual_file) {
        (Some(person), Some(group), Some(&usual)) => group.abs_diff(usual) < person.abs_diff(usual),
        (Some(person), Some(group), None) => group > person,
        (Some(person), None, Some(&usual)) => person.abs_diff(usual) > usual / 10,
        _ => true,
    }
}

fn is_id(word: &str) -> bool {
    is_number(word) && !word.starts_with('0')
}

/// A student may be called Anon, and then a user's id follows.
fn is_anonymous_code(word: &str) -> bool {
    !word.is_empty()
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (word.len() == ANONYMOUS_CODE_LENGTH || !is_number(word) && word != "LATE")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `student|user|file's name` for the first of `names`.
    fn first_of(names: &[&str]) -> String {
        let all = names.iter().map(|name| readings(Path::new(name), name).unwrap()).collect();
        let entries = choose(all, &mut Vec::new());
        let entry = entries.iter().find(|entry| entry.part.path == Path::new(names[0])).unwrap();
        format!("{}|{}|{}", entry.student, entry.user, entry.part.name)
    }

    #[test]
    fn the_rest_of_the_download_tells_a_group_s_number_from_a_file_s() {
        for (names, expected) in [
            (&["team_1_11_901_a.py"][..], "team_1|11|a.py"),
            (&["team_1_LATE_4711_901_a.py"], "team_1|4711|a.py"),
            (&["team_1_4711_901_a.py", "team_1_4711_902_b.py"], "team_1|4711|a.py"),
            (&["team_1_4711_901_a.py", "red_4712_905_a.py"], "team_1|4711|a.py"),
            (&["team_1_4711_text.html", "red_4712_905_a.py"], "team_1|4711|text.html"),
            (&["ana_11_901_1_a.py"], "ana|11|1_a.py"),
            (&["ana_LATE_11_901_2026_a.py"], "ana|11|2026_a.py"),
            (&["ana_11_901_2026_a.py", "ana_11_902_b.py"], "ana|11|2026_a.py"),
            (&["ana_11_901_2026_a.py", "bo_12_902_2026_a.py"], "ana|11|2026_a.py"),
            (&["ana_11_901_2026_a.py", "bo_12_902_a.py"], "ana|11|2026_a.py"),
            (&["LATE_anon_x7Kq2_901_2026_a.py"], "anon_x7Kq2|x7Kq2|2026_a.py"),
            (&["anon_11_901_a.py"], "anon|11|a.py"),
        ] {
            assert_eq!(first_of(names), expected, "{names:?}");
        }
    }
}
