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
