//! Dice Duel through the library's public surface: move counts from the original referee,
//! the wire text, and what each bot is known for.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use reference_solver::duel::{
    Bot, Die, Effort, ImpossibleBoard, League, Move, Player, Position, Strategy as Style, read_turn,
    turn_text,
};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
struct Perft {
    league: u8,
    side: usize,
    board: Vec<String>,
    paths: Vec<u64>,
    distinct: Vec<usize>,
}

fn dice(lines: &[impl AsRef<str>]) -> Vec<Die> {
    lines.iter().map(|line| line.as_ref().parse().expect("a die")).collect()
}

fn recorded() -> Vec<(Perft, Position)> {
    let read = |line| {
        let row: Perft = serde_json::from_str(line).expect("a row");
        let league = row.league.to_string().parse().expect("a league");
        let position = Position::new(&dice(&row.board), Player::BOTH[row.side], league).expect("a board");
        (row, position)
    };
    let rows: Vec<_> = include_str!("data/duel/perft.jsonl").lines().map(read).collect();
    assert_eq!(rows.len(), 40);
    rows
}

fn answer(style: Style, league: League, dice: &[Die]) -> Option<Move> {
    Bot::new(style, league, Effort::Depth(3)).answer(dice).expect("a board")
}

fn after(position: &Position, chosen: &Move) -> Position {
    position.moves().into_iter().find(|(legal, _)| legal == chosen).expect("a legal move").1
}

#[test]
fn perft_counts_the_paths_that_the_original_referee_accepts() {
    for (row, position) in recorded() {
        let counted: Vec<u64> = (1..=row.paths.len() as u8).map(|depth| position.perft(depth)).collect();
        assert_eq!(counted, row.paths, "{row:?}");
    }
}

#[test]
fn moves_lead_to_as_many_boards_as_in_the_original_referee() {
    for (row, position) in recorded() {
        let mut boards = HashSet::from([position]);
        for &expected in &row.distinct {
            boards = boards.iter().flat_map(Position::moves).map(|(_, after)| after).collect();
            assert_eq!(boards.len(), expected, "{row:?}");
        }
    }
}

#[test]
fn every_bot_answers_with_a_legal_move_whenever_there_is_one_and_repeats_itself() {
    for (row, _) in recorded() {
        let (dice, league) = (dice(&row.board), row.league.to_string().parse().unwrap());
        let legal = Position::new(&dice, Player::First, league).unwrap().moves();
        for style in [Style::Random, Style::Greedy, Style::Reference] {
            let chosen = answer(style, league, &dice);
            assert_eq!(chosen.is_none(), legal.is_empty(), "{style:?} on {row:?}");
            assert!(chosen.iter().all(|chosen| legal.iter().any(|(legal, _)| legal == chosen)));
            assert_eq!(chosen, answer(style, league, &dice));
        }
    }
}

#[test]
fn greedy_takes_a_capture_and_otherwise_stays_out_of_reach() {
    let capture = dice(&["0 D4 1 5 6 4 2 3", "1 D5 2 1 3 6 5 4", "1 D6 1 5 6 4 2 3"]);
    assert_eq!(answer(Style::Greedy, League::One, &capture).unwrap().to_string(), "D4 U");
    let one_safe_cell = dice(&["0 D4 1 5 6 4 2 3", "1 C5 1 5 6 4 2 3", "1 F4 1 5 6 4 2 3"]);
    assert_eq!(answer(Style::Greedy, League::One, &one_safe_cell).unwrap().to_string(), "D4 D");
}

#[test]
fn reference_refuses_a_capture_that_loses_its_last_die_unless_the_game_ends_first() {
    let bait = dice(&["0 D4 1 5 6 4 2 3", "1 D5 1 5 6 4 2 3", "1 D6 1 5 6 4 2 3"]);
    let mut bot = Bot::new(Style::Reference, League::One, Effort::Depth(2));
    assert_ne!(bot.answer(&bait).unwrap().unwrap().to_string(), "D4 U");

    // Listed first, the enemy's die tells the bot that it moves second, and so has the 200th turn.
    let bait: Vec<Die> = bait.into_iter().rev().collect();
    let mut bot = Bot::new(Style::Reference, League::One, Effort::Depth(2));
    let answers: Vec<_> = (0..100).map(|_| bot.answer(&bait).unwrap().unwrap().to_string()).collect();
    assert_eq!(answers.iter().position(|answer| answer == "D4 U"), Some(99));
}

#[test]
fn reference_still_plays_legally_with_no_time_at_all() {
    let (row, position) = &recorded()[2];
    let mut bot = Bot::new(Style::Reference, League::One, Effort::Time(Duration::ZERO));
    assert_ne!(after(position, &bot.answer(&dice(&row.board)).unwrap().unwrap()), *position);
}

#[test]
fn a_board_that_no_game_can_hold_is_refused() {
    let problem = |lines: &[&str]| Position::new(&dice(lines), Player::First, League::One).unwrap_err();
    let a1 = "A1".parse().unwrap();
    assert_eq!(problem(&["0 A1 1 5 6 4 2 3", "1 A1 1 5 6 4 2 3"]), ImpossibleBoard::SharedCell(a1));
    assert_eq!(problem(&["0 A1 1 2 6 5 3 4"]), ImpossibleBoard::UnknownFaces(a1));
}

#[test]
fn each_player_reads_its_own_dice_as_owner_0() {
    let board = dice(&["0 A1 1 5 6 4 2 3", "1 H8 2 1 3 6 5 4"]);
    assert_eq!(turn_text(&board, Player::Second), "2\n1 A1 1 5 6 4 2 3\n0 H8 2 1 3 6 5 4\n");
    let text = turn_text(&board, Player::First).replace('\n', "\r\n");
    let mut input = text.as_bytes();
    assert_eq!(read_turn(&mut input).unwrap(), Some(board));
    assert_eq!(read_turn(&mut input).unwrap(), None);
}

#[test]
fn a_broken_turn_is_refused_with_the_line_at_fault() {
    let problem = |text: &str| read_turn(&mut text.as_bytes()).unwrap_err().to_string();
    assert_eq!(problem("17\n"), "expected the number of dice, at most 16, found \"17\"");
    assert!(problem("1\n0 A9 1 5 6 4 2 3\n").ends_with("found \"0 A9 1 5 6 4 2 3\""));
    assert!(problem("2\n0 A1 1 5 6 4 2 3\n").ends_with("found \"\""));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_line_that_parses_as_a_move_is_that_move_in_upper_case(line in "[a-iA-Ié][0-9][ \t]{1,2}[udrlUDRL ß]{0,3}") {
        if let Ok(parsed) = line.parse::<Move>() {
            prop_assert_eq!(parsed.to_string(), line.to_ascii_uppercase());
        }
    }
}
