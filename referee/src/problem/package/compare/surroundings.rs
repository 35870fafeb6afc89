//! Reads the line of a difference and those around it, in constant memory however long they are.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

use super::text::{Text, is_space};
use crate::model::Surroundings;
use crate::support::text::excerpt;

/// How much of its line is shown on each side of a difference.
const CONTEXT_BYTES: u64 = 32;
/// Of each other line.
const SHOWN_CHARACTERS: usize = 64;
const LINES_ABOVE: usize = 3;
const LINES_BELOW: usize = 2;

/// The line that holds this place in the last piece of `text`, cut to the part around that place.
pub fn line_at(text: Text<impl Read + Seek>, in_piece: usize) -> io::Result<(String, Surroundings)> {
    let is_space = text.piece.first().is_some_and(|&byte| is_space(byte));
    let (mut reader, piece) = text.into_place()?;
    let place = piece.start + in_piece as u64;
    // A run of space may span lines, so only its part from the difference on is marked.
    let token = if is_space { place..piece.end } else { piece };

    let (line, starts) = lines_up_to(&mut reader, place)?;
    reader.seek(SeekFrom::Start(starts[0]))?;
    let above = (1..starts.len()).map(|_| next_line(&mut reader)).collect::<io::Result<_>>()?;

    let start = starts[starts.len() - 1];
    let (from, mut shown) = (start.max(place.saturating_sub(CONTEXT_BYTES)), Vec::new());
    reader.seek(SeekFrom::Start(from))?;
    (&mut reader).take(place - from + CONTEXT_BYTES).read_until(b'\n', &mut shown)?;
    let is_whole = shown.pop_if(|last| *last == b'\n').is_some();
    let is_cut = !is_whole && reader.fill_buf()?.first().is_some_and(|&next| next != b'\n');
    let has_ended = token.is_empty() && reader.stream_position()? == place;
    if !is_whole {
        reader.skip_until(b'\n')?;
    }
    let mut below = Vec::new();
    while below.len() < LINES_BELOW && !reader.fill_buf()?.is_empty() {
        below.push(next_line(&mut reader)?);
    }

    let [left, right] = [token.start, token.end].map(|at| shown.len().min(at.saturating_sub(from) as usize));
    let [before, token, after] =
        [&shown[..left], &shown[left..right], &shown[right..]].map(String::from_utf8_lossy);
    let [opening, closing] = [from > start, is_cut].map(|is_cut| if is_cut { "…" } else { "" });
    let (offset, length) = (opening.chars().chain(before.chars()).count(), token.chars().count());
    let surroundings = Surroundings { line, offset, length, has_ended, above, below };
    Ok((format!("{opening}{before}{token}{after}{closing}"), surroundings))
}

/// The number of the line that holds `place`, and where those shown above it and it itself start.
fn lines_up_to(reader: &mut (impl BufRead + Seek), place: u64) -> io::Result<(usize, VecDeque<u64>)> {
    reader.rewind()?;
    let (mut before, mut read, mut line, mut starts) = (reader.take(place), 0, 1, VecDeque::from([0]));
    while let buffer @ [_, ..] = before.fill_buf()? {
        for (next, _) in (read + 1..).zip(buffer).filter(|&(_, &byte)| byte == b'\n') {
            line += 1;
            if starts.len() > LINES_ABOVE {
                starts.pop_front();
            }
            starts.push_back(next);
        }
        let length = buffer.len();
        read += length as u64;
        before.consume(length);
    }
    Ok((line, starts))
}

/// The start of a line, all of which is passed over.
fn next_line(reader: &mut impl BufRead) -> io::Result<String> {
    let mut start = Vec::new();
    reader.take(4 * SHOWN_CHARACTERS as u64 + 1).read_until(b'\n', &mut start)?;
    if !start.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
    }
    Ok(excerpt(String::from_utf8_lossy(&start).trim_end_matches(['\r', '\n']), SHOWN_CHARACTERS))
}
