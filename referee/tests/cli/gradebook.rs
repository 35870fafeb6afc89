//! Whose cell a mark goes to: teams, ids that clash, names as they are spelt, and cells that must stay.

use std::fs;

use crate::downloads::{WRONG, rows};
use crate::grade::RIGHT;
use crate::harness::{Desk, REFEREE, Ran, TWO_DICE};
use crate::marks::fill;

fn moodle_class(work: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (owner, program) in work {
        desk.write(&format!("class/{owner}_assignsubmission_file/a.sh"), program);
    }
    desk
}

/// Each of `students` has the cells from the id to `Grade can be changed`.
fn worksheet(students: &[&str]) -> String {
    let rows: String = students.iter().map(|student| format!("Participant {student},,10\n")).collect();
    format!("Identifier,Full name,Status,Group,Grade can be changed,Grade,Maximum Grade\n{rows}")
}

fn marks(desk: &Desk, column: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(desk.path("out.csv")).unwrap();
    let column =
        reader.byte_headers().unwrap().iter().position(|header| header == column.as_bytes()).unwrap();
    reader.byte_records().map(|row| String::from_utf8(row.unwrap()[column].to_vec()).unwrap()).collect()
}

#[test]
fn a_moodle_team_s_mark_goes_to_each_member_and_not_to_the_holder_of_its_id() {
    let desk = moodle_class(&[
        ("Team Red_12", RIGHT),
        ("Team Blue_13", WRONG),
        ("Default group", RIGHT),
        ("Cy_14", RIGHT),
    ]);
    desk.write(
        "in.csv",
        worksheet(&[
            "11,Ana,Submitted for grading - 1 day late,Team_Red,Yes",
            "12,Bo,Submitted for grading,Team Blue,Yes",
            "13,Di,Submitted for grading - 1 day late,Team_Red,Yes",
            "14,Cy Roy,No submission,Team Green,Yes",
            "15,Ed,Submitted for grading,Default group,Yes",
        ]),
    );
    desk.write("referee.yaml", "marking: {late_penalty: 10%}");
    let expected = ["9", "0", "9", "", "10"];
    fill(&desk, "")
        .exits(0)
        .says("has 4 marks")
        .says("Cy has the id of Cy Roy (Participant 14), but another name");
    assert_eq!(marks(&desk, "Grade"), expected);

    for shard in [1, 2] {
        desk.referee(&format!("grade class {TWO_DICE} --shard {shard}/2 --json {shard}.json")).exits(0);
    }
    fs::remove_file(desk.path("out.csv")).unwrap();
    desk.referee("report 1.json 2.json --gradebook in.csv --gradebook-out out.csv").exits(0);
    assert_eq!(marks(&desk, "Grade"), expected);

    desk.write("referee.yaml", "marking: {students: {12: {mark: 50, reason: x}}}");
    fill(&desk, "").exits(2).says("it is the id of both Team Red and Bo (Participant 12)");
}

#[test]
fn team_mates_who_each_have_the_team_s_work_are_not_copies_of_each_other() {
    let desk = moodle_class(&[
        ("A-Ana_1", RIGHT),
        ("A-Bo_2", RIGHT),
        ("B-Cy_3", WRONG),
        ("B-Di_4", WRONG),
        ("C-Ed_5", WRONG),
    ]);
    desk.write("in.csv", worksheet(&["1,Ana,,A,", "2,Bo,,A,", "3,Cy,,B,", "4,Di,,B,", "5,Ed,,C,"]));
    let ran = fill(&desk, "--csv - --json saved.json").exits(0);
    assert_eq!(
        rows(&ran, &["flags"]),
        [
            "A-Ana|",
            "A-Bo|",
            "B-Cy|identical to C-Ed",
            "B-Di|identical to C-Ed",
            "C-Ed|identical to B-Cy, B-Di"
        ]
    );
    assert_eq!(marks(&desk, "Grade"), ["10", "10", "0", "0", "0"]);
    assert_eq!(desk.referee("report saved.json --csv -").stdout, ran.stdout);
}

#[test]
fn an_id_counts_only_with_its_name_unless_the_marking_is_anonymous() {
    let desk = moodle_class(&[("Ana Díaz_1", RIGHT), ("Team Red_2", RIGHT), ("Participant_3", WRONG)]);
    desk.write("in.csv", worksheet(&["1,Díaz Ana,,,", "2,Bo Li,,,", "3,Cy Roy,,,"]));
    fill(&desk, "").exits(0).says("Team Red has the id of Bo Li (Participant 2), but another name");
    assert_eq!(marks(&desk, "Grade"), ["10", "", "0"]);
}

