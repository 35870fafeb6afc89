//! Marks for speed. The programs lie so far from every step that no load can move them over one.

use super::scores;
use crate::downloads::rows;
use crate::harness::{Desk, TWO_DICE, flat};
use crate::package::{DOUBLE, cases};

const GRADE: &str = "grade class --problem p --solution model.sh";

fn counting_to(number: usize) -> String {
    format!("i=0; while [ $i -lt {number} ]; do i=$((i + 1)); done; {DOUBLE}")
}

fn desk(speed: &str) -> Desk {
    let desk = Desk::new();
    cases(&desk, &[("p/secret/zebra", 1)]);
    desk.write("model.sh", DOUBLE).write("class/ada.sh", DOUBLE);
    desk.write("referee.yaml", format!("marking: {{ speed: {{ weight: 20%, {speed} }} }}"));
    desk
}

#[test]
fn a_right_program_earns_the_step_of_its_time_and_a_wrong_one_nothing() {
    let desk = desk("within: { 5x: 100%, 100000: 50% }");
    desk.write("class/bo.sh", counting_to(40_000)).write("class/cy.sh", "echo 0");
    let grade = format!("{GRADE} --time-limit 20s");
    assert_eq!(scores(&desk, &format!("{grade} --json g.json --feedback out")), "ada|100 bo|90 cy|0");
    assert_eq!(scores(&desk, "report g.json"), "ada|100 bo|90 cy|0");
    desk.referee("report g.json").prints("Time is CPU time against the solution model.sh");
    let feedback = flat(&desk.read("out/bo.txt"));
    assert!(feedback.contains("secret: 80 of 80 speed: 10 of 20 together: 90 of 100"), "{feedback}");
    assert!(
        feedback.contains("It earns 100% within 5x, 50% within 100000x")
            && feedback.contains("which earns 50%")
    );
    assert!(flat(&desk.read("out/cy.txt")).contains("Yours did not pass them all."));

    // The cached verdicts stand, but their times have no say.
    let mut changed = 0;
    for journal in std::fs::read_dir(desk.path(".cache/results")).unwrap().map(|entry| entry.unwrap().path())
    {
        let text = std::fs::read_to_string(&journal).unwrap();
        changed += text.matches(r#""cpu_ms":"#).count();
        std::fs::write(journal, text.replace(r#""cpu_ms":"#, r#""cpu_ms":9999"#)).unwrap();
    }
    let again = desk.referee(&format!("{grade} --csv -")).exits(0).says("reused 3 earlier results");
    assert!(changed >= 3 && again.stdout.contains(",9999"));
    assert_eq!(rows(&again, &["score"]), ["ada|100", "bo|90", "cy|0"]);
}

#[test]
fn a_time_on_a_step_gets_no_mark_or_else_the_higher_one_with_a_flag() {
    let desk = desk("within: { 1x: 100% }");
    desk.referee(&format!("{GRADE} --json g.json")).exits(0).prints("to review: ada: its time of");
    let mut saved = desk.read_json("g.json");
    assert_eq!(scores(&desk, "report g.json"), "ada|");

    saved["marking"]["speed"]["if_unsure"] = "higher".into();
    desk.write("g.json", saved.to_string());
    assert_eq!(scores(&desk, "report g.json --feedback out"), "ada|100");
    assert!(
        flat(&desk.read("out/ada.txt")).contains("too near a step to be sure, so it earns the higher 100%")
    );
    desk.write("referee.yaml", desk.read("referee.yaml").replace("within", "if_unsure: higher, within"));
    desk.referee(GRADE)
        .exits(0)
        .prints("flagged: ada: its time of")
        .prints("earns 0% or 100%; it has the higher");
}

#[test]
fn on_short_cases_a_time_must_be_far_from_a_step_and_the_student_is_told_the_steps() {
    let desk = desk("within: { 2.3x: 100%, 5x: 50% }");
    desk.referee(&format!("{GRADE} --json g.json"))
        .exits(0)
        .says("use larger cases, or `clock: instructions`");
    let mut saved = desk.read_json("g.json");
    let measured = &mut saved["solvers"][0]["student"]["speed"]["measured"];
    measured["ratio"] = serde_json::json!({ "estimate": 1.95, "low": 1.85, "high": 2.06 });
    desk.write("g.json", saved.to_string());
    assert_eq!(scores(&desk, "report g.json --feedback out"), "ada|");
    let feedback = flat(&desk.read("out/ada.txt"));
    assert!(feedback.contains("this short, and speed earns 100% within 2.3x, 50% within 5x"), "{feedback}");

    saved["solvers"][0]["student"]["speed"]["measured"]["margin"] = 0.1.into();
    assert_eq!(scores(desk.write("g.json", saved.to_string()), "report g.json"), "ada|100");
}

#[test]
fn a_program_that_fails_only_when_it_is_timed_is_a_row_to_review() {
    let desk = desk("within: { 5x: 100% }");
    let mark = desk.path("has-run").display().to_string();
    desk.write("class/ada.sh", format!("[ -e {mark} ] && exit 1; : > {mark}; {DOUBLE}"));
    let ran = desk.referee(&format!("{GRADE} --sandbox off --feedback out")).exits(0);
    ran.prints("to review: ada: it passed every case, but not when it was run again to be timed (crash)");
    assert!(!desk.read("out/ada.txt").contains("zebra"));
}

#[test]
fn the_file_that_is_marked_is_the_one_that_is_timed_and_its_language_s_factor_counts() {
    let desk = desk("within: { 5x: 100% }");
    desk.write("class/bo/main.sh", "echo 0").write("class/bo/other.sh", DOUBLE);
    assert_eq!(scores(&desk, GRADE), "ada|100 bo|100");

    desk.script("model", "echo 2");
    let grade = "grade class/ada.sh --problem p --solution ./model --time-factor";
    desk.write("referee.yaml", "marking: { speed: { weight: 20%, within: { 0.1x: 100% } } }");
    assert_eq!(scores(&desk, &format!("{grade} shell=1")), "ada|80");
    assert_eq!(scores(&desk, &format!("{grade} shell=100")), "ada|100");
}

#[test]
fn the_reference_can_be_the_solution_of_codindice() {
    let desk = desk("within: { 1000x: 100% }");
    desk.write("class/ada.sh", "echo 0 RIGHT");
    assert_eq!(scores(&desk, &format!("grade class {TWO_DICE} --solution reference")), "ada|100");
}

#[test]
#[ignore = "needs valgrind"]
fn instructions_tell_apart_what_time_could_not() {
    let desk = desk("within: { 1.03x: 100% }, clock: instructions");
    desk.write("model.sh", counting_to(1000)).write("class/ada.sh", counting_to(1000));
    desk.write("class/bo.sh", counting_to(1080));
    assert_eq!(scores(&desk, &format!("{GRADE} --sandbox off")), "ada|100 bo|80");
}
