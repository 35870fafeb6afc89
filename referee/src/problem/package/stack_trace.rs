//! Runtimes that die exit with testlib's codes for a wrong answer, so only a checker's words can tell that it crashed.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Parts of what Python, the JVM, Node, Go, Ruby, Haskell and the shells print when a program dies.
const SIGNS: [&str; 11] = [
    ".py\", line ",
    "Traceback (most recent call last)",
    "Exception in thread ",
    "\nNode.js v",
    "internal/modules/",
    "goroutine 1 [",
    "<main>'",
    ": Prelude.",
    ": syntax error near ",
    ": syntax error: ",
    ": Syntax error: ",
];

/// Whether `message` holds a stack trace that is not quoted from one of `files`, as the solver's output may be.
pub fn is_in(message: &str, files: &[&Path]) -> bool {
    let is_quoted = |sign: &str| files.iter().any(|file| holds(file, sign.trim()).unwrap_or(false));
    let is_testlibs_own = message.starts_with("wrong ");
    !is_testlibs_own && SIGNS.into_iter().any(|sign| message.contains(sign) && !is_quoted(sign))
}

fn holds(path: &Path, text: &str) -> io::Result<bool> {
    let (file, mut window) = (File::open(path)?, Vec::new());
    while (&file).take(1 << 16).read_to_end(&mut window)? > 0 {
        if String::from_utf8_lossy(&window).contains(text) {
            return Ok(true);
        }
        window.drain(..window.len().saturating_sub(text.len()));
    }
    Ok(false)
}
