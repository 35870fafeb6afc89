//! Grading again: whose marks moved, which case is wrong, and one student's file.

use crate::downloads::rows;
use crate::harness::Desk;
use crate::package::{DOUBLE, cases};

/// Three right programs, a wrong one, and a case whose answer is wrong.
fn desk() -> Desk {
    let desk = Desk::new();
    cases(&desk, &[("p/secret/1", 1), ("p/secret/2", 2), ("p/secret/3", 3), ("p/secret/4", 4)]);
    desk.write("p/secret/4.ans", "9").write("class/di.sh", "echo 0");
    for name in ["ada", "bo", "cy"] {
        desk.write(&format!("class/{name}.sh"), format!("# {name}\n{DOUBLE}"));
    }
    desk
}

#[test]
fn a_wrong_case_is_pointed_out_and_mending_it_shows_whose_marks_moved() {
    let desk = desk();
    let first = desk.referee("grade class --problem p --json g.json").exits(0);
    first.prints(
        "check the case secret/4: 3 of the 3 submissions that are otherwise right fail it (3 wrong-answer)",
    );
    desk.write("p/secret/4.ans", "8").write("class/ed.sh", DOUBLE);
    desk.write("referee.yaml", "marking: {students: {di: {adjust: 5, reason: effort}}}");
    std::fs::remove_file(desk.path("class/cy.sh")).unwrap();
    let again = desk.referee("grade class --problem p --baseline g.json --json g.json").exits(0);
    assert!(!again.stdout.contains("check the case"));
    again
        .prints("ada 75.00 100.00 secret/4 (wrong-answer, now accepted)")
        .prints("di 0.00 5.00 none: the policy")
        .prints("3 marks changed since the baseline; not in it: ed")
        .says("in the baseline, but not here: cy");
    let saved = desk.referee("report g.json --csv -").exits(0);
    assert_eq!(rows(&saved, &["score", "was"]), ["ada|100|75", "bo|100|75", "di|5|0", "ed|100|"]);
    desk.referee("grade class --problem p --baseline g.json").exits(0).prints("0 marks changed");
}

#[test]
fn only_a_class_s_results_can_be_the_baseline() {
    let desk = desk();
    desk.referee("run class/ada.sh --problem p --json r.json").exits(1);
    desk.referee("grade class --problem p --baseline r.json").exits(2).says("r.json cannot be the baseline");
}

#[test]
fn one_student_s_file_gets_that_student_s_override_and_leaves_the_others_feedback() {
    let desk = desk();
    desk.write("referee.yaml", "marking: {students: {di: {mark: 1, reason: x}, bo: {adjust: 5, reason: y}}}");
    desk.referee("grade class --problem p --feedback out").exits(0);
    let one = desk.referee("grade class/bo.sh --problem p --feedback out --csv -").exits(0);
    assert_eq!(rows(&one, &["score"]), ["bo|80"]);
    assert!(desk.path("out/ada.txt").exists());
    desk.write("liben_LATE_12_902_a.sh", DOUBLE).write("grades.csv", "");
    let named = desk.referee("grade liben_LATE_12_902_a.sh --problem p --csv -").exits(0);
    assert_eq!(rows(&named, &["id", "late"]), ["liben|12|yes"]);
    desk.referee("grade grades.csv --problem p").exits(2).says("is no program");
}

#[test]
fn one_student_s_folder_is_not_taken_for_a_class() {
    let desk = desk();
    desk.write("class/ed/main.sh", DOUBLE).write("class/ed/util.sh", "echo 0");
    desk.referee("grade class --problem p --json g.json --feedback out").exits(0);
    desk.referee("grade class/ed --problem p --baseline g.json").exits(2).says("pass --single");

    desk.write("late/flo.sh", DOUBLE);
    let strangers = desk.referee("grade late --problem p --baseline g.json").exits(0);
    assert!(!strangers.prints("the baseline has none of these submissions").stdout.contains("changed"));

    desk.write("referee.yaml", "marking: {students: {di: {mark: 1, reason: x}, ed: {adjust: 5, reason: y}}}");
    let one = desk.referee("grade class/ed/ --single --problem p --baseline g.json --feedback out --csv -");
    assert_eq!(rows(&one.exits(0), &["score", "was"]), ["ed|80|75"]);
    assert!(desk.path("out/ada.txt").exists());
    desk.referee("grade class/nobody --single --problem p").exits(2).says("cannot read class/nobody");
}

#[test]
fn merged_shards_are_compared_with_a_baseline_and_a_shard_calls_nobody_absent() {
    let desk = desk();
    desk.referee("grade class --problem p --json g.json").exits(0);
    desk.write("p/secret/4.ans", "8");
    desk.write("book.csv", "Username,Sum [Total Pts: 10 Score] |1\nada,\nbo,\ncy,\ndi,\ned,\n");
    let fill = "--gradebook book.csv --gradebook-out up.csv";
    for shard in [1, 2] {
        let ran =
            desk.referee(&format!("grade class --problem p --shard {shard}/2 --json {shard}.json {fill}"));
        assert!(!ran.exits(0).says("not in this part of the class").stderr.contains("absent"));
    }
    desk.referee(&format!("report 1.json 2.json --baseline g.json {fill}"))
        .exits(0)
        .prints("ada 75.00 100.00 secret/4 (wrong-answer, now accepted)")
        .prints("3 marks changed since the baseline")
        .says("absent (no submission), so left as they were: ed");
}
