//! `referee grade`: submissions as they arrive, scores, feedback, and long runs.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use rustix::process::Signal;
use serde_json::Value;

use crate::harness::{Desk, Ran, TWO_DICE, flat};
use crate::launcher::{send, wait_until};
use crate::run::many_cases;

pub const RIGHT: &str = "echo 0 RIGHT\n";

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer
            .start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1)))
            .unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn record_of<'a>(records: &'a [Value], name: &str) -> &'a Value {
    records
        .iter()
        .find(|record| record["solver"] == name)
        .unwrap_or_else(|| panic!("no row for {name}: {records:#?}"))
}

#[test]
fn submissions_are_found_however_they_are_packed() {
    let desk = Desk::new();
    desk.write("class/Zoë O'Neil (2).sh", RIGHT)
        .write("class/-dash.SH", "\u{feff}true\r\necho 0 RIGHT\r\n")
        .write("class/nested/homework/src/a.sh", RIGHT)
        .write("class/nested/homework/src/a.sh~", "junk")
        .write("class/nested/report.pdf", "junk")
        .write("class/several/play.sh", ". \"$(dirname \"$0\")/solver.sh\"; answer")
        .write("class/several/solver.sh", "answer() { echo 0 RIGHT; }")
        .write("class/both/main.sh", RIGHT)
        .write("class/both/solution.sh", "exit 1")
        .write("class/zipped.zip", zip(&[("w\\x.sh", RIGHT.as_bytes()), ("__MACOSX/w/._x.sh", b"junk")]))
        .write("class/uploaded/file.zip", zip(&[("x.sh", RIGHT.as_bytes())]))
        .write("class/executable", format!("#!/bin/sh\n{RIGHT}"))
        .write("class/twin.sh", RIGHT)
        .write("class/Twin/a.sh", RIGHT)
        .write("class/.DS_Store", "")
        .write("class/README.md", "")
        .write("class/__MACOSX/._twin.sh", "");
    let ran = desk
        .referee(&format!("grade class {TWO_DICE} --json -"))
        .exits(0)
        .says("passed over: .DS_Store, README.md, __MACOSX");
    let names: Vec<Value> = ran.records().iter().map(|record| record["solver"].clone()).collect();
    assert_eq!(
        names,
        [
            "-dash",
            "Twin",
            "Zoë O'Neil (2)",
            "both",
            "executable",
            "nested",
            "several",
            "twin.sh",
            "uploaded",
            "zipped"
        ]
    );
    assert_eq!(ran.verdicts(), ["accepted"; 10], "{}", ran.stdout);
}

#[test]
fn an_entry_that_cannot_be_used_gets_a_row_that_says_why() {
    let desk = Desk::new();
    desk.write("class/good.sh", RIGHT)
        .write("class/essay.pdf", "%PDF")
        .write("class/empty/.keep", "")
        .write("class/torn.zip", "PK")
        .write("class/slip.zip", zip(&[("../../escaped.sh", RIGHT.as_bytes())]))
        .write("class/bomb.zip", zip(&[("a.sh", &vec![0; 65 << 20])]))
        .write("class/borrower/.keep", "");
    symlink("good.sh", desk.path("class/link.sh")).unwrap();
    symlink("../good.sh", desk.path("class/borrower/main.sh")).unwrap();
    let records = desk.referee(&format!("grade class {TWO_DICE} --json -")).exits(0).records();
    for (name, why) in [
        ("essay", "no source in a known language"),
        ("empty", "holds no program"),
        ("torn", "the zip cannot be read"),
        ("slip", "leads out of its folder"),
        ("bomb", "over the limit of 64.0 MiB"),
        ("link", "it is a link"),
        ("borrower", "holds no program"),
    ] {
        let record = record_of(&records, name);
        assert!(
            record["verdict"] == "build-error" && record["message"].as_str().unwrap().contains(why),
            "{record}"
        );
    }
    assert_eq!(record_of(&records, "good")["verdict"], "accepted");
}

#[test]
fn a_missing_compiler_is_nobody_s_zero() {
    let desk = Desk::new();
    desk.write("l.yaml", "c: { build: 'no-such-compiler {sources}' }")
        .write("class/ada.c", "")
        .write("class/bob.sh", "exit 1");
    desk.referee(&format!("grade class {TWO_DICE} --languages l.yaml --feedback notes"))
        .exits(3)
        .prints("1 bob 0.0")
        .prints("- ada - 0/1")
        .prints("c needs no-such-compiler, which is not on PATH (on Debian: apt install gcc)");
    assert!(desk.read("notes/ada.txt").contains("No score yet"));
    desk.referee("grade class/ada.c --languages l.yaml --gradescope out.json").exits(3);
    assert!(desk.read_json("out.json").get("score").is_none());
}

#[test]
fn a_compiler_that_fails_on_everything_is_the_machine_s_fault() {
    let desk = Desk::new();
    desk.write("l.yaml", "c: { build: 'sh -c \"echo no linker; exit 1\"' }").write("class/ada.c", "");
    desk.referee(&format!("grade class {TWO_DICE} --languages l.yaml"))
        .exits(3)
        .prints("c fails here even on its sample: the build failed: sh exited with code 1: no linker");
}

