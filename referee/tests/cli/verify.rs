//! `referee verify`, and time limits that are inferred from a package's submissions.

use std::fs;

use crate::harness::{Desk, in_repository};
use crate::package::{CURRENT, DOUBLE, SMALL, legacy_subtasks, package};

fn submit(desk: &Desk, submissions: &[(&str, &str)]) {
    for (name, text) in submissions {
        desk.write(&format!("p/submissions/{name}"), text);
    }
}

#[test]
fn each_submission_is_held_to_its_folder_and_unknown_languages_are_named() {
    for version in ["", CURRENT] {
        let desk = package(&format!("{version}limits: {{time_limit: 0.2}}"));
        submit(
            &desk,
            &[
                ("accepted/double.sh", DOUBLE),
                ("accepted/double.cob", "STOP RUN."),
                ("wrong_answer/small.sh", SMALL),
                ("run_time_error/quits.sh", "exit 3"),
                ("time_limit_exceeded/spins.sh", "while :; do :; done"),
                ("drafts/idea.sh", "exit 3"),
            ],
        );
        desk.referee("verify p")
            .exits(0)
            .prints("4 of 4 submissions as expected; 1 skipped")
            .prints("Skipped accepted/double.cob")
            .prints("Nothing is expected of drafts/idea.sh");
    }
}

#[test]
fn a_surprise_is_exit_1_and_is_explained() {
    for version in ["", CURRENT] {
        let desk = package(version);
        submit(
            &desk,
            &[
                ("accepted/small.sh", SMALL),
                ("wrong_answer/double.sh", DOUBLE),
                ("wrong_answer/quits.sh", "exit 3"),
            ],
        );
        desk.referee("verify p --junit junit.xml")
            .exits(1)
            .prints(
                "accepted/small.sh: expected only accepted, but it got wrong-answer secret/2: wrong-answer",
            )
            .prints("wrong_answer/double.sh: expected wrong-answer, but")
            .prints("but it got crash")
            .prints("0 of 3 submissions as expected");
        assert!(desk.read("junit.xml").contains(r#"failures="3""#));
    }
}

#[test]
fn partial_credit_must_be_partial() {
    let desk = legacy_subtasks();
    submit(&desk, &[("accepted/double.sh", DOUBLE), ("partially_accepted/small.sh", SMALL)]);
    desk.referee("verify p").exits(0).prints("partially_accepted/small.sh wrong-answer 30");
    submit(&desk, &[("partially_accepted/small.sh", DOUBLE)]);
    desk.referee("verify p").exits(1).prints("expected part of the points, but it got them all");
}

#[test]
fn submissions_yaml_adds_expectations() {
    let desk = package(&format!("{CURRENT}type: scoring"));
    submit(&desk, &[("accepted/double.sh", DOUBLE), ("mixed/small.sh", SMALL)]);
    for (rules, code, words) in [
        ("mixed: {required: [WA], score: 50, sample: {permitted: [AC]}}", 0, "2 of 2"),
        ("'*/s*.{sh,py}': {score: [60, 100]}", 1, "expected 60 to 100 points, but it got 50"),
        ("mixed: {secret: {permitted: [AC]}}", 1, "expected only accepted in secret"),
        ("mixed: {message: off by one}", 1, "expected the validator to say"),
    ] {
        submit(&desk, &[("submissions.yaml", rules)]);
        desk.referee("verify p").exits(code).prints(words);
    }
    submit(&desk, &[("submissions.yaml", "mixed: {permited: [AC]}")]);
    desk.referee("verify p")
        .exits(2)
        .says(r#"p/submissions/submissions.yaml: mixed: unknown key "permited""#);
}

#[test]
fn a_missing_time_limit_is_inferred_once() {
    let desk = package(&format!("{CURRENT}limits: {{time_resolution: 7}}"));
    let log = desk.path("log");
    submit(&desk, &[("accepted/double.sh", &format!("{DOUBLE}; echo >> {}", log.display()))]);
    for _ in 0..2 {
        let ran = desk.referee("run ./double --problem p --filter sample --json -").exits(0).says("inferred");
        assert_eq!(ran.json()["suites"][0]["time_limit_ms"], 7000.0);
        assert_eq!(desk.read("log").len(), 3, "one run on each case, filtered out or not");
    }
    fs::rename(desk.path("p/submissions/accepted/double.sh"), desk.path("p/submissions/accepted/double.cob"))
        .unwrap();
    desk.referee("run ./double --problem p").exits(2).says("pass --time-limit");
    desk.referee("verify p").exits(3).says("no submission can be run here");
}

#[test]
#[ignore = "needs gcc and python3"]
fn the_example_package_verifies() {
    let example = in_repository("examples/pair-sum");
    Desk::new().referee(&format!("verify {example}")).exits(0).prints("3 of 3 submissions as expected");
}
