//! Feedback that goes back to Moodle and Canvas.

use std::fs::File;
use std::io::read_to_string;

use crate::downloads::WRONG;
use crate::grade::{RIGHT, zip};
use crate::harness::{Desk, Ran, TWO_DICE};

fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.referee(&format!("grade class {TWO_DICE} {flags}"))
}

/// Each file of `out.zip`, with its first line.
fn uploaded(desk: &Desk) -> Vec<String> {
    let mut zip = ::zip::ZipArchive::new(File::open(desk.path("out.zip")).unwrap()).unwrap();
    let length = zip.len();
    let describe = |index| {
        let file = zip.by_index(index).unwrap();
        format!("{}: {}", file.name().to_owned(), read_to_string(file).unwrap().lines().next().unwrap())
    };
    let mut files: Vec<String> = (0..length).map(describe).collect();
    files.sort();
    files
}

#[test]
fn canvas_gets_each_file_under_the_student_s_id_and_an_upload_s() {
    let desk = Desk::new();
    for name in ["diazana_LATE_11_901_a.sh", "team_1_12_902_a.sh", "anon_x7Kq2_903_a.sh", "roy_14_link.html"]
    {
        desk.write(&format!("class/{name}"), RIGHT);
    }
    grade(&desk, "--feedback out.zip --json g.json")
        .exits(0)
        .says("from the folder unplaced in out.zip: roy");
    let expected = [
        "anon_x7Kq2_903_feedback.txt: Feedback for anon_x7Kq2",
        "diazana_11_901_feedback.txt: Feedback for diazana",
        "team 1_12_902_feedback.txt: Feedback for team_1",
        "unplaced/roy.txt: Feedback for roy",
    ];
    assert_eq!(uploaded(&desk), expected);
    desk.referee("report g.json --feedback out.zip").exits(0);
    assert_eq!(uploaded(&desk), expected);
    desk.write("out.zip", zip(&[("mine.txt", b"notes")]));
    grade(&desk, "--feedback out.zip").exits(2).says("would be replaced");
}

#[test]
fn moodle_gets_a_file_and_a_comment_for_each_member_of_a_team() {
    let desk = Desk::new();
    desk.write("class/Red <ü>_12_assignsubmission_file/a.sh", RIGHT)
        .write("class/Blue_13_assignsubmission_file/a.sh", WRONG);
    desk.write(
        "in.csv",
        "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n\
         Participant 11,Ana_B,Red <ü>,,10,\nParticipant 12,Bo,Blue,,10,\nParticipant 13,Cy,Red <ü>,4,10,See me\n",
    );
    grade(&desk, "--feedback out.zip").exits(0).says("right only if students worked alone");
    let book = "--gradebook in.csv --gradebook-out out.csv";
    grade(&desk, &format!("--feedback out.zip {book}")).exits(0).says("had 4, and keeps the comment");
    assert_eq!(
        uploaded(&desk),
        [
            "Ana B_11_assignsubmission_file_feedback.txt: Feedback for Red <ü>",
            "Bo_12_assignsubmission_file_feedback.txt: Feedback for Blue",
            "Cy_13_assignsubmission_file_feedback.txt: Feedback for Red <ü>",
        ]
    );
    let filled = desk.read("out.csv");
    assert!(
        filled.contains("<pre>Feedback for Red &#60;&#252;&#62;<br>Score: 100 out of 100<br>"),
        "{filled}"
    );
    assert!(filled.contains("statement/two-dice") && filled.ends_with(",10,10,See me\n"), "{filled}");
    grade(&desk, book).exits(0);
    assert!(
        desk.read("out.csv").contains("Score: 0 out of 100") && !desk.read("out.csv").contains("two-dice")
    );
}
