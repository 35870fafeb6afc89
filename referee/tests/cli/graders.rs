//! A legacy package's own grader.

use crate::harness::Desk;
use crate::package::{DOUBLE, SMALL, grouped};

/// Gives the square of the number of accepted parts, times its flag.
const SQUARES: &str = r#"n=$(grep -c '^AC 1$'); [ "$n" = 0 ] && echo "WA 0" || echo "AC $((n * n * $1))""#;

fn graded() -> Desk {
    let settings = [
        ("", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("secret", "grader_flags: accept_if_any_accepted"),
        ("secret/a", "grading: custom\ngrader_flags: 20\nrange: 0 20"),
        ("secret/b", "grading: custom\ngrader_flags: 15\nrange: 0 60"),
        ("secret/c", "grading: Custom\ngrader_flags: 20 free text\nrange: 0 20"),
    ];
    let desk = grouped("type: scoring", "testdata.yaml", &settings);
    desk.write("p/graders/squares.sh", SQUARES);
    desk
}

#[test]
fn it_gives_the_points_and_results_keep_them() {
    let desk = graded();
    desk.referee("run ./small --problem p --sandbox on --json results.json")
        .exits(1)
        .prints("35 of 100 points");
    desk.write("class/ana.sh", DOUBLE).write("class/ben.sh", SMALL);
    for shard in 1..=2 {
        desk.referee(&format!("grade class --problem p --shard {shard}/2 --json {shard}.json")).exits(0);
    }
    desk.write("p/graders/squares.sh", "echo AC 1");
    desk.referee("report results.json").prints("35 of 100 points");
    desk.referee("report 1.json 2.json").prints("ana 100.00").prints("ben 35.00");
    desk.referee("grade class --problem p").exits(0).prints("ana 3.00");
}

#[test]
fn shards_of_one_run_say_that_it_has_not_seen_them_together() {
    let desk = graded();
    for shard in 1..=2 {
        desk.referee(&format!("run ./double --problem p --shard {shard}/2 --json {shard}.json")).exits(0);
    }
    let why =
        "some points are missing, since the package's grader has not seen all of these cases in one run";
    for format in ["", "--markdown -", "--html -"] {
        desk.referee(&format!("report 1.json 2.json {format}"))
            .prints("has not seen all of these cases in one run");
    }
    let table = desk.referee("report 1.json 2.json --csv -").says(why);
    assert!(!table.stderr.contains("--strict"));
}

#[test]
fn verify_goes_by_its_verdicts() {
    let desk = graded();
    desk.write("p/submissions/accepted/double.sh", DOUBLE)
        .write("p/submissions/partially_accepted/small.sh", SMALL);
    desk.referee("verify p").exits(0).prints("partially_accepted/small.sh wrong-answer 35");
    desk.write("p/graders/squares.sh", "echo TLE 0");
    desk.referee("verify p").exits(1).prints("expected accepted, but it got time-limit").prints("0 of 2");
}

#[test]
fn its_faults_are_never_the_solvers() {
    let desk = graded();
    for (grader, words) in [
        ("echo oops >&2; exit 1", "the grader of data/secret/c exited with code 1: oops"),
        ("echo JE", r#"printed "JE", and not a verdict and a score"#),
        ("echo AC nan", "and not a verdict and a score"),
        ("echo AC 21", "gave 21 points, but the range ends at 20"),
    ] {
        desk.write("p/graders/squares.sh", grader).referee("run ./double --problem p").exits(3).prints(words);
    }
    desk.write("p/graders/other.sh", "")
        .referee("run ./double --problem p")
        .exits(2)
        .says("must hold one program");
}
