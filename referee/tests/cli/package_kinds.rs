//! The packages that contests really have: in several passes, with graders, and from other judges' tools.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::Desk;
use crate::package::{CURRENT, DOUBLE, SMALL, grouped, package};

/// Asks the solver to double its own answer, and remembers in its folder that it has.
const TWICE: &str = r#"read -r n < "$1"; read -r got
[ "$got" = $((2 * n)) ] || exit 43
[ -e "$3seen" ] && { echo "$got" > "$3score.txt"; exit 42; }
touch "$3seen"; echo "$got" > "$3nextpass.in"; exit 42"#;

#[test]
fn a_multi_pass_solver_runs_again_on_what_the_validator_gives_it() {
    let desk = package("type: scoring\nvalidation: custom multi-pass score");
    desk.write("p/output_validator/twice.sh", TWICE).script("once", "read -r n; echo $((2 * n % 8))");
    for sandbox in ["on", "off"] {
        let ran = desk.referee(&format!("run ./double --problem p --json - --sandbox {sandbox}")).exits(0);
        let scores: Vec<_> = ran.records().iter().map(|record| record["score"].as_f64().unwrap()).collect();
        assert_eq!(scores, [4.0, 8.0, 17284.0]);
    }
    desk.referee("run ./once --problem p --filter secret/1")
        .exits(1)
        .prints("pass 2: the validator rejected the answer The input: | 4 Got: | 0");
}

#[test]
fn a_validator_may_not_ask_for_a_pass_too_many_or_after_a_rejection() {
    let desk = package(&format!("{CURRENT}type: multi-pass\nlimits: {{validation_passes: 3}}"));
    for (code, words) in
        [(42, "more than the 3 of validation_passes"), (43, "after an answer that it rejected")]
    {
        desk.write("p/output_validator/more.sh", format!(r#"echo 1 > "$3nextpass.in"; exit {code}"#));
        desk.referee("run ./double --problem p").exits(3).prints(words);
    }
}

#[test]
fn passes_can_be_interactive() {
    let desk = package(&format!("{CURRENT}type: [interactive, multi-pass]"));
    let validator = format!("cat \"$1\"\n{}", TWICE.replace(r#"echo "$got" > "$3score.txt"; "#, ""));
    desk.write("p/output_validator/twice.sh", validator).script("once", "read -r n; echo $((2 * n % 8))");
    desk.referee("run ./double --problem p").exits(0);
    desk.referee("run ./once --problem p --filter secret/1").exits(1).prints("pass 2:").prints("| < 4 | > 0");
}

#[test]
fn a_link_may_reach_the_rest_of_its_git_repository() {
    let (desk, outside) = (package(""), Desk::new());
    desk.write("shared/1.in", "2\n").write(".git/config", "2\n");
    outside.write("1.in", "2\n");
    let link = desk.path("p/data/secret/1.in");
    for (target, code) in
        [(desk.path("shared/1.in"), 0), (desk.path(".git/config"), 2), (outside.path("1.in"), 2)]
    {
        fs::remove_file(&link).unwrap();
        symlink(target, &link).unwrap();
        desk.referee("run ./double --problem p").exits(code);
    }
}

#[test]
fn the_keys_and_files_that_bapctools_adds_change_nothing() {
    let desk = package(
        "problem_format_version: 2025-09-draft\nverified: yes\ncomment: hard\nlimits: {generator_time: 30, visualizer_time: 5}",
    );
    desk.write("p/data/secret/test_group.yaml", "answer_validator_args: [--strict]");
    desk.write("p/submissions/accepted/double.sh", DOUBLE)
        .write("p/submissions/accepted/new.sh.template", "");
    desk.referee("verify p").exits(0).prints("1 of 1 submission as expected");
}

#[test]
fn a_rejected_legacy_group_passes_its_points_up() {
    let settings = [
        ("", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("secret", "accept_score: 10\ngrader_flags: accept_if_any_accepted"),
        ("secret/b", "grader_flags: sum"),
    ];
    let desk = grouped("type: scoring", "testdata.yaml", &settings);
    desk.referee("run ./small --problem p").exits(1).prints("20 of 40 points");
}

#[test]
fn domjudge_gives_a_group_its_points_once_and_sources_say_what_they_expect() {
    let settings = [
        ("", "on_reject: continue"),
        ("secret/a", "accept_score: 10"),
        ("secret/b", "accept_score: 20"),
        ("secret/c", "accept_score: 30"),
    ];
    let desk = grouped("type: scoring", "testdata.yaml", &settings);
    desk.write("p/.timelimit", "1");
    let run = "run ./small --problem p --json results.json";
    desk.referee(run).prints("31 of 81 points").says("add a file domjudge-problem.ini");
    let digest = desk.read_json("results.json")["problem"]["digest"].clone();

    let marks = |results: &str, score: u32| {
        format!("# @EXPECTED_RESULTS@: {results}\r\n# @EXPECTED_SCORE@: {score}\n{SMALL}")
    };
    desk.write("p/submissions/accepted/double.sh", DOUBLE);
    desk.write("p/submissions/partial/small.sh", marks("TIMELIMIT, WRONG-ANSWER", 10));
    desk.referee(run).prints("10 of 60 points").says("as on DOMjudge");
    assert_eq!(desk.read_json("results.json")["problem"]["digest"], digest);
    desk.referee("verify p").exits(0).prints("2 of 2 submissions");
    desk.write("p/submissions/partial/small.sh", marks("RUN-ERROR", 30));
    desk.referee("verify p")
        .exits(1)
        .prints("expected crash, but it got wrong-answer")
        .prints("expected 30 points");
}

#[test]
fn a_domjudge_validator_may_give_a_score_unasked() {
    let desk = package("type: scoring\nvalidation: custom");
    desk.write("p/output_validators/v.sh", r#"cat > "$3score.txt"; exit 42"#);
    desk.referee("run ./small --problem p").exits(3);
    desk.write("p/domjudge-problem.ini", "timelimit = 1");
    desk.referee("run ./small --problem p").exits(0).prints("8 points");
}

#[test]
fn a_contest_may_hold_its_problems_time_limits() {
    let desk = package("");
    desk.write("problems.yaml", "- {id: other, time_limit: 9}\n- {id: p, label: A, time_limit: '1.5'}");
    let results = desk.referee("run ./double --problem p --json -").exits(0).json();
    assert_eq!(results["suites"][0]["time_limit_ms"], 1500.0);
}

#[test]
fn a_plain_folder_may_keep_its_answers_in_other_places() {
    for (input, answer) in [
        ("in/7", "out/7"),
        ("in/7.txt", "out/7.txt"),
        ("Input/input7.txt", "Output/output7.txt"),
        ("inputs/7.in", "answers/7.ans"),
        ("7.in", "7.sol"),
    ] {
        let desk = Desk::new();
        desk.script("small", SMALL).write(&format!("p/secret/{input}"), "30\n");
        desk.write(&format!("p/secret/{answer}"), "60\n");
        desk.referee("run ./small --problem p")
            .exits(1)
            .prints(r#"secret/7: wrong-answer line 1: expected "60""#);
    }
    let desk = Desk::new();
    desk.script("small", SMALL).write("p/in/1", "1").write("p/out/2", "4");
    desk.referee("run ./small --problem p").exits(2).says("p/in/1 has no answer in p/out");
    desk.write("p/out/1", "2")
        .referee("run ./small --problem p")
        .exits(2)
        .says("p/out/2 has no input in p/in");
}
