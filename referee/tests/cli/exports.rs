//! JUnit, CSV and Markdown: each stays well formed, and text stays text, whatever a solver or a name holds.

use serde_json::json;

use crate::harness::{Desk, Ran, TWO_DICE};

const UNRULY: &str = r"printf '\0\33[31m\377\357\277\276\357\277\277 ]]> <b>&|`\r\n' | tee /dev/stderr";

fn rows(ran: &Ran) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(ran.stdout.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs xmllint"]
fn an_outside_parser_reads_the_junit_of_every_command_whatever_was_printed() {
    let desk = Desk::new();
    desk.script("class/<a&\u{ffff}\x1b>", UNRULY).script("class/right", "echo 0 RIGHT");
    let solvers = "'class/<a&\u{ffff}\x1b>' class/right";
    for command in
        [&format!("run {solvers}"), &format!("bench {solvers} --runs 2"), "grade class --sandbox off"]
    {
        desk.referee(&format!("{command} {TWO_DICE} --junit junit.xml"));
        let query = "concat(count(//testcase), ' ', /testsuites/@failures, ' ', //failure/@type)";
        let parsed: Ran =
            desk.program("xmllint").args(["--xpath", query, "junit.xml"]).output().unwrap().into();
        parsed.exits(0).prints("2 1 bad-output");
        std::fs::remove_file(desk.path("junit.xml")).unwrap();
    }
}

#[test]
fn junit_counts_a_known_failure_as_skipped() {
    let desk = Desk::new();
    desk.referee(&format!("run false {TWO_DICE} --json base.json --junit -"))
        .exits(1)
        .prints(r#"failures="1""#);
    desk.referee("report base.json --baseline base.json --junit -")
        .exits(0)
        .prints(r#"failures="0""#)
        .prints(r#"<skipped message="known failure: crash"#);
}

#[test]
fn csv_has_a_row_per_result() {
    let rows = rows(&Desk::new().referee("run 'echo 0 RIGHT' --cases statement --csv -").exits(1));
    assert_eq!(rows[0][..7], ["solver", "case", "verdict", "message", "rolls", "optimal", "failed_roll"]);
    assert_eq!(rows[1][..7], ["echo 0 RIGHT", "statement/two-dice", "accepted", "", "1", "1", ""]);
    assert_eq!(rows[2][2], "illegal-roll");
}

#[test]
fn the_csv_of_a_class_has_a_row_per_student_and_no_formula() {
    let desk = Desk::new();
    desk.script("class/Zoë, \"Z\"", "echo 0 RIGHT").script("class/=1+1;@SUM(A1)", "exit 1");
    let ran = desk.referee("grade class --cases statement --sandbox off --csv -").exits(0);
    assert!(ran.stdout.starts_with('\u{feff}'));
    let mut rows = rows(&ran);
    assert_eq!(rows[2][rows[0].iter().position(|name| name == "entry").unwrap()], "'=1+1;'@SUM(A1)");
    for row in &mut rows {
        row.truncate(8);
        row.remove(5);
    }
    assert_eq!(
        rows,
        [
            ["submission", "score", "rank", "accepted", "cases", "statement %", "remark"],
            ["Zoë, \"Z\"", "50", "1", "1", "2", "50", "1 illegal-roll"],
            ["'=1+1;'@SUM(A1)", "0", "2", "0", "2", "0", "2 crash"],
        ]
    );
    desk.referee("grade class --cases statement --sandbox off --markdown -").prints("| 50.00 | 1/2 |");
}

#[test]
fn markdown_shows_markup_as_text() {
    let desk = Desk::new();
    desk.script("<i>|*[x](y)*", UNRULY);
    let ran = desk.referee(&format!("run './<i>|*[x](y)*' {TWO_DICE} --markdown -")).exits(1);
    let prose: String = ran.stdout.lines().filter(|line| !line.starts_with("    ")).collect();
    assert!(prose.contains(r"| ./\<i\>\|\*\[x\](y)\* | statement | 0/1 |"), "{prose}");
    assert!(!prose.contains("<b>") && !ran.stdout.contains(['\0', '\x1b', '\r']), "{}", ran.stdout);
}

#[test]
fn markdown_fits_a_job_summary_however_much_failed() {
    let record = |number| json!({"solver": format!("{number:x<300}"), "case": "s/c", "verdict": "crash"});
    let saved = json!({"format": 1, "results": (0..2000).map(record).collect::<Vec<_>>()});
    let ran =
        Desk::new().write("big.json", saved.to_string()).referee("report big.json --markdown -").exits(1);
    assert!(ran.stdout.len() < 1 << 20 && ran.stdout.ends_with("to fit a job summary.\n"));
}
