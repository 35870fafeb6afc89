//! The folder of feedback, and how a student's text explains the score.

use std::fs;

use crate::harness::{Desk, Ran, TWO_DICE, flat};

fn class_of(students: &[&str]) -> Desk {
    let desk = Desk::new();
    for student in students {
        desk.script(&format!("class/{student}"), "echo 0 RIGHT");
    }
    desk
}

fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.referee(&format!("grade class {TWO_DICE} --sandbox off --feedback out {flags}")).exits(0)
}

fn feedback_files(desk: &Desk) -> Vec<String> {
    let names = fs::read_dir(desk.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name != ".referee-feedback").collect();
    names.sort();
    names
}

#[test]
fn a_removed_students_feedback_is_deleted_in_every_format() {
    let desk = class_of(&["ada", "bob"]);
    grade(&desk, "");
    grade(&desk, "--feedback-format html");
    fs::remove_file(desk.path("class/bob")).unwrap();
    grade(&desk, "").says("deleted the feedback in out for nobody in this class: bob.html, bob.txt");
    assert_eq!(feedback_files(&desk), ["ada.html", "ada.txt"]);
}

#[test]
fn a_file_that_the_teacher_wrote_edited_copied_or_linked_is_never_deleted() {
    let desk = class_of(&["ada", "bob", "cy"]);
    grade(&desk, "");
    desk.write("out/notes.txt", "for the next term").write("out/copy.txt", desk.read("out/ada.txt"));
    desk.write("out/bob.txt", desk.read("out/bob.txt") + "Well done.");
    fs::rename(desk.path("out/cy.txt"), desk.path("cy.txt")).unwrap();
    std::os::unix::fs::symlink("../cy.txt", desk.path("out/cy.txt")).unwrap();
    for student in ["class/bob", "class/cy"] {
        fs::remove_file(desk.path(student)).unwrap();
    }
    grade(&desk, "").says("stays because it may be your own: bob.txt, copy.txt");
    assert_eq!(feedback_files(&desk), ["ada.txt", "bob.txt", "copy.txt", "cy.txt", "notes.txt"]);
}

#[test]
fn shards_share_a_folder_of_feedback() {
    let desk = class_of(&["ada", "bob"]);
    for shard in [1, 2] {
        grade(&desk, &format!("--shard {shard}/2 --json {shard}.json"));
    }
    desk.referee("report 1.json --allow-missing --feedback out").exits(0);
    assert_eq!(feedback_files(&desk), ["ada.txt", "bob.txt"]);
}

#[test]
fn the_text_gives_partial_credit_and_sets_a_void_case_apart() {
    let desk = Desk::new();
    let dice = "dice: [{x: 0, y: 0, face: WEST}, {x: 2, y: 0, face: TOP}]";
    desk.write(
        "open.yaml",
        format!("cases: [{{name: sound, {dice}}}, {{name: faulty, optimal: 2, {dice}}}]"),
    );
    desk.script("class/ada", r"printf '0 DOWN\n0 UP\n0 RIGHT\n'");
    desk.referee("grade class --cases open.yaml --sandbox off --partial-credit 40% --feedback out").exits(3);
    let told = flat(&desk.read("out/ada.txt"));
    assert!(told.contains("open: 0 of 1 case accepted, and 1 not-shortest at 40% credit: 40%."), "{told}");
    assert!(told.contains("1 case is faulty, and so void") && !told.contains("judge-error"), "{told}");
}
