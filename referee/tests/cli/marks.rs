//! From verdicts to marks: the policy, the gradebook, and what is flagged but costs nothing.

use std::fs;

use crate::downloads::{WRONG, rows};
use crate::grade::{RIGHT, zip};
use crate::harness::{Desk, Ran, TWO_DICE, flat, in_repository};
use crate::run::many_cases;

const LONGER: &str = "printf '0 DOWN\n0 UP\n0 RIGHT\n'";

fn canvas_class() -> Desk {
    let desk = Desk::new();
    desk.write("class/diazana_11_901_dice.sh", RIGHT)
        .write("class/libo_12_902_dice.sh", LONGER)
        .write("class/roycy_LATE_13_903_dice.sh", format!("{RIGHT}# late"))
        .write("class/ohed_14_904_report.pdf", "%PDF")
        .write("class/guest_15_905_dice.sh", WRONG);
    desk
}

#[test]
fn the_policy_makes_the_mark_and_the_feedback_shows_each_step() {
    let desk = canvas_class();
    desk.write("exam/basics.yaml", many_cases(1))
        .write("exam/more.yaml", format!("weight: 3\n{}", many_cases(1)));
    desk.write(
        "referee.yaml",
        "cases: [exam]
marking:
  maximum: 20
  partial_credit: 50%
  all_or_nothing: [Basics]
  late_penalty: 10%
  students:
    RoyCy: {adjust: -1.5, reason: no report}
    15: {mark: 20, reason: shown in person}",
    );
    let ran = desk.referee("grade class --csv - --feedback notes --json saved.json").exits(0);
    assert_eq!(
        rows(&ran, &["score", "rank", "earned"]),
        ["diazana|20|1|20", "guest|20|1|0", "libo|7.5|4|7.5", "ohed|||", "roycy|16.5|3|20"]
    );
    let told = flat(&desk.read("notes/roycy.txt"));
    let steps = "basics (all or nothing): 5 of 5 more: 15 of 15 together: 20 of 20 late, less 10%: 18 of 20 \
                 adjusted by -1.5 (no report): 16.5 of 20";
    assert!(told.contains("Score: 16.5 out of 20 File run: dice.sh") && told.contains(steps), "{told}");
    assert_eq!(rows(&desk.referee("grade class --csv - --partial-credit 0%"), &["score"])[2], "libo|0");

    fs::remove_file(desk.path("referee.yaml")).unwrap();
    assert_eq!(desk.referee("report saved.json --csv - --feedback again").exits(0).stdout, ran.stdout);
    for name in ["roycy.txt", "ohed.txt", "guest.txt"] {
        assert_eq!(desk.read(&format!("again/{name}")), desk.read(&format!("notes/{name}")));
    }
}

#[test]
fn a_penalty_by_the_day_never_guesses_the_days() {
    let desk = canvas_class();
    let roycy = |students: &str| {
        desk.write("referee.yaml", format!("marking:\n  late_penalty_per_day: 30%\n  {students}"));
        rows(&desk.referee(&format!("grade class {TWO_DICE} --csv -")).exits(0), &["score", "review"])
            .remove(4)
    };
    assert!(roycy("").starts_with("roycy||it is late, and the download does not say by how many days"));
    for (days, expected) in [(0, "roycy|100|"), (2, "roycy|40|"), (4, "roycy|0|")] {
        assert_eq!(roycy(&format!("students: {{roycy: {{days_late: {days}, reason: agreed}}}}")), expected);
    }
}

#[test]
fn a_policy_that_could_give_a_wrong_mark_is_refused() {
    let desk = canvas_class();
    for (policy, why) in [
        ("maximum: 0", "above 0"),
        ("late_penalty: 1", "write 1% or 100%"),
        ("due: 10/05/2026", "is not a date"),
        ("all_or_nothing: [statment]", "the suites are statement"),
        ("students: {diaz: {mark: 1, reason: x}}", "no submission has this name or id"),
        ("students: {libo: {mark: 1}}", "needs a `reason`"),
        ("students: {libo: {mark: 101, reason: x}}", "above the maximum"),
        ("students: {libo: {mark: 1, adjust: 1, reason: x}}", "`mark` is final"),
        ("students: {libo: {entry: a}, 12: {entry: b}}", "two overrides for libo"),
    ] {
        desk.write("referee.yaml", format!("marking:\n  {policy}"));
        desk.referee("grade class --cases statement").exits(2).says("referee.yaml").says(why);
    }
}

