//! `referee report` and `--shard`: saved results are read back, merged, or refused with a reason.

use serde_json::{Value, json};

use crate::harness::{Desk, TWO_DICE};
use crate::run::many_cases;

const MINIMAL: &str = r#"{"format": 1,
 "results": [{"solver": "./a.out", "case": "statement/two-dice", "verdict": "accepted", "message": "",
              "rolls": 1, "optimal": 1, "failed_roll": null, "wall_ms": 0.61, "cpu_ms": 0.48, "peak_kib": 1932}]}"#;

const TWO_SOLVERS: &str = "run 'echo 0 RIGHT' 'echo 0 DOWN' --cases a.yaml --cases b.yaml";

fn desk_with_two_suites() -> Desk {
    let desk = Desk::new();
    desk.write("a.yaml", many_cases(2)).write("b.yaml", many_cases(5));
    desk
}

fn without_usage(mut results: Value) -> Value {
    for record in results["results"].as_array_mut().unwrap() {
        record.as_object_mut().unwrap().retain(|key, _| !key.ends_with("_ms") && key != "peak_kib");
    }
    results
}

#[test]
fn a_saved_run_is_shown_and_saved_again_exactly_as_it_was() {
    let desk = desk_with_two_suites();
    let ran = desk.referee(&format!("{TWO_SOLVERS} --json saved.json")).exits(1);
    assert_eq!(desk.referee("report saved.json --json again.json").exits(1).stdout, ran.stdout);
    assert_eq!(desk.read("again.json"), desk.read("saved.json"));
}

