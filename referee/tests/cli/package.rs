//! Packages and plain folders of cases: reading them, judging on them, and grading with them.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::harness::{Desk, flat, in_repository};

pub const DOUBLE: &str = "read -r n; echo $((2 * n))";
/// Right below 10.
pub const SMALL: &str = "read -r n; echo $((2 * n % 20))";
pub const CURRENT: &str = "problem_format_version: 2025-09\n";

/// Cases that ask for twice a number, each at a path.
pub fn cases(desk: &Desk, cases: &[(&str, u32)]) {
    for (path, number) in cases {
        desk.write(&format!("{path}.in"), format!("{number}\n"));
        desk.write(&format!("{path}.ans"), format!("{}\n", 2 * number));
    }
}

/// The package `p`, with a sample and two secret cases, and the solvers `double` and `small`.
pub fn package(problem_yaml: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", problem_yaml).script("double", DOUBLE).script("small", SMALL);
    cases(&desk, &[("p/data/sample/1", 1), ("p/data/secret/1", 2), ("p/data/secret/2", 4321)]);
    desk
}

/// As [`package`], with groups of which `small` passes `a`, half of `b`, and nothing of `c`.
pub fn grouped(problem_yaml: &str, file: &str, settings: &[(&str, &str)]) -> Desk {
    let desk = package(problem_yaml);
    fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    cases(
        &desk,
        &[
            ("p/data/secret/a/1", 2),
            ("p/data/secret/b/1", 3),
            ("p/data/secret/b/2", 30),
            ("p/data/secret/c/1", 40),
        ],
    );
    for (group, text) in settings {
        desk.write(&format!("p/data/{group}/{file}"), text);
    }
    desk
}

