//! `cases export --problem`: what students get, and that it judges as the teacher's problem does.

use walkdir::WalkDir;

use crate::harness::{Desk, REFEREE, Ran};
use crate::package::{CURRENT, DOUBLE, cases};

const SECRET: &str = "987654";

fn desk(folder: &str) -> Desk {
    let desk = Desk::new();
    cases(&desk, &[(&format!("{folder}/sample/1"), 1), (&format!("{folder}/secret/1"), 987654)]);
    desk
}

/// Writes the kit, which must hold nothing of the secret case.
fn export(desk: &Desk, flags: &str) -> Ran {
    let ran = desk.referee(&format!("cases export --to kit {flags}")).exits(0);
    for file in WalkDir::new(desk.path("kit")).into_iter().flatten().filter(|file| file.file_type().is_file())
    {
        assert!(!std::fs::read_to_string(file.path()).unwrap().contains(SECRET), "{file:?}");
    }
    ran
}

fn run_in_kit(desk: &Desk, program: &str) -> Ran {
    desk.write("mine.sh", program);
    desk.program(REFEREE).args(["run", "../mine.sh"]).current_dir(desk.path("kit")).output().unwrap().into()
}

#[test]
fn a_kit_has_the_teacher_s_flags_and_limits() {
    let desk = desk("p");
    desk.write("referee.yaml", "problem: p\nvalidator_flags: float_tolerance 0.1\nmarking: {students: {ada: {mark: 1, reason: r987654}}}");
    let ran = export(&desk, "--time-limit 150ms --time-factor shell=2").says("1 open case");
    assert!(!ran.stderr.contains("checker") && desk.read("kit/README.md").contains("150 ms"));
    run_in_kit(&desk, "echo 2.05").exits(0).prints("1 of 1 accepted");
    run_in_kit(&desk, "while :; do :; done").exits(1).prints("more than 300ms");
}

#[test]
fn a_kit_says_that_it_includes_the_checker() {
    let desk = desk("p");
    desk.write("check.sh", r#"[ "$(cat "$2")" = two ]"#);
    export(&desk, "--problem p --validator check.sh --validator-protocol testlib")
        .says("includes the checker");
    run_in_kit(&desk, "echo two").exits(0);
    run_in_kit(&desk, DOUBLE).exits(1).prints("wrong-answer");
}

#[test]
fn a_package_s_kit_has_its_included_files_and_arguments() {
    let desk = desk("p/data");
    desk.write(
        "p/problem.yaml",
        format!("{CURRENT}type: scoring\nlimits: {{time_limit: 3}}\nconstants: {{factor: 2}}"),
    );
    desk.write("p/include/default/factor", "{{factor}}").write("p/data/sample/test_group.yaml", "args: [1]");
    desk.write(
        "p/output_validator/check.sh",
        r#"cmp -s - "$2" || exit 43; echo 1 > "$3/score_multiplier.txt"; exit 42"#,
    );
    desk.write("p/data/sample/1.ans", "2\n").write("p/submissions/accepted/a.sh", format!("# {SECRET}"));
    export(&desk, "--problem p");
    run_in_kit(&desk, "echo $(($1 * $(cat factor)))").exits(0);
}

#[test]
fn a_case_that_becomes_hidden_leaves_the_kit_and_no_other_folder_is_taken() {
    let desk = desk("p");
    desk.write("p/open/a.in", SECRET).write("p/open/a.ans", "");
    desk.referee("cases export --problem p --to kit").exits(0).says("2 open cases");
    desk.write("kit/README.md", "my own words");
    std::fs::rename(desk.path("p/open"), desk.path("p/secret/more")).unwrap();
    export(&desk, "--problem p").says("so they stay");
    assert_eq!(desk.read("kit/README.md"), "my own words");
    desk.referee("cases export --problem p --to .").exits(2).says("holds other files");
    desk.referee("cases export --problem p --to p/kit").exits(2).says("must be outside");
    desk.referee("cases export --problem p/secret --to other").exits(2).says("is hidden");
}
