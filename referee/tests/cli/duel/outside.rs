//! Games under an outside referee. In the game of these tests each bot names a number, and the highest wins.

use std::path::Path;

use serde_json::{Value, json};

use super::{CLOCK, column, duel};
use crate::harness::{Desk, REFEREE, Ran};

pub const RELAY: &str = "--referee ./relay --referee-protocol relay";

/// Each bot is asked twice, and its second answer counts. Its seats tie if their numbers do.
const RULES: &str = r####"
read -r _ players
for round in 1 2; do
    bids=
    for seat in $(seq 0 $((players - 1))); do
        printf '###Input %s\nseed %s\n###Input %s\nround %s\n###Output %s 1\n' $seat "$seed" $seat $round $seat
        read -r bid
        [ "$bid" = trip ] && echo tripped >&2 && exit 9
        [ -z "$bid" ] && [ -e strict ] && exit 1
        case $bid in ''|*[!0-9]*) echo "###Error $seat not a number"; bid=-1;; esac
        bids="$bids$bid $seat\n"
    done
done
printf '###End'
printf -- "$bids" | sort -rn | while read -r bid seat; do [ "$bid" = "$last" ] || printf ' '; printf $seat; last=$bid; done"####;

pub fn bidder(answer: &str) -> String {
    format!("while read -r _ seed && read -r _ round; do {answer}; done")
}

pub fn desk_with_game() -> Desk {
    let desk = Desk::new();
    desk.script("relay", &format!("read -r _ seed || exit\n{RULES}"));
    let ask = r#"printf 'seed %s\nround 1\n' "$seed" | $bot"#;
    desk.script("arena", &format!("seed=$1; shift; echo dealing; for bot; do {ask}; done; echo done >&2"));
    for number in ["1", "2", "3"] {
        desk.script(
            &format!("bid{number}"),
            &bidder(&format!("echo thinking of {number} >&2; echo {number}")),
        );
    }
    desk
}

fn arena(desk: &Desk, arguments: &str) -> Ran {
    desk.referee(&format!("duel {arguments} --referee './arena {{SEED}} {{P1}} {{P2}}'"))
}

#[test]
fn our_own_match_as_an_arena_referee_gives_the_games_of_the_built_in_duel() {
    let desk = Desk::new();
    let bots = "greedy random 'reference --depth 1' --games 2 --seed -1 --json -";
    let built_in = duel(&desk, bots).exits(0).json();
    for arguments in ["", "-p1 {P1} -p2 {P2} -seed {SEED} --json -"] {
        let referee = format!("--referee '{REFEREE} match {CLOCK} {arguments}'");
        let outside = desk.referee(&format!("duel {bots} {referee}")).exits(0).json();
        assert_eq!(column(&outside, "scores"), column(&built_in, "scores"));
        assert_eq!(outside["standings"]["pairings"], built_in["standings"]["pairings"]);
    }
}

#[test]
fn three_players_have_each_seat_on_each_seed_and_get_ratings_in_every_report() {
    let desk = desk_with_game();
    desk.script("lucky", &bidder("echo $((seed * 4 - 4))"));
    let run = format!("./bid1 ./bid2 ./bid3 ./lucky {RELAY} --players 3 --games 6");
    duel(&desk, &format!("{run} --json all.json"))
        .exits(0)
        .prints("24 games of 3 players")
        .prints("Bradley-Terry");
    let saved = desk.read_json("all.json");
    assert_eq!(
        column(&saved, "players").as_array().unwrap()[..3],
        [json!([0, 1, 2]), json!([1, 2, 0]), json!([2, 0, 1])]
    );
    assert_eq!(saved["games"][1]["ranks"], json!([1, 0, 2]));
    let rating = |bot: usize| saved["standings"]["bots"][bot]["rating"]["estimate"].as_f64().unwrap();
    assert!(
        rating(0) < rating(1) && rating(1) < rating(2) && rating(1).abs() < 1e-6 && rating(3).abs() < 1e-6
    );

    desk.referee("report all.json --csv -")
        .exits(0)
        .prints("moves,rank_0,rank_1,rank_2")
        .prints(",./bid3,finished,6,2,1,0");
    desk.referee("report all.json --markdown -").exits(0).prints("| Wins |");
    desk.referee("report all.json --html -")
        .exits(0)
        .prints("thinking of 3")
        .prints("referee duel ./bid1 ./bid2");
    for shard in 1..=2 {
        duel(&desk, &format!("{run} --shard {shard}/2 --json {shard}.json")).exits(0);
    }
    let merged = desk.referee("report 2.json 1.json --json -").exits(0).json();
    assert_eq!(merged["standings"]["bots"][3]["rating"], saved["standings"]["bots"][3]["rating"]);
}