pub fn legacy_subtasks() -> Desk {
    let settings = [
        ("", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100"),
        ("secret", "grader_flags: first_error accept_if_any_accepted"),
        ("secret/a", "on_reject: break\naccept_score: 30\ngrader_flags: min"),
        ("secret/b", "on_reject: break\naccept_score: 50\ngrader_flags: min"),
        ("secret/c", "on_reject: break\naccept_score: '20'\ngrader_flags: min"),
    ];
    grouped("type: scoring", "testdata.yaml", &settings)
}

fn column(records: &[Value], key: &str) -> Value {
    records.iter().map(|record| record[key].clone()).collect()
}

/// Each student's score, from `grade` of the folder `class`.
fn scores(desk: &Desk, flags: &str) -> Vec<String> {
    let csv = desk.referee(&format!("grade class --problem p --csv - {flags}")).exits(0).stdout;
    let mut sheet = csv::Reader::from_reader(csv.as_bytes());
    let score = sheet.headers().unwrap().iter().position(|name| name == "score").unwrap();
    sheet.records().map(|row| row.unwrap()[score].to_owned()).collect()
}

#[test]
fn a_plain_folder_needs_no_set_up_and_a_wrong_answer_explains_itself() {
    let desk = package("");
    desk.write("f/a.in", "3\n").write("f/a.out", "6").write("f/b.in", "12\n").write("f/b.ans", "24\n");
    desk.referee("run ./double --problem f").exits(0).prints("2 of 2 accepted");
    desk.referee("run ./small --problem f --html page.html").exits(1).prints(
        r#"b: wrong-answer line 1: expected "24", but got "4" The input: | 12 Expected: | 24 Got: | 4"#,
    );
    assert!(desk.read("page.html").contains(r#""marked":["","24",""]"#));
    desk.write("referee.yaml", "problem: f");
    desk.referee("run ./double").exits(0).prints("2 of 2 accepted");
    desk.referee("run").exits(2).says("the reference solves only CodinDice");
}

#[test]
fn a_wrong_answer_shows_the_lines_around_its_first_difference_also_from_a_saved_file() {
    let desk = Desk::new();
    let numbers = |last: u32| (1..=last).map(|number| format!("é\t{number}\r\n")).collect::<String>();
    desk.write("f/a.in", numbers(12)).write("f/a.ans", numbers(12));
    desk.script("wrong", "sed s/10/ten/").script("short", "head -n 1");
    let live = desk.referee("run ./wrong ./short --problem f --json saved.json").exits(1).stdout;
    let around = "Got:\n   7 | é    7\n   8 | é    8\n   9 | é    9\n  10 | é    ten\n            ^^^\n  11 | é    11\n";
    for lines in ["  | é    12\n  Expected:", around, "Got:\n  1 | é    1\n  2 | \n      ^ ends here\n"] {
        assert!(live.contains(lines), "{lines}: {live}");
    }
    assert_eq!(desk.referee("report saved.json").stdout, live);
}

#[test]
fn cases_as_windows_saves_them_judge_as_clean_ones_do() {
    let desk = package("");
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    desk.write("f/1.IN", "\u{feff}3\r\n").write("f/1.OUT", "\u{feff}6\r\n");
    desk.write("f/2.in", utf_16("\u{feff}4\r\n")).write("f/2.ans", utf_16("\u{feff}8\r\n"));
    desk.referee("run ./double --problem f --validator-flags space_change_sensitive")
        .exits(0)
        .prints("2 of 2");
}

#[test]
fn a_zip_judges_as_its_folder_does_and_ids_are_paths_under_data() {
    let desk = package("name: Twice");
    let mut zip = zip::ZipWriter::new(fs::File::create(desk.path("p.zip")).unwrap());
    for name in
        ["problem.yaml", "data/sample/1.in", "data/sample/1.ans", "data/secret/2.in", "data/secret/2.ans"]
    {
        zip.start_file(format!("twice/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(desk.read(&format!("p/{name}")).as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let results = desk.referee("run ./small --problem p.zip --json -").exits(1);
    assert_eq!(column(&results.records(), "case"), json!(["sample/1", "secret/2"]));
    assert_eq!(results.verdicts(), ["accepted", "wrong-answer"]);
    assert_eq!(results.json()["problem"]["name"], "Twice");
}

#[test]
fn flags_and_arguments_are_inherited_and_a_case_may_have_its_own() {
    let desk = package(CURRENT);
    desk.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.2]\nargs: [.5]");
    desk.write("p/data/secret/1.yaml", "output_validator_args: []")
        .script("near", "read -r n; echo $((2 * n))$1");
    let verdicts = desk.referee("run ./near --problem p --json -").verdicts();
    assert_eq!(verdicts, ["accepted", "wrong-answer", "accepted"]);
}

#[test]
fn what_is_broken_or_unsupported_is_refused_by_name() {
    for (file, text, why) in [
        ("problem.yaml", "type: submit-answer", "submit-answer problems are not supported"),
        ("problem.yaml", "type: [submit-answer]", "submit-answer problems are not supported"),
        ("problem.yaml", "limit: {memory: 5}", r#"p/problem.yaml: unknown key "limit""#),
        ("problem.yaml", "limits: {time_limit: 0}", "time_limit must be from"),
        ("problem.yaml", "problem_format_version: 2031-01", "2031-01 is not supported"),
        ("problem.yaml", "validator_flags: float_tolerence 1", r#""float_tolerence" is not a flag"#),
        ("problem.yaml", "validation: custom", "asks for a validator, but there is none"),
        ("output_validators/check.sh", "exit 42", "check.sh would not be used"),
        ("data/testdata.yaml", "grading: custom", "p/graders must hold one program"),
        ("data/secret/3.in", "1", "there is no p/data/secret/3.ans"),
        ("data/secret/3.ans", "1", "p/data/secret/3.ans has no input"),
        ("data/secret/1.files/extra.txt", "", "p/data/secret/1.files: files for a case's working folder"),
    ] {
        let desk = package("");
        desk.write(&format!("p/{file}"), text).script("marks", "touch ran");
        desk.referee("run ./marks --problem p").exits(2).says(why);
        assert!(!desk.path("ran").exists());
    }
}

#[test]
fn links_are_followed_only_inside_the_package() {
    let desk = package("");
    for extension in ["in", "ans"] {
        symlink(format!("../sample/1.{extension}"), desk.path(&format!("p/data/secret/3.{extension}")))
            .unwrap();
    }
    desk.referee("run ./double --problem p").exits(0).prints("4 of 4");
    desk.write("p/data/secret/4.in", "1").write("outside", "2");
    symlink("../../../outside", desk.path("p/data/secret/4.ans")).unwrap();
    desk.referee("run ./double --problem p").exits(2).says("p/data/secret/4.ans is a link that leaves");
}

#[test]
fn a_link_that_git_wrote_as_a_file_is_followed_too() {
    let desk = package("");
    desk.write("p/data/secret/3.in", "../sample/1.in").write("p/data/secret/3.ans", "../sample/1.ans");
    desk.referee("run ./double --problem p").exits(0).prints("4 of 4");
    desk.write("p/data/secret/3.ans", "../../../outside.ans").write("outside.ans", "2");
    desk.referee("run ./double --problem p").exits(2).says("p/data/secret/3.ans stands for a link to");
}

#[test]
fn a_report_cannot_replace_a_case() {
    let desk = package("");
    desk.referee("run ./double --problem p --csv p/data/secret/1.ans")
        .exits(2)
        .says("is an input of this command");
}

#[test]
fn limits_come_from_the_package_unless_a_flag_sets_them() {
    let desk = package(&format!("{CURRENT}limits: {{time_limit: 1.5, memory: 300, output: 1}}"));
    desk.script("padded", &format!("{DOUBLE}; head -c 2000000 /dev/zero | tr '\\0' ' '"));
    let own = desk.referee("run ./padded --problem p --filter sample --json -").exits(1);
    assert_eq!(own.verdicts(), ["output-limit"]);
    assert_eq!(own.json()["suites"][0]["time_limit_ms"], 1500.0);
    assert_eq!(own.json()["conditions"]["memory_limit_bytes"], 300 << 20);
    desk.referee("run ./padded --problem p --filter sample --output-limit 3MiB --time-limit 9s").exits(0);
}

#[test]
fn a_large_case_is_compared_to_its_last_line() {
    let (desk, text) = (Desk::new(), "1234567 89\n".repeat(1_000_000));
    desk.write("f/1.in", text.clone() + "x\n").write("f/1.ans", text + "y\n");
    desk.referee("run cat --problem f --time-limit 20s")
        .exits(1)
        .prints(r#"line 1000001: expected "y", but got "x""#);
}

#[test]
fn stdin_is_a_file_that_can_be_measured_and_opened_again_in_the_sandbox() {
    let desk = Desk::new();
    desk.write("f/1.in", "abc\n")
        .write("f/1.ans", "4 abc")
        .script("size", "stat -Lc %s /dev/stdin; cat /dev/stdin");
    desk.referee("run ./size --problem f --sandbox on").exits(0);
    desk.script("dice", "[ -f /dev/stdin ] && [ -s /dev/stdin ] && echo 0 RIGHT");
    desk.referee("run ./dice --cases statement --filter two-dice --sandbox on").exits(0);
}

#[test]
fn legacy_subtasks_give_the_points_and_the_grade() {
    let desk = legacy_subtasks();
    desk.referee("run ./small --problem p").exits(1).prints("secret/b 50 0").prints("30 of 100 points");
    desk.write("class/ada.sh", DOUBLE).write("class/bob.sh", SMALL).write("class/cy.sh", "exit 1");
    assert_eq!(scores(&desk, ""), ["100", "30", "0"]);
    assert_eq!(scores(&desk, ""), ["100", "30", "0"], "from the cache");
    desk.referee("grade class --problem p --filter secret/a").exits(2).says("graded on all of its cases");
}

#[test]
fn current_groups_sum_or_pass_whole_and_may_require_others() {
    let points = |b: &str, expected: &str| {
        let settings = [("secret/a", "max_score: 30"), ("secret/b", b), ("secret/c", "max_score: 20")];
        let desk = grouped(&format!("{CURRENT}type: scoring"), "test_group.yaml", &settings);
        desk.write("p/data/sample/1.ans", "wrong on purpose");
        desk.referee("run ./small --problem p").exits(1).prints(expected);
    };
    points("max_score: 50", "; 30 of 100 points");
    points("max_score: 50\nscore_aggregation: sum", "; 55 of 100 points");
    points("max_score: 50\nscore_aggregation: sum\nrequire_pass: secret/a", "; 55 of 100 points");
    points("max_score: 50\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]", "; 30 of 100 points");
}

#[test]
fn a_pass_fail_grade_is_the_share_of_secret_cases_and_tells_nothing_of_them() {
    let desk = package("");
    desk.write("class/bob.sh", format!("{SMALL}; echo $n >&2"));
    for format in ["text", "html"] {
        assert_eq!(scores(&desk, &format!("--feedback out --feedback-format {format}")), ["50"]);
    }
    for text in [desk.read("out/bob.txt"), desk.read("out/bob.html")] {
        assert!(text.contains("hidden") && !text.contains("4321") && !text.contains("8642"), "{text}");
    }
}

#[test]
fn a_submission_cannot_read_the_answers() {
    let desk = package("");
    let data = desk.path("p/data/secret");
    desk.write("class/eve.sh", format!("cat {}/1.ans", data.display()));
    assert_eq!(scores(&desk, "--sandbox off"), ["50"]);
    assert_eq!(desk.referee("grade class --problem p --json -").verdicts(), ["crash"; 3]);
}

#[test]
fn included_files_are_laid_over_a_solver_with_the_constants_filled_in() {
    let desk = package(&format!("{CURRENT}constants: {{factor: 2}}"));
    desk.write("p/include/default/factor.txt", "{{factor}}\n").write("p/include/default/aa.sh", "exit 1");
    desk.write("class/ada.sh", "read -r f < factor.txt; read -r n; echo $((f * n))");
    desk.referee("run class/ada.sh --problem p").exits(0);
    assert_eq!(scores(&desk, ""), ["100"]);
}

#[test]
#[ignore = "needs gcc"]
fn online_judge_is_defined_for_c() {
    let desk = package("");
    let source = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n#ifdef ONLINE_JUDGE\nn *= 2;\n#endif\nprintf(\"%d\", n); }";
    desk.write("class/ada.c", source);
    desk.referee("run class/ada.c --problem p").exits(0);
    assert_eq!(scores(&desk, ""), ["100"]);
}

#[test]
fn saved_results_merge_report_and_gate_without_the_package() {
    let desk = legacy_subtasks();
    for shard in [1, 2] {
        desk.referee(&format!("run ./small --problem p --shard {shard}/2 --json {shard}.json"));
    }
    desk.referee("run ./small --problem p --json old.json").exits(1);
    desk.referee("run ./small --problem p --baseline old.json").exits(0);
    assert_eq!(desk.referee("run ./small --problem p --only-failed old.json --json -").records().len(), 2);
    cases(&desk, &[("p/data/secret/c/1", 41)]);
    desk.referee("run ./small --problem p --baseline old.json").exits(1);
    desk.referee("run ./double --problem p --json changed.json").exits(0);
    fs::remove_dir_all(desk.path("p")).unwrap();
    desk.referee("report 1.json 2.json")
        .exits(1)
        .prints("30 of 100 points")
        .prints(r#"expected "60", but got "0""#);
    desk.referee("report old.json changed.json").exits(2).says("they are of different problems");
}

#[test]
fn a_benchmark_times_the_right_solvers_on_a_package() {
    let desk = legacy_subtasks();
    let results = desk.referee("bench ./double ./small --problem p --runs 2 --json -").json();
    assert_eq!(column(results["bench"]["timings"].as_array().unwrap(), "solver"), json!(["./double"]));
}

#[test]
fn the_stored_sample_of_a_package_opens_whole() {
    let sample = in_repository("referee/tests/data/formats/package.json");
    let ran = Desk::new().referee(&format!("report {sample}")).exits(1).prints("40 of 100 points");
    assert!(flat(&ran.stdout).contains("Expected: | 4000000000"));
    let saved: Value = serde_json::from_str(&fs::read_to_string(&sample).unwrap()).unwrap();
    let again = Desk::new().referee(&format!("report {sample} --json -")).json();
    for key in ["problem", "cases", "results"] {
        assert_eq!(again[key], saved[key]);
    }
}
