//! The clock of a duel, on games that are won by their first move.

use serde_json::Value;

use super::column;
use crate::harness::{Desk, Ran, in_repository};

/// `A1 R` captures the last die.
const WON: &str = "2\n0 A1 1 5 6 4 2 3\n1 B1 1 5 6 4 2 3\n";

/// The thinker against itself, with eight games at once for each core, up to a limit.
fn crowded(desk: &Desk, thinking: &str, flags: &str) -> (Ran, Value) {
    desk.write("thinking.txt", thinking);
    let jobs = (8 * std::thread::available_parallelism().unwrap().get()).min(32);
    let bot = in_repository("referee/tests/programs/thinker.rs");
    let flags = format!("--position won.txt --games {jobs} --jobs {jobs} --json saved.json {flags}");
    let ran = desk.write("won.txt", WON).referee(&format!("duel a='{bot}' b='{bot}' {flags}")).exits(0);
    (ran, desk.read_json("saved.json"))
}

#[track_caller]
fn all_end_in(saved: &Value, ending: &str) {
    let endings = column(saved, "ending");
    assert!(endings.as_array().unwrap().iter().all(|found| found == ending), "{endings}");
}

#[test]
fn work_in_a_thread_or_a_process_started_for_the_move_does_not_forfeit_for_load() {
    let desk = Desk::new();
    for thinking in ["thread 60 1", "process 60 1"] {
        let (_, saved) = crowded(&desk, thinking, "--first-time-limit 300ms");
        all_end_in(&saved, "all-captured");
        for game in saved["games"].as_array().unwrap() {
            let [charged, wall] = ["times_us", "wall_times_us"].map(|key| game[key][0].as_u64().unwrap());
            assert!(charged <= wall, "{game}");
        }
    }
}

#[test]
fn cpu_time_counts_though_the_threads_and_processes_that_used_it_are_gone() {
    let desk = Desk::new();
    for thinking in ["thread-beside-pollers 10 30", "process-beside-pollers 10 30"] {
        all_end_in(&crowded(&desk, thinking, "--first-time-limit 50ms").1, "timeout");
    }
}

#[test]
fn a_process_that_has_left_the_bot_is_on_its_clock_too() {
    let desk = Desk::new();
    all_end_in(&crowded(&desk, "orphan 60 1", "--first-time-limit 300ms").1, "all-captured");
    all_end_in(&crowded(&desk, "orphan-beside-pollers 300 1", "--first-time-limit 50ms").1, "timeout");
}

#[test]
fn a_system_that_cannot_forgive_says_so_unless_the_wall_clock_was_asked_for() {
    let desk = Desk::new().with_env("REFEREE_LAUNCHER", "portable");
    desk.referee("duel true true --games 2 --json saved.json").exits(0).prints("nothing was forgiven");
    Desk::new()
        .write("saved.json", desk.read("saved.json"))
        .referee("report saved.json")
        .prints("nothing was forgiven");
    assert!(!desk.referee("duel true true --games 2 --clock wall").exits(0).stdout.contains("forgiven"));
}

#[test]
fn the_plain_wall_clock_forgives_nothing() {
    let (ran, saved) = crowded(&Desk::new(), "spin 160 1", "--first-time-limit 100ms --clock wall");
    ran.prints("on the plain wall clock");
    all_end_in(&saved, "timeout");
}

#[test]
fn forgiven_moves_are_counted_with_their_wall_time() {
    let desk = Desk::new();
    desk.write("won.txt", WON)
        .referee("duel a='echo A1 R' b='echo A1 R' --position won.txt --games 2 --first-time-limit 20s --json saved.json")
        .exits(0);
    let mut saved = desk.read_json("saved.json");
    assert!(!desk.referee("report saved.json").stdout.contains("orgiven"));
    saved["games"][1]["wall_times_us"][0] = 21_000_000.into();
    desk.write("saved.json", saved.to_string());
    desk.referee("report saved.json").prints("Forgiven: 1 move of b in 1 game").prints("at worst 21.0 s");
    desk.referee("report saved.json --game 2").prints("of 21.0 s on the wall clock");
}

#[test]
fn a_bot_that_is_still_dying_when_its_time_is_up_has_crashed() {
    let desk = Desk::new();
    desk.script("bot", "read count; echo Traceback >&2; sleep 1; exit 1");
    let saved = desk.referee("match -p1 ./bot -p2 random --first-time-limit 1s --save -").exits(0).json();
    assert_eq!(saved["games"][0]["explanation"], "its program exited with code 1");
}