#[test]
fn a_draft_and_a_locked_grade_are_left_and_named() {
    let desk = moodle_class(&[("Ana_1", RIGHT), ("Bo_2", WRONG), ("Cy_3", "echo 0  RIGHT")]);
    desk.write(
        "in.csv",
        worksheet(&[
            "1,Ana,Draft (not submitted),,Yes",
            "2,Bo,Submitted for grading,,No",
            "3,Cy,Submitted for grading,,Yes",
        ]),
    );
    let ran = fill(&desk, "--csv -")
        .exits(0)
        .says("has 1 mark in")
        .says("cannot be changed), so left as they were: Bo");
    assert_eq!(
        rows(&ran.says("has an override: Ana"), &["flags"])[0],
        "Ana|a draft, which was not submitted"
    );
    assert_eq!(marks(&desk, "Grade"), ["", "", "10"]);
    desk.write("referee.yaml", "marking: {students: {ana: {days_late: 0, reason: draft accepted}}}");
    fill(&desk, "").exits(0);
    assert_eq!(marks(&desk, "Grade"), ["10", "", "10"]);
}

#[test]
fn a_name_is_found_however_its_accents_are_encoded() {
    let sheet = worksheet(&["1,Ana Díaz,,,"]);
    let savings = [
        sheet.clone().into_bytes(),
        sheet.replace('í', "i\u{301}").into(),
        encoding_rs::WINDOWS_1252.encode(&sheet).0.into(),
    ];
    for entry in ["Ana Díaz.sh", "Ana Di\u{301}az.sh", "Ana Di\u{301}az_1_assignsubmission_file/a.sh"] {
        let desk = Desk::new();
        desk.write(&format!("class/{entry}"), RIGHT);
        desk.write("referee.yaml", "marking: {students: {Ana Díaz: {adjust: -10, reason: x}}}");
        for saved in &savings {
            fill(desk.write("in.csv", saved), "").exits(0);
            assert_eq!(marks(&desk, "Grade"), ["9"], "{entry}");
        }
    }
    let desk = moodle_class(&[("Анна Ким_1", RIGHT)]);
    desk.write("in.csv", encoding_rs::WINDOWS_1251.encode(&worksheet(&["1,Анна Ким,,,"])).0);
    fill(&desk, "").exits(0);
    assert_eq!(marks(&desk, "Grade"), ["10"]);
}

#[test]
fn canvas_may_split_the_names_and_needs_a_column_to_tell_a_group_s_members() {
    let desk = Desk::new();
    desk.write("class/díazana_1_901_a.sh", WRONG).write("class/team_1_12_902_a.sh", RIGHT);
    let sheet = "LastName,FirstName,ID,Section,HW (7)\n    Points Possible,,,,5\n\
                 Díaz,Ana,1,,\nLi,Bo,12,Team_1,\nRoy,Cy,13,Team_1,\n";
    fill(desk.write("in.csv", sheet), "").exits(0).says("team_1 has the id of Bo Li (12), but another name");
    assert_eq!(marks(&desk, "HW (7)"), ["5", "0", "", ""]);
    fill(desk.write("in.csv", sheet.replace("Section", "Group")), "").exits(0);
    assert_eq!(marks(&desk, "HW (7)"), ["5", "0", "5", "5"]);
}

#[test]
fn a_gradebook_that_cannot_take_the_marks_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("class/anon_23456_901_a.sh", RIGHT).write("class/anon_x7Kq2_902_a.sh", RIGHT);
    for (sheet, why) in [
        ("Student,ID,HW (7)\nPoints Possible,,5\nAn,23456,\n".to_owned(), "anon_23456 is anonymous"),
        (
            "ID;Vollständiger Name;Bewertung\nTeilnehmer/in12;Ana;\n".to_owned(),
            "worksheet in another language",
        ),
        (",".repeat(20_000), "over 16384 columns"),
        (worksheet(&vec!["1,,,,"; 100_001]), "over 100000 students"),
    ] {
        fill(desk.write("in.csv", sheet), "").exits(2).says(why);
    }
}

#[test]
fn empty_rows_take_no_memory_of_their_own() {
    let desk = moodle_class(&[("Ana_1", RIGHT)]);
    desk.referee(&format!("grade class {TWO_DICE} --json saved.json")).exits(0);
    let empty_rows = ",\n".repeat(1 << 19);
    desk.write("in.csv", worksheet(&["1,Ana,,,"]) + &empty_rows);
    let report =
        "ulimit -d 40000 && exec \"$0\" report saved.json --gradebook in.csv --gradebook-out out.csv";
    Ran::from(desk.program("sh").args(["-c", report, REFEREE]).output().unwrap()).exits(0);
    assert!(desk.read("out.csv").ends_with(&format!(",10,10\n{empty_rows}")));
}
