//! Problems that are laid out or named a little wrongly. None may change a grade in silence.

use crate::downloads::rows;
use crate::harness::Desk;
use crate::package::{CURRENT, DOUBLE, SMALL, cases, grouped, package};

fn plain() -> Desk {
    let desk = Desk::new();
    cases(&desk, &[("f/1", 1), ("f/2", 40)]);
    desk.script("double", DOUBLE).script("small", SMALL).write("class/ada.sh", SMALL);
    desk
}

#[test]
fn a_student_s_own_tests_are_no_cases() {
    let desk = plain();
    cases(&desk, &[("class/bob/tests/1", 3)]);
    desk.referee("grade class --problem .").exits(2).says("is among the submissions");
}

#[test]
fn secret_cases_stay_hidden_however_their_folder_is_reached() {
    for (folder, problem) in [("p/secret", "p/secret"), ("p/secret/a", "p/secret/a"), ("p/Hidden_tests", "p")]
    {
        let desk = plain();
        cases(&desk, &[(&format!("{folder}/1"), 4321)]);
        desk.referee(&format!("grade class --problem {problem} --feedback out")).exits(0);
        assert!(!desk.read("out/ada.txt").contains("4321"), "{folder}");
    }
    plain()
        .referee("grade class --problem f --feedback out")
        .says("will show the inputs and answers of cases");
}

#[test]
fn a_file_that_would_be_overlooked_is_refused() {
    for (file, why) in [
        ("f/inner/problem.yaml", "name the folder that holds it"),
        ("f/problem.yaml.txt", "must be called problem.yaml"),
        ("f/3.in.txt", "must be called 3.in"),
    ] {
        plain().write(file, "").referee("run ./double --problem f").exits(2).says(why);
    }
    let desk = plain();
    desk.write("f/3.in", "3").script("check", "exit 42");
    desk.referee("run ./double --problem f --validator check").exits(2).says("3.in has no answer");
}

#[test]
fn a_plain_case_may_start_with_a_dash_and_weighs_the_same_after_a_filter() {
    let desk = plain();
    cases(&desk, &[("f/-1", 50), ("f/more/1", 60)]);
    let score = |flags| rows(&desk.referee(&format!("grade class --problem f --csv - {flags}")), &["score"]);
    assert_eq!(score(""), ["ada|25"]);
    assert_eq!(score("--filter 1"), ["ada|33.33"]);
}

#[test]
fn crlf_is_mended_wherever_it_first_comes() {
    let desk = package(CURRENT);
    let long = "a".repeat(100_000);
    desk.write("p/data/sample/1.in", format!("{long}\r\n")).write("p/data/sample/1.ans", "100001\n");
    desk.referee("run 'wc -c' --problem p --filter sample").exits(0);
}

