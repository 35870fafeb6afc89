//! Folders whose cases have scores: AtCoder's `vis` and `tester`, testlib's points, and what is kept of a run.

use serde_json::json;

use crate::harness::{Desk, Ran};

/// Scores an answer by its own number. It is called as AtCoder's is, and draws into its working folder.
pub const VIS: &str = r#"[ $# = 2 ] || { echo "Usage: $0 <input> <output>" >&2; exit; }
[ -e vis.html ] && exit 9; : > vis.html
read -r answer < "$2"
case $answer in '' | *[!0-9]*) echo "not a number: $answer"; echo "Score = 0" ;; *) echo "Score = $answer" ;; esac"#;

/// Passes the input on, and scores the solver's one line.
const TESTER: &str = r#"answer=$("$@")
case $answer in '' | *[!0-9]*) echo "not a number" >&2; echo "Score = 0" >&2 ;; *) echo "$answer"; echo "Score = $answer" >&2 ;; esac"#;

/// A contest's `tools`, with an input for each of `numbers`.
pub fn contest(numbers: &[u32]) -> Desk {
    let desk = Desk::new();
    for (seed, number) in numbers.iter().enumerate() {
        desk.write(&format!("tools/in/{seed:04}.txt"), format!("{number}\n"));
    }
    desk.script("tools/vis.sh", VIS).write("tools/seeds.txt", "0\n");
    desk
}

fn outcomes(ran: &Ran) -> Vec<String> {
    ran.records()
        .iter()
        .map(|record| format!("{} {}", record["verdict"].as_str().unwrap(), record["score"]))
        .collect()
}

#[test]
fn a_contests_folder_needs_no_set_up_and_an_invalid_answer_is_never_the_best() {
    let desk = contest(&[7, 30]);
    let run = "run cat 'echo x' 'echo 0' false --problem tools --objective min";
    for sandbox in ["on", "off"] {
        let ran = desk
            .referee(&format!("{run} --sandbox {sandbox} --json -"))
            .exits(1)
            .says("scoring with tools/vis.sh");
        assert_eq!(
            outcomes(&ran)[..5],
            ["accepted 7.0", "wrong-answer null", "wrong-answer null", "crash null", "accepted 30.0"]
        );
    }
    desk.referee(run)
        .prints("cat: 2 of 2 accepted; 37 points")
        .prints("false: 0 of 2 accepted; 2 crash; no total, since a failure has no score")
        .prints("not a number: x")
        .prints("cat 100.00% 0 2 2")
        .prints("false 0.00% 2 0 0");
    assert!(!desk.path("vis.html").exists() && !desk.path("tools/vis.html").exists());
    desk.referee("run cat --problem tools")
        .exits(0)
        .says("higher scores are taken to be better")
        .prints("0001 accepted 30");
}

