//! Reads a text of any length, a token or a run of space at a time.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::ops::Range;

/// A longer token is compared piece by piece, and never as a number.
pub const PIECE_BYTES: usize = 64 << 10;

pub struct Text<R> {
    reader: BufReader<R>,
    /// The last piece that was read of a token, or of a run of space.
    pub piece: Vec<u8>,
}

impl<R: Read + Seek> Text<R> {
    pub fn new(source: R) -> Self {
        Self { reader: BufReader::with_capacity(PIECE_BYTES, source), piece: Vec::new() }
    }

    pub fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.reader.fill_buf()?.is_empty())
    }

    pub fn skip_space(&mut self) -> io::Result<()> {
        while self.read_piece(true)? {}
        Ok(())
    }

    /// Reads on while bytes are space, or while they are not. Tells whether the piece is full, so more may follow.
    pub fn read_piece(&mut self, of_space: bool) -> io::Result<bool> {
        self.piece.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = &buffer[..buffer.len().min(PIECE_BYTES - self.piece.len())];
            let length = room.iter().position(|&byte| is_space(byte) != of_space).unwrap_or(room.len());
            let has_ended = length < buffer.len() || buffer.is_empty();
            self.piece.extend_from_slice(&room[..length]);
            self.reader.consume(length);
            if has_ended {
                return Ok(self.piece.len() == PIECE_BYTES);
            }
        }
    }

    /// The reader, and where in it the last piece lies.
    pub fn into_place(mut self) -> io::Result<(BufReader<R>, Range<u64>)> {
        let end = self.reader.stream_position()?;
        Ok((self.reader, end - self.piece.len() as u64..end))
    }
}

/// Most answers are right byte for byte. This passes over such bytes in bulk, and stops at the end of a token.
pub fn skip_what_is_alike(answer: &mut Text<impl Read>, output: &mut Text<impl Read>) -> io::Result<()> {
    let (expected, got) = (answer.reader.fill_buf()?, output.reader.fill_buf()?);
    let alike = &expected[..common_length(expected, got)];
    let last_space = alike.iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    let length = alike[..last_space].iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1);
    answer.reader.consume(length);
    output.reader.consume(length);
    Ok(())
}

pub fn common_length(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.as_chunks::<32>().0.iter().zip(other.as_chunks::<32>().0).take_while(|(a, b)| a == b);
    let length = blocks.count() * 32;
    length + one[length..].iter().zip(&other[length..]).take_while(|(a, b)| a == b).count()
}

/// The format's six. Rust's own test leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
