//! The packages that contests really have: in several passes, with graders, and from other judges' tools.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::Desk;
use crate::package::{CURRENT, DOUBLE, package};

/// Asks the solver to double its own answer, and remembers in its folder that it has.
const TWICE: &str = r#"read -r n < "$1"; read -r got
[ "$got" = $((2 * n)) ] || exit 43
[ -e "$3seen" ] && { echo "$got" > "$3score.txt"; exit 42; }
touch "$3seen"; echo "$got" > "$3nextpass.in"; exit 42"#;

#[test]
fn a_multi_pass_solver_runs_again_on_what_the_validator_gives_it() {
    let desk = package("type: scoring\nvalidation: custom multi-pass score");
    desk.write("p/output_validator/twice.sh", TWICE).script("once", "read -r n; echo $((2 * n % 8))");
    for sandbox in ["on", "off"] {
        let ran = desk.referee(&format!("run ./double --problem p --json - --sandbox {sandbox}")).exits(0);
        let scores: Vec<_> = ran.records().iter().map(|record| record["score"].as_f64().unwrap()).collect();
        assert_eq!(scores, [4.0, 8.0, 17284.0]);
    }
    desk.referee("run ./once --problem p --filter secret/1")
        .exits(1)
        .prints("pass 2: the validator rejected the answer The input: | 4 Got: | 0");
}

#[test]
fn a_validator_may_not_ask_for_a_pass_too_many_or_after_a_rejection() {
    let desk = package(&format!("{CURRENT}type: multi-pass\nlimits: {{validation_passes: 3}}"));
    for (code, words) in
        [(42, "more than the 3 of validation_passes"), (43, "after an answer that it rejected")]
    {
        desk.write("p/output_validator/more.sh", format!(r#"echo 1 > "$3nextpass.in"; exit {code}"#));
        desk.referee("run ./double --problem p").exits(3).prints(words);
    }
}

#[test]
fn passes_can_be_interactive() {
    let desk = package(&format!("{CURRENT}type: [interactive, multi-pass]"));
    let validator = format!("cat \"$1\"\n{}", TWICE.replace(r#"echo "$got" > "$3score.txt"; "#, ""));
    desk.write("p/output_validator/twice.sh", validator).script("once", "read -r n; echo $((2 * n % 8))");
    desk.referee("run ./double --problem p").exits(0);
    desk.referee("run ./once --problem p --filter secret/1").exits(1).prints("pass 2:").prints("| < 4 | > 0");
}

#[test]
fn a_link_may_reach_the_rest_of_its_git_repository() {
    let (desk, outside) = (package(""), Desk::new());
    desk.write("shared/1.in", "2\n").write(".git/config", "2\n");
    outside.write("1.in", "2\n");
    let link = desk.path("p/data/secret/1.in");
    for (target, code) in
        [(desk.path("shared/1.in"), 0), (desk.path(".git/config"), 2), (outside.path("1.in"), 2)]
    {
        fs::remove_file(&link).unwrap();
        symlink(target, &link).unwrap();
        desk.referee("run ./double --problem p").exits(code);
    }
}

#[test]
fn the_keys_and_files_that_bapctools_adds_change_nothing() {
    let desk = package(
        "problem_format_version: 2025-09-draft\nverified: yes\ncomment: hard\nlimits: {generator_time: 30, visualizer_time: 5}",
    );
    desk.write("p/data/secret/test_group.yaml", "answer_validator_args: [--strict]");
    desk.write("p/submissions/accepted/double.sh", DOUBLE)
        .write("p/submissions/accepted/new.sh.template", "");
    desk.referee("verify p").exits(0).prints("1 of 1 submission as expected");
}
