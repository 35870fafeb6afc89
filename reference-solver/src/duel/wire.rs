//! The text that passes between a referee and a bot: a list of dice one way, a move the other.
//! A move is read as strictly as CodinGame reads it: either letter case, and nothing trimmed.

use std::fmt::{self, Display, Write};
use std::io::{self, BufRead, Read};
use std::str::FromStr;

use super::{Cell, Die, Direction, League, Move, Player};

const MOST_DICE: usize = 16;
/// Far more than any line of a turn needs, so that endless input is refused instead of stored.
const LONGEST_LINE: u64 = 256;

/// Text that does not have the form of the value it should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct SyntaxError {
    expected: &'static str,
}

/// Why a turn's input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadTurnError {
    /// The input failed, or is not UTF-8.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is not what the protocol puts there.
    #[error("{problem}, found {line:?}")]
    Syntax {
        /// The line, which is empty if the input ended early.
        line: String,
        /// What it should have been.
        problem: SyntaxError,
    },
}

/// The input that `viewer` gets on its turn, in which its own dice have owner 0.
pub fn turn_text(dice: &[Die], viewer: Player) -> String {
    let mut text = format!("{}\n", dice.len());
    text.reserve(dice.len() * "0 A1 4 1 5 6 2 3\n".len());
    for die in dice {
        let owner = if die.owner == viewer { Player::First } else { Player::Second };
        write_die(&Die { owner, ..*die }, &mut text).expect("a string takes any text");
        text.push('\n');
    }
    text
}

/// Reads the dice of one turn, or `None` if the input ends before another turn starts.
pub fn read_turn(input: &mut impl BufRead) -> Result<Option<Vec<Die>>, ReadTurnError> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let count = read_line(input, |line| {
        let count = line.parse().ok().filter(|count| *count <= MOST_DICE);
        count.ok_or(SyntaxError { expected: "the number of dice, at most 16" })
    })?;
    (0..count).map(|_| read_line(input, str::parse)).collect::<Result<_, _>>().map(Some)
}

fn read_line<T>(
    input: &mut impl BufRead,
    parse: impl FnOnce(&str) -> Result<T, SyntaxError>,
) -> Result<T, ReadTurnError> {
    let mut line = String::new();
    input.take(LONGEST_LINE).read_line(&mut line)?;
    let line = line.trim_start_matches('\u{feff}').trim();
    parse(line).map_err(|problem| ReadTurnError::Syntax { line: line.to_owned(), problem })
}

fn write_cell(cell: Cell, out: &mut impl Write) -> fmt::Result {
    out.write_char(char::from(b'A' + cell.column().cast_unsigned()))?;
    out.write_char(char::from(b'1' + cell.row().cast_unsigned()))
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_cell(*self, f)
    }
}

impl FromStr for Cell {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let offset = |letter: u8, first: u8| letter.to_ascii_uppercase().wrapping_sub(first).cast_signed();
        let cell = match *text.as_bytes() {
            [column, row] => Self::new(offset(column, b'A'), offset(row, b'1')),
            _ => None,
        };
        cell.ok_or(SyntaxError { expected: "a cell from A1 to H8" })
    }
}

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Right => 'R',
        Direction::Left => 'L',
    }
}

impl Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(letter(*self))
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ", self.from)?;
        self.path.iter().try_for_each(|step| step.fmt(f))
    }
}

impl FromStr for Move {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        let (cell, letters) =
            line.split_once(' ').ok_or(SyntaxError { expected: "a cell, one space and a path" })?;
        let from = cell.parse().map_err(|_| SyntaxError { expected: "a cell from A1 to H8 at the start" })?;
        let direction =
            |typed: char| Direction::ALL.into_iter().find(|&d| letter(d) == typed.to_ascii_uppercase());
        match letters.chars().map(direction).collect::<Option<Vec<_>>>() {
            Some(path) if !path.is_empty() => Ok(Self { from, path }),
            _ => Err(SyntaxError { expected: "the letters U, D, R and L after the space, and nothing else" }),
        }
    }
}

/// Character by character: a game's inputs hold 20,000 numbers, too many to format one by one.
fn write_die(die: &Die, out: &mut impl Write) -> fmt::Result {
    out.write_str(["0 ", "1 "][die.owner.index()])?;
    write_cell(die.cell, out)?;
    <[u8; 6]>::from(die.faces).into_iter().try_for_each(|face| {
        out.write_char(' ')?;
        out.write_char(char::from_digit(face.into(), 10).unwrap_or('?'))
    })
}

impl Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_die(self, f)
    }
}

impl FromStr for Die {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        parse_die(line).ok_or(SyntaxError { expected: "a die: owner cell top front bottom back left right" })
    }
}

fn parse_die(line: &str) -> Option<Die> {
    let mut words = line.split_ascii_whitespace();
    let owner = *Player::BOTH.get(words.next()?.parse::<usize>().ok()?)?;
    let cell = words.next()?.parse().ok()?;
    let faces = words.map(|word| word.parse().ok().filter(|face| (1..=6).contains(face)));
    let faces: [u8; 6] = faces.collect::<Option<Vec<u8>>>()?.try_into().ok()?;
    Some(Die { owner, cell, faces: faces.into() })
}

impl Display for League {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::One => "1",
            Self::Two => "2",
        })
    }
}

impl FromStr for League {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        match text {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            _ => Err(SyntaxError { expected: "league 1 or 2" }),
        }
    }
}
