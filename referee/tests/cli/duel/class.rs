//! `referee duel --class`, mostly at the game of [`super::outside`].

use std::collections::HashMap;

use rustix::process::Signal;

use super::outside::{RELAY, bidder, desk_with_game};
use super::{column, duel};
use crate::harness::{Desk, Ran, flat};
use crate::launcher::{send, wait_until};

fn student(desk: &Desk, file: &str, answer: &str) {
    desk.write(&format!("class/{file}"), bidder(answer));
}

/// One column of the CSV on stdout, by student.
fn cells(ran: &Ran, name: &str) -> HashMap<String, String> {
    let mut sheet = csv::Reader::from_reader(ran.stdout.as_bytes());
    let column = sheet.headers().unwrap().iter().position(|header| header == name).unwrap();
    sheet.records().map(Result::unwrap).map(|row| (row[0].to_owned(), row[column].to_owned())).collect()
}

fn marks<const N: usize>(ran: &Ran, students: [&str; N]) -> [String; N] {
    students.map(|student| cells(ran, "score")[student].clone())
}

#[test]
fn marks_come_from_the_opponents_and_the_policy_and_a_bot_that_cannot_be_built_sits_out() {
    let desk = desk_with_game();
    for (file, answer) in [("ana.sh", "echo 9"), ("ben.sh", "echo 2"), ("cy.sh", "echo 0")] {
        student(&desk, file, answer);
    }
    desk.write("class/dee.rs", "fn main() { oops }").write("class/eve/notes.txt", "to do");
    desk.write("referee.yaml", "marking:\n  maximum: 20\n  students:\n    cy: {adjust: 1, reason: effort}\n");
    let run = format!("--class class ./bid1 ./bid2 {RELAY} --games 4");
    let ran = duel(&desk, &format!("{run} --json all.json --csv - --feedback out")).exits(0);
    assert_eq!(marks(&ran, ["ana", "ben", "cy", "dee", "eve"]), ["20", "15", "1", "0", ""]);
    assert!(cells(&ran, "remark")["dee"].starts_with("sits out") && !cells(&ran, "review")["eve"].is_empty());
    assert!(desk.read("out/dee.txt").contains("oops"));
    assert!(flat(&desk.read("out/ben.txt")).contains("against ./bid1: 10 of 10 against ./bid2: 5 of 10"));

    for shard in 1..=2 {
        duel(&desk, &format!("{run} --shard {shard}/2 --json {shard}.json --feedback early")).exits(0);
    }
    assert!(!desk.path("early/ana.txt").exists());
    let half = desk.referee("report 1.json --allow-missing --csv -").exits(0);
    assert_eq!(marks(&half, ["ana"]), [""]);
    assert_eq!(desk.referee("report 1.json 2.json --csv - --feedback late").exits(0).stdout, ran.stdout);
    assert_eq!(desk.read("late/ben.txt"), desk.read("out/ben.txt"));
    desk.referee("report all.json --html -").exits(0).prints("Do not hand this page out");
}

#[test]
fn a_students_bot_is_confined_and_an_arena_referee_needs_the_sandbox_to_be_turned_off() {
    let desk = desk_with_game();
    student(&desk, "ana.sh", &format!("echo mine > {}; echo 2", desk.path("notes.txt").display()));
    desk.write("notes.txt", "the teacher's");
    duel(&desk, &format!("--class class ./bid1 {RELAY} --games 2")).exits(0).prints("ana 100.00");
    assert_eq!(desk.read("notes.txt"), "the teacher's");

    student(&desk, "ana.sh", "echo 2");
    let arena = "duel --class class ./bid1 --referee './arena {SEED} {P1} {P2}' --games 2";
    desk.referee(arena).exits(2).says("pass --sandbox off");
    desk.referee(&format!("{arena} --sandbox off")).exits(0).prints("ana 100.00");
}

#[test]
fn feedback_has_a_students_own_games_and_stderr_and_nobody_elses() {
    let desk = desk_with_game();
    for name in ["ana", "ben"] {
        desk.write(&format!("class/{name}.sh"), format!("echo {name}-secret >&2; read -r _; echo 5; exit 1"));
    }
    for game in [RELAY, ""] {
        duel(&desk, &format!("--class class ./bid1 {game} --games 2 --json saved.json --feedback text"))
            .exits(0);
        desk.referee("report saved.json --feedback pages --feedback-format html").exits(0);
        for feedback in [desk.read("text/ana.txt"), desk.read("pages/ana.html")] {
            assert!(feedback.contains("ana-secret") && feedback.contains("a classmate"), "{feedback}");
            assert!(!feedback.contains("ben-secret") && !feedback.contains("thinking of"), "{feedback}");
        }
    }
}

