//! `referee duel`, and `referee report` on what it saves. The built-in bots repeat their games exactly,
//! and get a generous clock, so that a busy machine changes nothing here.

mod class;
mod clock;
mod debugging;
mod outside;
mod resume;

use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::harness::{Desk, Ran, in_repository};

const CLOCK: &str = "--time-limit 20s --first-time-limit 20s";
const SAVED: &str = include_str!("../../data/duel/saved.json");

fn duel(desk: &Desk, arguments: &str) -> Ran {
    desk.referee(&format!("duel {arguments} {CLOCK}"))
}

fn column(saved: &Value, field: &str) -> Value {
    saved["games"].as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

fn wait_until(condition: impl Fn() -> bool) {
    let held = (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(held, "it did not happen within 20 s");
}

#[test]
fn each_seed_is_played_from_both_sides_in_a_round_robin_or_a_gauntlet() {
    let desk = Desk::new();
    let all = duel(&desk, "greedy random greedy --games 2 --seed -3 --json -").exits(0).json();
    assert_eq!(all["setup"]["bots"], json!(["greedy", "random", "greedy (2)"]));
    assert_eq!(column(&all, "players"), json!([[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]));
    let gauntlet =
        duel(&desk, "greedy random greedy --games 4 --seed -3 --gauntlet --json -").exits(0).json();
    assert_eq!(column(&gauntlet, "seed"), json!([-3, -3, -3, -3, -2, -2, -2, -2]));
    assert_eq!(gauntlet["standings"]["bots"][0]["tally"]["pairs"], json!([0, 0, 2, 0, 2]));
}

#[test]
fn reference_beats_greedy_in_both_leagues_and_its_games_repeat_at_a_fixed_depth() {
    let desk = Desk::new();
    for league in [1, 2] {
        let play = |jobs| {
            let flags = format!("--league {league} --games 6 --jobs {jobs} --min-score 100% --json -");
            column(&duel(&desk, &format!("'reference --depth 2' greedy {flags}")).exits(0).json(), "moves")
        };
        assert_eq!(play(1), play(3));
    }
}

#[test]
fn a_field_too_wide_for_a_cross_table_gets_a_row_per_pairing() {
    let ran = duel(&Desk::new(), &format!("random {} --gauntlet --games 2", "true ".repeat(8))).exits(0);
    let ran = ran.prints("random against true (8) 2 0 0 100.0%").prints("Forfeits of true (8): 2 crash.");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80), "{}", ran.stdout);
}

#[test]
fn a_minimum_score_gates_the_first_bot() {
    let desk = Desk::new();
    duel(&desk, "random greedy --games 2").exits(0);
    duel(&desk, "random greedy --games 2 --min-score 50")
        .exits(1)
        .prints("0.0%, is below the minimum of 50.0%");
    duel(&desk, "greedy greedy --games 2 --min-score 50%").exits(0).prints("meets the minimum");
}

#[test]
fn an_sprt_stops_early_either_way_and_decides_the_same_on_any_number_of_jobs() {
    let desk = Desk::new();
    let test =
        |bots, jobs| duel(&desk, &format!("{bots} --sprt --elo1 200 --jobs {jobs} --json -")).exits(0).json();
    let (alone, together) = (test("greedy random", 1), test("greedy random", 3));
    assert_eq!(alone["standings"]["sprt"]["accepted"], "h1");
    assert_eq!(alone["standings"]["sprt"], together["standings"]["sprt"]);
    assert_eq!(alone["standings"]["pairings"], together["standings"]["pairings"]);
    assert_eq!([&alone, &together].map(|run| run["games"].as_array().unwrap().len()), [16, 16]);
    assert_eq!(alone["interrupted"], false);
    duel(&desk, "random greedy --sprt --elo1 200").exits(0).prints("SPRT failed");
    duel(&desk, "random greedy --sprt --games 2").exits(0).prints("SPRT undecided");
}

#[test]
fn a_forfeit_costs_one_game_and_is_explained_with_the_rule_the_step_and_the_board() {
    let desk = Desk::new();
    desk.script("bot", "echo B1 ULL; echo thinking >&2");
    duel(&desk, "./bot random --games 2")
        .exits(0)
        .prints("Forfeits of ./bot: 2 invalid-move.")
        .prints("Game 1, seed 1: ./bot (x) lost on turn 1, -1 to 8")
        .prints("is invalid (off-board): step 3 (L from A2) leaves the board")
        .prints("2 [ 2] 1 . . . . . . 1 x6 (x3) x5");
}

#[test]
fn without_json_the_games_are_still_saved_and_can_be_shown() {
    let desk = Desk::new();
    duel(&desk, "greedy random --games 2").exits(0).says("duel/last.json --game 1");
    desk.referee("report .cache/duel/last.json --game 2").exits(0).prints("random (x) against greedy (o)");
}

#[test]
fn mistakes_are_exit_2_before_any_game() {
    let desk = Desk::new();
    desk.script("bot", "touch started");
    for (arguments, message) in [
        ("", "from 2 to 100 bots"),
        ("./absent", "./absent is not"),
        ("'reference --dept 2'", "referee bot --help"),
        ("random --games 3", "must be even"),
        ("random --games 4000000000", "the limit is"),
        ("random greedy --sprt", "exactly two bots"),
        ("random --sprt --elo0 20", "elo0 must be below elo1"),
        ("random --sprt --alpha NaN", "alpha and beta"),
        ("random --min-score 0.55", "as in 55%"),
        ("random --csv absent/games.csv", "cannot write"),
        ("random --junit games.xml", "does not apply"),
    ] {
        duel(&desk, &format!("./bot {arguments}")).exits(2).says(message);
    }
    assert!(!desk.path("started").exists());
}

#[test]
fn shards_merge_into_the_whole_and_missing_or_repeated_ones_are_named() {
    let desk = Desk::new();
    let tournament = "random greedy --games 8 --min-score 50%";
    let whole = duel(&desk, &format!("{tournament} --json -")).exits(1).json();
    for shard in 1..=3 {
        duel(&desk, &format!("{tournament} --shard {shard}/3 --json {shard}.json")).exits(0);
    }
    let merged = desk.referee("report 3.json 1.json 2.json --json -").exits(1).json();
    assert_eq!(column(&merged, "moves"), column(&whole, "moves"));
    assert_eq!(merged["standings"]["pairings"], whole["standings"]["pairings"]);

    desk.referee("report 1.json 3.json").exits(2).says("shard 2/3 is missing");
    desk.referee("report 1.json 2.json 2.json 3.json").exits(2).says("shard 2/3 is repeated");
    desk.referee("report 1.json 3.json --allow-missing --json most.json").exits(0).prints("6 games");
    desk.referee("report most.json 2.json").exits(1).prints("8 games");
    duel(&desk, &format!("{tournament} --shard 2/3 --league 2 --json other.json")).exits(0);
    desk.referee("report 1.json other.json 3.json").exits(2).says("different bots or flags");
}

#[test]
fn ctrl_c_keeps_the_finished_games_and_leaves_no_process() {
    let desk = Desk::new();
    desk.script(
        "bot",
        "echo >> runs; [ $(wc -l < runs) -le 3 ] && exit; sleep 30 & echo $! > new; mv new pid; wait",
    );
    let referee =
        desk.command(&format!("duel ./bot random --jobs 1 --json saved.json {CLOCK}")).spawn().unwrap();
    wait_until(|| desk.path("pid").exists());
    kill_process(Pid::from_child(&referee), Signal::INT).unwrap();
    Ran::from(referee.wait_with_output().unwrap()).exits(130).prints("Incomplete: 100 were planned");
    assert_eq!(column(&desk.read_json("saved.json"), "ending"), json!(["crash", "crash", "crash"]));
    assert!(!Path::new("/proc").join(desk.read("pid").trim()).exists());
}

#[test]
fn a_file_saved_in_format_1_still_gives_its_standings_and_its_games() {
    let desk = Desk::new();
    desk.write("saved.json", SAVED);
    let again = desk.referee("report saved.json --json -").exits(0).json();
    let saved: Value = serde_json::from_str(SAVED).unwrap();
    assert_eq!(again["games"], saved["games"]);
    desk.referee("report saved.json --verbose")
        .exits(0)
        .prints("Game 2, seed 1: greedy (o) lost on turn 21, 0 to 5: its last die was captured.")
        .prints("reference --depth 2 4 0 0 100.0% +inf -83 to +inf 0 greedy 2 0 2 50.0% 0 -561 to +561 0")
        .prints("#2 greedy 0.0% - 100.0%");
    desk.referee("report saved.json --game 1")
        .exits(0)
        .prints("Turn 1: greedy (x) plays D1 ULLULU")
        .prints("4 [x2] . . . . . . . 3 5 4 .");
    desk.referee("report saved.json --game 99").exits(2).says("game 99 is not among the");
}

#[test]
fn a_saved_file_that_contradicts_itself_is_refused() {
    let desk = Desk::new();
    for (pointer, value, message) in [
        ("/games/0/scores", json!([0, 9]), "game 1: its moves do not lead to its ending"),
        ("/games/0/moves/0", json!("A1 U"), "game 1: its moves do not lead to its ending"),
        ("/games/1/players", json!([0, 7]), "game 2: its number, seed and players"),
        ("/games/1/number", json!(0), "game 0: its number, seed and players"),
        ("/games/1/number", json!(1), "game 1 appears twice"),
        ("/games/1/times_us", json!([]), "one time for each move"),
        ("/games", json!([]), "it should hold 6 games"),
        ("/setup/bots", json!([]), "from 2 to 100 bots"),
    ] {
        let mut saved: Value = serde_json::from_str(SAVED).unwrap();
        *saved.pointer_mut(pointer).unwrap() = value;
        desk.write("saved.json", saved.to_string()).referee("report saved.json").exits(2).says(message);
    }
}

#[test]
fn a_name_stays_text_in_every_format() {
    let desk = Desk::new();
    let mut saved: Value = serde_json::from_str(SAVED).unwrap();
    saved["setup"]["bots"][0] = json!("=a|<b>\u{1b}");
    desk.write("saved.json", saved.to_string());
    desk.referee("report saved.json").exits(0).prints(r"=a|<b>\u{1b}");
    let markdown = desk.referee("report saved.json --markdown -").exits(0).prints("| Wins |").stdout;
    assert!(!markdown.contains("a|<b>") && !markdown.contains('\u{1b}'), "{markdown}");
    let csv = desk.referee("report saved.json --csv -").exits(0).prints("game,seed,player_0").stdout;
    assert_eq!(csv.lines().count(), 7);
    assert!(!csv.contains(",=a") && !csv.contains('\u{1b}'), "{csv}");
}

#[test]
fn a_built_in_bot_names_what_is_wrong_with_its_input() {
    let desk = Desk::new();
    desk.referee_with_stdin("bot greedy", "2\n0 A1 1 5 6 4 2 3\n1 B1 1 5 6 4 2 3\n").exits(0).prints("A1 R");
    desk.referee_with_stdin("bot greedy", "1\n0 A1 1 5\n").exits(2).says("expected a die");
}

#[test]
#[ignore = "needs python3 and gcc"]
fn the_example_bots_play_without_a_forfeit_even_in_the_sandbox() {
    let [starter, trivial] =
        ["starter.py", "trivial.c"].map(|bot| in_repository(&format!("examples/bots/{bot}")));
    let desk = Desk::new();
    duel(&desk, &format!("'{starter}' random --games 4 --min-score 100% --sandbox on")).exits(0);
    let timed = duel(&desk, &format!("'{trivial}' '{trivial}' --games 4 --json -")).exits(0).json();
    assert_eq!(column(&timed, "ending"), Value::from(["turn-limit"; 4]));
}

#[test]
fn the_turn_on_which_a_game_was_lost_is_its_last() {
    let desk = Desk::new();
    duel(&desk, "'reference --depth 2' greedy --games 2 --json saved.json").exits(0);
    let last = desk.read_json("saved.json")["games"][0]["moves"].as_array().unwrap().len();
    desk.referee(&format!("report saved.json --game 1 --turn {last}"))
        .exits(0)
        .prints(&format!("lost on turn {last},"));
}