fn weighted_exam() -> Desk {
    let desk = Desk::new();
    desk.write("exam/open.yaml", many_cases(2));
    desk.write("exam/secret.yaml", "weight: 3\nhidden: true\ncases:\n  - name: codeword\n    dice: [{x: 3, y: 1, face: SOUTH}, {x: 2, y: 0, face: TOP}]\n");
    desk.write("class/ada.sh", "if grep -q SOUTH; then echo 0 UP; else echo 0 RIGHT; fi");
    desk.write("class/bob.sh", "grep -q SOUTH && echo 0 UP || printf '0 DOWN\n0 UP\n0 RIGHT\n'");
    desk.write("class/eve.sh", "tee /dev/stderr; exit 31");
    desk
}

#[test]
fn scores_follow_weights_and_partial_credit() {
    let desk = weighted_exam();
    desk.referee("grade class --cases exam")
        .exits(0)
        .prints("1 ada 100.00 3/3")
        .prints("2 bob 75.00 1/3")
        .prints("3 eve 0.00 0/3");
    desk.referee("grade class --cases exam --partial-credit 40%").exits(0).prints("2 bob 85.0");
}

#[test]
fn a_faulty_case_counts_for_nobody_even_if_an_answer_matches_it() {
    let desk = weighted_exam();
    desk.write("exam/open.yaml", many_cases(2).replacen("optimal: 1", "optimal: 3", 1));
    desk.write("class/zed.pdf", "");
    let ran = desk
        .referee("grade class --cases exam --json out.json")
        .exits(3)
        .prints("1 ada 100.00 2/2")
        .prints("2 bob 75.00 1/2");
    assert_eq!(desk.referee("report out.json").stdout, ran.stdout);
    let saved = desk.read_json("out.json");
    assert!(
        saved["cases"][0]["void"] == true && (0..4).all(|n| saved["results"][n]["verdict"] == "judge-error")
    );
}

#[test]
fn any_other_judge_error_leaves_no_score() {
    let desk = weighted_exam();
    desk.write("class/ada.sh", "grep -q SOUTH && kill -9 $PPID; echo 0 RIGHT");
    desk.referee("grade class --cases exam --sandbox off")
        .exits(3)
        .prints("- ada - 2/3")
        .prints("1 bob 75.00");
}

#[test]
fn feedback_explains_open_suites_and_gives_away_nothing_of_hidden_ones() {
    let desk = weighted_exam();
    desk.referee("grade class --cases exam --feedback notes").exits(0);
    assert!(
        flat(&desk.read("notes/bob.txt")).contains("after roll 1 (0 DOWN) no shortest solution was left")
    );
    let eve = desk.read("notes/eve.txt");
    let (open, hidden) = eve.split_once("== secret ==").unwrap();
    assert!(
        open.contains("| 0 0 WEST")
            && open.contains("code 31")
            && hidden.contains("0 of 1 accepted; 1 crash")
    );
    assert!(
        ["SOUTH", "codeword", "0 UP", "ada"].iter().all(|secret| !eve.contains(secret))
            && !hidden.contains("31"),
        "{eve}"
    );
}

#[test]
fn no_open_case_runs_after_a_hidden_one_has_started() {
    let desk = weighted_exam();
    desk.write("exam/a-secret.yaml", desk.read("exam/secret.yaml"));
    let slow_on_open = "if grep -q SOUTH; then echo hidden; else sleep 0.1; echo open; fi >> runs";
    for (index, name) in ["ada", "bob", "eve"].iter().enumerate() {
        desk.write(&format!("class/{name}.sh"), format!("{slow_on_open} # {index}"));
    }
    desk.referee("grade class --cases exam --sandbox off -j 4 --time-limit 60s").exits(0);
    assert_eq!(desk.read("runs"), "open\n".repeat(6) + &"hidden\n".repeat(6));
}

