//! Cuts a program's output into lines as CodinGame does.
//! LF, CR and CRLF each end a line, even when the LF comes long after the CR.

use std::collections::VecDeque;

/// A line of this many bytes is never finished.
pub const ENDLESS_LINE_BYTES: usize = 10_000;

pub struct Lines {
    /// With every line end turned into one LF.
    pending: VecDeque<u8>,
    after_cr: bool,
    pub endless_bytes: usize,
}

impl Default for Lines {
    fn default() -> Self {
        Self { pending: VecDeque::new(), after_cr: false, endless_bytes: ENDLESS_LINE_BYTES }
    }
}

impl Lines {
    pub fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if !(self.after_cr && byte == b'\n') {
                self.pending.push_back(if byte == b'\r' { b'\n' } else { byte });
            }
            self.after_cr = byte == b'\r';
        }
    }

    pub fn has_next(&self) -> bool {
        self.end().is_some()
    }

    pub fn next(&mut self) -> Option<String> {
        let line: Vec<u8> = self.pending.drain(..self.end()?).collect();
        self.pending.pop_front();
        Some(String::from_utf8_lossy(&line).into_owned())
    }

    pub fn is_endless(&self) -> bool {
        self.end().unwrap_or(self.pending.len()) >= self.endless_bytes
    }

    pub fn unfinished(&mut self) -> String {
        String::from_utf8_lossy(self.pending.make_contiguous()).into_owned()
    }

    fn end(&self) -> Option<usize> {
        self.pending.iter().position(|&byte| byte == b'\n')
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    #[test]
    fn a_line_of_9999_bytes_is_the_longest() {
        for (length, endless) in [(9_999, false), (10_000, true)] {
            let mut lines = Lines::default();
            lines.push(("U".repeat(length) + "\n").as_bytes());
            assert_eq!(lines.is_endless(), endless);
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn lines_are_the_same_however_the_bytes_arrive(text in "[a \r\n]{0,20}", chunk in 1..6usize) {
            let (mut lines, mut read) = (Lines::default(), Vec::new());
            for bytes in text.as_bytes().chunks(chunk) {
                lines.push(bytes);
                read.extend(std::iter::from_fn(|| lines.next()));
            }
            read.push(lines.unfinished());
            prop_assert_eq!(read.join("\n"), text.replace("\r\n", "\n").replace('\r', "\n"));
        }
    }
}
