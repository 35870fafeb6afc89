//! Puzzle text as people type it gives the clean puzzle, or an error with line and cause.
//! What is written can always be read back.

use proptest::prelude::*;
use reference_solver::codindice::{Direction, Puzzle};

#[test]
fn untidy_text_gives_the_clean_puzzle() {
    let untidy = "\u{feff}# the example\r\n\"2\"\r\n\r\n 0\t'0'  west # Rossi\r2 0 Top";
    assert_eq!(untidy.parse::<Puzzle>().unwrap().to_string(), "2\n0 0 WEST\n2 0 TOP\n");
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, message) in [
        ("\n", "line 1: expected the number of dice, but the puzzle is empty"),
        ("0 0 TOP", "line 1: expected the number of dice, found \"0 0 TOP\""),
        ("\n16", "line 2: a puzzle has 2 to 15 dice, not 16"),
        ("2\n0 0", "line 2: expected `x y face`, found \"0 0\""),
        ("2\n0 4 TOP", "line 2: y must be a number from 0 to 3, found \"4\""),
        ("2\n1 2 TOP\r\n\r\n1 2 IRON", "line 4: dice 0 and 1 are both on (1,2)"),
        ("3\n0 0 TOP\n1 0 TOP", "line 1: 3 dice are announced, but the text ends after 2"),
        ("2\n0 0 TOP\n1 0 TOP\nx", "line 4: expected nothing after the 2 dice announced, found \"x\""),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap_err().to_string(), message);
    }
}

#[test]
fn an_unknown_word_is_escaped_and_the_choices_are_listed() {
    assert_eq!(
        "\x1b[up".parse::<Direction>().unwrap_err().to_string(),
        r#"unknown direction "\u{1b}[up", expected one of LEFT, RIGHT, UP, DOWN"#
    );
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_puzzle_survives_being_written_and_read(dice in 2..=15usize, iron in 0..=2usize, seed: u64) {
        let puzzle = Puzzle::random(dice, iron, seed).unwrap();
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn any_damage_gives_a_puzzle_or_a_short_printable_error(place in 0..19usize, damage in "(?s).{0,200}") {
        let mut text = String::from("2\n0 0 WEST\n2 0 TOP\n");
        text.insert_str(place, &damage);
        if let Err(error) = text.parse::<Puzzle>() {
            let message = error.to_string();
            prop_assert!(message.len() < 600 && !message.contains(char::is_control), "{message}");
        }
    }
}
