//! `referee run`: its table, its flags and its exit codes.

use crate::harness::{Desk, REFEREE, Ran, TWO_DICE};

/// A suite of the puzzle's example, `count` times over.
pub fn many_cases(count: usize) -> String {
    let case = |n| {
        format!(
            "  - {{ name: c{n}, optimal: 1, dice: [{{ x: 0, y: 0, face: WEST }}, {{ x: 2, y: 0, face: TOP }}] }}\n"
        )
    };
    (0..count).map(case).fold("cases:\n".to_owned(), |suite, case| suite + &case)
}

#[test]
fn with_no_arguments_the_reference_passes_the_built_in_cases_within_80_columns() {
    let ran =
        Desk::new().referee("run").exits(0).prints("Verdict Rolls/best Wall CPU Memory").prints("statement");
    assert!(
        ran.stdout.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn json_holds_the_promised_fields() {
    let json = Desk::new().referee(&format!("run 'echo 0 RIGHT' {TWO_DICE} --json -")).exits(0).json();
    assert_eq!(json["format"], 1);
    let record = &json["results"][0];
    let expected = serde_json::json!({"solver": "echo 0 RIGHT", "case": "statement/two-dice", "verdict": "accepted",
        "message": "", "rolls": 1, "optimal": 1, "failed_roll": null});
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(record.get(key), Some(value), "{key}");
    }
    for key in ["wall_ms", "cpu_ms", "peak_kib"] {
        assert!(record[key].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn several_solvers_stand_side_by_side_and_equal_names_stay_apart() {
    Desk::new()
        .referee("run reference 'echo 0 RIGHT' reference --cases statement")
        .exits(1)
        .prints("reference echo 0 RIGHT reference (2)")
        .prints("echo 0 RIGHT on statement/start-on-iron: illegal-roll")
        .prints("echo 0 RIGHT: 1 of 2 accepted; 1 illegal-roll");
}

#[test]
fn a_long_run_shows_a_row_per_suite_and_some_failures() {
    let desk = Desk::new();
    desk.write("long.yaml", many_cases(60));
    let ran = desk
        .referee("run 'echo 0 DOWN' --cases long.yaml")
        .exits(1)
        .prints("long 0/60 accepted")
        .prints("c4 unsolved");
    assert!(!ran.stdout.contains("c5 "));
    desk.referee("run 'echo 0 DOWN' --cases long.yaml --verbose").prints("long/c59: unsolved");
}

#[test]
fn fail_fast_marks_what_it_did_not_run() {
    let desk = Desk::new();
    desk.write("s.yaml", many_cases(3));
    assert_eq!(
        desk.referee("run false --cases s.yaml --fail-fast -j 3 --json -").exits(1).verdicts(),
        ["crash", "skipped", "skipped"]
    );
}

#[test]
fn a_solver_gets_the_puzzle_text_or_the_dice_as_yaml_and_never_the_answer() {
    let desk = Desk::new();
    desk.script("spy", "cat > seen; echo 0 RIGHT");
    desk.referee(&format!("run ./spy {TWO_DICE}")).exits(0);
    assert_eq!(desk.read("seen"), "2\n0 0 WEST\n2 0 TOP\n");
    desk.referee(&format!("run ./spy reference {TWO_DICE} --input yaml")).exits(0);
    assert_eq!(desk.read("seen"), "dice:\n  - { x: 0, y: 0, face: WEST }\n  - { x: 2, y: 0, face: TOP }\n");
}

#[test]
fn bad_usage_is_exit_2_before_any_case_runs() {
    let desk = Desk::new();
    desk.script("spy", "touch ran")
        .write("mine.py", "")
        .write("notes.txt", "hello")
        .write("orphan", "#!/no/such/shell\n");
    desk.program("chmod").args(["+x", "orphan"]).status().unwrap();
    for (arguments, cause) in [
        ("./mispelt", "./mispelt is not a built-in name, a file, a folder or a command"),
        ("'sh mispelt.sh'", "there is no file mispelt.sh"),
        ("notes.txt", "no source in a known language"),
        ("./orphan", "\"/no/such/shell\" does not exist"),
        ("\"echo 'a\"", "quote that is not closed"),
        ("''", "cannot be empty"),
        ("--json no/such/folder.json", "cannot write no/such/folder.json"),
        ("--json ./spy", "./spy looks like an input"),
        ("--csv mine.py", "mine.py looks like an input"),
        ("bash mine.py", "put a whole command in quotes"),
        ("--json .", "it names a folder"),
        ("--filter nothing-matches", "matches --filter nothing-matches"),
        ("--cases mispelt", "mispelt is not a file, a folder or a built-in suite"),
        ("--time-limit 2", "such as 2s"),
        ("--memory-limit 768", "such as 768MiB"),
        ("--time-factor cobol=2", "cobol is not one of the languages"),
    ] {
        desk.referee(&format!("run ./spy {arguments}")).exits(2).says(cause);
    }
    assert!(!desk.path("ran").exists());
}

#[test]
fn a_full_disk_is_exit_3_and_the_table_is_still_printed() {
    Desk::new()
        .referee(&format!("run {TWO_DICE} --json /dev/full"))
        .exits(3)
        .says("No space left")
        .prints("1 of 1 accepted");
}

#[test]
fn settings_name_solvers_cases_and_limits_and_flags_win() {
    let desk = Desk::new();
    desk.write("s.yaml", many_cases(1));
    desk.write(
        "referee.yaml",
        "solvers:\n  mine: echo 0 right\n  best: reference\ncases: [s.yaml]\ntime_limit: 7s\nstrict: yes\n",
    );
    let ran = desk.referee("run --json -").exits(1);
    assert_eq!(ran.verdicts(), ["bad-output", "accepted"]);
    assert_eq!(
        (&ran.records()[0]["solver"], &ran.json()["suites"][0]["time_limit_ms"]),
        (&"mine".into(), &7000.0.into())
    );

    let json =
        desk.referee(&format!("run mine {TWO_DICE} --strict=false --time-limit 3s --json -")).exits(0).json();
    assert_eq!(
        (&json["suites"][0]["name"], &json["suites"][0]["time_limit_ms"]),
        (&"statement".into(), &3000.0.into())
    );

    desk.write("referee.yaml", "solver: x\n")
        .referee("run")
        .exits(2)
        .says("referee.yaml: unknown field `solver`");
}

#[test]
fn a_time_factor_holds_however_the_program_is_named() {
    let desk = Desk::new();
    desk.write("plain.sh", "echo 0 RIGHT").script("executable.sh", "echo 0 RIGHT");
    let solvers = "plain.sh executable.sh 'bash plain.sh'";
    let json =
        desk.referee(&format!("run {solvers} {TWO_DICE} --time-factor shell=3 --json -")).exits(0).json();
    assert!((0..3).all(|n| json["solvers"][n]["time_factor"] == 3.0), "{json}");
}

#[test]
fn a_gate_does_not_save_over_its_own_baseline() {
    let desk = Desk::new();
    desk.referee(&format!("run {TWO_DICE} --json known.json")).exits(0);
    desk.referee(&format!("run false {TWO_DICE} --baseline known.json --json ./known.json"))
        .exits(2)
        .says("--no-baseline");
    assert_eq!(desk.read_json("known.json")["results"][0]["verdict"], "accepted");
}

#[test]
fn an_inherited_cap_on_memory_is_pointed_out() {
    let desk = Desk::new();
    let mut shell = desk.program("sh");
    shell.args(["-c", "ulimit -v 2000000; exec \"$0\" run --cases statement", REFEREE]);
    Ran::from(shell.output().unwrap()).exits(0).says("programs inherit `ulimit -v`");
}

#[test]
fn a_redirection_in_a_command_line_gets_a_warning_unless_a_shell_will_read_it() {
    let run =
        |line: &str| Desk::new().referee(&format!("run {} {TWO_DICE}", shlex::try_quote(line).unwrap()));
    for line in ["echo 0 RIGHT 2>/dev/null", "echo 0 RIGHT | cat", "cat <answer"] {
        run(line).exits(1).says("no shell reads");
    }
    assert_eq!(run("sh -c 'echo 0 RIGHT | cat'").exits(0).stderr, "");
}

#[test]
fn a_path_that_wraps_in_a_table_keeps_its_slashes() {
    let path = format!("{}solver", "a-long-folder/".repeat(6));
    let ran = Desk::new()
        .script(&path, "echo 0 RIGHT")
        .referee(&format!("run {path} reference {TWO_DICE}"))
        .exits(0);
    let totals = ran.stdout.split("\n\n").nth(1).unwrap();
    assert_eq!(totals.matches("a-long-folder/").count(), 6, "{totals}");
}

#[test]
fn the_cases_that_failed_are_run_again_into_the_same_file() {
    let desk = Desk::new();
    crate::package::cases(&desk, &[("p/1", 1), ("p/2", 20), ("p/3", 30)]);
    let verdicts = || desk.referee("report r.json --json -").verdicts();
    desk.script("solver", "echo 2").referee("run ./solver --problem p --json r.json").exits(1);
    let again = "run ./solver --problem p --only-failed r.json --json ./r.json";
    desk.script("solver", "echo 40").referee(again).exits(1).prints("1 of 2").says("now has 2 of 3 accepted");
    assert_eq!(verdicts(), ["accepted", "accepted", "wrong-answer"]);
    desk.script("solver", "echo 60").referee(again).exits(0);
    desk.referee(again).exits(0).says("nothing failed");
    assert_eq!(verdicts(), ["accepted"; 3]);
    desk.write("p/3.ans", "61").referee(again).exits(2).says("another version");
}