#[test]
fn a_relayed_turn_shows_its_input_answer_and_stderr_and_the_game_can_be_played_again() {
    let desk = desk_with_game();
    duel(&desk, &format!("./bid1 ./bid2 {RELAY} --games 4 --seed 7 --json saved.json")).exits(0);
    assert_eq!(
        desk.referee("report saved.json --game 4 --turn 3 --stdin").exits(0).stdout,
        "seed 8\nround 2\n"
    );
    let game =
        desk.referee("report saved.json --game 4").exits(0).prints("Answered: | 2 Stderr: | thinking of 2");
    let again = game.stdout.split_once("To play it again: referee ").unwrap().1;
    let replayed = &desk.referee(&format!("{} --json -", again.trim())).exits(0).json()["games"][0];
    assert_eq!((&replayed["seed"], &replayed["ranks"]), (&json!(8), &json!([0, 1])));
    desk.referee("report saved.json --game 1 --review").exits(2).says("only to the built-in Dice Duel");
}

#[test]
fn a_relayed_bot_forfeits_by_our_limits_or_by_the_referees_word() {
    let desk = desk_with_game();
    for (body, limits, told) in [
        (
            "echo oh no >&2; exit 4",
            CLOCK,
            "forfeited on turn 1: its program exited with code 4. Seat 0 was sent",
        ),
        (
            "echo 9; exec sleep 30",
            "--first-time-limit 20s --time-limit 50ms",
            "turn 3: it did not answer within 50ms",
        ),
        (&bidder("echo nine"), CLOCK, "forfeited on turn 3: the referee says \"not a number\""),
    ] {
        desk.script("bad", body).script("quick", "echo 1; echo 1");
        let ran = desk.referee(&format!("duel ./bad ./quick {RELAY} --games 2 {limits}"));
        ran.exits(0).prints("./quick 2 0 0 100.0%").prints(told);
    }
}

#[test]
fn the_others_play_on_after_a_forfeit_and_get_no_draw_if_the_referee_cannot() {
    let desk = desk_with_game();
    desk.script("bad", "exit 1");
    let run = format!("./bad ./bid1 ./bid2 {RELAY} --players 3 --games 3");
    duel(&desk, &run).exits(0).prints("./bid2 6 0 0").prints("./bid1 3 0 3").prints("./bad 0 0 6");
    duel(desk.write("strict", ""), &run)
        .exits(0)
        .prints("./bid2 3 0 0")
        .prints("./bid1 3 0 0")
        .prints("no result between");
}

#[test]
fn a_relay_referee_that_does_not_understand_the_seed_is_not_sent_one() {
    let desk = desk_with_game();
    let refuses = "read -r word players; [ $word = '###Start' ] || exit 1";
    for start in ["read -r _; players=2", refuses] {
        desk.script("relay", &RULES.replace("read -r _ players", start));
        let ran = duel(&desk, &format!("./bid1 ./bid2 {RELAY} --games 2")).exits(0);
        ran.says("does not understand ###Seed").prints("./bid2 2 0 0 100.0%");
    }
}

