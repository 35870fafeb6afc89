//! A program's input or output, of any length. A short one stays in memory, and a long one in a file.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

const MOST_IN_MEMORY: usize = 1 << 20;

#[derive(Debug)]
pub enum Spool {
    Memory(Cursor<Vec<u8>>),
    Disk(File),
}

impl Spool {
    /// All that is left to read. It is for text that a limit keeps short.
    pub fn into_bytes(mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_to_end(&mut bytes).map(|_| bytes)
    }
}

impl Default for Spool {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl From<Vec<u8>> for Spool {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(Cursor::new(bytes))
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Memory(bytes) => bytes.read(buffer),
            Self::Disk(file) => file.read(buffer),
        }
    }
}

impl Seek for Spool {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        match self {
            Self::Memory(bytes) => bytes.seek(place),
            Self::Disk(file) => file.seek(place),
        }
    }
}

impl Write for Spool {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        match self {
            Self::Memory(bytes) if bytes.get_ref().len() + more.len() > MOST_IN_MEMORY => {
                let mut file = tempfile::tempfile()?;
                file.write_all(bytes.get_ref())?;
                *self = Self::Disk(file);
                self.write(more)
            }
            Self::Memory(bytes) => bytes.write(more),
            Self::Disk(file) => file.write(more),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
