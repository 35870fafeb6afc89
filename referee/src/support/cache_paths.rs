//! Takes the cache's paths out of what a program printed. They show the teacher's folders, and hide a file's own name.
//! A path is known by its shape, since results may come from another machine.

const BUILDS: &str = "/builds/";
const KEY_DIGITS: usize = 32;

/// `main.py` for `/home/ann/.cache/referee/builds/KEY/main.py`, wherever that stands in `text`.
pub fn without_cache_paths(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((at, rest)) =
        text.match_indices(BUILDS).find_map(|(at, _)| Some((at, after_key(&text[at..])?)))
    {
        kept += before_path(&text[..at]);
        text = rest;
    }
    kept + text
}

/// What follows a build's folder, whose name may have been cut short.
fn after_key(path: &str) -> Option<&str> {
    let key = path.strip_prefix(BUILDS)?;
    let rest = key.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
    (key.len() - rest.len() == KEY_DIGITS || rest.starts_with('…'))
        .then(|| rest.strip_prefix('/').unwrap_or(rest))
}

/// `text` ends within a path. That starts at the last slash that opens a word, or else its start was cut off.
fn before_path(text: &str) -> &str {
    let line = text.rfind('\n').map_or(0, |end| end + 1);
    let opens_word =
        |&slash: &usize| text[..slash].ends_with([' ', '\t', '"', '\'', '`', '(', '[', '<', ':', '=']);
    let mut slashes = text[line..].rmatch_indices('/').map(|(slash, _)| line + slash);
    &text[..slashes.find(opens_word).unwrap_or(line)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_way_to_a_build_is_taken_out() {
        for (printed, shown) in [
            ("  File \"/home/Ann Lee/.cache/builds/KEY/src/a.py\", line 1", "  File \"src/a.py\", line 1"),
            (
                "1 / 0\n/c/builds/KEY/a.sh: /etc/x\n at f (/c/builds/KEY/b.js:1)",
                "1 / 0\na.sh: /etc/x\n at f (b.js:1)",
            ),
            ("…ache/referee/builds/KEY/a.py", "a.py"),
            ("cannot open /c/builds/0123…", "cannot open …"),
            ("/my/builds/cafe/a.py", "/my/builds/cafe/a.py"),
        ] {
            assert_eq!(without_cache_paths(&printed.replace("KEY", &"0a".repeat(16))), shown);
        }
    }
}
