//! Marks for quality and speed, and the leaderboard.

mod latecomers;
mod leaderboard;
mod speed;

use crate::downloads::rows;
use crate::harness::{Desk, in_repository};
use crate::scores::folders::VIS;

const GRADE: &str = "grade class --problem tools --objective max";

/// Answers score their own number. The solution gives the input back, and the class gives multiples of it.
fn desk(marking: &str) -> Desk {
    let desk = Desk::new();
    desk.write("tools/sample/a.txt", "8\n").write("tools/open/b.txt", "100\n").script("tools/vis.sh", VIS);
    desk.write("tools/secret/zebra.txt", "7340\n").write("model.sh", "cat");
    for (name, answer) in [("ada", "2 * n"), ("bo", "n"), ("cy", "n / 2"), ("di", "n > 100 ? 0 : n")] {
        desk.write(&format!("class/{name}.sh"), format!("read -r n; echo $(({answer}))"));
    }
    desk.write("referee.yaml", format!("solution: model.sh\nmarking: {{ {marking} }}"));
    desk
}

#[track_caller]
fn scores(desk: &Desk, command: &str) -> String {
    rows(&desk.referee(&format!("{command} --csv -")).exits(0), &["score"]).join(" ")
}

#[test]
fn a_score_is_relative_to_the_best_known_and_a_failure_is_never_that() {
    for (against, objective, expected, rival) in [
        ("solution", "max", "ada|100 bo|100 cy|50 di|50", "the solution model.sh"),
        ("class", "max", "ada|100 bo|50 cy|25 di|25", "the best of these 4 submissions"),
        ("solution", "min", "ada|50 bo|100 cy|100 di|50", "the solution model.sh"),
        (
            "Both",
            "min",
            "ada|25 bo|50 cy|100 di|25",
            "the best of these 4 submissions and the solution model.sh",
        ),
    ] {
        let desk = desk(&format!("quality: {{ against: {against} }}"));
        let grade = GRADE.replace("max", objective);
        assert_eq!(scores(&desk, &grade), expected, "{against} {objective}");
        let next = if against == "solution" { "4 submissions on" } else { "these marks hold only if" };
        desk.referee(&grade).prints(&format!("Relative is the score against {rival} {next}"));
    }
}

#[test]
fn feedback_shows_each_step_from_the_relative_score_to_the_mark_and_no_hidden_case() {
    let desk = desk(
        "maximum: 20, late_penalty: 50%, quality: { weight: 60%, zero_at: 40%, full_at: 80% }, \
         students: { cy: { days_late: 1, adjust: 1, reason: agreed } }",
    );
    assert_eq!(scores(&desk, &format!("{GRADE} --feedback out --json g.json")), "ada|20 bo|20 cy|6.5 di|7");
    let feedback = crate::harness::flat(&desk.read("out/cy.txt"));
    for step in [
        "open: 4 of 4 secret: 4 of 4 quality: 3 of 12 together: 11 of 20",
        "less 50%: 5.5 of 20",
        "compared with the teacher's solution's, and higher is better. One that is as good or better counts as 100%",
        "from nothing at 40% to everything at 80%. Yours is 50% over 2 cases, which earns 25%.",
        "open/b (50 against 100)",
    ] {
        assert!(feedback.contains(step), "{step} in {feedback}");
    }
    desk.referee("report g.json --feedback pages --feedback-format html").exits(0);
    for text in [feedback, desk.read("pages/cy.html")] {
        assert!(
            text.contains("Yours is 50%") && !["zebra", "3670", "7340"].iter().any(|own| text.contains(own))
        );
    }
    let alone = "grade class/cy.sh --problem tools --objective max";
    assert_eq!(scores(&desk, alone), "cy|6.5");
    let for_gradescope = desk.referee(&format!("{alone} --gradescope -")).exits(0).json();
    let points =
        for_gradescope["tests"].as_array().unwrap().iter().map(|test| test["score"].as_f64().unwrap());
    assert_eq!((points.sum::<f64>(), &for_gradescope["score"]), (11.0, &11.0.into()));
}

