//! What a bot's author gets out of a saved game: stderr by turn, the input of a turn, and a review.

use serde_json::{Value, json};

use super::{CLOCK, SAVED, duel};
use crate::harness::{Desk, REFEREE};

/// Plays as `greedy` does, after it has run `each_turn` with its input in the file `turn`.
fn bot(each_turn: &str) -> String {
    format!(
        "turn=$(mktemp -p .); while read count; do\n\
           {{ echo $count; head -n $count; }} > $turn; n=$((n + 1)); {each_turn}\n\
           '{REFEREE}' bot greedy < $turn\n\
         done"
    )
}

#[test]
fn stdin_prints_exactly_what_either_bot_was_sent_and_each_turn_shows_its_own_stderr() {
    let desk = Desk::new();
    desk.script("bot", &bot("cat $turn >&2; [ $n = 3 ] && exit 1"));
    desk.referee(&format!("match -p1 ./bot -p2 ./bot -seed 1 --save game.json {CLOCK}")).exits(0);
    let logged = &desk.read_json("game.json")["games"][0]["stderr_by_turn"];
    for turn in 1..=5 {
        let printed = desk.referee(&format!("report game.json --game 1 --turn {turn} --stdin")).exits(0);
        assert_eq!(printed.stdout, logged[turn.to_string()]);
    }
    desk.referee("report game.json --game 1 --turn 2")
        .exits(0)
        .prints("Turn 2: ./bot (2) (o)")
        .prints("| 16");
    desk.referee("report game.json --game 1").exits(0).prints("Turn 5: ./bot (x) forfeits |");
    for turn in [0, 6] {
        let ran = desk.referee(&format!("report game.json --game 1 --turn {turn} --stdin"));
        ran.exits(2).says("its turns are 1 to 5");
    }
}

#[test]
fn stderr_keeps_within_its_budget_and_a_flood_costs_only_its_own_turn() {
    let desk = Desk::new();
    desk.script("bot", &bot("[ $n = 2 ] && yes | head -c 300000 >&2; echo move $n >&2; [ $n = 3 ] && exit"));
    let logged = |budget: &str| {
        let saved = desk.referee(&format!("match -p1 ./bot -p2 random -seed 1 --save - {budget} {CLOCK}"));
        saved.exits(0).json()["games"][0]["stderr_by_turn"].clone()
    };
    let kept = logged("--keep-stderr 1KiB");
    assert_eq!([&kept["1"], &kept["5"]], ["move 1\n", "move 3\n"]);
    let flood = kept["3"].as_str().unwrap();
    assert!(flood.len() == 1024 - 14 && flood.starts_with('…') && flood.ends_with("y\nmove 2\n"), "{flood}");
    assert_eq!(logged("--keep-stderr 0"), Value::Null);
}

#[test]
fn a_game_starts_from_a_printed_turn_with_the_bot_that_was_to_move_first() {
    let desk = Desk::new();
    let input = desk.write("saved.json", SAVED).referee("report saved.json --game 1 --turn 6 --stdin").stdout;
    desk.write("turn.txt", format!("\u{feff}{}\r\n", input.to_lowercase().replace('\n', " \r\n")));
    duel(&desk, "greedy random --games 2 --position turn.txt --json on.json")
        .exits(0)
        .prints("a given position");
    assert_eq!(desk.referee("report on.json --game 2 --turn 1 --stdin").exits(0).stdout, input);
    desk.referee_with_stdin(
        &format!("match -p1 greedy -p2 random --position - --save one.json {CLOCK}"),
        &input,
    )
    .exits(0);
    assert_eq!(
        desk.read_json("one.json")["games"][0]["moves"],
        desk.read_json("on.json")["games"][0]["moves"]
    );
}

#[test]
fn a_position_that_cannot_be_played_is_refused_with_its_line() {
    let desk = Desk::new();
    for (text, message) in [
        ("", "turn.txt: it is empty"),
        ("0 A1 1 5 6 4 2 3", "line 1: expected the number of dice"),
        ("2\n0 A1 1 5 6 4 2 3", "line 1 promises 2 dice, but has 1 line"),
        ("2\n0 A1 1 5 6 4 2 3\n\n1 A1 1 5 6 4 2 3", "line 4: two dice stand on A1"),
        ("2\n0 A1 1 2 3 4 5 6", "line 2: the faces of the die on A1"),
        ("1\n0 A1 1 5 6 4 2 3\n1", "line 3: there is more"),
        ("1\n0 A1 1 5 6 4 2 3", "owner 1 has no dice"),
    ] {
        desk.write("turn.txt", text)
            .referee("match -p1 random -p2 random --position turn.txt")
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_review_names_the_move_that_lost_the_game_or_a_die_and_a_better_one() {
    let desk = Desk::new();
    let review = |dice: &str| {
        let bots = "-p1 'echo A1 R' -p2 'echo C1 L'";
        desk.write("turn.txt", dice)
            .referee(&format!("match {bots} --position turn.txt --save game.json {CLOCK}"));
        desk.referee("report game.json --game 1 --review").exits(0)
    };
    let dice = "0 A1 1 5 6 4 2 3\n1 C1 1 5 6 4 2 3\n";
    review(&format!("2\n{dice}"))
        .prints("Review: o wins by force. The move loses the game; better was A1 U")
        .prints("1 mistake. Turn 1, echo A1 R (x): A1 R loses the game");
    review(&format!("4\n{dice}0 A8 1 5 6 4 2 3\n1 H8 1 5 6 4 2 3\n")).prints("A1 R costs a die; better was");

    desk.referee("report game.json --review --json reviewed.json").exits(0);
    let saved = &desk.read_json("reviewed.json")["games"][0]["review"];
    assert_eq!((&saved["mistakes"][0]["turn"], &saved["mistakes"][0]["cost"]), (&json!(1), &json!("die")));
    assert!(saved["scores"][1].as_f64().unwrap() < -0.5, "{saved}");
    desk.referee("report reviewed.json --game 1").exits(0).prints("A1 R costs a die");
}

#[test]
fn a_review_finds_where_a_game_turned_long_before_its_end() {
    let desk = Desk::new();
    let ran = desk.write("saved.json", SAVED).referee("report saved.json --game 2 --review --review-depth 3");
    let summary = crate::harness::flat(ran.exits(0).stdout.split("Review at depth 3").nth(1).unwrap());
    let turning_points: Vec<_> =
        summary.split("Turn ").filter(|told| told.contains("with it the game")).collect();
    assert!(matches!(turning_points[..], [only] if only.contains("greedy (o)")), "{summary}");
}

#[test]
fn a_stored_match_sum_and_journal_still_open() {
    let desk = Desk::new();
    desk.write("match.json", include_str!("../../data/duel/match.json"));
    let again = desk.referee("report match.json --json -").exits(0).json();
    assert_eq!(again, desk.read_json("match.json"));
    desk.referee("report match.json --game 1").exits(0).prints("| thinking").prints("A1 R loses the game");
    desk.write("sum.json", include_str!("../../data/duel/sum.json"));
    desk.referee("report sum.json").exits(0).prints("4 games from 2 runs (from seeds 1, 7)");

    desk.write("saved.json.journal", include_str!("../../data/duel/killed.json.journal"));
    desk.script("bot", "exit");
    duel(&desk, "./bot ./bot --games 4 --json saved.json --resume").exits(0).says("from 1 finished game");
}

#[test]
fn a_reviewed_tournament_says_where_the_games_were_lost() {
    duel(&Desk::new(), "random greedy --games 2 --review")
        .exits(0)
        .prints("mistakes by random. Some that cost the game: game 1 turn");
}