#[test]
fn a_file_with_only_the_promised_fields_opens_in_any_encoding() {
    let utf16: Vec<u8> = format!("\u{feff}{MINIMAL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_mark = format!("\u{feff}{}", MINIMAL.replace('\n', "\r\n")).into_bytes();
    for bytes in [MINIMAL.into(), with_mark, utf16] {
        Desk::new()
            .referee_with_stdin("report -", bytes)
            .exits(0)
            .prints("statement/two-dice accepted 1/1 0.61 ms 0.48 ms 1.9 MiB");
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_name_and_the_cause() {
    let with = |key: &str, value: Value| {
        let mut file: Value = serde_json::from_str(MINIMAL).unwrap();
        file[key] = value;
        file.to_string()
    };
    let record = json!({"solver": "s", "case": "c", "verdict": "crash"});
    for (text, cause) in [
        (String::new(), "is not a results file"),
        (MINIMAL[..100].to_owned(), "line 2"),
        (with("format", json!(2)), "format 2 is unknown"),
        (MINIMAL.replace("accepted", "fine"), "unknown variant `fine`"),
        (MINIMAL.replace("0.61", "-1"), "not a possible time"),
        (with("results", json!([record, record])), "the result of s on c is repeated"),
        (with("cases", json!([{"id": "c"}, {"id": "c"}])), "case c is listed twice"),
        (with("partial_credit", json!(7)), "from 0 to 1"),
        (with("part", json!({"shards": [], "whole": ""})), "one shard or more"),
        (with("part", json!({"shards": ["1/0"], "whole": ""})), "is not K/N"),
    ] {
        Desk::new().write("bad.json", text).referee("report bad.json").exits(2).says("bad.json").says(cause);
    }
}

#[test]
fn merged_shards_equal_one_run_even_if_some_are_empty() {
    let desk = desk_with_two_suites();
    let whole = without_usage(desk.referee(&format!("{TWO_SOLVERS} --json -")).json());
    for of in [3, 8] {
        let mut files = String::new();
        for number in (1..=of).rev() {
            desk.referee(&format!("{TWO_SOLVERS} --shard {number}/{of} --json {number}.json"))
                .exits(i32::from(number <= 7));
            files += &format!(" {number}.json");
        }
        assert_eq!(without_usage(desk.referee(&format!("report {files} --json -")).exits(1).json()), whole);
    }
}

#[test]
fn shards_of_a_class_split_its_submissions() {
    let desk = Desk::new();
    desk.script("class/ann", "echo 0 RIGHT").script("class/bob", "exit 1").script("class/cy", "echo 0 RIGHT");
    let grade = format!("grade class {TWO_DICE} --sandbox off");
    for number in 1..=4 {
        desk.referee(&format!("{grade} --shard {number}/4 --json {number}.json")).exits(0);
    }
    assert_eq!(desk.read_json("2.json")["solvers"].as_array().unwrap().len(), 1);
    let merged = desk.referee("report 4.json 3.json 1.json 2.json --json -").exits(0).json();
    assert_eq!(without_usage(merged), without_usage(desk.referee(&format!("{grade} --json -")).json()));
}

#[test]
fn missing_and_repeated_shards_are_named() {
    let desk = desk_with_two_suites();
    for number in 1..=4 {
        desk.referee(&format!("run 'echo 0 RIGHT' --cases b.yaml --shard {number}/4 --json {number}.json"));
    }
    desk.referee("report 1.json 3.json").exits(2).says("shards 2/4, 4/4 are missing");
    desk.referee("report 1.json 2.json 3.json ./3.json")
        .exits(2)
        .says("shard 3/4 is repeated, in 3.json, ./3.json; shard 4/4 is missing");
    desk.referee("report 3.json 1.json --allow-missing --json odd.json").exits(0).prints("3 of 3 accepted");
    let records = desk.referee("report 4.json odd.json 2.json --json -").exits(0).records();
    let cases: Vec<&str> = records.iter().map(|record| record["case"].as_str().unwrap()).collect();
    assert_eq!(cases, ["b/c0", "b/c1", "b/c2", "b/c3", "b/c4"]);
}

#[test]
fn files_that_do_not_belong_together_are_refused() {
    let desk = desk_with_two_suites();
    desk.referee("run true --cases b.yaml --shard 1/2 --json first.json");
    for (arguments, cause) in [
        ("true --cases b.yaml --shard 2/3", "different splits"),
        ("true --cases a.yaml --shard 2/2", "different solvers or cases"),
        ("false --cases b.yaml --shard 2/2", "different solvers or cases"),
        ("true --cases b.yaml --shard 2/2 --time-limit 9s", "different limits"),
        ("true --cases b.yaml", "the other a whole run"),
    ] {
        desk.referee(&format!("run {arguments} --json second.json"));
        desk.referee("report first.json second.json").exits(2).says("second.json").says(cause);
    }
}

#[test]
fn whole_runs_merge_unless_they_overlap_or_disagree_on_a_board() {
    let desk = desk_with_two_suites();
    desk.referee("run 'echo 0 RIGHT' --cases a.yaml --json right.json");
    desk.referee("run true --cases a.yaml --json mute.json");
    desk.referee("report right.json mute.json").exits(1).prints("RIGHT: 2 of 2").prints("true: 0 of 2");
    desk.referee("report right.json right.json").exits(2).says("echo 0 RIGHT on a/c0 is repeated");
    desk.write("other.json", desk.read("mute.json").replace("WEST", "EAST"));
    desk.referee("report right.json other.json").exits(2).says("case a/c0 is not the same");
}

#[test]
fn a_shard_outside_its_split_is_bad_usage() {
    for shard in ["0/4", "5/4", "1/0", "2", "a/b"] {
        Desk::new().referee(&format!("run --shard {shard}")).exits(2).says("such as 2/8");
    }
}

#[test]
fn verbose_lists_every_change_in_a_summary_too() {
    let desk = Desk::new();
    let case = |number| {
        format!("{{name: c{number}, dice: [{{x: 0, y: 0, face: WEST}}, {{x: 2, y: 0, face: TOP}}]}}")
    };
    desk.write("many.yaml", format!("cases: [{}]", (1..=32).map(case).collect::<Vec<_>>().join(", ")));
    desk.script("solver", "echo 0 RIGHT").referee("run ./solver --cases many.yaml --json old.json").exits(0);
    desk.script("solver", "echo 0 DOWN").referee("run ./solver --cases many.yaml --json new.json").exits(1);
    let summary =
        |flag: &str| desk.referee(&format!("report new.json --baseline old.json --markdown - {flag}"));
    summary("").prints("and 12 more");
    assert_eq!(summary("--verbose").stdout.matches("| broke | many/").count(), 32);
}
