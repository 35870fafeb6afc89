//! The end of a stream, in constant memory however long the stream runs.

use crate::support::text::excerpt;

/// How much of a program's stderr a result keeps.
pub const STDERR_BYTES: usize = 2048;
const ERROR_LINE_CHARACTERS: usize = 200;
const ERROR_WORDS: [&str; 5] = ["Exception", "Error", "error:", "panic", "Stack overflow"];

#[derive(Debug)]
pub struct Tail {
    bytes: Vec<u8>,
    kept_bytes: usize,
    cut: bool,
    /// The last error line that was seen, which a long stack trace may push out.
    error: Option<String>,
}

impl Tail {
    pub fn keeping(kept_bytes: usize) -> Self {
        Self { bytes: Vec::new(), kept_bytes, cut: false, error: None }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        // Trimming reads all that is kept, so many short lines wait to be trimmed together.
        if self.bytes.len() > 2 * self.kept_bytes {
            self.trim();
        }
    }

    fn trim(&mut self) {
        let excess = self.bytes.len().saturating_sub(self.kept_bytes);
        if excess > 0 {
            let error = error_line(&String::from_utf8_lossy(&self.bytes));
            // What is left of a line that was cut is no better than the whole of it.
            let is_new = |new: &String| !self.error.as_ref().is_some_and(|old| old.ends_with(new));
            self.error = error.filter(is_new).or(self.error.take());
            self.bytes.drain(..excess);
            self.cut = true;
        }
    }

    pub fn into_text(mut self) -> String {
        self.trim();
        let text = String::from_utf8_lossy(&self.bytes);
        match self.error.filter(|error| !text.contains(error.trim_end_matches('…'))) {
            Some(error) => format!("{error}\n…{text}"),
            None if self.cut => format!("…{text}"),
            None => text.into_owned(),
        }
    }
}

/// The last line that names an error. Stack frames and quoted source are indented.
pub fn error_line(stderr: &str) -> Option<String> {
    if !ERROR_WORDS.iter().any(|word| stderr.contains(word)) {
        return None;
    }
    let is_error = |line: &&str| {
        !line.starts_with([' ', '\t', '…']) && ERROR_WORDS.iter().any(|word| line.contains(word))
    };
    stderr.lines().rfind(is_error).map(|line| excerpt(line, ERROR_LINE_CHARACTERS))
}