#[test]
fn inputs_a_scorer_and_an_objective_are_enough_in_any_protocol() {
    let desk = Desk::new();
    desk.write("txt/n2000.TXT", "\u{feff}5\r\n").write("txt/n500.txt", "3\n").write("txt/README.txt", "x");
    desk.write("dot/n2000.in", "5\n").write("dot/n500.in", "3\n").write("dot/notes.txt", "x");
    desk.script("vis", VIS).script("on-stderr", r#"echo "Score = 1" >&2; echo "Score = $(cat "$2")" >&2"#);
    desk.script("icpc", r#"cat > "$3/score.txt"; exit 42"#)
        .script("testlib", r#"echo "points $(cat "$2") fine" >&2; exit 7"#);
    for folder in ["txt", "dot"] {
        for scorer in
            ["vis", "on-stderr --validator-protocol atcoder", "icpc", "testlib --validator-protocol testlib"]
        {
            let ran = desk
                .referee(&format!("run cat --problem {folder} --objective MAX --validator {scorer} --json -"))
                .exits(0);
            assert_eq!(outcomes(&ran), ["accepted 3.0", "accepted 5.0"], "{folder} {scorer}");
            assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
        }
    }
    desk.referee("run cat --problem dot --validator testlib --validator-protocol testlib")
        .exits(3)
        .prints("--objective");
    desk.referee("run cat --problem txt --objective min").exits(2).says("name one with --validator");
    desk.referee("run cat --objective min").exits(2).says("--objective needs --problem");
    desk.write("referee.yaml", "problem: txt\nvalidator: vis\nobjective: Min")
        .referee("run cat")
        .exits(0)
        .prints("8 points");
}

#[test]
fn a_scorer_that_speaks_another_protocol_is_pointed_out() {
    let desk = Desk::new();
    desk.write("cases/1.in", "3\n").script("vis", VIS).script("lax", "echo Score = 0");
    desk.script("icpc", "exit 42").script("testlib", "echo 'ok 1 number' >&2");
    for (validator, protocol, code, advice) in [
        ("vis", "testlib", 3, "atcoder"),
        ("vis", "icpc", 3, "atcoder"),
        ("lax", "testlib", 0, "atcoder"),
        ("icpc", "atcoder", 3, "icpc"),
        ("testlib", "icpc", 3, "testlib"),
        ("testlib", "atcoder", 1, "testlib"),
    ] {
        desk.referee(&format!(
            "run cat --problem cases --validator {validator} --validator-protocol {protocol}"
        ))
        .exits(code)
        .says("seems to speak another protocol")
        .says(&format!("try --validator-protocol {advice}"));
    }
}

#[test]
fn a_tester_starts_the_solver_which_keeps_its_limits_and_cannot_score_itself() {
    let desk = contest(&[7]);
    desk.script("tools/tester.sh", TESTER).script("my solver", "echo '[DATA] n = 1' >&2; cat");
    desk.script("boasts", "echo x; echo Score = 99 >&2")
        .script("dies", "echo 5; kill -SEGV $$")
        .script("spins", "while :; do :; done");
    let flags = "--problem tools --objective max --time-limit 500ms";
    let ran = desk
        .referee(&format!(
            "run \"sh 'my solver'\" ./boasts ./dies ./spins {flags} --keep-output out --json -"
        ))
        .exits(1);
    assert_eq!(outcomes(&ran), ["accepted 7.0", "wrong-answer null", "crash null", "time-limit null"]);
    assert_eq!(
        (&ran.records()[0]["data"], &ran.records()[2]["message"]),
        (&json!({"n": "1"}), &json!("was killed by SIGSEGV"))
    );
    assert_eq!(desk.read("out/sh 'my solver'/0000.out"), "7\n");
    desk.referee(&format!("run cat {flags} --sandbox on")).exits(2).says("--sandbox off");

    desk.script("tools/tester.sh", "echo my own runner; exit 1");
    desk.referee(&format!("run cat {flags}")).exits(0).says("scoring with tools/vis.sh");
    desk.referee(&format!("run cat {flags} --validator-protocol atcoder-tester"))
        .exits(3)
        .prints("exited with code 1");
}

#[test]
#[ignore = "needs cargo"]
fn a_cargo_project_of_tools_is_built_once_whatever_its_inputs() {
    let desk = Desk::new();
    desk.write("tools/Cargo.toml", "[package]\nname = \"tools\"\nversion = \"1.0.0\"\nedition = \"2021\"")
        .write("tools/src/lib.rs", "pub const SCORE: u8 = 12;")
        .write("tools/src/bin/gen.rs", "fn main() {}")
        .write("tools/src/bin/vis.rs", r#"fn main() { println!("Score = {}", tools::SCORE) }"#);
    desk.referee("run cat --problem tools").exits(2).says("--bin gen seeds.txt");
    let builds = |input: &str| {
        desk.write(input, "1")
            .referee("run cat --problem tools --objective max")
            .exits(0)
            .prints("accepted 12");
        desk.path(".cache/builds").read_dir().unwrap().count()
    };
    assert_eq!(builds("tools/in/0000.txt"), builds("tools/in/0001.txt"));
    desk.referee("run cat --problem tools/in --validator tools --objective max").exits(0).prints("24 points");
}

#[test]
fn all_that_a_solver_prints_is_kept_and_no_answer_is_replaced() {
    let desk = contest(&[7]);
    desk.script("loud", "echo '[DATA] early = 1' >&2; seq 5000 >&2; cat; exit $1");
    let ran =
        desk.referee("run './loud 0' ..='./loud 1' --problem tools --keep-output out --json -").exits(1);
    assert_eq!(ran.records()[0]["data"]["early"], "1");
    for solver in ["loud 0", "solver"] {
        assert_eq!(desk.read(&format!("out/{solver}/0000.out")), "7\n");
        assert_eq!(desk.read(&format!("out/{solver}/0000.err")).lines().count(), 5001);
    }
    desk.referee("run --cases statement --keep-output out").exits(0);
    assert_eq!(desk.read("out/reference/statement/two-dice.out"), "0 RIGHT\n");

    desk.write("cases/1.in", "1\n").write("cases/1.out", "2\n");
    desk.referee("run cases=cat --problem cases --keep-output .")
        .exits(2)
        .says("--keep-output would replace");
    assert_eq!(desk.read("cases/1.out"), "2\n");
}

#[test]
fn each_result_is_streamed_before_the_next_case_starts() {
    let desk = contest(&[1, 1, 1]);
    desk.script("counts", "echo $(($(wc -l < lines.jsonl) + 1))");
    desk.referee("run ./counts --problem tools --jobs 1 --jsonl lines.jsonl").exits(0).prints("6 points");
    let streamed = desk.referee("run cat --problem tools --jsonl -").exits(0).stdout;
    let scores = streamed
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["score"].as_f64());
    assert_eq!(scores.collect::<Vec<_>>(), [Some(1.0); 3]);
    desk.referee("run cat --problem tools --jsonl - --json -").exits(2).says("cannot both go to stdout");
}

#[test]
fn a_folder_of_answers_holds_no_inputs() {
    let desk = Desk::new();
    desk.script("p/vis.sh", VIS).write("p/inputs/1.txt", "3\n");
    desk.write("p/Outputs/1.txt", "4\n").write("p/expected/1.txt", "5\n");
    assert_eq!(outcomes(&desk.referee("run cat --problem p --objective max --json -")), ["accepted 3.0"]);
}
