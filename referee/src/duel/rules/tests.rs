//! The judge against recordings of the original referee, row for row,
//! and against the reference's move generator, with which it shares no move logic.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use reference_solver::duel::{Die, Direction, League, Move, Player, Position, turn_text};
use serde_json::Value;

use super::stuck::moves_the_arena_sees;
use super::*;
use crate::support::seeded;

fn rows(file: &str, expected: usize) -> Vec<Value> {
    let text =
        std::fs::read_to_string(format!("{}/tests/data/duel/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), expected);
    rows
}

fn lines(value: &Value) -> Vec<String> {
    serde_json::from_value(value.clone()).unwrap()
}

fn board(value: &Value) -> Board {
    Board { dice: lines(value).iter().map(|line| line.parse().unwrap()).collect() }
}

fn seed(row: &Value) -> i64 {
    row["seed"].as_str().unwrap().parse().unwrap()
}

fn league(row: &Value) -> League {
    row["league"].to_string().parse().unwrap()
}

fn side(row: &Value) -> Player {
    Player::BOTH[row["side"].as_u64().unwrap() as usize]
}

/// Offers the judge every path of the right length for every die, and keeps what it accepts.
fn accepted_moves(board: &Board, player: Player, league: League) -> BTreeSet<(Move, BTreeSet<Die>)> {
    let every_path = |die: Die| {
        let steps = u32::from(die.faces.top);
        let path = move |code: usize| (0..steps).map(|step| Direction::ALL[code >> (2 * step) & 3]).collect();
        (0..4usize.pow(steps)).map(move |code| Move { from: die.cell, path: path(code) })
    };
    let accept = |candidate: Move| {
        let mut after = board.clone();
        after.play(player, league, &candidate.to_string()).ok()?;
        Some((candidate, after.dice.into_iter().collect()))
    };
    board.dice_of(player).flat_map(every_path).filter_map(accept).collect()
}

#[test]
fn every_recorded_seed_gives_the_recorded_opening() {
    for row in rows("openings.jsonl", 200) {
        let text = turn_text(&Game::new(seed(&row), League::One).board().dice, Player::First);
        assert_eq!(text, lines(&row["input"]).join("\n") + "\n", "{row}");
    }
}

#[test]
fn every_recorded_line_gets_the_recorded_verdict() {
    for row in rows("moves.jsonl", 602) {
        let line = row["output"].as_str().unwrap().split('\r').next().unwrap();
        let mut played = board(&row["board"]);
        let verdict =
            played.play(side(&row), league(&row), line).map_or_else(|invalid| invalid.rule(), |_| "ok");
        assert_eq!(verdict, row["result"], "{row}");
        assert_eq!(played, board(row.get("after").unwrap_or(&row["board"])), "{row}");
    }
}

#[test]
fn every_recorded_game_ends_as_recorded() {
    for row in rows("games.jsonl", 124) {
        let moves = lines(&row["moves"]);
        let replay = Replay::new(Game::new(seed(&row), league(&row)), &moves);
        let ending = replay.ending().unwrap_or(GameEnding::Timeout);
        assert_eq!(replay.turns.len(), moves.len(), "{row}");
        assert_eq!(ending.to_string(), row["end"], "{row}");
        assert_eq!(Value::from(replay.game.scores(ending)), row["scores"], "{row}");
        assert_eq!(*replay.game.board(), board(&row["final"]), "{row}");
        if ending != GameEnding::TurnLimit {
            assert_eq!(replay.game.is_misjudged(), row.get("quirk").is_some(), "{row}");
            assert_eq!(replay.game.turn(), row["turn"], "{row}");
            assert_eq!(replay.game.mover().index(), row["offender"], "{row}");
        }
        if let Some(Turn { outcome: Err(invalid), .. }) = replay.turns.last() {
            assert_eq!(invalid.rule(), row["reason"], "{row}");
        }
    }
}

#[test]
fn the_judge_and_its_stuck_test_find_the_recorded_numbers_of_moves() {
    for row in rows("perft.jsonl", 40) {
        let (board, side, league) = (board(&row["board"]), side(&row), league(&row));
        let accepted = accepted_moves(&board, side, league);
        assert_eq!(accepted.len(), row["paths"][0], "{row}");
        assert_eq!(
            accepted.iter().map(|(_, after)| after).collect::<HashSet<_>>().len(),
            row["distinct"][0],
            "{row}"
        );
        assert_eq!(moves_the_arena_sees(&board, side, league).count(), row["listed"], "{row}");
    }
}

#[test]
fn an_invalid_move_is_explained_by_its_step_and_the_cells_concerned() {
    let dice = ["0 A1 3 1 2 6 4 5", "0 B1 1 5 6 4 2 3", "1 A3 2 1 3 6 5 4", "1 C1 1 5 6 4 2 3"];
    let explain = |line| board(&dice.into()).play(Player::First, League::Two, line).unwrap_err().to_string();
    assert_eq!(explain("A1 U"), "the die on A1 shows 3, but the path has 1 step");
    assert_eq!(explain("A1 ULU"), "step 2 (L from A2) leaves the board");
    assert_eq!(explain("A1 URD"), "step 3 (D from B2) runs into the player's own die on B1");
    assert_eq!(
        explain("B1 R"),
        "step 1 lands on C1 showing 2 against 1, and in league 2 the two must add up to 7"
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_reference_generates_exactly_the_moves_that_the_judge_accepts(
        seed: i64,
        league in prop_oneof![Just(League::One), Just(League::Two)],
        choices in prop::collection::vec(any::<prop::sample::Index>(), 0..150),
    ) {
        let mut game = Game::new(seed, league);
        let generated = |game: &Game| Position::new(&game.board().dice, game.mover(), league).unwrap().moves();
        for choice in choices {
            let moves = generated(&game);
            if !moves.is_empty() {
                game.play(&choice.get(&moves).0.to_string()).unwrap();
            }
        }
        let generated = generated(&game).into_iter().map(|(played, after)| (played, after.dice().collect()));
        prop_assert_eq!(generated.collect::<BTreeSet<_>>(), accepted_moves(game.board(), game.mover(), league));
    }
}
