//! `referee match`: one game through real pipes, with bots that misbehave in every way,
//! and the output that arena tools read.

use serde_json::{Value, json};

use crate::harness::{Desk, REFEREE, Ran, in_repository};

/// Legal first and second moves of player 0 on seed 1, whatever `random` answers.
const OPENING: [&str; 2] = ["B1 UUU", "H1 UUU"];

/// Plays `body` as player 0 against `random`, and gives the log.
fn play(body: &str, flags: &str) -> (Ran, Value) {
    let desk = Desk::new();
    desk.script("bot", body);
    let ran = desk.referee(&format!("match -p1 ./bot -p2 random -seed 1 -l log.json {flags}")).exits(0);
    (ran, desk.read_json("log.json"))
}

#[track_caller]
fn forfeits(body: &str, flags: &str, why: &str) -> Value {
    let (ran, log) = play(body, flags);
    assert!(ran.stdout.starts_with("-1\n8\n"), "{}", ran.stdout);
    assert_eq!(ran.stderr, "");
    let summary = crate::harness::flat(log["summaries"][0].as_str().unwrap());
    assert!(summary.contains(why), "{summary}");
    log
}

#[test]
fn recorded_games_of_every_kind_get_the_original_scores_from_bots_that_print_and_exit() {
    let desk = Desk::new();
    let games = include_str!("../data/duel/games.jsonl").lines().skip(92);
    for game in games.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        for (player, line_end) in ["\n", "\r\n"].into_iter().enumerate() {
            let own = game["moves"].as_array().unwrap().iter().skip(player).step_by(2);
            desk.write(
                &format!("{player}.txt"),
                own.map(|line| line.as_str().unwrap().to_owned() + line_end).collect::<String>(),
            );
        }
        let (seed, scores) = (game["seed"].as_str().unwrap(), &game["scores"]);
        let ran = desk.referee(&format!(
            "match -p1 'cat 0.txt' -p2 'cat 1.txt' -d seed={seed} -league {}",
            game["league"]
        ));
        assert_eq!(ran.exits(0).stdout, format!("{}\n{}\nseed={seed}\n", scores[0], scores[1]), "{game}");
    }
}

#[test]
fn each_player_gets_the_dice_in_order_with_its_own_as_owner_0() {
    let desk = Desk::new();
    desk.script("first", &format!("echo {}", OPENING[0])).script("second", "head -n 4 >&2");
    desk.referee("match -p1 ./first -p2 ./second -seed 1 -l log.json").exits(0);
    let input = "16\n1 A1 6 2 1 3 5 4\n0 H8 6 3 1 2 4 5\n1 B4 6 3 1 2 4 5\n";
    assert_eq!(desk.read_json("log.json")["errors"], json!({ "0": [], "1": [input] }));
}

#[test]
fn a_bot_that_dies_loses_at_once_and_its_last_words_are_kept() {
    let log = forfeits("echo oops >&2; printf 'B1 U'; exit 3", "--first-time-limit 1h", "exited with code 3");
    assert!(log["summaries"][0].as_str().unwrap().contains("| oops"));
    forfeits("kill -SEGV $$", "", "was killed by SIGSEGV");
}

#[test]
fn a_bot_that_hangs_loses_whether_it_sleeps_spins_or_omits_the_line_end() {
    let clock = "--first-time-limit 100ms";
    forfeits("sleep 20", clock, "did not answer within 100ms (does it flush");
    forfeits("while :; do :; done", clock, "did not answer within 100ms");
    forfeits("exec >&-; sleep 20", clock, "did not answer within 100ms");
    forfeits(
        "printf 'B1 UUU'; sleep 20",
        "--first-time-limit 500ms",
        "had printed \"B1 UUU\" with no line end",
    );
}

#[test]
fn the_first_answer_has_a_clock_of_its_own() {
    let [first, second] = OPENING;
    let slow = format!("sleep 0.3; echo {first}; sleep 0.6; echo {second}");
    forfeits(&slow, "--first-time-limit 5s", "lost on turn 3, -1 to 8: it did not answer within 50ms");
    let (_, log) = play(&slow, "--first-time-limit 5s --time-limit 5s");
    assert_eq!(log["outputs"]["0"], json!(OPENING));
}

#[test]
fn a_bot_that_floods_loses_and_one_that_only_logs_a_lot_plays_on() {
    forfeits("yes", "", "\"y\" is invalid (bad-syntax)");
    forfeits("cat /dev/zero", "", "10000 bytes without ending the line");
    forfeits("yes >&2", "--first-time-limit 100ms", "did not answer");
    let (_, log) =
        play(&format!("head -c 1000000 /dev/zero >&2; echo {}", OPENING[0]), "--first-time-limit 20s");
    assert_eq!(log["outputs"]["0"], json!([OPENING[0]]));
}

#[test]
fn a_bot_over_the_memory_limit_loses() {
    let hog = "held=$(head -c 60000000 /dev/zero | tr '\\0' x); sleep 20";
    forfeits(hog, "--memory-limit 32MiB --first-time-limit 20s", "used more than 32.0 MiB of memory");
}

#[test]
fn nothing_is_trimmed_and_a_stray_blank_line_is_the_next_answer() {
    forfeits("echo 'B1 UUU '", "", "\"B1 UUU \" is invalid (bad-syntax)");
    forfeits("printf 'b1 uuu\\n\\n'", "", "lost on turn 3, -1 to 8: \"\" is invalid");
    forfeits("printf '\\033[2J\\377\\n'", "", "\"\\u{1b}[2J\u{fffd}\"");
}