#[test]
fn a_program_cannot_work_out_the_name_of_its_journal() {
    let desk = Desk::new();
    desk.write("class/a.sh", r#"cat "$(dirname "$0")/../../results.key" || echo 0 RIGHT"#);
    let journals_after_grading = || {
        desk.referee(&format!("grade class {TWO_DICE}")).exits(0).prints("1 a 100.00");
        std::fs::read_dir(desk.path(".cache/results")).unwrap().count()
    };
    assert_eq!([journals_after_grading(), journals_after_grading()], [1, 1]);
    std::fs::remove_file(desk.path(".cache/results.key")).unwrap();
    assert_eq!(journals_after_grading(), 2, "the name must depend on the secret");
}

#[test]
fn gradescope_gets_a_test_per_suite() {
    let desk = weighted_exam();
    desk.write("submission/bob.sh", desk.read("class/bob.sh"));
    let report = desk.referee("grade submission --cases exam --gradescope -").exits(0).json();
    assert_eq!(report["score"], 75.0);
    let summary = |test: &Value| {
        ["name", "score", "max_score", "status", "visibility"].map(|key| test[key].to_string()).join(" ")
    };
    let tests: Vec<String> = report["tests"].as_array().unwrap().iter().map(summary).collect();
    assert_eq!(
        tests,
        [r#""open" 0.0 25.0 "failed" "visible""#, r#""secret" 75.0 75.0 "passed" "after_published""#]
    );
}

#[test]
fn time_outs_in_a_row_skip_the_rest_of_that_suite_whatever_the_job_count() {
    let desk = Desk::new();
    let hard = "dice: [{ x: 0, y: 0, face: NORTH }, { x: 0, y: 2, face: TOP }]";
    let suite: String = many_cases(8)
        .lines()
        .enumerate()
        .map(|(n, line)| match n {
            1 | 3 | 4 => format!("  - {{ name: hard{n}, {hard} }}\n"),
            _ => format!("{line}\n"),
        })
        .collect();
    desk.write("exam/a.yaml", suite).write("exam/b.yaml", many_cases(1));
    desk.write("class/slow.sh", "grep -q NORTH && while :; do :; done; echo 0 RIGHT");
    let grade = |flags| {
        desk.referee(&format!("grade class --cases exam --time-limit 150ms --fresh --json - {flags}"))
            .verdicts()
            .join(" ")
    };
    let expected = "time-limit accepted time-limit time-limit skipped skipped skipped skipped accepted";
    assert_eq!([grade("--skip-after 2 -j 1"), grade("--skip-after 2 -j 8")], [expected; 2]);
    assert_eq!(grade(""), expected.replace("skipped", "accepted"));
}

#[test]
fn a_repeated_run_redoes_only_what_changed() {
    let desk = Desk::new();
    let solver = |name| format!("echo {name} >> runs; {RIGHT}");
    desk.write("s.yaml", many_cases(2)).write("class/a.sh", solver("a")).write("class/b.sh", solver("b"));
    let runs_after = |flags: &str| {
        desk.write("runs", "")
            .referee(&format!("grade class --cases s.yaml --sandbox off -j 1 {flags}"))
            .exits(0)
            .prints("mean score 100.0");
        flat(&desk.read("runs"))
    };
    assert_eq!(runs_after(""), "a b a b");
    assert_eq!(runs_after(""), "");
    desk.write("class/b.sh", solver("b2"));
    assert_eq!(runs_after(""), "b2 b2");

    // As a kill in the middle of a write would leave them.
    for journal in std::fs::read_dir(desk.path(".cache/results")).unwrap() {
        let file = std::fs::File::options().write(true).open(journal.unwrap().path()).unwrap();
        file.set_len(file.metadata().unwrap().len() - 9).unwrap();
    }
    assert_eq!(runs_after(""), "a b2");
    desk.write("s.yaml", many_cases(3));
    assert_eq!(runs_after(""), "a b2");
    assert_eq!(runs_after("--time-factor shell=2"), "a b2 a b2 a b2");
    desk.write("l.yaml", "shell: { read: [/etc/profile] }");
    assert_eq!(runs_after("--languages l.yaml"), "a b2 a b2 a b2");
    assert_eq!(runs_after("--fresh"), "a b2 a b2 a b2");
}

#[test]
fn an_interrupted_run_scores_nobody_and_goes_on_where_it_stopped() {
    let desk = Desk::new();
    desk.write("s.yaml", many_cases(2)).write("pause", "").write("grades.csv", "a,100\n");
    desk.write(
        "class/a.sh",
        format!("[ -e first -a -e pause ] && touch waiting && sleep 60; touch first; {RIGHT}"),
    );
    let arguments = "grade class --cases s.yaml --sandbox off -j 1 --time-limit 60s --csv grades.csv";
    let referee = desk.command(arguments).spawn().unwrap();
    wait_until(|| desk.path("waiting").exists());
    send(Signal::INT, &referee);
    Ran::from(referee.wait_with_output().unwrap())
        .exits(130)
        .prints("- a - 1/2")
        .prints("1 case not run yet")
        .says("leaves grades.csv unchanged");
    assert_eq!(desk.read("grades.csv"), "a,100\n");
    std::fs::remove_file(desk.path("pause")).unwrap();
    desk.referee(arguments).exits(0).says("reused 1 earlier result").prints("1 a 100.0");
}

#[test]
fn a_build_is_cached_by_content_and_its_errors_reach_the_student() {
    let desk = Desk::new();
    desk.write(
        "referee.yaml",
        "languages:\n  toy: { extensions: [toy], build: 'sh {main}', run: echo 0 RIGHT }",
    );
    let source = format!("echo built >> '{}'", desk.path("builds").display());
    desk.write("a.toy", &source)
        .write("class/a.toy", &source)
        .write("class/b.toy", "echo 'line 1: no' >&2; exit 1");
    desk.write("class/c.toy", "yes");
    desk.referee(&format!("run a.toy {TWO_DICE}")).exits(0);
    desk.referee(&format!("grade class {TWO_DICE} --sandbox off --feedback notes"))
        .exits(0)
        .prints("printed more than 4.0 MiB");
    assert_eq!(desk.read("builds"), "built\n");
    assert!(desk.read("notes/b.txt").contains("| line 1: no"));
}
