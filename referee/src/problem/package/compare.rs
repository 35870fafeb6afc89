//! The format's default comparison: token by token, in constant memory.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};

use crate::store::package::Lines;
use crate::support::text::excerpt;

/// A longer token is compared piece by piece, and never as a number.
const PIECE_BYTES: usize = 64 << 10;
/// How much of a line is shown on each side of a difference.
const CONTEXT_BYTES: u64 = 32;
const SHOWN_CHARACTERS: usize = 40;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    case_sensitive: bool,
    space_change_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

#[derive(Debug)]
pub struct Difference {
    pub message: String,
    pub lines: Lines,
}

impl Comparison {
    pub fn from_flags(flags: &[String]) -> Result<Self> {
        let (mut comparison, mut flags) = (Self::default(), flags.iter());
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let number = flags.next().and_then(|word| number(word.as_bytes()));
                let number = number.with_context(|| format!("{flag} needs a number after it"))?;
                ensure!(number >= 0.0, "{flag} cannot be below 0");
                Ok(Some(number))
            };
            match flag.as_str() {
                "case_sensitive" => comparison.case_sensitive = true,
                "space_change_sensitive" => comparison.space_change_sensitive = true,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    comparison.absolute_tolerance = tolerance()?;
                    comparison.relative_tolerance = comparison.absolute_tolerance;
                }
                _ => bail!(
                    "{flag:?} is not a flag of the default comparison, which has case_sensitive, \
                     space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance"
                ),
            }
        }
        Ok(comparison)
    }

    pub fn first_difference(
        &self,
        answer: impl Read + Seek,
        output: impl Read + Seek,
    ) -> io::Result<Option<Difference>> {
        let (mut answer, mut output) = (Text::new(answer), Text::new(output));
        loop {
            skip_what_is_alike(&mut answer, &mut output)?;
            if !self.space_change_sensitive {
                answer.skip_space()?;
                output.skip_space()?;
            } else if let Some(place) = compare_runs(&mut answer, &mut output, true, <[u8]>::eq)? {
                return describe(answer, output, place, "other spacing than expected".to_owned()).map(Some);
            }
            if answer.is_at_end()? && output.is_at_end()? {
                return Ok(None);
            }
            if let Some(place) = compare_runs(&mut answer, &mut output, false, |a, b| self.accepts(a, b))? {
                let words = self.words_for(&answer.piece, &output.piece, place);
                return describe(answer, output, place, words).map(Some);
            }
        }
    }

    fn accepts(&self, expected: &[u8], got: &[u8]) -> bool {
        if expected == got {
            return true;
        }
        match self.as_number(expected) {
            Some(expected) => self.as_number(got).is_some_and(|got| {
                let error = (got - expected).abs();
                self.absolute_tolerance.is_some_and(|tolerance| error <= tolerance)
                    || self.relative_tolerance.is_some_and(|tolerance| error <= tolerance * expected.abs())
            }),
            None => !self.case_sensitive && expected.eq_ignore_ascii_case(got),
        }
    }

    /// Without a tolerance, a number is a word like any other.
    fn as_number(&self, token: &[u8]) -> Option<f64> {
        self.absolute_tolerance.or(self.relative_tolerance)?;
        number(token).filter(|_| token.len() < PIECE_BYTES)
    }

    fn words_for(&self, expected: &[u8], got: &[u8], place: Place) -> String {
        // Of a long token, the part that differs is the one to show.
        let from = if place.in_piece < SHOWN_CHARACTERS { 0 } else { place.in_piece - SHOWN_CHARACTERS / 2 };
        let shown = |token: &[u8]| {
            let text = excerpt(&String::from_utf8_lossy(&token[from..]), SHOWN_CHARACTERS);
            format!("\"{}{text}\"", if from > 0 || place.is_continued { "…" } else { "" })
        };
        let (wanted, found) = (shown(expected), shown(got));
        match self.as_number(expected).zip(self.as_number(got)) {
            Some((a, b)) => {
                format!("expected {wanted}, but got {found}, which is off by {:.2e}", (a - b).abs())
            }
            None if got.is_empty() && !place.is_continued => {
                format!("expected {wanted}, but the output ended")
            }
            None if expected.is_empty() && !place.is_continued => {
                format!("expected nothing more, but got {found}")
            }
            None => format!("expected {wanted}, but got {found}"),
        }
    }
}

