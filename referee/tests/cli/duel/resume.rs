//! Going on with a tournament, adding up several, and what `referee.yaml` may say of them.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{CLOCK, SAVED, column, duel, wait_until};
use crate::harness::{Desk, REFEREE};

/// Plays as `random` does, counts its starts in `runs`, and hangs on the start whose number is in `hang`.
fn desk_with_bot() -> Desk {
    let desk = Desk::new();
    let hang = "[ $(wc -l < runs) = \"$(cat hang)\" ] && touch hung && exec sleep 30";
    desk.write("hang", "0").script("bot", &format!("echo >> runs; {hang}; exec '{REFEREE}' bot random"));
    desk
}

fn kill_on_start(desk: &Desk, start: usize, arguments: &str, meanwhile: impl Fn()) {
    desk.write("hang", start.to_string());
    let mut referee = desk.command(&format!("duel {arguments} --jobs 1 {CLOCK}")).spawn().unwrap();
    wait_until(|| desk.path("hung").exists());
    meanwhile();
    kill_process(Pid::from_child(&referee), Signal::KILL).unwrap();
    referee.wait().unwrap();
    std::fs::remove_file(desk.path("hung")).unwrap();
}

fn games(saved: &Value) -> [Value; 4] {
    ["number", "seed", "players", "moves"].map(|field| column(saved, field))
}

#[test]
fn a_run_that_is_killed_extended_and_killed_again_has_the_games_of_one_whole_run() {
    let desk = desk_with_bot();
    let run = "./bot greedy --json saved.json";
    desk.write("saved.json", SAVED);
    kill_on_start(&desk, 4, &format!("{run} --games 6"), || {
        duel(&desk, &format!("{run} --games 6 --resume")).exits(2).says("another duel is still playing");
    });
    desk.write("saved.json.journal", desk.read("saved.json.journal") + "\n{\"game\":{\"num");
    duel(&desk, &format!("{run} --games 6 --resume")).exits(0).says("from 3 finished games");
    assert!(!desk.path("saved.json.journal").exists());
    kill_on_start(&desk, 9, &format!("{run} --games 10 --resume"), || ());
    duel(&desk, &format!("{run} --games 10 --resume")).exits(0).says("from 7 finished games");
    duel(&desk, &format!("{run} --games 10 --resume")).exits(0).prints("10 games");
    assert_eq!(desk.read("runs").lines().count(), 12);

    let whole = duel(&desk, "./bot greedy --games 10 --json -").exits(0).json();
    assert_eq!(games(&desk.read_json("saved.json")), games(&whole));
}

#[test]
fn resuming_is_refused_after_any_change_and_loses_nothing() {
    let desk = desk_with_bot();
    let refuses_changes = || {
        for (arguments, message) in [
            ("./bot random --games 4", "its bots were ./bot, greedy"),
            ("./bot greedy --games 2", "--games 4, which may only grow"),
            ("./bot greedy --games 4 --league 2", "--league has changed"),
            ("./bot greedy --games 4 --seed 2", "--seed has changed"),
            ("./bot greedy --games 4 --clock wall", "--clock has changed"),
            ("./bot greedy --games 4 --shard 1/2", "--shard has changed"),
        ] {
            duel(&desk, &format!("{arguments} --json saved.json --resume")).exits(2).says(message);
        }
        let bot = desk.read("bot");
        desk.write("bot", bot.clone() + "# tuned\n");
        duel(&desk, "./bot greedy --games 4 --json saved.json --resume").exits(2).says("./bot has changed");
        desk.write("bot", bot);
    };
    kill_on_start(&desk, 2, "./bot greedy --games 4 --json saved.json", || ());
    refuses_changes();
    duel(&desk, "./bot greedy --games 4 --json saved.json --resume").exits(0).says("from 1 finished game");
    refuses_changes();
    assert!(!desk.path("saved.json.journal").exists());
    duel(&desk, "./bot greedy --json - --resume").exits(2).says("a file that can be read back");
    desk.script("project/bot.sh", "exit");
    duel(&desk, "project greedy --games 2 --json project/saved.json")
        .says("in the folder of the bot project");
    desk.write("notes.json.journal", "my notes");
    duel(&desk, "./bot greedy --json notes.json").exits(2).says("is not a duel's journal");
}