#[test]
fn marks_against_the_class_wait_for_all_of_it_and_a_baseline_says_why_they_moved() {
    let desk = desk("quality: { against: both }");
    assert_eq!(scores(&desk, &format!("{GRADE} --shard 2/2 --json 2.json")), "bo| di|");
    desk.referee(&format!("{GRADE} --shard 1/2 --json 1.json"))
        .exits(0)
        .prints("on all shards gives the marks");
    assert_eq!(scores(&desk, "report 2.json --allow-missing"), "bo| di|");
    assert_eq!(scores(&desk, "report 1.json 2.json --json g.json"), "ada|100 bo|50 cy|25 di|25");
    desk.referee(&GRADE.replace("class", "class/bo.sh")).exits(2).says("cannot be marked alone");

    desk.write("class/ed.sh", "read -r n; echo $((4 * n))");
    desk.referee(&format!("{GRADE} --baseline g.json"))
        .prints("ada 100.00 50.00 quality (100 points, now 50)");
}

#[test]
fn merged_shards_take_the_solution_s_best_and_say_that_it_varied() {
    let desk = desk("quality: {}");
    assert_eq!(scores(&desk, &format!("{GRADE} --shard 1/2 --json 1.json")), "ada|100 cy|50");
    desk.write("model.sh", "read -r n; echo $((2 * n))");
    desk.referee(&format!("{GRADE} --shard 2/2 --json 2.json")).exits(0);
    assert_eq!(scores(&desk, "report 1.json 2.json"), "ada|100 bo|50 cy|25 di|25");
    desk.referee("report 1.json 2.json").prints("model.sh scored differently in the merged files");
    desk.referee(&format!("{GRADE} --shard 2/2 --json 2.json --solution cat")).exits(0);
    desk.referee("report 1.json 2.json").exits(2).says("their --solution differs");
}

#[test]
fn what_could_not_give_fair_marks_is_refused_before_a_submission_is_built() {
    for (marking, flags, why) in [
        ("", "", "no best score to grade against: to mark against the best known"),
        ("quality: { zero_at: 80%, full_at: 80% }", "", "zero_at must be below full_at"),
        ("quality: { weight: 0% }", "", "weight must be above 0%"),
        ("quality: { against: me }", "", "marking.quality.against"),
        ("quality: { against: class }", "--solution model.sh", "--solution has no effect"),
        ("quality: {}", "--solution class/di.sh", "on secret/zebra it gets wrong-answer"),
        ("quality: {}", "--solution nowhere.py", "the solution: nowhere.py is not"),
        ("quality: {}", "--solution notes --csv notes", "notes is an input"),
        ("quality: { weight: 90% }, speed: { weight: 20%, within: { 2x: 100% } }", "", "add up to over 100%"),
        ("speed: { within: { 2x: 100% } }", "", "weight"),
        ("speed: { weight: 20%, within: {} }", "", "needs a fastest step that earns 100%"),
        ("speed: { weight: 20%, within: { 2s: 100% } }", "", "\"2s\" is not a multiple"),
        ("speed: { weight: 20%, within: { 2: 100%, 3: 20%, 4: 50% } }", "", "and earn less"),
        ("speed: { weight: 20%, within: { 2x: 100% }, clock: wall }", "", "must be cpu or instructions"),
        (
            "quality: {}, speed: { weight: 9%, within: { 2x: 100% }, clock: instructions }",
            "",
            "in the sandbox",
        ),
        ("quality: {}, alias_secret: cs101", "", "needs 16 characters"),
        ("quality: {}", "--leaderboard b.md", "set marking.alias_secret"),
        ("quality: {}, alias_secret: 0123456789abcdef", "--leaderboard b.md --shard 1/2", "the whole class"),
        ("quality: {}", "--leaderboard b.md --single", "whole class, and this is one submission"),
        ("quality: {}", "--allow-missing", "--allow-missing has no effect"),
    ] {
        let desk = desk(marking);
        desk.write("notes", "").referee(&format!("{GRADE} --sources sources {flags}")).exits(2).says(why);
        assert!(!desk.path("sources/ada").exists(), "{marking}");
    }
    let desk = desk("quality: {}");
    desk.referee("grade class --cases statement").exits(2).says("needs a problem whose answers have scores");
    desk.write("referee.yaml", "marking: { quality: {} }")
        .referee(GRADE)
        .exits(2)
        .says("name it with --solution");
}

