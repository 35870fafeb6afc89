//! `NAME=PROGRAM` and `--param`.

use crate::harness::{Desk, Ran, TWO_DICE};

/// Each record's solver, and what it printed on stderr.
fn voices(ran: &Ran) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().trim().to_owned();
    ran.records()
        .iter()
        .map(|record| format!("{}: {}", text(&record["solver"]), text(&record["stderr"])))
        .collect()
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("s.sh", r#"echo "$T|$K|$#|$1" >&2; echo 0 RIGHT"#);
    desk
}

#[test]
fn each_combination_is_a_variant_with_its_values_in_its_environment_and_its_command_line() {
    for sandbox in ["on", "off"] {
        let flags = format!("--param T=1,2 --param 'K=a b, c' {TWO_DICE} --sandbox {sandbox} --json -");
        let ran = desk().referee(&format!("run 'mine=./s.sh {{K}}' reference {flags}")).exits(0);
        assert_eq!(
            voices(&ran),
            [
                "mine T=1 K=a b: 1|a b|1|a b",
                "mine T=1 K=c: 1|c|1|c",
                "mine T=2 K=a b: 2|a b|1|a b",
                "mine T=2 K=c: 2|c|1|c",
                "reference: "
            ]
        );
    }
}

#[test]
fn a_value_may_choose_the_file_and_a_benchmark_has_variants_too() {
    let desk = desk();
    desk.write("v1.sh", "echo one >&2; echo 0 RIGHT").write("v2.sh", "echo two >&2; echo 0 RIGHT");
    let ran = desk.referee(&format!("bench v{{N}}.sh --param N=1,2 --runs 1 {TWO_DICE} --json -")).exits(0);
    assert_eq!(voices(&ran), ["v1.sh: one", "v2.sh: two"]);
}

#[test]
fn a_name_may_stand_before_a_short_name_and_a_path_may_hold_an_equals_sign() {
    let desk = desk();
    desk.write("referee.yaml", "solvers: {short: ./s.sh x}").script("a=b/s.sh", "echo $1 >&2; echo 0 RIGHT");
    let ran = desk.referee(&format!("run new=short 'a=b/s.sh y' new=reference {TWO_DICE} --json -")).exits(0);
    assert_eq!(voices(&ran), ["new: ||1|x", "a=b/s.sh y: y", "new (2): "]);
}

#[test]
fn parameters_that_make_no_sense_are_refused_before_any_run() {
    let many = "=1,2,3,4,5";
    for (flags, why) in [
        ("--param T", "as in DEPTH=2,3,4"),
        ("--param 1T=2", "cannot name an environment variable"),
        ("--param =2", "cannot name an environment variable"),
        ("--param T=1,,2", "a value of T is empty"),
        ("--param T=1,1", "has the value 1 twice"),
        ("--param T=1 --param T=2", "is given twice"),
        (&format!("--param A{many} --param B{many} --param C{many}"), "more than 100 combinations"),
    ] {
        desk().referee(&format!("run s.sh {flags}")).exits(2).says(why);
    }
    desk().referee(&format!("run --param T=1,2 {TWO_DICE}")).exits(0).says("no effect on a built-in");
}
