//! `referee bench`: what it runs, and what it makes of the times. Saved times stand in for the clock.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::harness::{Desk, Ran, TWO_DICE};
use crate::launcher::{send, wait_until};

/// Reports on a benchmark whose solver `new` took `ratio(round)` times as long as `old`, on a drifting machine.
fn report_on_times(ratio: impl Fn(usize) -> f64, arguments: &str) -> Ran {
    let desk = Desk::new();
    desk.script("old", "echo 0 RIGHT").script("new", "echo 0 RIGHT");
    let mut saved = desk.referee(&format!("bench ./old ./new {TWO_DICE} --runs 2 --json -")).json();
    let old = |round: usize| 100.0 + 20.0 * round as f64;
    let bench = &mut saved["bench"];
    (bench["rounds"], bench["method"]["max_slowdown"]) = (json!(10), json!(0.1));
    for clock in ["wall_ms", "cpu_ms"] {
        bench["timings"][0]["series"][0][clock] = (0..10).map(old).collect();
        bench["timings"][1]["series"][0][clock] = (0..10).map(|round| old(round) * ratio(round)).collect();
    }
    bench["timings"][0]["startup_ms"] = json!(150);
    desk.referee_with_stdin(&format!("report - {arguments}"), saved.to_string())
}

fn wobble(round: usize) -> f64 {
    (round % 5) as f64 - 2.0
}

#[test]
fn solvers_take_turns_to_go_first_and_the_warm_up_is_not_timed() {
    let desk = Desk::new();
    desk.script("a", "printf a >> log; echo 0 RIGHT").script("b", "printf b >> log; echo 0 RIGHT");
    let saved = desk.referee(&format!("bench ./a ./b {TWO_DICE} --runs 3 --json -")).exits(0).json();
    assert_eq!(&desk.read("log")[..8], "abbaabba");
    assert_eq!(saved["bench"]["timings"][1]["series"][0]["wall_ms"].as_array().unwrap().len(), 3);
}

#[test]
fn a_solver_that_fails_once_is_never_ranked() {
    let desk = Desk::new();
    desk.script("flaky", "echo >> runs; [ $(wc -l < runs) != 3 ] && echo 0 RIGHT");
    desk.referee(&format!("bench false ./flaky reference {TWO_DICE} --runs 4 --json saved.json"))
        .exits(1)
        .prints("false is not ranked: crash on statement/two-dice")
        .prints("./flaky is not ranked");
    let standings = desk.read_json("saved.json")["bench"]["standings"].clone();
    assert_eq!((&standings[0]["solver"], &standings[1]), (&json!("reference"), &Value::Null));
}

#[test]
fn it_stops_when_the_estimate_is_tight_or_the_budget_is_spent() {
    let bench = |flags| Desk::new().referee(&format!("bench 'echo 0 RIGHT' {TWO_DICE} {flags}")).exits(0);
    bench("--precision 1000000% --budget 1h").prints("8 rounds, until the estimate was within");
    bench("--precision 0% --budget 1us").prints("3 rounds, until time ran out");
}

#[test]
fn time_is_shown_by_the_number_of_dice() {
    Desk::new()
        .referee("bench --cases statement --runs 1")
        .exits(0)
        .prints("Dice reference")
        .prints("per die");
}

#[test]
fn the_gate_fails_a_new_failure_but_not_an_old_one() {
    let gate = |solvers| Desk::new().referee(&format!("bench {solvers} {TWO_DICE} --max-slowdown 10%"));
    gate("reference true").exits(1).prints("true is not ranked");
    gate("true reference").exits(0).prints("That is every case, so nothing was timed.");
    gate("reference").exits(2).says("needs two solvers");
    gate("reference reference --runs 1").exits(2).says("--runs 2 or more");
    Desk::new().referee("bench --max-slowdown 10").exits(2).says("such as 10%");
}

