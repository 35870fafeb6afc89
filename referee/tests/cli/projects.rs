//! Finding the program in a project, and telling a student's zero from one that needs review.

use serde_json::Value;

use crate::downloads::rows;
use crate::harness::{Desk, TWO_DICE, in_repository};

/// Writes one of the classes in `tests/data/projects` as the folder `class`.
pub fn write_class(desk: &Desk, class: &str) {
    let text =
        std::fs::read_to_string(in_repository(&format!("referee/tests/data/projects/{class}.txt"))).unwrap();
    for file in format!("\n{text}").split("\n== ").skip(1) {
        let (path, content) = file.split_once('\n').unwrap_or((file, ""));
        desk.write(&format!("class/{path}"), format!("{content}\n"));
    }
}

/// Grades such a class, and pairs each student with their record.
fn grade(class: &str) -> Vec<(Value, Value)> {
    let desk = Desk::new();
    write_class(&desk, class);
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
    desk.write("class/ada.sh", "no-such-tool")
        .write("class/eve.sh", "echo Permission $(echo denied) $(cat) >&2; exit 1");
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
fn a_program_s_own_words_do_not_cost_it_its_score() {
    let desk = Desk::new();
    for (name, source) in [
        ("says-it", "echo 'Permission denied' >&2; echo 0 UP"),
        ("says-it-and-fails", "echo 'Permission denied' >&2; exit 1"),
        ("spells-it", "echo Permission $(echo denied) >&2; echo 0 UP"),
        ("is-denied", "echo 0 RIGHT > /moves; echo 0 UP"),
        ("spells-it-and-fails", "echo Permission $(echo denied) >&2; exit 1"),
    ] {
        desk.write(&format!("class/{name}.sh"), source);
    }
    let ran = desk.referee(&format!("grade class {TWO_DICE} --csv -")).exits(0);
    let expected = ["is-denied|", "says-it|0", "says-it-and-fails|0", "spells-it|0", "spells-it-and-fails|"];
    assert_eq!(sorted(rows(&ran, &["score"])), sorted(expected.map(String::from).to_vec()));
    assert!(rows(&ran, &["review", "flags"]).iter().all(|row| row.contains("going only by what it printed")));
}

fn sorted(mut rows: Vec<String>) -> Vec<String> {
    rows.sort();
    rows
}
