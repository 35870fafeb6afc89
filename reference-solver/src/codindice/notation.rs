//! The puzzle's wire text: a line with N, then N lines `x y face`.
//! Writing is exact; reading forgives what editors and people add.

use std::fmt;
use std::str::FromStr;

use super::word::{ParseWordError, quote};
use super::{Cell, Die, Puzzle, PuzzleError};

/// Why a text is not a puzzle, and on which line.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParsePuzzleError {
    line: usize,
    cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
enum Cause {
    #[error("expected the number of dice, but the puzzle is empty")]
    Empty,
    #[error("expected the number of dice, found {0}")]
    Count(String),
    #[error("expected `x y face`, found {0}")]
    Fields(String),
    #[error("{axis} must be a number from 0 to {max}, found {found}", max = Cell::SIDE - 1)]
    Coordinate { axis: char, found: String },
    #[error("{announced} dice are announced, but the text ends after {found}")]
    TooFew { announced: usize, found: usize },
    #[error("expected nothing after the {announced} dice announced, found {found}")]
    TooMany { announced: usize, found: String },
    #[error(transparent)]
    Face(#[from] ParseWordError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl Cause {
    fn on(self, line: usize) -> ParsePuzzleError {
        ParsePuzzleError { line, cause: self }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.dice().len())?;
        self.dice().iter().try_for_each(|die| writeln!(f, "{} {} {}", die.cell.x(), die.cell.y(), die.face))
    }
}

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Puzzle, ParsePuzzleError> {
        let mut lines = meaningful_lines(text);
        let (count_line, count) = lines.next().ok_or(Cause::Empty.on(1))?;
        let announced = parse_count(count).map_err(|cause| cause.on(count_line))?;

        let mut dice = Vec::new();
        for (line, text) in lines.by_ref().take(announced) {
            dice.push(parse_die(text).map_err(|cause| cause.on(line))?);
            Puzzle::check_last_cell(&dice).map_err(|error| Cause::from(error).on(line))?;
        }
        if dice.len() < announced {
            return Err(Cause::TooFew { announced, found: dice.len() }.on(count_line));
        }
        if let Some((line, text)) = lines.next() {
            return Err(Cause::TooMany { announced, found: quote(text) }.on(line));
        }
        Puzzle::new(dice).map_err(|error| Cause::from(error).on(count_line))
    }
}

/// The lines that hold more than a comment, numbered from 1.
fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let bare = lines.map(|line| line.split_once('#').map_or(line, |(before, _)| before).trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

fn unquote(word: &str) -> &str {
    ['"', '\''].into_iter().find_map(|mark| word.strip_prefix(mark)?.strip_suffix(mark)).unwrap_or(word)
}

fn parse_count(line: &str) -> Result<usize, Cause> {
    let count = unquote(line).parse().map_err(|_| Cause::Count(quote(line)))?;
    Puzzle::check_counts(count, 0)?;
    Ok(count)
}

fn parse_die(line: &str) -> Result<Die, Cause> {
    let words: Vec<&str> = line.split_whitespace().map(unquote).take(4).collect();
    let [x, y, face] = words[..] else {
        return Err(Cause::Fields(quote(line)));
    };
    let cell = Cell::at(parse_coordinate('x', x)? + parse_coordinate('y', y)? * usize::from(Cell::SIDE));
    Ok(Die { cell, face: face.parse()? })
}

fn parse_coordinate(axis: char, word: &str) -> Result<usize, Cause> {
    let on_board = word.parse().ok().filter(|&value| value < usize::from(Cell::SIDE));
    on_board.ok_or_else(|| Cause::Coordinate { axis, found: quote(word) })
}