#[test]
fn pairing_finds_a_slowdown_that_is_smaller_than_the_drift() {
    let slower = |round| 1.3 + 0.01 * wobble(round);
    report_on_times(slower, "")
        .exits(1)
        .prints("./new is slower than ./old: it takes 1.30× its time (95% interval: 1.29× to 1.31×)")
        .prints("Speed gate failed: ./new is more than 10% slower.");
    report_on_times(slower, "--junit -").exits(1).prints(r#"type="too-slow""#);
    report_on_times(slower, "--markdown -").exits(1).prints("| 1.30× | 1.29× to 1.31× |");
    report_on_times(slower, "--csv -").exits(1).prints(",1.3,1.2");
}

#[test]
fn a_slowdown_that_noise_could_explain_passes_and_is_called_so() {
    report_on_times(|round| 1.2 + 0.2 * wobble(round), "")
        .exits(0)
        .prints("The difference between ./new and ./old is within noise")
        .prints("cannot tell whether ./new is more than 10% slower");
}

#[test]
fn outliers_and_start_up_are_warned_of_and_do_not_move_the_ratio() {
    report_on_times(|round| if round < 2 { 9.0 } else { 0.5 }, "")
        .exits(0)
        .prints("./new is faster than ./old: it takes 0.50× its time")
        .prints("20% of the runs of ./new were outliers")
        .prints("start-up (150 ms) is most of the time of ./old on 1 of 1 case");
}

#[test]
fn saved_times_that_do_not_line_up_are_refused_and_benchmarks_do_not_merge() {
    let desk = Desk::new();
    desk.referee(&format!("bench {TWO_DICE} --runs 2 --json saved.json")).exits(0);
    desk.write("odd.json", desk.read("saved.json").replace(r#""rounds":2"#, r#""rounds":3"#));
    desk.referee("report odd.json").exits(2).says("each of the 3 rounds");
    desk.referee("report saved.json saved.json").exits(2).says("only within one benchmark");
}

#[test]
fn the_gate_times_the_cases_that_both_get_right_and_names_the_others() {
    let desk = Desk::new();
    for new in ["'echo 0 RIGHT'", "reference"] {
        let flags = "--cases statement --max-slowdown 1000000% --runs 2 --json saved.json";
        let ran = desk.referee(&format!("bench 'echo 0 RIGHT' {new} {flags}")).exits(0);
        let table = ran
            .prints("Left out 1 case that echo 0 RIGHT does not get right: statement/start-on-iron.")
            .prints("Speed gate passed")
            .stdout;
        assert_eq!(
            desk.read_json("saved.json")["bench"]["timings"][1]["series"].as_array().unwrap().len(),
            1
        );
        assert_eq!(desk.referee("report saved.json --html page.html").exits(0).stdout, table);
        desk.referee("report saved.json --junit -").prints(r#"failures="0""#).prints("known failure");
    }
}

#[test]
fn counting_instructions_names_the_package_that_it_needs() {
    let mut bench = Desk::new().command("bench --clock instructions");
    let ran = Ran::from(bench.current_dir("/").env("PATH", "/nonexistent").output().unwrap());
    ran.exits(2).says("apt install valgrind");
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn counting_instructions_tells_3_percent_more_work_from_none() {
    let desk = Desk::new();
    let source = |work| {
        format!(
            "int puts(const char *); int main() {{ for (volatile long i = 0; i < {work}0000; i++); puts(\"0 RIGHT\"); }}"
        )
    };
    desk.write("old.c", source(300)).write("new.c", source(309));
    let gate = |new| {
        desk.referee(&format!(
            "bench old.c {new} {TWO_DICE} --clock instructions --max-slowdown 2% --json saved.json"
        ))
    };
    gate("old.c").exits(0).prints("is not more than 2% slower");
    gate("new.c").exits(1).prints("1.03× its instructions").prints("does not see cache misses");
    desk.referee("report saved.json --html page.html --csv times.csv").exits(1).prints("Solver Instructions");
}

#[test]
fn a_new_solver_that_cannot_start_fails_the_gate_even_if_the_old_one_is_always_wrong() {
    let desk = Desk::new();
    desk.write("new.rs", "not Rust");
    desk.referee(&format!("bench true new.rs {TWO_DICE} --max-slowdown 10%")).exits(1);
}

/// A saved benchmark of `old` and `new` under the gate, on inputs of `sizes`, with the times that `time` gives for
/// a solver and a size.
fn on_sizes(sizes: &[usize], time: impl Fn(usize, f64) -> f64) -> Value {
    let desk = Desk::new();
    for (place, &size) in sizes.iter().enumerate() {
        desk.write(&format!("cases/{place}.in"), "x".repeat(size)).write(&format!("cases/{place}.ans"), "");
    }
    let mut saved =
        desk.referee("bench old=true new=true --problem cases --runs 1 --warmup 0 --json -").json();
    let bench = &mut saved["bench"];
    (bench["rounds"], bench["method"]["max_slowdown"]) = (json!(10), json!(0.1));
    for (solver, clock) in [(0, "wall_ms"), (0, "cpu_ms"), (1, "wall_ms"), (1, "cpu_ms")] {
        for (place, &size) in sizes.iter().enumerate() {
            let noisy = |round| time(solver, size as f64) * (1.0 + 0.01 * wobble(round + solver));
            bench["timings"][solver]["series"][place][clock] = (0..10).map(noisy).collect();
        }
    }
    saved
}

fn report(saved: &Value, flags: &str) -> Ran {
    Desk::new().referee_with_stdin(&format!("report - {flags}"), saved.to_string())
}

#[test]
fn one_slow_case_among_many_fails_the_gate_and_is_named_even_after_an_interruption() {
    let sizes = [vec![1; 39], vec![100]].concat();
    let mut slow = on_sizes(&sizes, |solver, size| if solver == 1 && size > 1.0 { 8.0 * size } else { size });
    let mut same = on_sizes(&sizes, |_, size| size);
    report(&slow, "")
        .exits(1)
        .prints("it takes 1.06× its time")
        .prints("the total time")
        .prints("the time on 39.");
    report(&same, "").exits(0).prints("Speed gate passed: new");
    for saved in [&mut slow, &mut same] {
        (saved["interrupted"], saved["bench"]["stop"]) = (json!(true), json!("interrupted"));
    }
    report(&slow, "").prints("Speed gate failed");
    report(&same, "").exits(3).prints("Speed gate is undecided");
    assert!(!report(&same, "--json -").stdout.contains("passed"));
}

#[test]
fn a_benchmark_that_is_interrupted_before_any_time_is_kept_leaves_the_gate_undecided() {
    let desk = Desk::new();
    desk.script("new", "touch waiting; sleep 20");
    let arguments = format!("bench reference ./new {TWO_DICE} --time-limit 20s --max-slowdown 10%");
    let referee = desk.command(&arguments).spawn().unwrap();
    wait_until(|| desk.path("waiting").exists());
    send(Signal::INT, &referee);
    Ran::from(referee.wait_with_output().unwrap()).exits(130).prints("Speed gate is undecided on ./new");
}

#[test]
fn time_is_fitted_to_the_size_of_the_input_if_the_sizes_span_enough() {
    let time = |solver, size: f64| 20.0 + if solver == 0 { (size / 100.0).powi(2) } else { 0.0 };
    let spanning = on_sizes(&[500, 510, 1000, 2000, 4000], time);
    report(&spanning, "").prints("Input size old new").prints("505 B").prints("exponent 2.0 flat");
    report(&spanning, "--html -").prints("Time against input size").prints("exponent: 2.0");
    assert!(!report(&on_sizes(&[1000, 1300, 1700], time), "").stdout.contains("exponent"));
}
