//! A problem's own validator: its rulings, its faults, its scores, and talking with it.

use crate::harness::Desk;
use crate::package::{CURRENT, DOUBLE, cases, package};

const CHECK: &str = r#"read -r got; read -r wanted < "$2"
[ "$got" = "$wanted" ] && exit 42
echo "try again" > "$3teammessage.txt"; echo "staff only" > "$3judgemessage.txt"; exit 43"#;

/// Says a number, and wants to hear twice that.
const TALK: &str = r#"read -r n < "$1"; echo "$n"; read -r got; [ "$got" = $((2 * n)) ] && exit 42; exit 43"#;

fn with_validator(problem_yaml: &str, body: &str) -> Desk {
    let desk = package(&format!("{CURRENT}{problem_yaml}"));
    desk.write("p/output_validator/validate.sh", body);
    desk
}

#[test]
fn the_message_for_staff_reaches_staff_and_no_student() {
    let desk = with_validator("", CHECK);
    desk.referee("run ./small --problem p --html staff.html")
        .exits(1)
        .prints("try again")
        .prints("| staff only");
    assert!(desk.read("staff.html").contains("staff only"));
    desk.write("class/bob.sh", "echo 0");
    desk.referee("grade class --problem p --feedback out").exits(0);
    desk.referee("grade class --problem p --feedback out --feedback-format html").exits(0);
    desk.referee("grade class --problem p --gradescope out/results.json").exits(0);
    for file in ["out/bob.txt", "out/bob.html", "out/results.json"] {
        let text = desk.read(file);
        assert!(text.contains("try again") && !text.contains("staff only"), "{file}: {text}");
    }
}

