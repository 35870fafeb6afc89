//! The points that `referee.yaml` gives a plain folder's suites.

use crate::harness::{Desk, flat};
use crate::package::{CURRENT, DOUBLE, SMALL, cases, grouped, legacy_subtasks, package};

/// `small` passes the sample, `easy` and half of `hard`.
fn exercise(points: &str) -> Desk {
    let desk = Desk::new();
    cases(
        &desk,
        &[("p/sample/1", 1), ("p/secret/easy/1", 2), ("p/secret/hard/1", 3), ("p/secret/hard/2", 30)],
    );
    desk.script("small", SMALL).write("referee.yaml", format!("problem: p\n{points}"));
    desk
}

#[test]
fn a_suite_gives_its_points_as_a_group_does() {
    for (hard, total) in [
        ("'60'", "40 of 100 points"),
        ("{max_score: 60, score_aggregation: sum}", "70 of 100 points"),
        ("{max_score: 0.5, require_pass: [sample]}", "40 of 40.5 points"),
    ] {
        let desk = exercise(&format!("Points:\r\n  secret/easy/: 40\r\n  Secret/Hard: {hard}\r\n"));
        desk.referee("run ./small").exits(1).prints(total);
    }
    let desk = exercise("points: {cases: 5, secret/easy: 1, secret/hard: 2}");
    cases(&desk, &[("p/top", 4)]);
    desk.referee("run ./small").exits(1).prints("6 of 8 points");
}

#[test]
fn the_checker_stays_where_it_is_and_marks_can_be_reported_again() {
    let desk = exercise("validator: check.sh\npoints: {secret/easy: 4, secret/hard: 6}");
    desk.write("check.sh", r#"cmp -s - "$2" && exit 42; exit 43"#);
    desk.write("class/ana.sh", DOUBLE).write("class/ben.sh", SMALL);
    desk.referee("grade class --json grades.json").exits(0).prints("ana 100.00").prints("ben 40.00");
    desk.write("referee.yaml", "").referee("report grades.json").prints("ben 40.00");
}

#[test]
fn verify_shows_what_a_wrong_solution_would_earn() {
    let desk = exercise("points: {secret/easy: 40, secret/hard: 60}");
    desk.write("p/submissions/accepted/double.sh", DOUBLE)
        .write("p/submissions/partially_accepted/small.sh", SMALL);
    desk.referee("verify --wrong ./small").exits(0).prints("./small wrong-answer 40").prints("3 of 3");
}

#[test]
fn points_that_would_be_lost_or_guessed_are_refused() {
    for (points, words) in [
        ("{secret/easy: 40}", "points: secret/hard: the suite is not listed"),
        ("{easy: 40}", "there is no suite easy, but only sample, secret/easy, secret/hard"),
        ("{secret/easy: many, secret/hard: 1}", "secret/easy: max_score"),
        ("{secret/easy: -1, secret/hard: 1}", "secret/easy: max_score"),
        ("{secret/easy: {score: 1}, secret/hard: 1}", r#"unknown key "score""#),
        ("{secret/easy: , secret/hard: 1}", "it needs a number of points"),
    ] {
        exercise(&format!("points: {points}")).referee("run ./small").exits(2).says(words);
    }
    let desk = package("");
    desk.write("referee.yaml", "points: {secret: 1}");
    desk.referee("run ./small --problem p").exits(2).says("remove `points`");
    desk.referee("run").exits(2).says("`points` in referee.yaml needs --problem");
}

/// What `small` is told, in text and on Gradescope.
fn told(desk: &Desk) -> [String; 2] {
    desk.write("class/ana.sh", SMALL);
    desk.referee("grade class --problem p --feedback out").exits(0);
    desk.referee("grade class/ana.sh --problem p --gradescope out.json").exits(0);
    [desk.read("out/ana.txt"), desk.read("out.json").replace("\\n", " ")].map(|text| flat(&text))
}

#[test]
fn feedback_gives_the_rule_behind_each_groups_points() {
    let needs_b = [
        ("secret/a", "max_score: 10\nscore_aggregation: sum"),
        ("secret/b", "max_score: 30"),
        ("secret/c", "max_score: 60\nrequire_pass: [secret/b, sample]"),
    ];
    let desk = grouped(&format!("{CURRENT}type: scoring"), "test_group.yaml", &needs_b);
    cases(&desk, &[("p/data/secret/c/1", 4)]);
    let [text, gradescope] = told(&desk);
    for (accepted, rule) in [
        ("1 of 1 case", "The cases' points are added up."),
        ("1 of 2 cases", "All must pass to earn any points."),
        (
            "1 of 1 case",
            "All must pass to earn any points. It earns nothing here, since it needs every case of secret/b to pass.",
        ),
    ] {
        assert!(text.contains(&format!("{accepted} accepted. {rule}")), "{text}");
        assert!(gradescope.contains(rule), "{gradescope}");
    }
}

#[test]
fn feedback_says_why_a_passed_group_is_left_out_of_the_total() {
    let desk = legacy_subtasks();
    desk.write("p/data/secret/testdata.yaml", "on_reject: break\ngrader_flags: sum");
    cases(&desk, &[("p/data/secret/c/1", 4)]);
    let [text, _] = told(&desk);
    for words in [
        "secret/c: 20 of 20 together: 30 of 100",
        "1 of 2 cases accepted. All must pass to earn any points, since the worst case counts. That gives 0%.",
        "left out of the total, since nothing counts after secret/b, which failed.",
        "together: In secret, the groups are added up, up to the first that fails.",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert_eq!(text.matches("left out").count(), 1);
}