/// The format's six. Rust's own test leaves out the vertical tab.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A finite number, in any form that C's `scanf` reads.
fn number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    text.parse()
        .ok()
        .or_else(|| hexadecimal(&text.to_ascii_lowercase()))
        .filter(|number: &f64| number.is_finite())
}

fn hexadecimal(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text).strip_prefix("0x")?;
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut digits = whole.chars().chain(fraction.chars()).peekable();
    digits.peek()?;
    let value = digits.try_fold(0.0, |value, digit| Some(value * 16.0 + f64::from(digit.to_digit(16)?)))?;
    Some(sign * value * (f64::from(exponent.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64).exp2())
}

struct Text<R> {
    reader: BufReader<R>,
    /// The last piece that was read of a token, or of a run of space.
    piece: Vec<u8>,
}

impl<R: Read + Seek> Text<R> {
    fn new(source: R) -> Self {
        Self { reader: BufReader::with_capacity(PIECE_BYTES, source), piece: Vec::new() }
    }

    fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.reader.fill_buf()?.is_empty())
    }

    fn skip_space(&mut self) -> io::Result<()> {
        while self.read_piece(true)? {}
        Ok(())
    }

    /// Reads on while bytes are space, or while they are not. Tells whether the piece is full, so more may follow.
    fn read_piece(&mut self, of_space: bool) -> io::Result<bool> {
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

    /// The number of the line that holds this place in the last piece, and its text around that place.
    fn line_at(mut self, in_piece: usize) -> io::Result<(usize, String)> {
        let place = self.reader.stream_position()? - (self.piece.len() - in_piece) as u64;
        self.reader.rewind()?;
        let (mut before, mut number) = ((&mut self.reader).take(place), 1);
        while let buffer @ [_, ..] = before.fill_buf()? {
            number += buffer.iter().filter(|&&byte| byte == b'\n').count();
            let length = buffer.len();
            before.consume(length);
        }
        let (from, mut around) = (place.saturating_sub(CONTEXT_BYTES), Vec::new());
        self.reader.seek(SeekFrom::Start(from))?;
        (&mut self.reader).take(place - from + CONTEXT_BYTES).read_to_end(&mut around)?;
        let (left, right) = around.split_at(around.len().min((place - from) as usize));
        let start = left.iter().rposition(|&byte| byte == b'\n').map(|newline| newline + 1);
        let end = right.iter().position(|&byte| byte == b'\n').map(|newline| left.len() + newline);
        let text = String::from_utf8_lossy(&around[start.unwrap_or(0)..end.unwrap_or(around.len())]);
        let [opening, closing] = [start.is_none() && from > 0, end.is_none() && !self.is_at_end()?]
            .map(|is_cut| if is_cut { "…" } else { "" });
        Ok((number, format!("{opening}{text}{closing}")))
    }
}

/// Where two runs first differ.
#[derive(Clone, Copy)]
struct Place {
    in_piece: usize,
    /// Whether whole pieces came before this one.
    is_continued: bool,
}

/// Reads a token, or a run of space, from each.
fn compare_runs(
    answer: &mut Text<impl Read + Seek>,
    output: &mut Text<impl Read + Seek>,
    of_space: bool,
    accepts: impl Fn(&[u8], &[u8]) -> bool,
) -> io::Result<Option<Place>> {
    let mut is_continued = false;
    loop {
        let goes_on = answer.read_piece(of_space)? | output.read_piece(of_space)?;
        // The rest of a long token is no number, and a leading letter keeps it from being read as one.
        let is_accepted = match is_continued {
            true => accepts(&[b"z", &answer.piece[..]].concat(), &[b"z", &output.piece[..]].concat()),
            false => accepts(&answer.piece, &output.piece),
        };
        if !is_accepted {
            return Ok(Some(Place { in_piece: common_length(&answer.piece, &output.piece), is_continued }));
        }
        if !goes_on {
            return Ok(None);
        }
        is_continued = true;
    }
}

