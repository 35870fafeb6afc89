//! The folders of feedback and of sources, and how a student's text explains the score.

use std::fs;

use crate::harness::{Desk, Ran, TWO_DICE, flat, in_repository};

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
    grade(&desk, "").says("it may be your own or from another run: bob.txt, copy.txt, cy.txt");
    assert_eq!(feedback_files(&desk), ["ada.txt", "bob.txt", "copy.txt", "cy.txt", "notes.txt"]);
}

#[test]
fn feedback_that_the_teacher_edited_or_wrote_stays_and_the_new_one_goes_beside_it() {
    for (format, extension) in [("text", "txt"), ("html", "html")] {
        let desk = class_of(&["ada", "bob"]);
        let [ada, bob] = ["ada", "bob"].map(|name| format!("out/{name}.{extension}"));
        let flags = format!("--feedback-format {format} --json r.json");
        desk.write(&bob, "my own notes");
        grade(&desk, &flags).says(&format!("ends in .new: bob.{extension}"));
        let edited = desk.read(&ada) + "Well done.";
        desk.write(&ada, &edited);
        desk.referee(&format!("report r.json --feedback out --feedback-format {format}"))
            .exits(0)
            .says(&format!("nothing new for them: ada.{extension}"));

        desk.script("class/ada", "echo 0 UP").write(&format!("{bob}.new"), "more notes");
        grade(&desk, &flags).says(&format!("ends in .new: ada.{extension}")).says("as do their .new files");
        assert!(desk.read(&format!("{ada}.new")).contains("illegal-roll"));
        assert_eq!([desk.read(&ada), desk.read(&bob)], [&edited, "my own notes"]);
        assert_eq!(desk.read(&format!("{bob}.new")), "more notes");

        fs::remove_file(desk.path(&ada)).unwrap();
        grade(&desk, &flags);
        assert!(desk.read(&ada).contains("illegal-roll") && !desk.path(&format!("{ada}.new")).exists());
    }
}

#[test]
fn grading_a_latecomer_leaves_the_files_of_the_others() {
    let desk = class_of(&["ada", "bob", "cy"]);
    let grade = |class: &str| {
        desk.referee(&format!("grade {class} {TWO_DICE} --feedback out --sources src --json r.json")).exits(0)
    };
    for student in ["ada", "bob", "cy"] {
        desk.write(&format!("first/{student}.sh"), "echo 0 RIGHT");
    }
    grade("first");
    desk.write("late/ada.sh", "echo 0 UP").write("late/bob.sh", "echo 0 UP");
    grade("late").says("from another run: cy.txt");
    desk.referee("report r.json --feedback out").exits(0);
    // A new download under the name of the first.
    fs::remove_dir_all(desk.path("first")).unwrap();
    desk.write("first/di.sh", "echo 0 RIGHT");
    grade("first");
    assert_eq!(feedback_files(&desk), ["ada.txt", "bob.txt", "cy.txt", "di.txt"]);
    assert_eq!([desk.read("src/ada/ada.sh"), desk.read("src/cy/cy.sh")], ["echo 0 UP", "echo 0 RIGHT"]);
}

#[test]
fn sources_follow_the_class_and_keep_what_the_teacher_put_among_them() {
    let desk = Desk::new();
    for student in ["ada", "bob", "cy", "di"] {
        desk.write(&format!("class/{student}/main.sh"), "echo 0 RIGHT");
    }
    for shard in [1, 2] {
        grade(&desk, &format!("--sources src --shard {shard}/2"));
    }
    desk.write("src/ada/NOTES.md", "same as bob?").write("src/cy/NOTES.md", "ask");
    desk.write("src/bob/main.sh", "# annotated");
    desk.write("class/ada/main.sh", "echo 0 UP").write("class/bob/main.sh", "echo 0 UP");
    for student in ["class/cy", "class/di"] {
        fs::remove_dir_all(desk.path(student)).unwrap();
    }
    grade(&desk, "--sources src")
        .says("in this class: cy/main.sh, di/main.sh")
        .says("ends in .new: bob/main.sh");
    let read = |file| desk.read(&format!("src/{file}"));
    assert_eq!(
        ["ada/NOTES.md", "ada/main.sh", "bob/main.sh", "bob/main.sh.new", "cy/NOTES.md"].map(read),
        ["same as bob?", "echo 0 UP", "# annotated", "echo 0 UP", "ask"]
    );
    assert!(!desk.path("src/di").exists() && !desk.path("src/cy/main.sh").exists());
}

