//! How the referee starts a program, and how the referee itself was started, cost the program nothing.

use std::fs;

use crate::downloads::rows;
use crate::harness::{Desk, REFEREE, Ran};
use crate::package::{CURRENT, DOUBLE, cases};
use crate::projects::write_class;

/// The referee, after the shell has run `setup`.
fn after(desk: &Desk, setup: &str, arguments: &str) -> Ran {
    desk.program("sh")
        .args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), REFEREE])
        .output()
        .unwrap()
        .into()
}

/// Each program of the class must pass under `run` and `grade`, with and without arguments, in a poor locale.
fn all_pass(class: &str) {
    let desk = Desk::new().with_env("LANG", "C").with_env("LC_ALL", "POSIX");
    write_class(&desk, class);
    desk.write("p/problem.yaml", format!("{CURRENT}limits: {{ time_limit: 20 }}"));
    desk.write("p/data/secret/bare.in", "größe\n").write("p/data/secret/bare.ans", "größe\n");
    desk.write("p/data/secret/given.in", "größe\n").write("p/data/secret/given.ans", "größe -v two\n");
    desk.write("p/data/secret/given.yaml", "args: [-v, two]");
    let students = fs::read_dir(desk.path("class")).unwrap().map(|entry| entry.unwrap().file_name());
    let students: Vec<String> = students.map(|name| format!("class/{}", name.display())).collect();
    desk.referee(&format!("run {} --problem p", students.join(" "))).exits(0);
    let graded = desk.referee("grade class --problem p --json -").exits(0);
    assert!(graded.verdicts() == ["accepted"].repeat(2 * students.len()), "{}", graded.stdout);
}

#[test]
#[ignore = "needs every language's tools"]
fn every_language_runs_as_a_file_and_as_a_project() {
    all_pass("echo");
}

#[test]
#[ignore = "needs python3, g++, esbuild, node and the .NET SDK"]
fn a_program_may_use_what_its_author_s_machine_has() {
    all_pass("habits");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_may_have_a_module() {
    let desk = Desk::new();
    cases(&desk, &[("p/1", 1)]);
    desk.script("double", DOUBLE).write("p/output_validator/codes.py", "RIGHT = 42");
    desk.write("p/output_validator/main.py", "import codes, sys\nopen(sys.argv[2])\nsys.exit(codes.RIGHT)");
    desk.referee("run ./double --problem p").exits(0);
}

#[test]
fn a_relative_path_works_from_any_folder_above_the_main_file() {
    let desk = Desk::new();
    desk.write("p/1.in", "").write("p/1.ans", "near far far near written");
    desk.write("ada/src/main.sh", "cat a data/b ../data/b src/a; echo written > data/c; cat ../data/c");
    desk.write("ada/src/a", "near\n").write("ada/a", "hidden\n").write("ada/data/b", "far\n");
    for sandbox in ["on", "off"] {
        desk.referee(&format!("run ada --problem p --sandbox {sandbox}")).exits(0);
    }
}

#[test]
fn only_a_build_tool_s_target_folder_is_left_out() {
    let desk = Desk::new();
    desk.write("p/1.in", "").write("p/1.ans", "calc.sh");
    desk.write("ada/main.sh", "ls target")
        .write("ada/target/calc.sh", "")
        .write("ada/target/debug/large", "");
    desk.referee("run ada --problem p").exits(0);
    desk.write("ada/pom.xml", "").referee("run ada --problem p").exits(1);
}

#[test]
fn an_inherited_limit_is_lifted_or_else_gives_no_score_and_is_not_cached() {
    let desk = Desk::new();
    cases(&desk, &[("p/1", 1)]);
    desk.write("class/ada.sh", format!("set -e; head -c 300000 /dev/zero > scratch; {DOUBLE}"));
    let grade = |setup| after(&desk, setup, "grade class --problem p --csv -").exits(0);
    let limited = grade("ulimit -f 100").says("programs inherit `ulimit -f`");
    assert!(
        rows(&limited, &["score", "review"])[0]
            .starts_with("ada||it failed under this machine's `ulimit -f`")
    );
    assert_eq!(rows(&grade("ulimit -S -f 100"), &["score"]), ["ada|100"]);
}

#[test]
fn a_verdict_of_one_launcher_is_not_reused_by_the_other() {
    let desk = Desk::new();
    cases(&desk, &[("p/1", 1)]);
    desk.write("class/ada.sh", DOUBLE);
    let reuses = |launcher: &str| {
        let ran = after(
            &desk,
            &format!("export REFEREE_LAUNCHER={launcher}"),
            "grade class --problem p --sandbox off",
        );
        ran.exits(0).stderr.contains("reused")
    };
    assert_eq!(["portable", "linux", "linux"].map(reuses), [false, false, true]);
}