#[test]
fn a_test_that_has_decided_plays_no_more_and_must_pass_gates_on_it() {
    let desk = Desk::new();
    let test = "greedy random --sprt --elo1 200 --must-pass --jobs 1 --json saved.json --resume";
    duel(&desk, &format!("{test} --games 2")).exits(1).prints("SPRT undecided");
    desk.referee("report saved.json").exits(1);
    for _ in 0..2 {
        duel(&desk, test).exits(0).prints("16 games").prints("SPRT passed");
    }
    duel(&desk, "random greedy --sprt --elo1 200 --must-pass").exits(1).prints("SPRT failed");
}

#[test]
fn runs_on_different_seeds_add_up_whatever_the_order_of_their_bots() {
    let desk = desk_with_bot();
    duel(&desk, "./bot greedy random --games 2 --json 1.json").exits(0);
    duel(&desk, "random ./bot greedy --games 4 --seed 2 --json 2.json").exits(0);
    let whole = duel(&desk, "./bot greedy random --games 6 --json -").exits(0).json();
    desk.referee("report 1.json 2.json --json sum.json").exits(0).prints("18 games from 2 runs");
    let sum = desk.referee("report sum.json --json -").exits(0).json();
    assert_eq!(games(&sum), games(&whole));
    assert_eq!(sum["standings"]["pairings"], whole["standings"]["pairings"]);

    desk.referee("report sum.json 2.json").exits(2).says("seed 2 is in an earlier file too");
    duel(&desk, "./bot greedy random --games 2 --seed 9 --league 2 --json 3.json").exits(0);
    desk.referee("report 1.json 3.json").exits(2).says("different bots or flags");
    desk.script("bot", "exit");
    duel(&desk, "./bot greedy random --games 2 --seed 9 --json 3.json").exits(0);
    desk.referee("report 1.json 3.json").exits(2).says("a bot was changed");
}

#[test]
fn bots_have_short_names_and_the_settings_hold_them_with_the_rules() {
    let desk = Desk::new();
    let rules = "league: '2'\r\n  time_limit: 19s\r\n  first-time-limit: 20s\r\n  clock: Wall\r\n";
    let bots = "bots:\r\n    new: reference --depth 1\r\n    old: random\r\n";
    desk.write("referee.yaml", format!("\u{feff}time_limit: 1ms\r\nduel:\r\n  {bots}  {rules}"));
    desk.referee("duel --games 2").exits(0).prints(
        "League 2, 2 games from seed 1, with 20s for the first answer and then 19s on the plain wall",
    );
    let saved = desk.referee("duel old best=new g=greedy --league 1 --games 2 --json -").exits(0).json();
    assert_eq!(saved["setup"]["bots"], json!(["old", "best", "g"]));
    assert_eq!(saved["setup"]["rules"]["league"], 1);
    desk.script("v=1", "exit").referee("match -p1 v=1 -p2 old --json -").exits(0).prints(r#""errors":[1,0]"#);
    desk.script("mine", "exit").referee("duel me=./mine old --csv mine").exits(2).says("would be replaced");
    desk.write("referee.yaml", "duel:\n  league: 3\n").referee("duel").exits(2).says("league 1 or 2");
}

#[test]
fn forgetting_to_resume_keeps_the_unfinished_tournament() {
    let desk = desk_with_bot();
    kill_on_start(&desk, 4, "./bot greedy --json t.json --games 6", || ());
    duel(&desk, "./bot greedy --json t.json --games 2").exits(0).says("--json t.json.unfinished --resume");
    duel(&desk, "./bot greedy --json t.json.unfinished --games 6 --resume")
        .exits(0)
        .says("from 3 finished games");
}

#[test]
fn the_games_of_a_killed_run_are_reported_from_its_journal_which_stays_as_it_was() {
    let desk = desk_with_bot();
    kill_on_start(&desk, 4, "./bot greedy --json t.json --games 6", || ());
    let journal = desk.read("t.json.journal");
    desk.referee("report t.json").exits(3).prints("3 games").prints("Incomplete: 6 were planned");
    desk.write("t.json", SAVED);
    desk.referee("report t.json.journal --game 3").exits(0).prints("Game 3, seed 2, league 1: ./bot (x)");
    assert_eq!(desk.read("t.json.journal"), journal);

    duel(&desk, "./bot greedy --json t.json --games 6 --resume").exits(0);
    kill_on_start(&desk, 9, "./bot greedy --json t.json --games 10 --resume", || ());
    desk.referee("report t.json").exits(3).prints("7 games").says("`duel --resume` plays the rest");
}