/// Most answers are right byte for byte. This passes over such bytes in bulk, and stops at the end of a token.
fn skip_what_is_alike(answer: &mut Text<impl Read>, output: &mut Text<impl Read>) -> io::Result<()> {
    let (expected, got) = (answer.reader.fill_buf()?, output.reader.fill_buf()?);
    let alike = &expected[..common_length(expected, got)];
    let last_space = alike.iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    let length = alike[..last_space].iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1);
    answer.reader.consume(length);
    output.reader.consume(length);
    Ok(())
}

fn common_length(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.as_chunks::<32>().0.iter().zip(other.as_chunks::<32>().0).take_while(|(a, b)| a == b);
    let length = blocks.count() * 32;
    length + one[length..].iter().zip(&other[length..]).take_while(|(a, b)| a == b).count()
}

fn describe(
    answer: Text<impl Read + Seek>,
    output: Text<impl Read + Seek>,
    place: Place,
    words: String,
) -> io::Result<Difference> {
    let has_ended = output.piece.is_empty();
    let ((expected_line, expected), (got_line, got)) =
        (answer.line_at(place.in_piece)?, output.line_at(place.in_piece)?);
    let line = if has_ended { expected_line } else { got_line };
    Ok(Difference { message: format!("line {line}: {words}"), lines: Lines { expected, got } })
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    fn difference(flags: &str, answer: &str, output: &str) -> Option<Difference> {
        let flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
        Comparison::from_flags(&flags)
            .unwrap()
            .first_difference(Cursor::new(answer), Cursor::new(output))
            .unwrap()
    }

    #[test]
    fn each_flag_changes_what_passes() {
        for (flags, answer, output, passes) in [
            ("", "Yes 1\n", " yES\x0b\r\n1", true),
            ("", "1", "1.0", false),
            ("", "É", "é", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("float_absolute_tolerance 0.5", "100", "1.005e2", true),
            ("float_absolute_tolerance 0.5", "100", "101", false),
            ("float_relative_tolerance 0.01", "-100", "-101", true),
            ("float_relative_tolerance 0.01", "0", "0.001", false),
            ("float_tolerance 0.01", "0 3", "0.001 0x1.8p1", true),
            ("float_tolerance 0.01", "1", "nan", false),
            ("float_tolerance 0.01", "inf", "INF", true),
            ("float_tolerance 0.01", "inf", "infinity", false),
        ] {
            assert_eq!(
                difference(flags, answer, output).is_none(),
                passes,
                "{flags}: {answer:?}, {output:?}"
            );
        }
    }

    #[test]
    fn a_difference_names_its_line_and_both_tokens() {
        let Difference { message, lines } = difference("", "1\n2 30 4\n", "1\n\n2 31 4\n").unwrap();
        assert_eq!(message, r#"line 3: expected "30", but got "31""#);
        assert_eq!((&*lines.expected, &*lines.got), ("2 30 4", "2 31 4"));
        assert_eq!(
            difference("", "1\n2\n", "1").unwrap().message,
            r#"line 2: expected "2", but the output ended"#
        );
        assert_eq!(
            difference("", "1", "1 2").unwrap().message,
            r#"line 1: expected nothing more, but got "2""#
        );
    }

    #[test]
    fn a_token_longer_than_the_buffer_is_compared_to_its_end() {
        for length in [PIECE_BYTES - 1, PIECE_BYTES, 2 * PIECE_BYTES + 1] {
            let long = "a".repeat(length);
            assert!(difference("", &format!(" {long} b"), &format!("{} b", long.to_uppercase())).is_none());
            assert!(difference("", &format!("{long}b"), &format!("{long} b")).is_some());
            assert!(difference("float_tolerance 1", &format!("{long}1"), &format!("{long}2")).is_some());
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_agrees_with_splitting_both_texts_whole(start in "[ab \n]{0,80}", one in "[aA \n]{0,4}", other in "[aA \n]{0,4}") {
            let (answer, output) = (start.clone() + &one, start + &other);
            let tokens = |text: &str| text.to_lowercase().split_whitespace().map(str::to_owned).collect::<Vec<_>>();
            prop_assert_eq!(difference("", &answer, &output).is_none(), tokens(&answer) == tokens(&output));
            prop_assert_eq!(difference("case_sensitive space_change_sensitive", &answer, &output).is_none(), answer == output);
        }
    }
}
