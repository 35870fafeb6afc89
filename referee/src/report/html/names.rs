//! Short forms of the names of solvers and bots, for headings and cells. No two are the same.

use std::collections::HashMap;

use crate::support::text::printable;

/// Paths are left whole while all of them are this short.
const LONGEST_WHOLE_PATH: usize = 18;

#[derive(Default)]
pub struct ShortNames(HashMap<String, String>);

impl ShortNames {
    /// A name may be a command line, so each word of it is shortened by itself.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<&str> = names.into_iter().collect();
        let paths: Vec<&str> =
            names.iter().flat_map(|name| name.split(' ')).filter(|word| word.contains('/')).collect();
        let are_short = paths.iter().all(|path| path.chars().count() <= LONGEST_WHOLE_PATH);
        let shorten = |name: &str| match are_short {
            true => name.to_owned(),
            false => name.split(' ').map(|word| distinct_end(word, &paths)).collect::<Vec<_>>().join(" "),
        };
        Self(names.iter().map(|&name| (name.to_owned(), shorten(name))).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Safe to print. Any other text stays whole.
    pub fn get(&self, name: &str) -> String {
        printable(self.0.get(name).map_or(name, String::as_str))
    }
}

/// The shortest end of `path` that no other has. A lone folder stays, since it often says what the file is.
fn distinct_end(path: &str, paths: &[&str]) -> String {
    let ends = path.match_indices('/').skip(1).map(|(slash, _)| &path[slash..]);
    let is_distinct =
        |end: &&str| *end != "/" && paths.iter().all(|&other| other == path || !other.ends_with(end));
    ends.filter(is_distinct).last().map_or(path.to_owned(), |end| format!("…{end}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short<const N: usize>(names: [&str; N]) -> [String; N] {
        let short = ShortNames::of(names);
        names.map(|name| short.get(name))
    }

    #[test]
    fn a_long_path_keeps_the_end_that_tells_it_from_the_others() {
        assert_eq!(
            short(["class/2026/ada/main.py", "class/2026/bo/main.py", "class/2026/cy.py", "reference"]),
            ["…/ada/main.py", "…/bo/main.py", "…/cy.py", "reference"]
        );
    }

    #[test]
    fn a_command_line_keeps_its_other_words() {
        assert_eq!(
            short(["pypy3 bots/experiments/a.py", "python3 bots/experiments/a.py -d 3"]),
            ["pypy3 …/a.py", "python3 …/a.py -d 3"]
        );
    }

    #[test]
    fn short_paths_and_lone_folders_stay_whole() {
        for names in [["a/b/c.py", "./d"], ["time_limit_exceeded/slow.py", "accepted/fast.py"]] {
            assert_eq!(short(names), names);
        }
    }
}
