//! What is in the source of a page. `browser-tests/` checks how it behaves.

use serde_json::{Value, json};

use crate::harness::{Desk, TWO_DICE};

const OPEN_SUITE: &str =
    "cases: [{name: open-case, dice: [{x: 0, y: 0, face: WEST}, {x: 2, y: 0, face: TOP}]}]";

fn data(page: &str, id: &str) -> Value {
    let (_, rest) = page.split_once(&format!(r#"<script id="{id}" type="application/json">"#)).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_holds_the_positions_of_the_answer_and_of_a_shortest_solution() {
    let desk = Desk::new();
    desk.script("wrong", r"printf '0 DOWN\n1 LEFT\n'; echo thinking >&2");
    let page = desk.referee(&format!("run ./wrong {TWO_DICE} --html -")).exits(1).stdout;
    assert!(page.starts_with("<!doctype html>"));
    let replays = &data(&page, "grid-data")["replays"];
    assert_eq!(replays["starts"], json!([{"dice": [[0, 5], [2, 0]], "rossi": 0, "group": 0b01}]));
    assert_eq!(replays["tracks"], json!([[[0, 3, 4, 5, 0b01]], [[0, 1, 1, 0, 0b11]]]));
    let story = &replays["stories"][0];
    assert_eq!([&story["refused"], &story["failedRoll"]], [&json!([1, 0]), &json!(2)]);
    assert_eq!(story["stderr"], "thinking");
    assert!(!page.contains("To stay small"));
}

#[test]
fn names_and_output_never_become_markup() {
    let desk = Desk::new();
    desk.script("<img src=x>", "echo '</script><img src=x>'; echo '<!--<script><img src=x>' >&2");
    desk.write("<img>.yaml", OPEN_SUITE.replace("open-case", "'</script><img src=x>'"));
    let page = desk.referee(r#"run "./<img src=x>" --cases "<img>.yaml" --html -"#).exits(1).stdout;
    assert!(!page.contains("<img") && !page.contains("<!--"));
    assert_eq!(data(&page, "grid-data")["cases"][0]["id"], "<img>/</script><img src=x>");
}

#[test]
fn a_students_page_holds_nothing_of_a_hidden_suite_or_of_other_students() {
    let desk = Desk::new();
    desk.write("cases/open.yaml", OPEN_SUITE);
    desk.script("class/first", "cat >&2; echo 0 DOWN").script("class/second", "echo 0 RIGHT");
    let pages = [
        "{x: 3, y: 0, face: EAST}, {x: 1, y: 1, face: TOP}",
        "{x: 0, y: 0, face: TOP}, {x: 2, y: 0, face: EAST}",
    ]
    .map(|dice| {
        desk.write(
            "cases/exam.yaml",
            format!("hidden: true\ncases: [{{name: secret-case, dice: [{dice}]}}]"),
        );
        desk.referee(
            "grade class --cases cases --sandbox off --feedback out --feedback-format html --html all.html",
        )
        .exits(0);
        assert!(desk.read("all.html").contains("secret-case"));
        desk.read("out/first.html")
    });
    assert!(desk.path("out/second.html").exists() && !desk.path("out/first.txt").exists());
    let grid = data(&pages[0], "grid-data");
    assert_eq!(grid["solvers"], json!(["first"]));
    assert_eq!(grid["cases"].as_array().unwrap().len(), 1);
    assert!(pages[0].contains("exam (hidden)") && !pages[0].contains("secret-case"));

    // Two hidden boards with one verdict give one page, but for the time taken on the open case.
    let untimed = pages
        .map(|page| page.replace(&data(&page, "grid-data")["cases"][0]["results"][0][2].to_string(), ""));
    assert!(untimed[0] == untimed[1], "a hidden board changed the page");
}

#[test]
fn a_student_whose_work_cannot_be_run_is_told_why() {
    let desk = Desk::new();
    desk.write("class/empty/notes.txt", "later");
    desk.referee(&format!("grade class {TWO_DICE} --sandbox off --feedback out --feedback-format HTML"))
        .exits(0);
    let page = desk.read("out/empty.html");
    assert!(
        page.contains("No score yet") && page.contains("notes.txt") && !page.contains(r#"id="grid-data""#)
    );
}

#[test]
fn a_page_that_cannot_be_written_is_refused_before_the_run() {
    let desk = Desk::new();
    desk.script("solver", "touch ran");
    desk.referee("run ./solver --html missing/page.html").exits(2).says("cannot write missing/page.html");
    assert!(!desk.path("ran").exists());
    desk.referee("grade . --feedback-format html").exits(2).says("--feedback <DIR>");
}

#[test]
fn saved_results_give_the_same_page_as_the_run() {
    let desk = Desk::new();
    for command in
        [&format!("run {TWO_DICE}"), &format!("bench {TWO_DICE} --runs 2"), "duel greedy random --games 2"]
    {
        desk.referee(&format!("{command} --json saved.json --html live.html")).exits(0);
        assert!(
            desk.referee("report saved.json --html -").exits(0).stdout == desk.read("live.html"),
            "{command}"
        );
    }
}

#[test]
fn a_page_tells_what_broke_since_the_baseline() {
    let desk = Desk::new();
    desk.script("solver", "echo 0 RIGHT")
        .referee(&format!("run ./solver {TWO_DICE} --json old.json"))
        .exits(0);
    desk.script("solver", "echo 0 DOWN")
        .referee(&format!("run ./solver {TWO_DICE} --baseline old.json --html -"))
        .exits(1)
        .prints("<li>Verdict gate failed against old.json: 1 broke.</li>")
        .prints("<td>broke</td><td>statement/two-dice</td>");
}

#[test]
fn a_long_tournament_keeps_500_games_and_a_rare_forfeit_among_them() {
    let desk = Desk::new();
    desk.referee("duel greedy random --games 2 --time-limit 20s --json two.json").exits(0);
    let mut saved = desk.read_json("two.json");
    let forfeit = |number: u32| {
        json!({
            "number": number, "seed": number.div_ceil(2), "players": [1 - number % 2, number % 2], "scores": [-1, 8],
            "ending": if number == 600 { "crash" } else { "timeout" }, "explanation": "", "moves": [], "times_us": [],
        })
    };
    saved["setup"]["games_per_pairing"] = 600.into();
    saved["games"].as_array_mut().unwrap().extend((3..=600).map(forfeit));
    let page = desk.write("all.json", saved.to_string()).referee("report all.json --html -").exits(0).stdout;
    assert!(page.contains("keeps 500 of the 600 games, with 498 of the 598 forfeits"));
    let games = data(&page, "game-data");
    assert_eq!([&games[0]["number"], &games[499]["number"]], [1, 600]);
}
