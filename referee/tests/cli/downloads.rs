//! `referee grade` on what learning platforms hand out.

use std::collections::HashMap;

use crate::grade::{RIGHT, zip};
use crate::harness::{Desk, Ran, TWO_DICE};

pub const WRONG: &str = "echo 0 UP\n";

/// These columns of each row that `--csv -` printed, in the order of the names.
#[track_caller]
pub fn rows(ran: &Ran, columns: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(ran.stdout.as_bytes());
    let line = |row: HashMap<String, String>| {
        ["submission"].iter().chain(columns).map(|&column| &*row[column]).collect::<Vec<_>>().join("|")
    };
    let mut rows: Vec<String> = reader.deserialize().map(|row| line(row.unwrap())).collect();
    rows.sort();
    rows
}

/// Grades the files as a folder, as a zip and as a zip of the folder, which must all give `expected`.
#[track_caller]
fn check(desk: &Desk, files: &[(&str, &[u8])], note: &str, columns: &[&str], expected: &[&str]) {
    let wrapped: Vec<String> = files.iter().map(|(name, _)| format!("class/{name}")).collect();
    let wrapped: Vec<(&str, &[u8])> =
        wrapped.iter().zip(files).map(|(name, file)| (&**name, file.1)).collect();
    for (name, content) in &wrapped {
        desk.write(name, content);
    }
    desk.write("download.zip", zip(files)).write("folder.zip", zip(&wrapped));
    for source in ["class", "download.zip", "folder.zip"] {
        let ran = desk.referee(&format!("grade {source} {TWO_DICE} --csv -")).exits(0).says(note);
        assert_eq!(rows(&ran, columns), expected, "{source}");
    }
}

#[test]
fn canvas_files_are_gathered_under_the_names_that_their_students_gave_them() {
    let (right, wrong) = (RIGHT.as_bytes(), WRONG.as_bytes());
    let files: &[(&str, &[u8])] = &[
        ("diazana_11_901_dice.sh", right),
        ("diazana_11_902_report.pdf", b"%PDF"),
        ("libo_12_903_main.sh", b". \"$(dirname \"$0\")/my_lib.sh\"; . \"$(dirname \"$0\")/part-2.sh\""),
        ("libo_12_904_my_lib-1.sh", b"say=echo"),
        ("libo_12_909_part-2.sh", b"$say 0 RIGHT"),
        ("libo_16_910_dice.sh", wrong),
        ("roycy_LATE_13_1000_dice-1.sh", right),
        ("roycy_LATE_13_999_dice.sh", wrong),
        ("oh_ed_15_908_hw-2.zip", &zip(&[("dice.sh", right)])),
        ("typist_17_text.html", b"<p>Sorry</p>"),
        ("grades.csv", b""),
        ("by-mail.sh", right),
    ];
    let expected = [
        "by-mail|100||",
        "diazana|100|11|no",
        "libo (12)|100|12|no",
        "libo (16)|0|16|no",
        "oh_ed|100|15|no",
        "roycy|100|13|yes",
        "typist||17|no",
    ];
    check(&Desk::new(), files, "a Canvas download of 6 students", &["score", "id", "late"], &expected);
}

#[test]
fn canvas_s_groups_and_anonymous_students_each_get_one_row() {
    let right = RIGHT.as_bytes();
    let groups: &[(&str, &[u8])] = &[
        ("team_1_11_901_dice.sh", right),
        ("team_1_11_902_report.pdf", b"%PDF"),
        ("team_2_LATE_4711_903_dice.sh", right),
        ("red_13_904_2026_dice.sh", right),
    ];
    let expected = ["red|100|13|no|2026_dice.sh", "team_1|100|11|no|dice.sh", "team_2|100|4711|yes|dice.sh"];
    check(&Desk::new(), groups, "a Canvas download of 3", &["score", "id", "late", "entry"], &expected);
    let anonymous: &[(&str, &[u8])] = &[
        ("anon_x7Kq2_901_dice.sh", right),
        ("anon_x7Kq2_902_report.pdf", b"%PDF"),
        ("LATE_anon_23456_903_dice.sh", right),
    ];
    let expected = ["anon_23456|100|yes", "anon_x7Kq2|100|no"];
    check(&Desk::new(), anonymous, "a Canvas download of 2", &["score", "late"], &expected);
}