#[test]
fn a_key_with_nothing_under_it_is_not_passed_over() {
    let desk = desk("");
    desk.write("referee.yaml", "solution: model.sh\nmarking:\n  quality:\n");
    assert_eq!(scores(&desk, GRADE), "ada|100 bo|100 cy|50 di|50");
    desk.write("referee.yaml", desk.read("referee.yaml") + "  speed:\n");
    desk.referee(GRADE).exits(2).says("marking.speed: missing field `weight`");
}

#[test]
fn a_row_that_was_marked_by_hand_puts_no_other_mark_in_doubt() {
    let desk = desk("quality: { against: class }, students: { eve: { mark: 5, reason: read } }");
    let ran = desk.write("class/eve.txt", "an essay").referee(GRADE).exits(0);
    assert!(!ran.stdout.contains("review"), "{}", ran.stdout);
}

#[test]
fn a_kit_gives_the_rules_and_not_the_secret() {
    let desk = desk("quality: { full_at: 90% }, alias_secret: 0123456789abcdef");
    desk.referee("cases export --problem tools --objective max --to kit").exits(0);
    assert!(crate::harness::flat(&desk.read("kit/README.md")).contains("to everything at 90%"));
    assert!(!["0123456789", "model"].iter().any(|own| desk.read("kit/referee.yaml").contains(own)));
}

#[test]
fn a_kit_says_which_way_is_better_and_gives_the_time_factors() {
    let desk = desk("quality: {}, speed: { weight: 20%, within: { 2x: 100% } }");
    desk.referee("cases export --problem tools --objective min --to kit --time-factor python=3").exits(0);
    let readme = crate::harness::flat(&desk.read("kit/README.md"));
    for words in
        ["lower is better", "that score divided by yours", "a factor of 3 for python. For speed, your time"]
    {
        assert!(readme.contains(words), "{words} in {readme}");
    }
}

#[test]
fn the_teacher_s_page_has_the_cases_that_cost_quality_the_worst_first() {
    let desk = desk("quality: { against: class }");
    desk.referee(&format!("{GRADE} --html t.html")).exits(0);
    let page = desk.read("t.html");
    assert!(page.contains(">secret/zebra 0% (wrong-answer), open/b 50% (100 against 200)<"));
    assert!(!page.contains("100% (200 against 200)"));
}

#[test]
fn saved_marks_for_quality_and_speed_stay_as_they_were() {
    let sample = |name| in_repository(&format!("referee/tests/data/formats/{name}"));
    let desk = desk("");
    let saved = desk.referee(&format!("report {} --csv -", sample("merits.json"))).exits(0);
    assert_eq!(rows(&saved, &["score", "relative"]), ["ada|20|100", "bo|12.8|50", "cy|8.8|25", "di|2.8|25"]);
    desk.write("referee.yaml", std::fs::read(sample("merits.yaml")).unwrap());
    let now = desk.referee(&format!("{GRADE} --json -")).exits(0).json();
    let then: serde_json::Value =
        serde_json::from_slice(&std::fs::read(sample("merits.json")).unwrap()).unwrap();
    for pointer in ["/marking", "/solution", "/solvers/0/student/alias"] {
        assert_eq!(now.pointer(pointer).unwrap(), then.pointer(pointer).unwrap());
    }
}
