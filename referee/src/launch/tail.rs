//! The end of a stream, in constant memory however long the stream runs.

use std::collections::VecDeque;

/// How much of a program's stderr a result keeps.
pub const STDERR_BYTES: usize = 2048;

#[derive(Debug)]
pub struct Tail {
    bytes: VecDeque<u8>,
    kept_bytes: usize,
    cut: bool,
}

impl Tail {
    pub fn keeping(kept_bytes: usize) -> Self {
        Self { bytes: VecDeque::new(), kept_bytes, cut: false }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(self.kept_bytes);
        self.bytes.drain(..excess);
        self.cut |= excess > 0;
    }

    pub fn into_text(mut self) -> String {
        let text = String::from_utf8_lossy(self.bytes.make_contiguous());
        if self.cut { format!("…{text}") } else { text.into_owned() }
    }
}
