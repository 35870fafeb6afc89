//! The example autograder, laid out and run as Gradescope does.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::harness::{Desk, REFEREE, Ran, in_repository};

const EXAM: &str =
    "hidden: true\ncases: [{name: codeword, dice: [{x: 3, y: 1, face: SOUTH}, {x: 2, y: 0, face: TOP}]}]";

fn run(desk: &Desk, script: &str) -> Ran {
    let path = format!("{}:{}", desk.path("stubs").display(), std::env::var("PATH").unwrap());
    desk.program(desk.path(script))
        .env("AUTOGRADER", desk.path(""))
        .env("PATH", path)
        .output()
        .unwrap()
        .into()
}

/// After `setup.sh`, with an `apt-get` that installs nothing and an archive that links to the tested binary.
fn container() -> Desk {
    let desk = Desk::new();
    desk.write("source/exam.yaml", EXAM).write("release/bin/.keep", "").script("stubs/apt-get", "true");
    for file in ["setup.sh", "run_autograder", "referee.yaml"] {
        let example = in_repository(&format!("examples/gradescope/{file}"));
        symlink(example, desk.path(&format!("source/{file}"))).unwrap();
    }
    symlink(REFEREE, desk.path("release/bin/referee")).unwrap();
    let pack = ["-czf", "source/dice-referee-0.tar.gz", "release"];
    Ran::from(desk.program("tar").args(pack).output().unwrap()).exits(0);
    run(&desk, "source/setup.sh").exits(0);
    desk
}

fn autograde(desk: &Desk) -> Value {
    run(desk, "source/run_autograder").exits(0);
    desk.read_json("results/results.json")
}

#[track_caller]
fn assert_no_score(results: &Value, message: &str) {
    let output = results["output"].as_str().unwrap();
    assert!(results.get("score").is_none() && results.get("tests").is_none(), "{results}");
    assert!(output.contains("not a zero") && output.contains(message), "{results}");
}

#[test]
fn a_submission_gets_its_score_and_nothing_of_the_hidden_suite() {
    let desk = container();
    desk.write("submission/dice.sh", "tee /dev/stderr | grep -q SOUTH && echo 0 UP");
    let results = autograde(&desk);
    assert_eq!(results["score"], 50.0, "{results}");
    assert_eq!(results["output"], "File run: dice.sh\n");
    assert_eq!(results["tests"][1]["visibility"], "after_published");
    assert!(!results.to_string().contains("codeword"));
}

#[test]
fn whatever_goes_wrong_there_is_a_message_and_no_score() {
    let desk = container();
    assert_no_score(&autograde(&desk), "did not finish");
    desk.write("submission/report.pdf", "%PDF");
    assert_no_score(&autograde(&desk), "report.pdf");

    desk.write("submission/dice.sh", "echo 0 RIGHT")
        .write("source/exam.yaml", EXAM.replace("SOUTH", "SECRET"));
    let results = autograde(&desk);
    assert_no_score(&results, "did not finish");
    assert!(!results.to_string().contains("SECRET"));
    run(&desk, "source/setup.sh").exits(2);

    fs::remove_file(desk.path("referee/bin/referee")).unwrap();
    assert_no_score(&autograde(&desk), "could not start");
}
