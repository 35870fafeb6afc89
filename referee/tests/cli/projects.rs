//! Finding the program in a project, and telling a student's zero from one that needs review.

use serde_json::Value;

use crate::downloads::rows;
use crate::harness::{Desk, TWO_DICE, in_repository};
use crate::package::{DOUBLE, SMALL, cases};

/// Grades one of the classes in `tests/data/projects`, and pairs each student with their record.
fn grade(class: &str) -> Vec<(Value, Value)> {
    let desk = Desk::new();
    let text =
        std::fs::read_to_string(in_repository(&format!("referee/tests/data/projects/{class}.txt"))).unwrap();
    for file in format!("\n{text}").split("\n== ").skip(1) {
        let (path, content) = file.split_once('\n').unwrap_or((file, ""));
        desk.write(&format!("class/{path}"), format!("{content}\n"));
    }
    let ran = desk.referee(&format!("grade class {TWO_DICE} --time-limit 10s --json -")).exits(0);
    ran.json()["solvers"].as_array().unwrap().iter().cloned().zip(ran.records()).collect()
}

#[test]
#[ignore = "needs python3, node, gcc, make, cmake, a JDK and go"]
fn right_programs_are_found_however_they_are_laid_out() {
    for (student, record) in ["scripts", "compiled"].into_iter().flat_map(grade) {
        assert!(record["verdict"] == "accepted" && student["entry"].is_string(), "{student} {record}");
    }
}

#[test]
#[ignore = "needs python3, node, gcc and a JDK"]
fn only_a_failure_that_may_not_be_the_student_s_needs_review() {
    for (class, needs_review) in [("review", true), ("wrong", false)] {
        for (student, record) in grade(class) {
            assert!(record["verdict"] != "accepted", "{record}");
            assert_eq!(student["review"].is_string(), needs_review, "{student} {record}");
        }
    }
}

#[test]
fn a_trial_chooses_the_entry_unless_the_teacher_does() {
    let desk = Desk::new();
    desk.write("class/ada/main.sh", "echo hello").write("class/ada/dice.sh", "echo 0 RIGHT");
    let entry = |flags| {
        desk.referee(&format!("grade class {TWO_DICE} --json - {flags}")).json()["solvers"][0]["entry"]
            .clone()
    };
    assert_eq!(entry(""), "dice.sh");
    assert_eq!(entry("--entry main.sh"), "main.sh");
}

#[test]
fn the_csv_of_a_run_names_the_entry_of_a_folder() {
    let desk = Desk::new();
    desk.write("ada/dice.sh", "echo 0 RIGHT").write("bob.sh", "echo 0 RIGHT");
    let last_column = |solvers| -> Vec<String> {
        let csv = desk.referee(&format!("run {solvers} {TWO_DICE} --csv -")).exits(0).stdout;
        csv.lines().map(|row| row.rsplit(',').next().unwrap().to_owned()).collect()
    };
    assert_eq!(last_column("ada bob.sh"), ["entry", "dice.sh", ""]);
    assert_eq!(last_column("bob.sh")[0], "peak_kib");
}

#[test]
fn a_review_is_not_cached_and_says_nothing_that_a_hidden_run_chose() {
    let desk = Desk::new();
    desk.write(
        "exam/secret.yaml",
        "hidden: true\ncases:\n  - name: a\n    dice: [{x: 3, y: 1, face: SOUTH}, {x: 2, y: 0, face: TOP}]\n",
    );
    desk.write("class/ada.sh", "no-such-tool").write("class/eve.sh", "echo Permission denied $(cat) >&2");
    for _ in 0..2 {
        let ran = desk.referee("grade class --cases exam --json -").exits(0);
        let students = &ran.json()["solvers"];
        assert!(
            students[0]["review"].is_string() && students[0]["review"] == students[1]["review"],
            "{students}"
        );
        assert!(!ran.stderr.contains("reused"), "{}", ran.stderr);
    }
}

#[test]
fn a_crash_tells_of_a_right_answer_and_keeps_its_error_line() {
    let desk = Desk::new();
    desk.script(
        "late",
        "echo 0 RIGHT; echo 'DeepError: too far' >&2; yes '  at f()' | head -n 1000 >&2; exit 1",
    );
    desk.referee(&format!("run ./late {TWO_DICE}"))
        .exits(1)
        .prints("after printing a right answer, but must exit with code 0: DeepError: too far");
}

#[test]
fn a_score_that_rests_on_a_guess_waits_for_the_teacher() {
    let desk = Desk::new();
    cases(&desk, &[("p/sample/1", 1), ("p/secret/1", 40)]);
    for (path, source) in [
        ("backup/main.sh", "exit 1"),
        ("backup/old/main.sh", DOUBLE),
        ("first-is-right/a.sh", DOUBLE),
        ("first-is-right/b.sh", SMALL),
        ("second-is-right/a.sh", SMALL),
        ("second-is-right/b.sh", DOUBLE),
    ] {
        desk.write(&format!("class/{path}"), source);
    }
    let scores = |flags| rows(&desk.referee(&format!("grade class --csv - {flags}")), &["score"]);
    assert_eq!(scores("--problem p"), ["backup|", "first-is-right|100", "second-is-right|"]);
    assert_eq!(scores("--problem p/secret"), ["backup|0", "first-is-right|100", "second-is-right|"]);
    assert_eq!(scores("--problem p --entry main.sh")[0], "backup|0");
}
