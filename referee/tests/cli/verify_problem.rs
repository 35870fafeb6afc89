//! What `referee verify` checks of the problem itself: its inputs, its answers and its validators.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::Desk;
use crate::package::{CURRENT, DOUBLE, cases, package};

/// Valid up to its first argument, or else up to 5000.
const AT_MOST: &str =
    r#"read -r n; [ "$n" -le "${1:-5000}" ] && exit 42; echo "$n is too large" >&2; exit 43"#;
/// Works the answer out, and never looks at the answer file.
const CHECKER: &str = r#"read -r n < "$1"; read -r got; [ "$got" = $((2 * n)) ] && exit 42; exit 43"#;

fn solved(problem_yaml: &str) -> Desk {
    let desk = package(problem_yaml);
    desk.write("p/submissions/accepted/double.sh", DOUBLE);
    desk
}

#[test]
fn an_input_that_a_validator_refuses_fails_the_problem() {
    let desk = solved("");
    desk.referee("verify p").exits(0).prints("Not checked: the inputs, since there is no input validator");
    desk.write("p/input_validators/range.sh", AT_MOST);
    desk.referee("verify p --sandbox on").exits(0).prints("3 of 3 inputs");
    cases(&desk, &[("p/data/secret/3", 5001)]);
    desk.referee("verify p --junit junit.xml")
        .exits(1)
        .prints("secret/3: the input is not valid: range.sh exited with code 43 | 5001 is too large")
        .prints("1 of 1 submission as expected; 1 fault in the problem");
    assert!(desk.read("junit.xml").contains(r#"failures="1""#));
    desk.write("p/input_validators/range.sh", "exit 0");
    desk.referee("verify p").exits(1).prints("exited with code 0, but only 42 means valid");
}

#[test]
fn each_group_gives_its_own_flags_to_the_input_validators() {
    let desk = solved(CURRENT);
    desk.write("p/input_validators/range.sh", AT_MOST);
    for (settings, code) in [
        ("input_validator_args: [100]", 1),
        ("input_validator_flags: 100", 1),
        ("input_validator_args: {range: [100]}", 1),
        ("input_validator_flags: {name: range.sh, flags: 100}", 1),
        ("input_validator_args: {other: [100]}", 0),
    ] {
        desk.write("p/data/secret/test_group.yaml", settings);
        desk.referee("verify p").exits(code);
    }
}

#[test]
fn a_validator_that_cannot_be_run_here_is_named_and_one_that_does_not_build_is_a_fault() {
    let desk = solved("");
    desk.write("p/input_validators/format.ctd", "INT(0, 9) NEWLINE").write("outside.sh", "exit 43");
    desk.write("p/input_validators/old.sh.disabled", "exit 43").write("p/answer_validators/a.sh", "exit 43");
    symlink("../../outside.sh", desk.path("p/input_validators/shared.sh")).unwrap();
    desk.referee("verify p")
        .exits(0)
        .prints("Not checked: the inputs, by p/input_validators/format.ctd: its language is not known")
        .prints("p/input_validators/shared.sh is a link that leaves")
        .prints("Not checked: p/answer_validators");
    desk.write("referee.yaml", "languages: {ctd: {extensions: [ctd], run: 'grep -qx [0-9]'}}");
    desk.referee("verify p")
        .exits(1)
        .prints("secret/2: the input is not valid: format.ctd")
        .prints("2 of 3 inputs");
    fs::remove_file(desk.path("referee.yaml")).unwrap();
    desk.script("p/input_validators/strict/build", "echo no compiler; exit 1");
    desk.referee("verify p").exits(1).prints("an input validator does not build").prints("no compiler");
}

#[test]
fn a_damaged_answer_is_a_fault_but_answers_that_are_all_hints_are_not() {
    let desk = solved(CURRENT);
    desk.write("p/output_validator/check.sh", CHECKER);
    desk.referee("verify p").exits(0).prints("3 of 3 answers");
    desk.write("p/data/secret/2.ans", "8641\n");
    desk.referee("verify p").exits(1).prints("secret/2: the validator does not accept the answer file");
    desk.write("p/data/secret/1.ans", "even\n");
    desk.referee("verify p").exits(0).prints("2 of 3 answer files would not pass");
    desk.write("p/problem.yaml", format!("{CURRENT}ans_is_output: true"));
    desk.referee("verify p").exits(1).prints("1 of 3 answers");
    desk.write("p/problem.yaml", format!("{CURRENT}ans_is_output: false"));
    desk.referee("verify p").exits(0).prints("Not checked: the answers, since ans_is_output is false");
}

#[test]
fn the_validators_must_pass_their_own_tests() {
    let desk = solved(CURRENT);
    desk.write("p/output_validator/check.sh", CHECKER).write("p/input_validators/range.sh", AT_MOST);
    cases(&desk, &[("p/data/invalid_output/odd", 1), ("p/data/valid_output/plain", 1)]);
    let tests = [
        ("invalid_input/large.in", "9999\n", "1\n", "invalid_input/large: no input validator refuses it"),
        ("invalid_output/odd.out", "3\n", "2\n", "invalid_output/odd: this wrong output is accepted"),
        ("valid_output/plain.out", "2\n", "3\n", "valid_output/plain: this right output is not accepted"),
    ];
    for (file, sound, ..) in tests {
        desk.write(&format!("p/data/{file}"), sound);
    }
    desk.referee("verify p").exits(0).prints("3 of 3 validator tests");
    for (file, sound, faulty, words) in tests {
        desk.write(&format!("p/data/{file}"), faulty);
        desk.referee("verify p").exits(1).prints(words).prints("2 of 3 validator tests");
        desk.write(&format!("p/data/{file}"), sound);
    }
}

#[test]
fn a_package_whose_cases_were_not_generated_says_so() {
    let desk = solved(CURRENT);
    fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    desk.referee("verify p").exits(1).prints("p has no case in data/secret");
    desk.write("p/generators/generators.yaml", "data: {}");
    desk.referee("verify p").exits(1).prints("run `bt generate`");
    fs::remove_dir_all(desk.path("p/data")).unwrap();
    desk.referee("run ./double --problem p").exits(2).says("run `bt generate`");
}

#[test]
fn a_plain_folder_has_input_validators_too() {
    let desk = Desk::new();
    cases(&desk, &[("p/sample/1", 1), ("p/secret/1", 6000)]);
    desk.write("p/submissions/accepted/double.sh", DOUBLE).write("p/input_validators/range.sh", AT_MOST);
    desk.referee("verify p").exits(1).prints("secret/1: the input is not valid").prints("1 of 2 inputs");
}
