//! Reads what a solver printed as a list of rolls.

use std::fmt;

use reference_solver::codindice::Roll;

use crate::store::dice::parse_roll;
use crate::support::text::{excerpt, printable};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reading {
    /// Line ends, letter case, spacing and blank lines do not matter.
    Lenient,
    /// As CodinGame compares: exactly, but for one final newline.
    Strict,
}

/// A liberty that only the lenient reading allows.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Leniency {
    #[error("CRLF line ends")]
    CarriageReturn,
    #[error("a byte-order mark")]
    ByteOrderMark,
    #[error("blank lines")]
    BlankLine,
    #[error("lower-case directions")]
    LowerCase,
    #[error("extra spaces or zeros")]
    Padding,
}

#[derive(Debug, PartialEq)]
pub struct BadLine {
    number: usize,
    shown: String,
    /// Set if the line is a roll in all but its form.
    refused: Option<Leniency>,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// The rolls before any bad line.
    pub rolls: Vec<Roll>,
    pub bad_line: Option<BadLine>,
    pub leniency: Option<Leniency>,
}

impl Answer {
    pub fn read(output: &[u8], reading: Reading) -> Self {
        let mut answer = Self::default();
        for (number, bytes) in (1..).zip(output.split_inclusive(|&byte| byte == b'\n')) {
            let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
            let line = String::from_utf8_lossy(bytes);
            let content = line.trim_start_matches('\u{feff}').trim_ascii();
            let roll = parse_roll(content);
            let is_understood = roll.is_some() || content.is_empty();
            // A lone newline is the final newline of an empty answer.
            let is_exact = roll.is_some_and(|roll| roll.to_string() == line) || output == b"\n";
            let leniency = (is_understood && !is_exact).then(|| leniency_of(&line, content));
            if !is_understood || leniency.is_some() && reading == Reading::Strict {
                answer.bad_line = Some(BadLine { number, shown: show(bytes), refused: leniency });
                break;
            }
            answer.leniency = answer.leniency.or(leniency);
            answer.rolls.extend(roll);
        }
        answer
    }
}

fn leniency_of(line: &str, content: &str) -> Leniency {
    if line.ends_with('\r') {
        Leniency::CarriageReturn
    } else if line.starts_with('\u{feff}') {
        Leniency::ByteOrderMark
    } else if content.is_empty() {
        Leniency::BlankLine
    } else if content.contains(char::is_lowercase) {
        Leniency::LowerCase
    } else {
        Leniency::Padding
    }
}

fn show(bytes: &[u8]) -> String {
    const MOST_CHARACTERS: usize = 60;
    let start = &bytes[..bytes.len().min(4 * MOST_CHARACTERS + 1)];
    let escaped: String = start
        .utf8_chunks()
        .map(|chunk| format!("{}{}", printable(chunk.valid()), chunk.invalid().escape_ascii()))
        .collect();
    excerpt(&escaped, MOST_CHARACTERS)
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { number, shown, refused } = self;
        match refused {
            Some(leniency) => write!(f, "line {number} is \"{shown}\", and CodinGame refuses {leniency}"),
            None => write!(
                f,
                "line {number} is \"{shown}\", not `id direction` as in `0 RIGHT` (debugging output belongs on stderr)"
            ),
        }
    }
}