#[test]
fn feedback_under_each_stored_record_is_still_updated() {
    for record in ["digests", "entries"] {
        let desk = class_of(&["ada", "bob"]);
        let sample =
            |name| fs::read(in_repository(&format!("referee/tests/data/formats/feedback/{name}"))).unwrap();
        for name in ["ada.txt", "bob.txt", "cy.txt"] {
            desk.write(&format!("out/{name}"), sample(name));
        }
        desk.write("out/.referee-feedback", sample(record)).write("out/bob.txt", "edited");
        desk.script("class/ada", "echo 0 UP");
        grade(&desk, "");
        assert!(desk.read("out/ada.txt").contains("Score: 0 ") && desk.read("out/bob.txt") == "edited");
    }
}

#[test]
fn sources_from_before_the_record_are_updated_and_none_is_lost() {
    let desk = Desk::new();
    desk.write("src/.referee-sources", "").write("src/ada/NOTES.md", "mine").write("src/cy/cy.sh", "echo");
    desk.write("src/ada/ada.sh", "echo 0 UP").write("src/bob/bob.sh", "echo 0 UP");
    desk.write("class/ada.sh", "echo 0 RIGHT").write("class/bob.sh", "echo 0 UP");
    grade(&desk, "--sources src").says("ends in .old: ada/ada.sh").says("from another run: cy");
    desk.write("class/bob.sh", "echo 0 RIGHT");
    grade(&desk, "--sources src");
    assert_eq!(
        ["ada/ada.sh", "ada/ada.sh.old", "ada/NOTES.md", "bob/bob.sh", "cy/cy.sh"]
            .map(|file| desk.read(&format!("src/{file}"))),
        ["echo 0 RIGHT", "echo 0 UP", "mine", "echo 0 RIGHT", "echo"]
    );
    assert!(!desk.path("src/bob/bob.sh.old").exists());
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

#[test]
fn the_teachers_advice_and_the_caches_path_reach_no_student() {
    let desk = Desk::new();
    desk.write("secret.txt", "the answers").write("l.yaml", "c: {build: 'no-such-compiler {sources}'}");
    desk.write("class/ada.sh", format!("read -r line < {} || exit 1", desk.path("secret.txt").display()))
        .write("class/bob/essay.txt", "to do")
        .write("class/cy.c", "int main(void) {}")
        .write("class/dee.c", "int main(void) { }")
        .write("class/eve.sh", "if then")
        .write("referee.yaml", "marking: {students: {dee: {mark: 5, reason: on paper}}}");
    let flags = format!("{TWO_DICE} --languages l.yaml");
    let advice = ["--sandbox off", "by hand", "apt install", "grade again", "/builds/"];
    let ran = desk.referee(&format!("grade class {flags} --feedback out --json saved.json")).exits(3);
    assert!(advice.iter().all(|words| desk.read("saved.json").contains(words)));
    assert!(
        ran.stdout.lines().any(|row| row.contains("ada.sh") && row.ends_with("to review")),
        "{}",
        ran.stdout
    );
    desk.referee("report saved.json --feedback out --feedback-format html").exits(3);
    desk.referee(&format!("grade class/ada.sh {flags} --gradescope out/ada.json")).exits(0);
    let released = in_repository("referee/tests/data/formats/marks.json");
    desk.referee(&format!("report '{released}' --feedback old"));

    let of_class = feedback_files(&desk).into_iter().map(|name| format!("out/{name}"));
    for file in of_class.chain(["old/cy.txt", "old/di.txt"].map(String::from)) {
        let text = flat(&desk.read(&file));
        assert_eq!(advice.iter().find(|words| text.contains(*words)), None, "{file}");
    }
    for (file, words) in [
        ("ada.txt", "the sandbox denied it something (ada.sh: line 1:"),
        ("bob.html", "for this system among: essay.txt<"),
        ("dee.txt", "could not be run: the machine that grades it could not run it"),
        ("eve.txt", "| eve.sh: line 1: syntax error"),
    ] {
        let text = flat(&desk.read(&format!("out/{file}")));
        assert!(text.contains(words), "{words}: {text}");
    }
}