#[test]
fn the_teacher_can_choose_the_file_to_run_and_every_report_names_it() {
    let desk = Desk::new();
    desk.write("class/ana/main.sh", WRONG).write("class/ana/v2/final.sh", RIGHT);
    desk.write("referee.yaml", "marking: {students: {ana: {entry: v2/final.sh}}}");
    let reports = "--csv a.csv --json a.json --junit a.xml --markdown a.md --html a.html";
    desk.referee(&format!("grade class {TWO_DICE} {reports} --feedback notes --feedback-format html"))
        .exits(0)
        .prints("1 ana 100.00")
        .prints("v2/final.sh");
    for report in ["a.csv", "a.json", "a.xml", "a.md", "a.html", "notes/ana.html"] {
        assert!(desk.read(report).contains("final.sh"), "{report}");
    }
    desk.write("one/solution.sh", RIGHT)
        .referee(&format!("run one {TWO_DICE}"))
        .exits(0)
        .prints("; ran solution.sh");
}

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,HW1 (7),HW10 (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,15.00,10.00,(read only)
\"Díaz, Ana\",11,0042,adiaz,A,,9.50,95
\"Li, Bo\",12,,bli,A,3,,
\"Oh, Ed\",14,,eoh,A,EX,,
\"Fox, Di\",19,,dfox,B,,,
\"Roy, Cy\",13,,croy,B,,=1+1,
";

/// How a spreadsheet turns a table into a file.
type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;

pub fn fill(desk: &Desk, flags: &str) -> Ran {
    desk.referee(&format!("grade class {TWO_DICE} --gradebook in.csv --gradebook-out out.csv {flags}"))
}

#[test]
fn a_gradebook_comes_back_as_it_was_saved_with_one_column_filled() {
    let desk = canvas_class();
    let expected = CANVAS
        .replace("adiaz,A,", "adiaz,A,15")
        .replace("bli,A,3", "bli,A,7.5")
        .replace("croy,B,", "croy,B,15");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let apart =
        |text: &str, delimiter: &str| text.replace(", ", " ").replace('"', "").replace(',', delimiter);
    let savings: [Saving; 6] = [
        &|text| text.into(),
        &|text| format!("Autumn term,,\n,,\n{text}").into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        &|text| format!("sep=;\n{}", apart(text, ";").replace('.', ",")).into(),
        &|text| utf16(&apart(text, "\t")),
    ];
    for save in savings {
        desk.write("in.csv", save(CANVAS));
        fill(&desk, "--gradebook-column hw1 --partial-credit 50%")
            .exits(0)
            .says("out.csv has 3 marks in the column HW1 (7)")
            .says("absent (no submission), so left as they were: Fox")
            .says("to review, so left as they were: ohed")
            .says("so their marks are not in it: guest");
        assert_eq!(fs::read(desk.path("out.csv")).unwrap(), save(&expected));
    }
}

#[test]
fn moodle_s_worksheet_tells_who_was_late() {
    let desk = Desk::new();
    desk.write("class/Ana_101_assignsubmission_file/a.sh", RIGHT)
        .write("class/Bo_102_assignsubmission_file/a.sh", RIGHT);
    desk.write("referee.yaml", "marking: {late_penalty_per_day: 10%}");
    let sheet = |ana: &str, bo: &str| {
        format!(
            "Identifier,Full name,Status,Grade,Maximum Grade\n\
             Participant 101,Ana,Submitted for grading -  - ,{ana},50.00\n\
             Participant 102,Bo,Submitted for grading - 1 day 3 mins late - Released,{bo},50.00\n"
        )
    };
    desk.write("in.csv", sheet("", ""));
    fill(&desk, "").exits(0);
    assert_eq!(desk.read("out.csv"), sheet("50", "40"));

    desk.referee(&format!("grade class {TWO_DICE} --json saved.json"))
        .says("the lateness of 2 submissions is not known");
    desk.referee("report saved.json --gradebook in.csv --gradebook-out later.csv").exits(0);
    assert_eq!(desk.read("later.csv"), sheet("50", "40"));
}

#[test]
fn a_plain_folder_is_matched_by_login_or_id() {
    let desk = Desk::new();
    desk.write("class/ADiaz.sh", RIGHT).write("class/77.sh", WRONG);
    let sheet = |ana: &str, bo: &str| {
        format!(
            "\"Last Name\",\"Username\",\"Student ID\",\"Total [Total Pts: up to 5 Score] |1\",\"HW [Total Pts: 5 Score] |2\"\n\
             \"Díaz\",\"adiaz\",\"\",\"\",\"{ana}\"\n\"Li\",\"bli\",\"0077\",\"\",\"{bo}\"\n"
        )
    };
    desk.write("in.csv", sheet("Needs Grading", ""));
    fill(&desk, "").exits(0);
    assert_eq!(desk.read("out.csv"), sheet("5", "0"));
    desk.write("class/bli.sh", RIGHT);
    fill(&desk, "").exits(2).says("both 77 and bli are the work of Li (bli)");
}

#[test]
fn a_gradebook_that_cannot_be_filled_safely_is_refused_before_the_work() {
    let desk = canvas_class();
    for (sheet, flags, why) in [
        (CANVAS.to_owned(), "", "choose the assignment with --gradebook-column; they are HW1 (7), HW10 (8)"),
        (CANVAS.to_owned(), "--gradebook-column HW", "no assignment is called HW"),
        (CANVAS.replace("\"Li, Bo\"", "Li, Bo").replace("3,,", "3,,1"), "", "line 5 has 9 cells"),
        (CANVAS.replace("croy", "\"croy"), "", "line 8 has 4 cells"),
        (CANVAS.replace("\",1", "\",5"), "--gradebook-column HW1", "is it this assignment's?"),
        ("name,mark\nana,1\n".to_owned(), "", "the header of a Canvas gradebook"),
        ("PK\x03\x04".to_owned(), "", "save it as CSV"),
    ] {
        desk.write("in.csv", sheet);
        fill(&desk, flags).exits(2).says("in.csv").says(why);
    }
    assert!(!desk.path(".cache/builds").exists() && !desk.path("out.csv").exists());
    desk.write("in.csv", CANVAS);
    desk.referee("grade class --gradebook in.csv --gradebook-out in.csv --gradebook-column HW1")
        .exits(2)
        .says("is an input");
}

#[test]
fn copies_are_flagged_to_the_teacher_and_cost_nothing() {
    let desk = Desk::new();
    desk.write("class/ana.sh", RIGHT)
        .write("class/bo.zip", zip(&[("hw/mine.sh", b"echo 0 RIGHT \r\n"), ("hw/report.pdf", b"%PDF")]))
        .write("class/cy/main.sh", "echo 0 'RIGHT'")
        .write("class/cy/helper", b"\x7fELF reference-solver/src/lib.rs");
    let ran = desk.referee(&format!("grade class {TWO_DICE} --csv - --feedback notes")).exits(0);
    assert_eq!(
        rows(&ran, &["score", "rank", "review", "flags"]),
        [
            "ana|100|1||identical to bo",
            "bo|100|1||identical to ana",
            "cy|100|1||holds a copy of the referee or its reference solver"
        ]
    );
    assert!(!desk.read("notes/bo.txt").contains("ana"));
}

#[test]
fn sources_are_unpacked_into_a_folder_of_their_own() {
    let desk = Desk::new();
    desk.write("class/ana.sh", RIGHT)
        .write("class/bo.zip", zip(&[("hw/a.sh", WRONG.as_bytes()), ("b.pdf", b"")]));
    let grade = |folder: &str| desk.referee(&format!("grade class {TWO_DICE} --sources {folder}"));
    grade("src").exits(0);
    assert_eq!([desk.read("src/ana/ana.sh"), desk.read("src/bo/hw/a.sh")], [RIGHT, WRONG]);
    assert!(!desk.path("src/bo/b.pdf").exists());
    desk.write("class/bo.zip", zip(&[("new.sh", RIGHT.as_bytes())]));
    grade("src").exits(0);
    assert!(desk.path("src/bo/new.sh").exists() && !desk.path("src/bo/hw").exists());
    desk.write("mine/ana/thesis.txt", "");
    grade("mine").exits(2).says("give --sources a folder of its own");
    grade("class/src").exits(2).says("must be outside");
}

#[test]
fn stored_marks_and_their_policy_keep_their_meaning() {
    let desk = Desk::new();
    let sample = |name: &str| fs::read(in_repository(&format!("referee/tests/data/formats/{name}"))).unwrap();
    desk.write("saved.json", sample("marks.json")).write("referee.yaml", sample("marking.yaml"));
    desk.write("class/HW_ana_attempt_2026-10-07-09-00-00_dice.sh", RIGHT)
        .write("class/HW_bo_attempt_2026-10-07-09-00-00_dice.sh", RIGHT)
        .write("class/HW_cy_attempt_2026-10-05-09-00-00_report.pdf", "%PDF")
        .write("class/HW_di_attempt_2026-10-05-09-00-00_report.pdf", "%PDF");
    let expected = [
        "ana|16|2|2 days late, less 20%|identical to bo",
        "bo|19|2|counted as on time by the teacher (extension); adjusted by -1 (extension)|identical to ana",
        "cy|12|0|set by the teacher (on paper)|",
        "di||0||",
    ];
    for command in ["report saved.json".to_owned(), format!("grade class {TWO_DICE}")] {
        let ran = desk.referee(&format!("{command} --csv -")).exits(0);
        assert_eq!(rows(&ran, &["score", "days_late", "adjustments", "flags"]), expected, "{command}");
    }
}

#[test]
fn no_mark_goes_to_another_assignment_or_replaces_one_in_silence() {
    let desk = canvas_class();
    desk.write("in.csv", "Student,ID,HW0 (30),HW1 (31)\nPoints Possible,,10,0\nAna,11,EX,\nBo,12,3,\n");
    fill(&desk, "").exits(2).says("choose the assignment");
    fill(&desk, "--gradebook-column HW1").exits(2).says("is not a number of points, in HW1");
    fill(&desk, "--gradebook-column 30")
        .exits(0)
        .says("Bo (12) had 3")
        .says("excused, so left as they were: diazana");
    assert!(desk.read("out.csv").contains("Ana,11,EX,"));
}
