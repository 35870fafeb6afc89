//! Suite files: as people save them, as they get them wrong, and as they might abuse them.

use crate::harness::Desk;

const CLEAN: &str = "\
format: 1
weight: 2
hidden: true
time_limit: 5s
cases:
  - name: two-dice
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 0, face: TOP }
    optimal: 1
";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_way_of_saving_a_suite_reads_the_same() {
    let read = |file: &str, content: &[u8]| {
        let json = Desk::new()
            .write(&format!("in/{file}"), content)
            .referee("run 'echo 0 RIGHT' --cases in --json -")
            .exits(0)
            .json();
        (json["suites"].clone(), json["cases"].clone(), json["results"][0]["optimal"].clone())
    };
    let expected = read("s.yaml", CLEAN.as_bytes());
    assert_eq!(
        expected.0,
        serde_json::json!([{"name": "s", "weight": 2.0, "hidden": true, "time_limit_ms": 5000.0}])
    );
    for variant in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "  # note\n\n"),
        CLEAN.replace("WEST", "west").replace("x:", "X:").replace("cases", "Cases").replace("true", "Yes"),
        CLEAN.replace(": 0", ": \"0\"").replace(": 1", ": '1'").replace(": 2", ": \" 2\""),
        CLEAN.replace(": ", ":\u{a0}"),
        CLEAN.replace('\n', &format!(" # {}\n", "[".repeat(70))),
        format!("---\n{}", CLEAN.replace(": ", ":\t")),
    ] {
        assert_eq!(read("s.yaml", variant.as_bytes()), expected, "{variant}");
    }
    assert_eq!(read("s.YML", &utf16(&CLEAN.replace('\n', "\r\n"))), expected);
}

#[test]
fn a_bad_suite_is_exit_2_with_its_file_place_and_cause_before_any_solver_runs() {
    let sixteen: String =
        (0..14).map(|n| format!("      - {{ x: {}, y: {}, face: TOP }}\n", n % 4, n / 4)).collect();
    let desk = Desk::new();
    desk.script("spy", "touch ran").write("a.yaml", CLEAN);
    for (suite, place, cause) in [
        (CLEAN.replace("TOP }", "TOP ]"), "line 9", "did not find expected"),
        (CLEAN.replace("optimal", "optimum"), "line 10", "unknown field `optimum`"),
        (CLEAN.replace("x: 2", "x: 4"), "line 9", "4 is off the board"),
        (CLEAN.replace("x: 2", "x: -1"), "line 9", "-1 is off the board"),
        (CLEAN.replace("x: 2", "x: 1.5"), "line 9", "not a whole number"),
        (CLEAN.replace("WEST", "LEFT"), "line 8", "LEFT"),
        (CLEAN.replace("x: 2", "x: 0"), "case \"two-dice\"", "(0,0)"),
        (CLEAN.replace("      - { x: 2, y: 0, face: TOP }\n", ""), "case \"two-dice\"", "2 to 15"),
        (CLEAN.replace("    optimal", &(sixteen + "    optimal")), "case \"two-dice\"", "2 to 15"),
        (CLEAN.to_owned() + CLEAN.split_once("cases:\n").unwrap().1, "\"two-dice\"", "duplicate name"),
        (CLEAN.replace("5s", "5"), "line 4", "such as 2s"),
        (CLEAN.replace("weight: 2", "weight: -2"), "line 2", "not a number from 0"),
        (CLEAN.replace("    dice", "\tdice"), "line 7", "spaces, not tabs"),
        (CLEAN.replace("format: 1", "format: 2"), "format 2", "reads format 1"),
        (
            CLEAN.replace("format", "fromat"),
            "line 1",
            "expected one of format, weight, hidden, time_limit, cases",
        ),
        (CLEAN.replace("x: 2", "x:2"), "line 9", "a colon needs a space"),
        (format!("cases: {}", r#"["]","#.repeat(1000)), "line 1", "nest more than 64 deep"),
        (format!("cases: &a {}", "['it''s]',".repeat(1000)), "line 1", "nest more than 64 deep"),
        (format!("cases:\n{}a", "- ".repeat(1000)), "line 2", "nest more than 64 deep"),
        (String::new(), "b.yaml", "missing field `cases`"),
        (format!("cases: {}", "[".repeat(100_000)), "line 1", "nest more than 64 deep"),
    ] {
        desk.write("b.yaml", suite)
            .referee("run ./spy --cases a.yaml --cases b.yaml")
            .exits(2)
            .says("b.yaml")
            .says(place)
            .says(cause);
    }
    desk.write("other/a.yml", CLEAN)
        .referee("run ./spy --cases a.yaml --cases other")
        .exits(2)
        .says("two suites are called a");
    assert!(!desk.path("ran").exists());
}

#[test]
fn aliases_work_but_bombs_and_huge_files_are_refused() {
    let desk = Desk::new();
    desk.write("s.yaml", CLEAN.replace(" dice:", " dice: &d") + "  - { name: again, dice: *d }\n");
    desk.referee("run --cases s.yaml").exits(0).prints("2 of 2");

    let layer = |n: usize| format!("  - &a{} [{}]\n", n + 1, vec![format!("*a{n}"); 9].join(", "));
    desk.write("s.yaml", format!("cases:\n  - &a0 [x]\n{}", (0..30).map(layer).collect::<String>()));
    desk.referee("run --cases s.yaml").exits(2).says("line 2");
    std::fs::File::create(desk.path("huge.json")).unwrap().set_len(1 << 30).unwrap();
    desk.referee("report huge.json").exits(2).says("not a results file");
    desk.referee("run --cases /dev/zero").exits(2).says("over the limit of 64.0 MiB");
}

#[test]
fn a_faulty_case_is_a_judge_error_and_convicts_no_one() {
    let desk = Desk::new();
    for stored in [0, 3] {
        desk.write("s.yaml", CLEAN.replace("optimal: 1", &format!("optimal: {stored}")));
        desk.referee("run --cases s.yaml")
            .exits(3)
            .prints(&format!("case s/two-dice stores optimal: {stored}, but a shortest solution has 1 roll"));
    }
    for suite in [CLEAN.to_owned(), CLEAN.replace("optimal: 1", "")] {
        desk.write("s.yaml", suite.replace("WEST", "IRON"));
        desk.referee("run --cases s.yaml").exits(3).prints("judge-error").prints("has no solution");
    }
}

#[test]
fn a_case_that_the_reference_cannot_decide_in_time_is_a_judge_error() {
    let faces = ["BOTTOM", "NORTH", "EAST", "BOTTOM", "WEST"];
    let dice: String = (0..15)
        .map(|n| format!("      - {{ x: {}, y: {}, face: {} }}\n", n % 4, n / 4, faces[n % 5]))
        .collect();
    let desk = Desk::new();
    desk.write("s.yaml", format!("cases:\n  - name: hard\n    dice:\n{dice}"));
    desk.referee("run false --cases s.yaml --search-limit 1us")
        .exits(3)
        .prints("could not decide case s/hard");
}