#[test]
fn a_referee_that_fails_gives_nobody_a_result_and_soon_stops_the_tournament() {
    let desk = desk_with_game();
    for (protocol, body, why) in [
        ("arena", "echo 1; echo 1; exit 7", "exited with code 7"),
        ("arena", "echo winner: me", "printed no scores or ranks"),
        ("arena", "sleep 30 & echo $! >> pids; wait", "gave no result within 300ms"),
        ("relay", "echo '###End 0 0'", "in place of ###End and each seat once"),
        ("relay", "echo '###Input 0'", "exited with code 0, before ###End"),
        ("relay", "echo '###Input 0'; sleep 30 & echo $! >> pids; wait", "gave no result within 300ms"),
    ] {
        let start = if protocol == "relay" { "read -r _; read -r _;" } else { "" };
        desk.script("broken", &format!("{start} echo its own words >&2; {body}"));
        let limit = if body.contains("sleep") { "300ms" } else { "20s" };
        let flags =
            format!("--referee ./broken --referee-protocol {protocol} --game-time-limit {limit} -j 1");
        let ran = desk.referee(&format!("duel ./bid1 ./bid2 {flags} --json saved.json")).exits(3);
        ran.says("stopped after 5 games in a row").says(why).prints("./bid1 0 0 0").prints("| its own words");
        desk.referee("report saved.json --csv -").exits(3).prints("1,1,./bid1,./bid2,,,,referee-error");
        std::fs::remove_file(desk.path("saved.json")).unwrap();
    }
    assert!(desk.read("pids").lines().all(|pid| !Path::new("/proc").join(pid).exists()));
}

#[test]
fn resuming_plays_again_only_the_games_without_a_result_and_refuses_another_referee() {
    let desk = desk_with_game();
    let script = desk
        .read("arena")
        .replace("seed=$1;", "seed=$1; echo >> runs; [ -e flaky ] && [ $1 = 2 ] && exit 1;");
    desk.write("arena", &script).write("flaky", "");
    let run = "./bid1 ./bid2 --games 6 --json saved.json --resume";
    arena(&desk, run).exits(3).prints("no result: 2 games, from game 3").prints("./bid2 4 0 0");
    std::fs::remove_file(desk.path("flaky")).unwrap();
    arena(&desk, run).exits(0).says("from 4 finished games").prints("./bid2 6 0 0");
    assert_eq!(desk.read("runs").lines().count(), 8);
    desk.referee("report saved.json --game 1")
        .exits(0)
        .prints("| dealing | thinking of 1")
        .prints("2nd ./bid1 (seat 0) with 1");
    desk.referee("report saved.json --game 1 --turn 1").exits(2).says("their turns are not known");
    arena(desk.write("arena", script + "\n"), run).exits(2).says("the program of --referee has changed");
}

#[test]
fn variants_and_projects_reach_an_arena_referee_that_splits_at_spaces() {
    let desk = desk_with_game();
    desk.write("my project/main.sh", bidder("echo $(($(cat base.txt) + N))"))
        .write("my project/base.txt", "10");
    let saved = arena(&desk, "'my project' --param N=1,5 --games 2 --json -").exits(0).json();
    assert_eq!(saved["setup"]["bots"], json!(["my project N=1", "my project N=5"]));
    assert_eq!(column(&saved, "scores"), json!([[11, 15], [15, 11]]));
    let again = Ran::from(
        desk.program("sh").args(["-c", saved["games"][1]["command"].as_str().unwrap()]).output().unwrap(),
    );
    again.exits(0).prints("15 11");
}

#[test]
fn a_test_of_two_bots_in_four_seats_decides_and_the_settings_can_name_the_game() {
    let desk = desk_with_game();
    desk.write(
        "referee.yaml",
        "duel:\r\n  referee: ./relay\r\n  referee-protocol: Relay\r\n  players: '4'\r\n",
    );
    let saved = duel(&desk, "./bid2 ./bid1 --sprt --elo1 400 --must-pass --json -").exits(0).json();
    assert_eq!(saved["games"][1]["players"], json!([1, 1, 1, 0]));
    assert_eq!(
        saved["games"].as_array().unwrap().len() as u64,
        4 * saved["standings"]["sprt"]["pairs"].as_u64().unwrap()
    );
}

