//! The end of a stream, in constant memory however long the stream runs.

use std::collections::VecDeque;

const KEPT_BYTES: usize = 2048;

#[derive(Debug, Default)]
pub struct Tail {
    bytes: VecDeque<u8>,
    cut: bool,
}

impl Tail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(KEPT_BYTES);
        self.bytes.drain(..excess);
        self.cut |= excess > 0;
    }

    pub fn into_text(mut self) -> String {
        let text = String::from_utf8_lossy(self.bytes.make_contiguous());
        if self.cut { format!("…{text}") } else { text.into_owned() }
    }
}
