//! The format's default comparison: token by token, in constant memory.

mod number;
mod surroundings;
mod text;

use std::io::{self, Read, Seek};

use anyhow::{Context, Result, bail, ensure};

use crate::model::Lines;
use crate::support::text::excerpt;
use number::number;
use surroundings::line_at;
use text::{PIECE_BYTES, Text, common_length, skip_what_is_alike};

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

fn describe(
    answer: Text<impl Read + Seek>,
    output: Text<impl Read + Seek>,
    place: Place,
    words: String,
) -> io::Result<Difference> {
    let has_ended = output.piece.is_empty();
    let ((expected, around_expected), (got, around_got)) =
        (line_at(answer, place.in_piece)?, line_at(output, place.in_piece)?);
    let line = if has_ended { around_expected.line } else { around_got.line };
    let lines = Lines { expected, got, around_expected: Some(around_expected), around_got: Some(around_got) };
    Ok(Difference { message: format!("line {line}: {words}"), lines })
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
        fn the_marked_token_is_the_first_that_differs_among_its_own_lines(answer in "[aé \n]{0,16}", output in "[aé \n]{0,16}") {
            let Some(Difference { lines, .. }) = difference("", &answer, &output) else { return Ok(()) };
            let alike = answer.split_whitespace().zip(output.split_whitespace()).take_while(|(a, b)| a == b).count();
            for (text, line, around) in [(answer, lines.expected, lines.around_expected), (output, lines.got, lines.around_got)] {
                let (around, token) = (around.unwrap(), text.split_whitespace().nth(alike));
                let marked: String = line.chars().skip(around.offset).take(around.length).collect();
                prop_assert_eq!((&*marked, around.has_ended), (token.unwrap_or_default(), token.is_none()));
                let shown = [&around.above[..], &[line], &around.below].concat();
                let real = text.split('\n').skip(around.line - 1 - around.above.len()).take(shown.len());
                prop_assert_eq!(shown.clone(), real.collect::<Vec<_>>());
                prop_assert_eq!(around.above.len(), (around.line - 1).min(3));
            }
        }

        #[test]
        fn it_agrees_with_splitting_both_texts_whole(start in "[ab \n]{0,80}", one in "[aA \n]{0,4}", other in "[aA \n]{0,4}") {
            let (answer, output) = (start.clone() + &one, start + &other);
            let tokens = |text: &str| text.to_lowercase().split_whitespace().map(str::to_owned).collect::<Vec<_>>();
            prop_assert_eq!(difference("", &answer, &output).is_none(), tokens(&answer) == tokens(&output));
            prop_assert_eq!(difference("case_sensitive space_change_sensitive", &answer, &output).is_none(), answer == output);
        }
    }
}