#[test]
fn a_platforms_download_goes_back_into_its_gradebook_with_late_penalties() {
    let desk = desk_with_game();
    student(&desk, "diazana_101_9001_bot.sh", "echo 3");
    student(&desk, "liben_LATE_102_9002_bot.sh", "echo 4");
    let header = "Student,ID,SIS User ID,SIS Login ID,Section,Bots (77)\n    Points Possible,,,,,10.00\n";
    desk.write("book.csv", format!("{header}\"Diaz, Ana\",101,a,a,S,\n\"Li, Ben\",102,b,b,S,\n"));
    desk.write("referee.yaml", "marking:\n  late_penalty: 20%\n");
    let run =
        format!("--class class {RELAY} --players 3 --games 3 --gradebook book.csv --gradebook-out up.csv");
    duel(&desk, &run).exits(2).says("name one or more");
    duel(&desk, &format!("{run} ./bid1")).exits(0).says("Canvas download");
    assert!(
        desk.read("up.csv").ends_with("101,a,a,S,10\n\"Li, Ben\",102,b,b,S,8\n"),
        "{}",
        desk.read("up.csv")
    );
}

#[test]
fn a_student_who_trips_the_referee_waits_for_review_and_holds_up_nobody() {
    let desk = desk_with_game();
    student(&desk, "ana.sh", "echo trip");
    student(&desk, "ben.sh", "echo 9");
    let ran =
        duel(&desk, &format!("--class class ./bid1 ./bid2 ./bid3 {RELAY} --games 2 -j 1 --csv -")).exits(3);
    assert_eq!(marks(&ran, ["ana", "ben"]), ["", "100"]);
    assert!(cells(&ran, "review")["ana"].contains("no result for game 1"));
}

#[test]
fn a_class_too_large_for_a_round_robin_plays_games_in_proportion_to_its_size() {
    let desk = Desk::new();
    for number in 0..120 {
        desk.write(&format!("class/s{number}.sh"), "exit");
    }
    let ran = duel(&desk, "--class class --games 2 --sandbox off --json saved.json").exits(0);
    ran.prints("120 submissions; no opponent was named");
    assert_eq!(column(&desk.read_json("saved.json"), "number").as_array().unwrap().len(), 240);
}

#[test]
fn feedback_on_games_holds_no_advice_for_the_teacher_and_no_path_of_the_cache() {
    let desk = desk_with_game();
    desk.write("class/ana.sh", "if then").write("class/eve/notes.txt", "to do");
    for game in [format!("./bid1 {RELAY}"), "random --first-time-limit 20s".to_owned()] {
        for (format, extension) in [("text", "txt"), ("html", "html")] {
            let run =
                format!("duel --class class {game} --games 2 --feedback out --feedback-format {format}");
            desk.referee(&run).exits(0).prints("mark it by hand");
            let [ana, eve] = ["ana", "eve"].map(|name| flat(&desk.read(&format!("out/{name}.{extension}"))));
            assert!(ana.contains("ana.sh: line 1: syntax error") && !ana.contains("/builds/"), "{game}");
            assert!(eve.contains("among: notes.txt") && !eve.contains("by hand"), "{game}");
        }
    }
}

#[test]
fn an_interrupted_class_spares_earlier_marks_and_saves_its_games() {
    let desk = Desk::new();
    desk.write("class/ana.sh", format!(": > '{}'; exec sleep 30", desk.path("waiting").display()));
    desk.write("marks.csv", "ana,100\n").write("games.json", super::SAVED);
    let run = "duel --class class random --games 2 -j 1 --sandbox off --first-time-limit 20s";
    let referee = desk.command(&format!("{run} --csv marks.csv --json games.json")).spawn().unwrap();
    wait_until(|| desk.path("waiting").exists());
    send(Signal::INT, &referee);
    Ran::from(referee.wait_with_output().unwrap()).exits(130).says("leaves marks.csv unchanged");
    assert_eq!(desk.read("marks.csv"), "ana,100\n");
    assert_eq!(desk.read_json("games.json")["interrupted"], true);
}