#[test]
fn flags_that_the_game_cannot_follow_say_so() {
    let desk = desk_with_game();
    for (flags, message) in [
        ("--players 3", "Dice Duel is for 2 players"),
        ("--referee ./absent", "--referee: ./absent is not"),
        ("--referee ./arena --players 5", "from 2 to 4 players"),
        ("--referee ./arena --players 3 --games 4", "a multiple of 3"),
        ("--referee './arena {P1} {P3}'", "has no {P2}"),
        ("--referee './arena {P1} {P2} {P3}' --players 2", "has {P3}, but --players is 2"),
        ("--referee './relay {P1}' --referee-protocol relay", "does not start the bots"),
        ("--referee ./arena --sandbox on", "cannot be confined"),
        ("--referee ./arena --review", "only to the built-in"),
        ("--referee ./arena --csv arena", "would be replaced"),
        ("--feedback out", "--class"),
    ] {
        desk.referee(&format!("duel ./bid1 ./bid2 {flags}")).exits(2).says(message);
    }
    arena(&desk, "./bid1 ./bid2 --games 2 --time-limit 1s").exits(0).says("no effect on it: --time-limit");
    duel(&desk, "random random --games 2 --game-time-limit 1s").exits(0).says("no effect without --referee");
}

#[test]
fn a_saved_game_still_opens_and_one_that_contradicts_itself_is_refused() {
    const SAVED: &str = include_str!("../../data/duel/auction-class.json");
    let desk = Desk::new();
    let saved: Value = serde_json::from_str(SAVED).unwrap();
    let again = desk.write("saved.json", SAVED).referee("report saved.json --json -").exits(0).json();
    assert_eq!((&again["games"], &again["class"]), (&saved["games"], &saved["class"]));
    for (pointer, value, message) in [
        ("/games/0/ranks", json!([0]), "a rank for each seat"),
        ("/games/0/ranks", json!([0, 9]), "the number of seats that placed higher"),
        ("/games/0/turns/0/seat", json!(2), "a seat that it does not have"),
        ("/games/0/turns", json!([]), "a turn that it does not have"),
    ] {
        let mut saved = saved.clone();
        *saved.pointer_mut(pointer).unwrap() = value;
        desk.write("saved.json", saved.to_string()).referee("report saved.json").exits(2).says(message);
    }
}

#[test]
fn shards_merge_though_each_machine_built_the_referee_for_itself() {
    let desk = desk_with_game();
    desk.write("game.sh", desk.read("relay"));
    for shard in 1..=2 {
        let flags =
            format!("--referee game.sh --referee-protocol relay --shard {shard}/2 --json {shard}.json");
        let mut command = desk.command(&format!("duel ./bid2 ./bid1 --games 4 {CLOCK} {flags}"));
        Ran::from(command.env("REFEREE_CACHE", desk.path(&format!("cache{shard}"))).output().unwrap())
            .exits(0);
    }
    desk.referee("report 1.json 2.json").exits(0).prints("4 games");
}

#[test]
fn a_bot_that_pads_its_answers_forfeits_and_cannot_void_the_game() {
    let desk = desk_with_game();
    desk.script("long", "read -r _ || exit; read -r _; yes '###Output 0 1\n###Output 1 1' & cat > /dev/null");
    desk.script("padded", "exec yes \"$(printf %9000s 1)\"").script("brief", "exec yes 1");
    let saved = duel(&desk, "./padded ./brief --referee ./long --referee-protocol relay --games 2 --json -")
        .exits(0)
        .json();
    assert_eq!(column(&saved, "ranks"), json!([[1, 0], [0, 1]]));
    assert_eq!(saved["games"][0]["forfeits"][0]["fault"], "output-limit");
}

#[test]
fn min_score_is_undecided_while_a_shard_is_missing() {
    let desk = desk_with_game();
    duel(&desk, &format!("./bid1 ./bid2 {RELAY} --games 4 --min-score 99% --shard 1/2 --json 1.json"))
        .exits(0);
    desk.referee("report 1.json --allow-missing").exits(0).says("--min-score is undecided");
}
