//! Reads the keywords of the wire text, in any letter case.
//! The error quotes the word and lists the choices.

use std::fmt::Display;

/// A word that names no [`Face`](super::Face) or [`Direction`](super::Direction).
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[error("unknown {kind} {word}, expected one of {choices}")]
pub struct ParseWordError {
    kind: &'static str,
    word: String,
    choices: String,
}

pub(super) fn parse<T: Copy + Display>(
    kind: &'static str,
    word: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseWordError> {
    let known = choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(word));
    known.ok_or_else(|| ParseWordError {
        kind,
        word: quote(word),
        choices: choices.iter().map(T::to_string).collect::<Vec<_>>().join(", "),
    })
}

/// Text from a user, escaped and cut short, so that it is safe in a one-line message.
pub(super) fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
