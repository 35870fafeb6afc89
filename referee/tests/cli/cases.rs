//! `referee cases` and `referee stress`.

use crate::harness::Desk;
use crate::programs::{CLASSIC_MISTAKES, mistaken};
use crate::run::many_cases;

#[test]
fn a_generated_suite_is_repeatable_unique_and_as_ordered() {
    let desk = Desk::new();
    let order = "cases generate --dice 4-6 --iron 1 --rolls 3-7 --count 12 --hidden";
    let suite = desk.referee(&format!("{order} --seed 7 -j 1")).exits(0).stdout;
    desk.referee(&format!("{order} --seed 7 -j 4 --output new.yaml")).exits(0);
    assert_eq!(desk.read("new.yaml"), suite);
    assert_ne!(
        desk.referee(&format!("{order} --seed 8")).stdout.split_once('\n').unwrap().1,
        suite.split_once('\n').unwrap().1
    );
    assert_eq!(desk.referee(suite.lines().next().unwrap().strip_prefix("# referee ").unwrap()).stdout, suite);

    desk.referee("cases verify new.yaml --unique").exits(0).prints("12 cases checked");
    let json = desk.referee("run --cases new.yaml --json -").exits(0).json();
    assert_eq!(json["suites"][0]["hidden"], true);
    for (index, (case, record)) in
        json["cases"].as_array().unwrap().iter().zip(json["results"].as_array().unwrap()).enumerate()
    {
        let dice = case["dice"].as_array().unwrap();
        assert_eq!((dice.len(), dice.iter().filter(|die| die["face"] == "IRON").count()), (4 + index / 4, 1));
        assert!((3..=7).contains(&record["optimal"].as_u64().unwrap()));
    }
}

#[test]
fn an_order_that_cannot_be_met_ends_with_a_message_and_no_file() {
    let desk = Desk::new();
    for (order, cause) in [
        ("--dice 2 --rolls 60 --patience 200ms", "found only 0 of 10 boards"),
        ("--dice 15 --count 200000", "would not fit a suite"),
        ("--dice 16", "--dice must be from 2 to 15"),
        ("--dice 3 --iron 3", "--iron must be less than --dice"),
        ("--dice 5-3", "rising range"),
        ("--dice 3 --count 0", "--count must be from 1"),
    ] {
        desk.referee(&format!("cases generate {order} -o new.yaml")).exits(2).says(cause);
    }
    assert!(!desk.path("new.yaml").exists());
}

#[test]
fn verify_reports_each_kind_of_fault() {
    let desk = Desk::new();
    let tie = "  - { name: tie, dice: [{ x: 1, y: 3, face: IRON }, { x: 2, y: 3, face: SOUTH }] }\n";
    desk.write("s.yaml", many_cases(2) + tie);
    desk.referee("cases verify s.yaml")
        .exits(0)
        .prints("s/c1: duplicate: the same board as s/c0")
        .prints("s/tie: tie: two shortest");
    desk.referee("cases verify --cases s.yaml --unique").exits(1);
    desk.write("s.yaml", many_cases(1).replace("optimal: 1", "optimal: 2"));
    desk.referee("cases verify s.yaml").exits(1).prints("it stores 2, but a shortest solution has 1 roll");
    desk.write("s.yaml", many_cases(1).replace("WEST", "IRON"));
    desk.referee("cases verify s.yaml").exits(1).prints("s/c0: unsolvable");
}

#[test]
fn list_and_show_describe_the_built_in_cases() {
    let desk = Desk::new();
    desk.referee("cases list").exits(0).prints("statement 2 2-3 0-1 1-4").prints("expert runs only if named");
    desk.referee("cases list statement").exits(0).prints("statement/start-on-iron 3 1 4");
    desk.referee("cases show two-dice")
        .exits(0)
        .prints("y=0 [@0 WEST] . 1 TOP .")
        .prints("A shortest solution (1 roll): 0 RIGHT");
    assert_eq!(desk.referee("cases show statement/two-dice --puzzle").stdout, "2\n0 0 WEST\n2 0 TOP\n");
    desk.referee("cases show nothing").exits(2).says("no case is called nothing");
}

#[test]
fn exported_cases_import_as_they_were() {
    let desk = Desk::new();
    desk.referee("cases export statement --to out").exits(0);
    assert_eq!(
        (desk.read("out/two-dice.in"), desk.read("out/two-dice.out")),
        ("2\n0 0 WEST\n2 0 TOP\n".into(), "0 RIGHT\n".into())
    );
    desk.referee("cases import out -o back.yaml").exits(0);
    desk.referee("cases list back.yaml").prints("back/start-on-iron 3 1 4 back/two-dice 2 0 1");

    desk.write("s.yaml", many_cases(1).replace("c0", "../up"))
        .referee("cases export s.yaml --to out")
        .exits(0);
    assert!(desk.path("out/.._up.in").exists() && !desk.path("up.in").exists());
}

