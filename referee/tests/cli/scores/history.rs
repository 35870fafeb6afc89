//! `--history`, and `referee report DIR`.

use std::fs;

use serde_json::{Value, json};

use super::folders::contest;
use crate::harness::{Desk, Ran, TWO_DICE, in_repository};

const SCORED: &str = "--problem tools --objective min --history history";

fn runs(desk: &Desk) -> Vec<Value> {
    desk.referee("report history --json -").exits(0).json()["runs"].as_array().unwrap().clone()
}

fn column(desk: &Desk, key: &str) -> Value {
    runs(desk).iter().map(|run| run[key].clone()).collect()
}

/// The path of the results of one run, counted from 0.
fn file(desk: &Desk, run: usize) -> String {
    format!("history/{}", runs(desk)[run]["file"].as_str().unwrap())
}

#[test]
fn runs_are_scored_against_the_best_of_them_all() {
    let desk = contest(&[10, 40]);
    for (body, note, code) in [("cat", "first", 0), ("echo 20", "=<b>second", 0), ("grep 10", "third", 1)] {
        desk.write("solver.sh", body).referee(&format!("run solver.sh {SCORED} --note '{note}'")).exits(code);
    }
    assert_eq!(column(&desk, "relative"), json!([75.0, 75.0, 50.0]));
    assert_eq!((column(&desk, "bests"), column(&desk, "unique_bests")), (json!([1, 1, 1]), json!([0, 1, 0])));
    desk.referee("report history")
        .exits(0)
        .prints("solver.sh 1/2 50.00%")
        .prints("how solver.sh in run 3 compares with solver.sh in run 2");
    desk.referee("report history --csv -").prints(",'=<b>second,solver.sh,2,2,20,75,");
    let page =
        desk.referee("report history --html -").prints("Score over the runs").prints("Time over the runs");
    assert!(!page.stdout.contains("<b>second"));

    let second = file(&desk, 1);
    desk.referee(&format!("report {second}")).exits(0).prints("40 points");
    assert_eq!(desk.read(&second.replace(".json", "/solver.sh/solver.sh")), "echo 20");
    desk.referee(&format!("report history --json {second}")).exits(2).says("is an input");
    desk.referee("report history --junit -").exits(2).says("no JUnit");
    desk.referee("report tools").exits(2).says("holds no results");
    desk.referee("run --note why").exits(2).says("--note needs --history");
}

#[test]
fn a_solver_with_a_new_name_is_compared_with_the_best_of_the_run_before() {
    let desk = contest(&[10, 10]);
    desk.referee(&format!("run 'poor=echo 40' good=cat {SCORED}")).exits(0);
    desk.referee(&format!("run 'new=echo 20' {SCORED}")).exits(0);
    desk.referee("report history").prints("new in run 2 is worse than good in run 1");
}

#[test]
fn the_source_is_copied_as_it_was_when_the_run_began_without_what_lies_around_it() {
    let desk = contest(&[1]);
    desk.write("main.sh", format!("echo changed > {}; echo 1", desk.path("notes").display()))
        .write("notes", "before");
    desk.write("target/built", "x")
        .write("referee.yaml", "history: history\nkeep_output: out\nproblem: tools");
    for _ in 0..2 {
        desk.referee("run mine=. --entry main.sh").exits(0);
    }
    assert_eq!(desk.read(&file(&desk, 0).replace(".json", "/mine/notes")), "before");
    let copy = desk.path(&file(&desk, 1).replace(".json", "/mine"));
    let mut names: Vec<_> = fs::read_dir(copy).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["main.sh", "notes", "referee.yaml"]);
}

#[test]
#[ignore = "needs git"]
fn the_commit_is_kept_with_whether_files_differed_from_it() {
    let desk = contest(&[1]);
    let git =
        |words: &str| Ran::from(desk.program("git").args(words.split(' ')).output().unwrap()).exits(0).stdout;
    desk.write("solver.sh", "cat");
    for words in ["init", "add solver.sh", "-c user.name=a -c user.email=a@example.org commit -m first"] {
        git(words);
    }
    desk.referee(&format!("run solver.sh {SCORED}")).exits(0);
    desk.write("solver.sh", "echo 1").referee(&format!("run solver.sh {SCORED}")).exits(0);
    let commit = git("rev-parse HEAD");
    assert_eq!(
        (column(&desk, "commit"), column(&desk, "modified")),
        (json!([commit.trim(), commit.trim()]), json!([false, true]))
    );
}

#[test]
fn runs_that_are_not_like_the_latest_are_marked() {
    let desk = contest(&[1, 2]);
    for flags in ["", "--time-limit 9s", "--filter 0001", "", ""] {
        desk.referee(&format!("run cat {SCORED} {flags}")).exits(0);
        if runs(&desk).len() == 4 {
            let tools = desk.read("tools/vis.sh");
            desk.write("tools/vis.sh", tools + "# changed");
        }
    }
    let first = file(&desk, 0);
    desk.write(&first, desk.read(&first).replace(r#""cores":"#, r#""cores":10"#));
    let version = "version of the problem";
    assert_eq!(
        column(&desk, "differs_in"),
        json!([["machine", version], ["limits", version], ["cases"], [version], []])
    );
    desk.referee("report history").prints("3*").prints("run 3 is not like the latest, with different cases.");
}

#[test]
fn runs_at_once_lose_nothing_and_a_damaged_file_is_named_and_skipped() {
    let desk = Desk::new();
    let commands = ["run", "run", "bench --runs 1", "bench --runs 1"];
    let children = commands
        .map(|command| desk.command(&format!("{command} {TWO_DICE} --history history")).spawn().unwrap());
    for child in children {
        Ran::from(child.wait_with_output().unwrap()).exits(0);
    }
    let whole = desk.read(&file(&desk, 0));
    desk.write("history/cut.json", &whole[..whole.len() / 2])
        .write("history/saved.json", format!("\u{feff}{whole}"));
    desk.write("history/later.json", whole.replace(r#""format":1"#, r#""format":2"#));
    desk.referee("report history")
        .exits(0)
        .says("skipped history/cut.json")
        .says("later.json: format 2")
        .prints("way of timing");
    assert_eq!(column(&desk, "accepted"), json!([1, 1, 1, 1, 1]));
}

#[test]
fn a_history_of_format_1_opens_with_results_that_were_saved_without_one() {
    let desk = Desk::new();
    for name in ["scored.json", "run.json"] {
        desk.write(
            &format!("history/{name}"),
            fs::read(in_repository(&format!("referee/tests/data/formats/{name}"))).unwrap(),
        );
    }
    desk.referee("report history --verbose").exits(0).prints("with different");
    assert!(runs(&desk).iter().any(|run| run["note"] == "a sample" && run["relative"].is_f64()));
}
