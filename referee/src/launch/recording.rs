//! A copy of what a launcher's programs print, for a caller that needs more than a judge does.

use std::io::{self, Read, Seek, Write};

use super::Spool;
use super::tail::{STDERR_BYTES, Tail};

/// By default it keeps nothing.
#[derive(Default)]
pub struct Recording {
    pub stdout: Track,
    pub stderr: Track,
}

/// The start of one stream.
#[derive(Default)]
pub struct Track {
    spool: Spool,
    room_bytes: u64,
    failure: Option<io::Error>,
}

impl Recording {
    /// Adds a stderr that went to a file, and gives its end as a run's own would be given.
    pub fn adopt_stderr(&mut self, mut file: impl Read) -> io::Result<String> {
        let (mut tail, mut buffer) = (Tail::keeping(STDERR_BYTES), [0; 16 * 1024]);
        while let length @ 1.. = file.read(&mut buffer)? {
            self.stderr.add(&buffer[..length]);
            tail.push(&buffer[..length]);
        }
        Ok(tail.into_text())
    }
}

impl Track {
    pub fn keeping(room_bytes: u64) -> Self {
        Self { room_bytes, ..Self::default() }
    }

    pub(super) fn add(&mut self, bytes: &[u8]) {
        let kept = &bytes[..self.room_bytes.min(bytes.len() as u64) as usize];
        self.room_bytes -= kept.len() as u64;
        if let Err(error) = self.spool.write_all(kept) {
            (self.failure, self.room_bytes) = (Some(error), 0);
        }
    }

    /// All that was kept, from its start.
    pub fn replay(&mut self) -> io::Result<&mut Spool> {
        if let Some(failure) = &self.failure {
            return Err(failure.kind().into());
        }
        self.spool.rewind()?;
        Ok(&mut self.spool)
    }
}
