//! The verdict gate and `--only-failed`: a run that is held against saved results.

use crate::harness::Desk;

/// A suite of the named cases. `0 RIGHT` solves those with names that start with `r`, and `0 DOWN` the others.
fn suite(names: &[&str]) -> String {
    let case = |name: &&str| {
        let (face, x, y) = if name.starts_with('r') { ("WEST", 2, 0) } else { ("NORTH", 0, 2) };
        format!(
            "  - {{ name: {name}, dice: [{{ x: 0, y: 0, face: {face} }}, {{ x: {x}, y: {y}, face: TOP }}] }}\n"
        )
    };
    names.iter().map(case).fold("cases:\n".to_owned(), |suite, case| suite + &case)
}

/// `./solver` passes `s/right` and fails `s/down`, and `base.json` says so.
fn desk_with_baseline() -> Desk {
    let desk = Desk::new();
    desk.script("solver", "echo 0 RIGHT").write("s.yaml", suite(&["down", "right"]));
    desk.referee("run ./solver --cases s.yaml --json base.json").exits(1).prints("1 of 2 accepted");
    desk
}

const GATE: &str = "run ./solver --cases s.yaml --baseline base.json";

#[test]
fn a_known_failure_passes_the_gate_and_does_not_trip_fail_fast() {
    desk_with_baseline()
        .referee(&format!("{GATE} --fail-fast --jobs 1"))
        .exits(0)
        .prints("Verdict gate passed against base.json: 1 known to fail.");
}

#[test]
fn a_case_that_broke_fails_the_gate_even_if_another_was_fixed() {
    let desk = desk_with_baseline();
    desk.script("solver", "echo 0 DOWN");
    desk.referee(&format!("{GATE} --json now.json"))
        .exits(1)
        .prints("broke s/right ./solver accepted unsolved")
        .prints("fixed s/down ./solver unsolved accepted");
    desk.referee("report now.json")
        .exits(1)
        .prints("Verdict gate failed against base.json: 1 broke, 1 fixed.");
}

#[test]
fn new_and_gone_cases_are_listed_and_only_a_new_failure_fails() {
    let desk = desk_with_baseline();
    desk.write("s.yaml", suite(&["right", "right-2"]));
    desk.referee(GATE).exits(0).prints("new s/right-2").prints("gone s/down");
    desk.write("s.yaml", suite(&["right", "down-2"]));
    desk.referee(GATE).exits(1).prints("new and failing s/down-2");
}

#[test]
fn a_failure_is_not_excused_once_its_board_has_changed() {
    let desk = desk_with_baseline();
    desk.write("s.yaml", suite(&["down", "right"]).replace("NORTH", "SOUTH"));
    desk.referee(GATE).exits(1).prints("new and failing s/down");
}

#[test]
fn a_baseline_that_matches_nothing_is_an_error_before_any_case_runs() {
    let desk = desk_with_baseline();
    desk.script("solver", "touch ran");
    desk.referee("run ./solver --cases statement --baseline base.json").exits(2).says("matches nothing");
    desk.referee("run true false --cases s.yaml --baseline base.json").exits(2).says("results of ./solver");
    desk.write("base.json", r#"{"format": 1, "results": []}"#).referee(GATE).exits(2).says("no results");
    assert!(!desk.path("ran").exists());
}

#[test]
fn a_lone_solver_is_compared_whatever_its_name() {
    desk_with_baseline().referee("run true --cases s.yaml --baseline base.json").exits(1).prints("1 broke");
}

#[test]
fn shards_give_the_same_comparison_whether_it_is_made_before_or_after_merging() {
    let desk = desk_with_baseline();
    desk.write("s.yaml", suite(&["down", "right-2"]));
    let whole = desk.referee(&format!("{GATE} --json -")).exits(0).json();
    for number in 1..=3 {
        desk.referee(&format!("{GATE} --shard {number}/3 --json {number}.json")).exits(0);
    }
    for flag in ["", "--baseline base.json"] {
        let merged = desk.referee(&format!("report 1.json 2.json 3.json {flag} --json -")).exits(0).json();
        assert_eq!(merged["baseline"], whole["baseline"]);
    }
}

#[test]
fn settings_make_the_gate_a_bare_run() {
    let desk = desk_with_baseline();
    desk.write("referee.yaml", "solvers: { mine: ./solver }\ncases: [s.yaml]\nbaseline: base.json\n");
    desk.referee("run").exits(0).prints("Verdict gate passed");
    desk.referee("run --no-baseline").exits(1);
    desk.referee("run --baseline absent.json").exits(2).says("cannot read absent.json");
}

#[test]
fn only_the_cases_that_failed_run_again_with_no_other_flag() {
    let desk = desk_with_baseline();
    for cases in ["", "--cases s.yaml"] {
        let again = format!("run 'echo 0 DOWN' --only-failed base.json {cases} --json again.json");
        desk.referee(&again).exits(0).prints("s/down accepted").prints("1 of 1 accepted");
    }
    desk.referee("run false --only-failed again.json").exits(0).says("nothing failed in again.json");
    desk.referee("run --only-failed base.json --cases rules").exits(2).says("none of the cases that failed");
}

#[test]
fn saving_a_baseline_again_changes_only_the_verdicts_that_changed() {
    for (save, exit) in [("--save-baseline base.json", 0), ("--no-baseline --json base.json", 1)] {
        let desk = desk_with_baseline();
        desk.script("solver", "echo $$ >&2; echo 0 RIGHT");
        let saved = || {
            desk.referee(&format!("run ./solver --cases s.yaml {save}")).exits(exit);
            desk.read("base.json")
        };
        let first = saved();
        assert_eq!(saved(), first);
        desk.referee(GATE).exits(0).prints("1 known to fail");
        desk.script("solver", "echo 0 DOWN");
        assert_eq!(saved().lines().zip(first.lines()).filter(|(new, old)| new != old).count(), 2);
    }
}

#[test]
fn saving_a_baseline_says_what_changed_and_refuses_a_solver_that_does_not_build() {
    let desk = Desk::new();
    let save = |solver: &str| desk.referee(&format!("run {solver} --cases statement --save-baseline b.json"));
    save("reference").exits(0);
    save("'echo 0 RIGHT'").exits(0).says("since the last one: 1 broke");
    let saved = desk.read("b.json");
    desk.write("broken.rs", "not Rust");
    save("broken.rs").exits(1).says("b.json is not saved");
    assert_eq!(desk.read("b.json"), saved);
}