#[test]
fn one_json_object_serves_psyleague_and_cgarena() {
    let ran = Desk::new().referee("match -p1 true -p2 greedy -seed -5 --json -").exits(0);
    let result = ran.json();
    assert_eq!((&result["ranks"], &result["errors"]), (&json!([1, 0]), &json!([1, 0])));
    assert_eq!(result["test_data"]["seed"], -5);
    assert_eq!(result["player_data"], json!([{ "dice": 8 }, { "dice": 8 }]));
    assert!(result["attributes"].as_array().unwrap().iter().all(|attribute| attribute["value"].is_string()));
    assert_eq!(ran.stderr, "");
}

#[test]
fn figures_that_a_bot_reports_on_stderr_are_passed_on() {
    let desk = Desk::new();
    let lines = "[PDATA] nodes = 1\\n[pdata] nodes=2\\r\\n[PDATA][3] depth = 4\\n [TDATA] kind = open\\n";
    desk.script("bot", &format!("printf '{lines}[PDATA] dice = 99\\n[PDATA] two words = 1\\n' >&2"));
    let result = desk.referee("match -p1 ./bot -p2 random --first-time-limit 20s --json -").exits(0).json();
    let reported = json!([
        { "name": "kind", "value": "open" },
        { "name": "depth", "player": 0, "turn": 3, "value": "4" },
        { "name": "nodes", "player": 0, "value": "2" },
    ]);
    assert_eq!(json!(result["attributes"].as_array().unwrap()[4..]), reported);
    assert_eq!(result["player_data"], json!([{ "dice": 8, "nodes": 2 }, { "dice": 8 }]));
}

#[test]
fn the_commands_that_the_manual_gives_cgarena_play_a_game_and_write_its_page() {
    let desk = Desk::new();
    let manual = include_str!("../../../docs/arena-tools.md");
    let values = [
        ("{P1}", "true"),
        ("{P2}", "random"),
        ("{SEED}", "-7"),
        ("{REPLAY_PATH}", "game"),
        ("{REPLAY_DIR}", "."),
    ];
    let folder = std::path::Path::new(REFEREE).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    for key in ["play_match", "watch_replay"] {
        let command = manual.lines().find_map(|line| line.strip_prefix(key)).unwrap().to_owned();
        let command = values.iter().fold(command, |command, (name, value)| command.replace(name, value));
        Ran::from(desk.program("sh").args(["-c", &command]).env("PATH", &path).output().unwrap()).exits(0);
    }
    assert!(desk.read("test.html").contains("true lost on turn 1"));
}

#[test]
fn the_replay_command_of_cg_brutaltester_runs_though_it_has_no_quotes_and_two_seeds() {
    let desk = Desk::new();
    let command = "match -league 2 -p1 echo A1 X -p2 reference --depth 1";
    for rest in ["-s -d seed=7", "-d seed=7 -l log.json -s -d seed=7", "-d seed=7 -s -d"] {
        let ran = desk.referee(&format!("{command} {rest}")).exits(0).prints("-1 8 seed=7");
        ran.says("\"A1 X\" is invalid").says("duel/match.html");
    }
    desk.referee("report .cache/duel/match.json --game 1").exits(0).prints("against reference --depth 1");
    desk.referee(&format!("{command} -s -d")).exits(2).says("-d needs seed=N");
}

#[test]
fn without_a_seed_it_picks_one_that_plays_the_same_game_again() {
    let desk = Desk::new();
    let first = desk.referee("match -p1 random -p2 greedy --time-limit 10s -l first.json").exits(0).stdout;
    let seed = first.lines().last().unwrap();
    desk.referee(&format!("match -p1 random -p2 greedy --time-limit 10s -l again.json -d {seed}")).exits(0);
    assert_eq!(desk.read("first.json"), desk.read("again.json"));
}

#[test]
fn bad_usage_is_exit_2() {
    let desk = Desk::new();
    desk.referee("match -p1 ./absent -p2 random").exits(2).says("./absent is not");
    desk.referee("match -p1 random -p2 random -d speed=1").exits(2).says("expected seed=N");
    desk.referee("match -p1 random -p2 random -league 3").exits(2).says("league 1 or 2");
    desk.referee("match -p1 random -p2 random -l absent/log.json").exits(2).says("cannot write");
}

#[test]
#[ignore = "needs psyleague (pip install psyleague) and python3"]
fn psyleague_ranks_bots_through_it() {
    let desk = Desk::new();
    let psyleague = |arguments: &str| {
        Ran::from(desk.program("psyleague").args(arguments.split(' ')).output().unwrap()).exits(0)
    };
    psyleague("config");
    let edit = |line: &str| match line.split(' ').next() {
        Some("cmd_bot_setup") => "cmd_bot_setup = 'true'\n".to_owned(),
        Some("cmd_play_game") => {
            format!("cmd_play_game = '\"{REFEREE}\" match -p1 %P1% -p2 %P2% --json -'\n")
        }
        _ => format!("{line}\n"),
    };
    desk.write("psyleague.cfg", desk.read("psyleague.cfg").lines().map(edit).collect::<String>());
    std::fs::copy(in_repository("examples/bots/starter.py"), desk.path("starter.py")).unwrap();
    for bot in ["random", "starter.py"] {
        psyleague(&format!("bot add {bot}"));
    }
    psyleague("run --games 12 --silent");
    assert!(desk.read("psyleague.games").lines().count() >= 12);
    psyleague("show").prints("1 starter.py").prints("2 random");
}
