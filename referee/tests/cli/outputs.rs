//! No command loses a user's file, and whatever one writes or suggests works.

use std::io::{Read, Write};

use crate::harness::{Desk, TWO_DICE};
use crate::programs::mistaken;

const PUZZLE: &str = "2\n0 0 WEST\n2 0 TOP\n";

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new();
    desk.write("bot.py", "print()")
        .write("p.txt", PUZZLE)
        .write("old/a.in", PUZZLE)
        .write("old/a.out", "0 RIGHT\n");
    desk.write("referee.yaml", "strict: no\n").write("table", "0 RIGHT\n").script("s", "echo 0 RIGHT");
    for name in ["a.json", "b.json"] {
        desk.referee(&format!("run ./s {TWO_DICE} --json {name}")).exits(0);
    }
    std::os::unix::fs::symlink("a.json", desk.path("link.json")).unwrap();
    for (command, file) in [
        ("match -p1 bot.py -p2 greedy -l bot.py", "bot.py"),
        ("match -p1 greedy -p2 greedy --json bot.py", "bot.py"),
        ("match -p1 greedy -p2 greedy --json a.json", "a.json"),
        ("duel 'cat table' greedy --csv table", "table"),
        ("bench 'cat table' --markdown ./table", "table"),
        ("report a.json --csv a.json", "a.json"),
        ("report link.json --json old/../a.json", "a.json"),
        ("report --html a.json b.json", "a.json"),
        ("report a.json --baseline b.json --json b.json", "b.json"),
        ("run ./s --only-failed a.json --csv a.json", "a.json"),
        ("stress ./s --save referee.yaml", "referee.yaml"),
        ("cases generate --dice 2 -o bot.py", "bot.py"),
        ("cases generate --dice 2 -o referee.yaml", "referee.yaml"),
        ("cases import p.txt -o p.txt", "p.txt"),
        ("cases import old -o old/a.out", "old/a.out"),
    ] {
        let before = desk.read(file);
        let ran = desk.referee(command).exits(2).says(file.rsplit('/').next().unwrap());
        assert_eq!((desk.read(file), ran.stdout), (before, String::new()), "{command}");
    }
}

#[test]
fn an_output_may_replace_an_older_one_of_its_kind() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.referee("cases generate --dice 2 --count 1 -o s.yaml").exits(0);
        desk.referee("run --cases s.yaml --json r.json --csv r.csv --html r.html").exits(0);
        desk.referee("match -p1 random -p2 random -l log.json --json game.json").exits(0);
    }
}

#[test]
fn no_output_lands_among_the_submissions() {
    let desk = Desk::new();
    desk.script("subs/ana/main.sh", "echo 0 RIGHT");
    std::os::unix::fs::symlink("subs", desk.path("link")).unwrap();
    for flag in
        ["--csv subs/grades.csv", "--json link/r.json", "--html subs/ana/r.html", "--feedback subs/new/notes"]
    {
        desk.referee(&format!("grade subs {TWO_DICE} --sandbox off {flag}"))
            .exits(2)
            .says("must be outside subs");
    }
    assert_eq!(std::fs::read_dir(desk.path("subs")).unwrap().count(), 1);
}

#[test]
#[ignore = "pipes over 512 MiB through the referee"]
fn saved_games_of_any_size_are_read() {
    let desk = Desk::new();
    let games = desk.referee("duel random random --games 2 --json -").exits(0).stdout;
    let mut report = desk.command("report - --csv -").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut stdin = report.stdin.take().unwrap();
    stdin.write_all(games.as_bytes()).unwrap();
    std::io::copy(&mut std::io::repeat(b' ').take(513 << 20), &mut stdin).unwrap();
    drop(stdin);
    assert_eq!(String::from_utf8(report.wait_with_output().unwrap().stdout).unwrap().lines().count(), 3);
}

#[test]
fn the_command_that_stress_suggests_fails_as_the_hunt_did() {
    let desk = Desk::new();
    desk.script("loose", &format!("{} | tr A-Z a-z", mistaken("none").trim_matches('"')));
    let flags = "--strict --time-limit 3s --time-factor python=2 --time-factor java=3";
    let hunt = desk.referee(&format!("stress ./loose {flags}")).exits(1).stdout;
    let again = hunt.lines().last().unwrap().trim().strip_prefix("referee ").unwrap();
    assert!(again.contains("python=2") && again.contains("java=3"), "{again}");
    let results = desk.referee(&format!("{again} --json -")).exits(1);
    assert_eq!(results.verdicts(), ["bad-output"]);
    assert_eq!(results.json()["conditions"]["time_limit_ms"], 3000.0);
}

#[test]
fn a_duel_records_time_factors_and_shards_that_differ_in_them_do_not_merge() {
    let desk = Desk::new();
    desk.write("bot.sh", "exit 1");
    desk.referee("duel bot.sh greedy --games 4 --shard 1/2 --json 1.json").exits(0);
    desk.referee("duel bot.sh greedy --games 4 --shard 2/2 --json 2.json --time-factor shell=3")
        .exits(0)
        .prints("bot.sh had 3 times as long");
    assert_eq!(desk.read_json("2.json")["setup"]["time_factors"], serde_json::json!([3.0, 1.0]));
    desk.referee("report 1.json 2.json").exits(2).says("different bots or flags");
}

#[test]
fn results_replace_results_under_any_name_but_never_a_suite_written_as_json() {
    let desk = Desk::new();
    let save = |name: &str| desk.referee(&format!("run --cases statement --json {name}"));
    save("out.yaml").exits(0);
    save("out.yaml").exits(0);
    desk.write("suite.yaml", r#"{"format": 1, "cases": []}"#);
    save("suite.yaml").exits(2).says("looks like an input");
}