#[test]
fn an_export_replaces_only_its_own_files() {
    let desk = Desk::new();
    let export = |x: u8| {
        let dice = format!("[{{x: {x}, y: 0, face: WEST}}, {{x: {}, y: 0, face: TOP}}]", x + 2);
        desk.write("s.yaml", format!("cases: [{{name: a, dice: {dice}}}]"))
            .referee("cases export s.yaml --to out")
    };
    export(0).exits(0);
    export(1).exits(0);
    desk.write("out/a.out", "mine");
    export(0).exits(2).says("these files in out may be your own: a.out");
    assert_eq!([desk.read("out/a.in"), desk.read("out/a.out")], ["2\n1 0 WEST\n3 0 TOP\n", "mine"]);
}

#[test]
fn import_reads_each_foreign_form_and_checks_its_answers() {
    let desk = Desk::new();
    let test = |title: &str, answer: &str| {
        format!(
            r#"{{"title": {title}, "testIn": "2\n0 0 WEST\n2 0 TOP", "testOut": "{answer}", "isTest": true}}"#
        )
    };
    let tests = [test(r#""Two dice""#, "0 RIGHT"), test(r#"{"2": "Two dice"}"#, "0 RIGHT")].join(",");
    desk.write(
        "site.json",
        format!("\u{feff}{{\"lastVersion\": {{\"data\": {{\"testCases\": [{tests}]}}}}}}"),
    );
    desk.write("board.txt", "2\r\n0 0 north\r\n0 2 top\r\n")
        .write("icpc/secret/1.in", "2\n0 0 WEST\n2 0 TOP\n")
        .write("icpc/secret/1.ans", "0 RIGHT\r\n");
    let suite = desk.referee("cases import site.json board.txt icpc").exits(0).stdout;
    let names: Vec<&str> = suite.lines().filter_map(|line| line.strip_prefix("  - name: ")).collect();
    assert_eq!(names, ["Two-dice", "\"Two-dice (2)\"", "board", "secret-1"]);

    desk.write("icpc/secret/1.ans", "0 DOWN\n0 UP\n0 RIGHT\n")
        .write("icpc/stuck.in", "2\n0 0 IRON\n2 0 TOP\n");
    let ran = desk
        .referee("cases import icpc")
        .exits(1)
        .says("1.ans: the answer is not-shortest")
        .says("stuck.in: left out")
        .prints("optimal: 1");
    assert!(!ran.stdout.contains("stuck"));
    desk.write("icpc/bad.in", "2\n0 0 WEST\n").referee("cases import icpc").exits(2).says("icpc/bad.in");
    desk.write("site.json", "{}")
        .referee("cases import site.json")
        .exits(2)
        .says("site.json: missing field `lastVersion`");
}

#[test]
fn stress_finds_each_classic_mistake_on_a_small_board_and_saves_it() {
    let desk = Desk::new();
    desk.write("regressions.yaml", format!("# Keep this comment.\n{}", many_cases(1)));
    for mistake in CLASSIC_MISTAKES {
        let solver = mistaken(mistake);
        let ran =
            desk.referee(&format!("stress {solver} --max-dice 3")).exits(1).prints("A shortest solution");
        let id =
            ran.stdout.lines().find_map(|line| line.strip_prefix("regressions/")?.split_once(':')).unwrap().0;
        desk.referee(&format!("run {solver} --cases regressions.yaml --filter '{id}'")).exits(1);
    }
    desk.referee(&format!("run {} --cases regressions.yaml", mistaken("none"))).exits(0);
    assert!(desk.read("regressions.yaml").starts_with("# Keep this comment."));
}

#[test]
fn stress_shrinks_a_failure_to_the_dice_that_cause_it() {
    let desk = Desk::new();
    desk.script(
        "solver",
        &format!(
            "tee board.$$ | '{}' solve && [ $(grep -c BOTTOM board.$$) -lt 2 ]",
            crate::harness::REFEREE
        ),
    );
    desk.referee("stress ./solver").exits(1).prints("regressions/crash-2-dice: crash").prints("BOTTOM]");
}

#[test]
fn stress_passes_a_right_solver_and_saves_nothing() {
    let desk = Desk::new();
    desk.referee("stress reference --boards 20").exits(0).prints("No failure on 20 boards");
    assert!(!desk.path("regressions.yaml").exists());
    desk.write("mine.yaml", many_cases(1) + "weight: 2\n")
        .referee("stress false --save mine.yaml")
        .exits(2)
        .says("cannot add to mine.yaml");
}
