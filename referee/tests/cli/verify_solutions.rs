//! The solutions that `referee verify` runs: those that are named, their margins, and the Python that they run in.

use crate::harness::{Desk, flat};
use crate::package::{CURRENT, DOUBLE, SMALL, cases, package};

#[test]
fn a_teacher_learns_which_wrong_solutions_no_case_catches() {
    let desk = Desk::new();
    cases(&desk, &[("p/sample/1", 30), ("p/secret/1", 2)]);
    desk.script("double", DOUBLE).write("small.sh", SMALL).write("same.sh", DOUBLE);
    desk.referee("verify p").exits(2).says("name solutions with --right and --wrong");
    desk.referee("verify p --right ./double --wrong small.sh same.sh --junit junit.xml")
        .exits(1)
        .prints("small.sh: only cases that give no marks catch it")
        .prints("same.sh: no case catches it")
        .prints("The time limit is 2.00 s.")
        .prints("1 of 3 submissions as expected");
    assert!(desk.read("junit.xml").contains(r#"failures="2""#));

    cases(&desk, &[("p/secret/2", 40)]);
    desk.write("referee.yaml", "problem: p\nsolvers: {model: ./double}\nright: [model]\nwrong: [small.sh]");
    desk.referee("verify --sandbox on")
        .exits(0)
        .prints("small.sh is caught by secret/2 (wrong-answer)")
        .prints("2 of 2");
    desk.referee("verify --right small.sh").exits(1).prints("expected only accepted").prints("0 of 1");
    desk.referee("verify --wrong small.sh").exits(0).prints("Not checked: that a right solution passes");
    desk.referee("verify --right small.sh --wrong small.sh").exits(2).says("small.sh is named twice");
    desk.referee("verify --csv small.sh").exits(2);
    assert_eq!(desk.read("small.sh"), SMALL);
}

#[test]
fn an_accepted_submission_without_its_margin_gets_a_warning() {
    let busy = format!("i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done; {DOUBLE}");
    let desk =
        package(&format!("{CURRENT}limits: {{time_limit: 5, time_multipliers: {{ac_to_time_limit: 1000}}}}"));
    desk.write("p/submissions/accepted/busy.sh", busy);
    desk.referee("verify p").exits(0).prints("The limit should be 1000 times that");
    let ran = desk.write("p/problem.yaml", "limits: {time_limit: 60}").referee("verify p").exits(0);
    assert!(!flat(&ran.stdout).contains("The limit should be"));
}

#[test]
fn a_rule_for_one_group_counts_toward_an_inferred_limit() {
    let desk = package(&format!("{CURRENT}limits: {{time_resolution: 0.01}}"));
    let log = desk.path("log");
    let slow = format!(
        r#"read -r n; echo "$n" >> {}; i=0; while [ $i -lt 50000 ]; do i=$((i + 1)); done; echo $((2 * n))"#,
        log.display()
    );
    desk.write("p/submissions/accepted/double.sh", DOUBLE).write("p/submissions/mixed/slow.sh", slow);
    desk.write("p/submissions/submissions.yaml", "mixed: {sample: {permitted: [AC]}}");
    desk.referee("run ./double --problem p").says("inferred");
    assert_eq!(desk.read("log"), "1\n", "it is measured on that group alone");
    desk.write(
        "p/submissions/submissions.yaml",
        "mixed: {sample: {permitted: [AC], use_for_time_limit: false}}",
    );
    desk.write("log", "").referee("run ./double --problem p").says("inferred");
    assert_eq!(desk.read("log"), "");
}

/// A package whose Python is really shell, and which finds the name of its interpreter in `$1`.
fn with_interpreters(pypy: &str) -> Desk {
    let desk = package("limits: {time_limit: 0.2}");
    let python = "python: {home: echo /usr, run: 'sh {main} cpython'}";
    desk.write(
        "referee.yaml",
        format!("languages: {{{python}, pypy: {{home: echo /usr, run: '{pypy} {{main}} pypy'}}}}"),
    );
    desk
}

#[test]
fn python_runs_in_pypy_and_falls_back_on_cpython() {
    let needs = |interpreter: &str| format!(r#"while [ "$1" != {interpreter} ]; do :; done; {DOUBLE}"#);
    let desk = with_interpreters("sh");
    desk.write("p/submissions/accepted/a.py", needs("pypy"))
        .referee("verify p")
        .exits(0)
        .prints("Python ran in PyPy");
    desk.referee("verify p --time-factor python=2").exits(1);
    desk.write("p/submissions/accepted/a.py", needs("cpython"));
    desk.referee("verify p").exits(0).prints("a.py fares as expected in CPython, but not in PyPy");
    desk.write("p/submissions/accepted/a.py", SMALL);
    desk.referee("verify p").exits(1).prints("a.py ran in PyPy, and surprises in CPython too");

    let desk = with_interpreters("no-such-pypy");
    desk.write("p/submissions/accepted/a.py", needs("pypy"));
    desk.referee("verify p").exits(1).prints("much faster PyPy, which is not installed");
}