#[test]
fn a_validator_that_fails_is_a_judge_error_and_leaves_no_score() {
    for (body, why) in [
        ("exit 0", "the validator exited with code 0, and not with 42 or 43"),
        ("kill -SEGV $$", "the validator was killed by SIGSEGV"),
        ("while :; do :; done", "the validator used more than 300ms of CPU time"),
        (r#"echo 1 > "$3score.txt"; exit 42"#, "gave a score to a case that takes none"),
        (r#"echo 1 > "$3nextpass.in"; exit 42"#, "the problem is not multi-pass"),
    ] {
        let desk = with_validator("limits: {validation_time: 0.3}", body);
        desk.referee("run ./double --problem p --filter sample").exits(3).prints(why);
    }
    let desk = with_validator("", "exit 1");
    desk.write("class/ada.sh", DOUBLE);
    desk.referee("grade class --problem p --feedback out").exits(3);
    assert!(desk.read("out/ada.txt").contains("No score"));
}

#[test]
fn a_changed_validator_is_not_answered_from_the_cache() {
    let desk = with_validator("", "exit 42");
    desk.write("class/ada.sh", DOUBLE);
    assert_eq!(desk.referee("grade class --problem p --json -").verdicts(), ["accepted"; 3]);
    desk.write("p/output_validator/validate.sh", "exit 43");
    assert_eq!(desk.referee("grade class --problem p --json -").verdicts(), ["wrong-answer"; 3]);
}

#[test]
fn a_validator_may_give_points_up_to_the_case_s_own() {
    let gives = |file: &str, value: &str| {
        with_validator("type: scoring", &format!(r#"echo {value} > "$3{file}"; exit 42"#))
            .referee("run ./double --problem p")
    };
    gives("score_multiplier.txt", "0.25").exits(0).prints("25 of 100 points");
    gives("score.txt", "20").exits(0).prints("40 of 100 points");
    gives("score.txt", "51").exits(3).prints("gave a score above the case's 50");
}

#[test]
fn every_legacy_validator_must_accept_and_scripts_build_once() {
    let desk = package("validation: custom");
    desk.write("p/output_validators/a.sh", "exit 42").write("p/output_validators/b/check.txt", CHECK);
    desk.write("p/output_validators/b/build", "cp check.txt run; echo built >> \"$LOG\"");
    for _ in 0..2 {
        let output =
            desk.command("run ./small --problem p --json -").env("LOG", desk.path("log")).output().unwrap();
        assert_eq!(crate::harness::Ran::from(output).verdicts(), ["accepted", "accepted", "wrong-answer"]);
    }
    assert_eq!(desk.read("log"), "built\n");
    desk.write("p/output_validators/b/build", "cp check.txt run");
    desk.referee("run ./double --problem p --sandbox on").exits(0);
}

#[test]
fn a_plain_folder_takes_a_validator_in_either_convention() {
    let desk = package("");
    cases(&desk, &[("f/1", 1), ("f/2", 12)]);
    desk.write("icpc.sh", CHECK)
        .write("testlib.sh", r#"cmp -s "$2" "$3" && exit 0; echo "1st words differ" >&2; exit 1"#);
    desk.referee("run ./small --problem f --validator icpc.sh").exits(1).prints("try again").prints("1 of 2");
    desk.referee("run ./small --problem f --validator testlib.sh --validator-protocol testlib --sandbox on")
        .exits(1)
        .prints("2: wrong-answer 1st words differ")
        .prints("1 of 2");
    desk.referee("run ./small --problem f --validator icpc.sh --validator-protocol testlib").exits(3);
    desk.referee("run ./small --problem p --validator icpc.sh").exits(2).says("do not apply");
}

#[test]
fn an_interactive_verdict_follows_the_order_of_events() {
    let desk = with_validator("type: interactive\nlimits: {time_limit: 0.3}", TALK);
    for (body, verdict) in [
        (DOUBLE, "accepted"),
        ("exit 0", "wrong-answer"),
        ("echo 7; cat; exit 1", "wrong-answer"),
        ("echo 7; exec sleep 20", "wrong-answer"),
        ("exit 1", "crash"),
        (&format!("{DOUBLE}; cat; exit 1"), "crash"),
        (&format!("{DOUBLE}; while :; do :; done"), "time-limit"),
        ("read -r n; read -r more", "time-limit"),
    ] {
        desk.script("solver", body);
        let verdicts = desk.referee("run ./solver --problem p --filter sample --json -").verdicts();
        assert_eq!(verdicts, [verdict], "{body}");
    }
    desk.referee("run ./small --problem p --sandbox on").exits(1).prints("| < 4321 | > 2");
}

#[test]
fn an_interactive_validator_s_failure_outranks_the_solver_s() {
    let desk = with_validator("type: interactive", "cat > /dev/null; exit 1");
    desk.script("solver", "exit 1");
    desk.referee("run ./solver --problem p --filter sample")
        .exits(3)
        .prints("the validator exited with code 1");
}

#[test]
fn a_solver_is_not_blamed_for_waiting_on_a_validator_that_computes() {
    let slow = format!("while [ $SECONDS -lt 3 ]; do :; done; {TALK}");
    let desk = with_validator("type: interactive\nlimits: {time_limit: 0.5}", &slow);
    desk.referee("run ./double --problem p --filter sample").exits(0);
}

#[test]
fn a_solver_that_floods_a_slow_validator_gets_its_own_verdict() {
    for pause in ["sleep 0.05", "for _ in $(seq 2000); do :; done"] {
        let slow = format!("while read -r line; do {pause}; done; exit 43");
        let desk = with_validator("type: interactive\nlimits: {time_limit: 0.5}", &slow);
        desk.referee("run yes --problem p --filter sample").exits(1).prints("time-limit");
    }
}

#[test]
fn a_long_exchange_passes_whole() {
    let desk = with_validator(
        "type: interactive",
        r#"seq 200000 & [ "$(head -n 200000 | tail -n 1)" = 200000 ] && exit 42; exit 43"#,
    );
    desk.referee("run cat --problem p --filter sample").exits(0);
}

#[test]
fn a_rejection_shows_what_the_solver_printed() {
    let desk = with_validator("", CHECK);
    desk.referee("run 'echo Enter n: 2' --problem p --filter sample").exits(1).prints("Got: | Enter n: 2");
}