#[test]
fn moodle_folders_and_flat_files_give_a_row_per_student() {
    let right = RIGHT.as_bytes();
    let files: &[(&str, &[u8])] = &[
        ("Ana Díaz_101_assignsubmission_file/dice.sh", right),
        ("Ana Díaz_101_assignsubmission_onlinetext/onlinetext.html", b"<p>See the file.</p>"),
        ("Bo Li_102_assignsubmission_file_/hw.zip", &zip(&[("dice.sh", right)])),
        ("Bo Li_102_assignsubmission_file_/report.pdf", b"%PDF"),
        ("Di J. Fox_104_assignsubmission_file_my_dice.sh", right),
        ("Di J. Fox_104_assignsubmission_file_report.pdf", b"%PDF"),
    ];
    let expected = ["Ana Díaz|100|101", "Bo Li|100|102", "Di J. Fox|100|104"];
    check(&Desk::new(), files, "a Moodle download of 3 students", &["score", "id"], &expected);
}

#[test]
fn blackboard_s_latest_attempt_counts_and_is_late_after_the_deadline() {
    let files: &[(&str, &[u8])] = &[
        ("HW_1_s_ana_attempt_2026-10-05-23-59-30.txt", "Name: Ana Díaz (s_ana)\r\n".as_bytes()),
        ("HW_1_s_ana_attempt_2026-10-05-23-59-30_dice.sh", RIGHT.as_bytes()),
        ("HW_1_s_bo_attempt_2026-10-04-09-00-00_main.sh", WRONG.as_bytes()),
        ("HW_1_s_bo_attempt_2026-10-07-00-00-00_dice.sh", RIGHT.as_bytes()),
        ("HW_1_s_cy_attempt_2026-10-04-09-00-00.txt", b"Name: Cy Roy (s_cy)\n"),
    ];
    let desk = Desk::new();
    desk.write("referee.yaml", "marking: {due: 2026-10-05 23:59, late_penalty_per_day: 10%}");
    let expected =
        ["s_ana|100|2026-10-05 23:59:30|0", "s_bo|80|2026-10-07 00:00:00|2", "s_cy||2026-10-04 09:00:00|0"];
    check(&desk, files, "a Blackboard download", &["score", "submitted", "days_late"], &expected);
}

#[test]
fn a_plain_folder_keeps_a_row_per_entry_however_its_names_look() {
    for names in [
        ["hw_3_1042_ana", "hw_3_1043_bo"],
        ["ana_10_25_final", "bo_11_30_final"],
        ["ana_2026_1005_dice", "bo_2026_1006_dice"],
        ["ana_10_2026_dice", "bo_11_2026_dice"],
        ["ana_11_901_dice", "bo"],
        ["ana_1_assignsubmission_file", "bo"],
        ["hw1-ana", "hw1-bo"],
    ] {
        let desk = Desk::new();
        for name in names {
            desk.write(&format!("class/{name}.sh"), RIGHT);
        }
        assert_eq!(rows(&desk.referee(&format!("grade class {TWO_DICE} --csv -")).exits(0), &[]), names);
    }
}

#[test]
fn the_flag_overrides_what_the_names_say() {
    let desk = Desk::new();
    desk.write("one/ana_11_901_dice.sh", RIGHT).write("one/ana_11_902_report.pdf", "");
    desk.write("two/ana_11_901_dice.sh", RIGHT).write("two/bo_12_902_dice.sh", RIGHT);
    desk.write("git/hw-1-ana/dice.sh", RIGHT).write("git/hw-1-bo-li/dice.sh", RIGHT);
    let grade = |arguments: &str| desk.referee(&format!("grade {arguments} {TWO_DICE} --csv -"));
    grade("one").says("--platform canvas groups them");
    assert_eq!(rows(&grade("one --platform Canvas"), &["score"]), ["ana|100"]);
    assert_eq!(rows(&grade("two --platform none"), &[]), ["ana_11_901_dice", "bo_12_902_dice"]);
    assert_eq!(rows(&grade("git --platform github"), &["score"]), ["ana|100", "bo-li|100"]);
    grade("two --platform moodle").exits(2).says("nothing in two is named as Moodle names it");
}

#[test]
fn a_download_that_cannot_be_read_is_refused() {
    let desk = Desk::new();
    desk.write("torn.zip", "PK").write("slip.zip", zip(&[("../a.sh", b"")])).write("a.rar", "Rar!");
    desk.referee("grade torn.zip").exits(2).says("cannot unpack torn.zip: the zip cannot be read");
    desk.referee("grade slip.zip").exits(2).says("leads out of its folder");
    desk.referee("grade a.rar").exits(2).says("or the folder, .zip or .tar.gz that holds");
}
