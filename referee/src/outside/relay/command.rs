//! The lines by which a relay referee says what it wants.

use crate::support::text::excerpt;

pub const MARK: &str = "###";

#[derive(Debug, PartialEq)]
pub enum Command {
    /// The lines up to the next command are for this seat.
    Input {
        seat: usize,
    },
    Output {
        seat: usize,
        lines: usize,
    },
    Error {
        seat: usize,
        text: String,
    },
    /// For each seat, a number that is lower for a better place.
    End {
        places: Vec<usize>,
    },
}

impl Command {
    /// An error is in words that follow "the referee".
    pub fn parse(line: &str, seats: usize) -> Result<Self, String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let seat = |word: &str| word.parse().ok().filter(|&seat| seat < seats);
        let (command, form) = match words[..] {
            ["###Input", ref rest @ ..] => (
                <[_; 1]>::try_from(rest).ok().and_then(|[bot]| Some(Self::Input { seat: seat(bot)? })),
                "###Input and a seat",
            ),
            ["###Output", ref rest @ ..] => (
                <[_; 2]>::try_from(rest).ok().and_then(|[bot, lines]| {
                    Some(Self::Output { seat: seat(bot)?, lines: lines.parse().ok()? })
                }),
                "###Output, a seat and a number of lines",
            ),
            ["###Error", ref rest @ ..] => (
                rest.split_first()
                    .and_then(|(bot, text)| Some(Self::Error { seat: seat(bot)?, text: text.join(" ") })),
                "###Error, a seat and a reason",
            ),
            ["###End", ref groups @ ..] => {
                (places(groups, seats).map(|places| Self::End { places }), "###End and each seat once")
            }
            _ => (None, "###Input, ###Output, ###Error or ###End"),
        };
        command.ok_or_else(|| {
            format!("printed {:?} in place of {form}; the seats are 0 to {}", excerpt(line, 60), seats - 1)
        })
    }
}

fn places(groups: &[&str], seats: usize) -> Option<Vec<usize>> {
    let place_of = |seat: usize| groups.iter().position(|group| group.contains(&seat.to_string()));
    (0..seats).map(place_of).collect::<Option<_>>().filter(|_| groups.concat().len() == seats)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_must_name_seats_that_exist_and_an_end_each_of_them_once() {
        assert_eq!(Command::parse("###End 2 01 ", 3), Ok(Command::End { places: vec![1, 1, 0] }));
        assert_eq!(Command::parse("###Output 1 2", 3), Ok(Command::Output { seat: 1, lines: 2 }));
        let ends =
            ["###End", "###End 0 1", "###End 0 1 1", "###End 012 2", "###End 0 1 3", "###End 0 1 2 tie"];
        let others =
            ["###Input 3", "###Input", "###Output 0", "###Output 0 -1", "###Error x", "###Map 1", "hi"];
        for line in ends.into_iter().chain(others) {
            assert!(Command::parse(line, 3).is_err(), "{line}");
        }
    }
}