#[test]
fn a_testlib_checker_that_dies_is_a_judge_error() {
    for (checker, verdict) in [
        ("if then", "judge-error"),
        (r"printf 'Exception in thread main\n\tat Check.main\n' >&2; exit 1", "judge-error"),
        ("echo 'wrong answer found SyntaxError' >&2; exit 1", "wrong-answer"),
        ("echo 'expected 5 got SyntaxError' >&2; exit 1", "wrong-answer"),
        (r#"echo "expected 5 got" >&2; cat "$2" >&2; exit 1"#, "wrong-answer"),
    ] {
        let desk = plain();
        desk.write("check.sh", checker).script("double", "echo 'Traceback (most recent call last):'");
        let ran = desk
            .referee("run ./double --problem f --validator check.sh --validator-protocol testlib --json -");
        assert_eq!(ran.verdicts(), [verdict; 2], "{checker}");
    }
}

#[test]
fn points_that_cannot_count_are_named() {
    let groups =
        [("secret/a", "max_score: 10"), ("secret/b", "max_score: 10"), ("secret/c", "max_score: 80")];
    grouped(CURRENT, "test_group.yaml", &groups)
        .referee("run ./double --problem p")
        .says("only with `type: scoring`");
    let desk = grouped(&format!("{CURRENT}type: scoring"), "test_group.yaml", &groups);
    cases(&desk, &[("p/data/secret/a/inner/1", 1)]);
    desk.write("p/data/secret/a/inner/test_group.yaml", "max_score: 5");
    desk.referee("run ./double --problem p").exits(2).says("groups do not nest");
}

#[test]
fn flags_for_another_problem_leave_out_the_validator_of_the_settings() {
    let desk = plain();
    cases(&desk, &[("other/1", 40)]);
    desk.script("check", "exit 42").write("referee.yaml", "problem: f\nvalidator: check");
    desk.referee("run ./small").exits(0);
    desk.referee("run ./small --problem other")
        .exits(1)
        .says("sets validator for f alone")
        .says("pass --validator");
    assert_eq!(desk.referee("run ./small --problem other --validator check").exits(0).stderr, "");
    desk.referee("run --cases statement").exits(0);
}

#[test]
fn a_submission_that_crashes_sets_no_time_limit() {
    let desk = package(CURRENT);
    desk.write("p/submissions/accepted/a.sh", "exit 1");
    desk.referee("run ./double --problem p").exits(2).says("pass --time-limit");
}

#[test]
fn the_verdict_gate_fails_on_worse_points() {
    for (objective, worse, better) in [("max", 4, 6), ("min", 6, 4)] {
        let desk =
            package(&format!("type: scoring\nvalidation: custom score\ngrading: {{objective: {objective}}}"));
        desk.write("p/output_validators/score.sh", r#"cat > "$3score.txt"; exit 42"#);
        desk.referee("run 'echo 5' --problem p --save-baseline b.json").exits(0);
        desk.referee(&format!("run 'echo {better}' --problem p --baseline b.json")).exits(0);
        let run = format!("run 'echo {worse}' --problem p --baseline b.json --junit j.xml");
        desk.referee(&run).exits(1).prints("3 broke");
        let message = format!("it earns {worse} points, and earned 5 points in the baseline");
        let junit = desk.read("j.xml");
        assert!(junit.contains(r#"failures="3""#) && junit.contains(&message), "{junit}");
    }
}

#[test]
fn a_plain_folder_s_own_validator_judges_unless_another_is_named() {
    for file in ["f/output_validator/check.sh", "f/output_validators/any/check.sh"] {
        let desk = plain();
        desk.write(file, "exit 42").write("strict.sh", "exit 43");
        assert_eq!(rows(&desk.referee("grade class --problem f --csv -"), &["score"]), ["ada|100"]);
        desk.referee("run ./double --problem f --validator strict.sh")
            .exits(1)
            .says("the validator that you named");
    }
}

#[test]
fn a_file_or_a_key_that_changes_nothing_is_named() {
    for (file, text, warning) in [
        ("f/checker.py", "", "f/checker.py is passed over: answers are compared word by word"),
        ("f/include/c/main.c", "", "f/include is passed over"),
        ("f/referee.yaml", "validator: check.py", "f/referee.yaml is passed over"),
        ("f/1.yaml", "args: [-v]", "f/1.yaml is passed over"),
        ("f/secret/1.txt", "1", "f/secret holds no cases"),
        ("referee.yaml", "strict: true", "are for CodinDice"),
    ] {
        plain().write(file, text).referee("run ./double --problem f").exits(0).says(warning);
    }
    package("languages: [java]")
        .referee("run ./double --problem p")
        .exits(0)
        .says("languages is not enforced");
    package("grading: {acept_score: 2}").referee("run ./double --problem p").exits(0).says("\"acept_score\"");
    package("grading: {objective: least}")
        .referee("run ./double --problem p")
        .exits(2)
        .says("neither max nor min");
}

#[test]
fn a_package_without_secret_cases_runs_but_gives_no_marks() {
    let desk = package(CURRENT);
    std::fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    desk.write("class/ada.sh", "echo 2");
    desk.referee("run ./double --problem p").exits(0).says("p has no case in data/secret");
    desk.referee("grade class --problem p").exits(2).says("marks would rest on the samples");
}

#[test]
fn grading_in_problem_yaml_holds_for_every_group() {
    let desk = package("type: scoring\ngrading: {accept_score: '7', on_reject: grade}");
    desk.write("p/data/testdata.yaml", "grader_flags: ignore_sample always_accept\naccept_score: 2");
    desk.referee("run ./double --problem p")
        .exits(0)
        .prints("14 of 14 points")
        .says("accept_score is passed over");
    desk.script("large", "read -r n; [ $n = 2 ] || echo $((2 * n))");
    desk.referee("run ./large --problem p").exits(1).prints("7 of 14 points");
}

#[test]
fn any_kind_of_line_end_reads_as_a_line_feed() {
    for input in ["1\r2\r\r3\r", "1\r2\r\r3\n", "1\r\r\n2\r\n\r\n3\n"] {
        let desk = Desk::new();
        desk.write("f/1.in", input).write("f/1.ans", "1\n2\n\n3\n");
        desk.referee("run cat --problem f --validator-flags space_change_sensitive").exits(0);
    }
}
