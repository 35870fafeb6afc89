//! The patterns of `submissions.yaml`: `*` within a name, and `{one,other}`.

use anyhow::{Result, ensure};

const MOST_ALTERNATIVES: usize = 1000;

#[derive(Debug, Clone)]
pub struct Glob {
    pub text: String,
    /// With the braces multiplied out.
    alternatives: Vec<String>,
}

impl Glob {
    pub fn new(text: &str) -> Result<Self> {
        ensure!(
            !text.contains("**") && !text.contains('['),
            "a pattern can have * and braces, but not ** or ["
        );
        let (mut pending, mut alternatives) = (vec![text.to_owned()], Vec::new());
        for _ in 0..MOST_ALTERNATIVES {
            let Some(pattern) = pending.pop() else { break };
            let innermost =
                pattern.split_once('}').and_then(|(start, end)| Some((start.rsplit_once('{')?, end)));
            match innermost {
                Some(((start, choices), end)) => {
                    pending.extend(
                        choices.split(',').take(MOST_ALTERNATIVES).map(|one| format!("{start}{one}{end}")),
                    );
                }
                None => alternatives.push(pattern),
            }
        }
        ensure!(pending.is_empty(), "the braces give too many names");
        Ok(Self { text: text.to_owned(), alternatives })
    }

    /// Whether it matches `path`, or a folder that `path` is in.
    pub fn covers(&self, path: &str) -> bool {
        self.alternatives.iter().any(|pattern| {
            let mut names = path.split('/');
            pattern
                .trim_end_matches('/')
                .split('/')
                .all(|part| names.next().is_some_and(|name| matches(part, name)))
        })
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    pieces
        .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
        .is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_what_it_matches_and_what_is_inside_that() {
        let covers = |pattern: &str| Glob::new(pattern).unwrap().covers("accepted/main.py");
        assert!(
            ["accepted", "*", "*/*.py", "accepted/m*n*", "{a,accepted}/main.{c{c,pp},py}"]
                .into_iter()
                .all(covers)
        );
        assert!(!["accept", "*.py", "accepted/main", "accepted/main*n.py", "*/*/*"].into_iter().any(covers));
        assert!(Glob::new(&"{a,b}".repeat(40)).is_err());
    }
}
