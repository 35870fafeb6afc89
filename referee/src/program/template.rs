//! Fills the placeholders in a language's commands. Each word stays one word, whatever is put into it.

use std::fs;
use std::path::{Path, PathBuf};

use super::languages::Words;

pub struct Placeholders {
    /// Each replaces `{name}` wherever it stands in a word.
    pub values: Vec<(&'static str, String)>,
    /// Each replaces a whole word, such as `{sources}`, with any number of words.
    pub lists: Vec<(&'static str, Vec<String>)>,
}

impl Placeholders {
    pub fn fill(&self, Words(words): &Words) -> Vec<String> {
        let fill_word = |word: &String| match self.lists.iter().find(|(name, _)| name == word) {
            Some((_, list)) => list.clone(),
            None => vec![self.fill_in(word)],
        };
        words.iter().flat_map(fill_word).collect()
    }

    pub fn fill_in(&self, word: &str) -> String {
        let mut parts = word.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let known = self.values.iter().find_map(|(name, value)| {
                Some((value.as_str(), part.strip_prefix(name)?.strip_prefix('}')?))
            });
            let (value, rest) = known.unwrap_or(("{", part));
            filled.extend([value, rest]);
        }
        filled
    }
}

/// The paths that exist and match `pattern`, which may end in `*`.
pub fn matching_paths(pattern: &str) -> Vec<PathBuf> {
    let Some((folder, prefix)) = pattern.strip_suffix('*').and_then(|start| start.rsplit_once('/')) else {
        return Path::new(pattern).exists().then(|| pattern.into()).into_iter().collect();
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let matching = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut paths: Vec<PathBuf> = matching.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
