//! Faults that other harnesses have had, each tried on processes that the test made itself.

use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Desk, REFEREE, Ran, TWO_DICE};
use crate::programs::{PROBE, probe};
use crate::run::many_cases;

/// Runs a test with the Linux launcher and with the portable one.
fn on_both(test: impl Fn(&Desk)) {
    test(&Desk::new());
    test(&portable());
}

pub fn portable() -> Desk {
    Desk::new().with_env("REFEREE_LAUNCHER", "portable")
}

fn judge(desk: &Desk, script: &str, flags: &str) -> serde_json::Value {
    desk.script("solver", script);
    desk.referee(&format!("run ./solver {TWO_DICE} --json - {flags}")).records().remove(0)
}

/// The processes whose ids the solver wrote into `pids`, and that still exist.
fn survivors(desk: &Desk) -> Vec<String> {
    let pids = desk.read("pids");
    assert!(!pids.is_empty());
    // The portable launcher leaves it to the system to reap the orphans that it has killed.
    let lives = |pid: &&str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
    };
    pids.lines().filter(lives).map(String::from).collect()
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let came_true = (0..2000).any(|_| {
        sleep(Duration::from_millis(10));
        condition()
    });
    assert!(came_true, "still waiting after 20 s");
}

pub fn send(signal: Signal, child: &Child) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn nothing_survives_a_time_limit() {
    let desk = Desk::new();
    let script = "trap '' TERM; echo $$ >> pids
        sleep 100 & echo $! >> pids
        setsid sh -c 'sleep 100 & echo $! >> pids' &
        wait";
    let record = judge(&desk, script, "--time-limit 200ms");
    assert_eq!(record["verdict"], "time-limit");
    assert_eq!(record["message"], "slept or waited for more than 1.2s without finishing");
    assert_eq!((desk.read("pids").lines().count(), survivors(&desk)), (3, vec![]));
}

#[test]
fn the_portable_launcher_ends_a_whole_group_on_the_wall_clock() {
    let desk = portable();
    let record = judge(
        &desk,
        "trap '' TERM; echo $$ >> pids; sleep 100 & echo $! >> pids; wait",
        "--time-limit 200ms",
    );
    assert_eq!(record["message"], "was still running after 1.6s on the wall clock");
    wait_until(|| survivors(&desk).is_empty());
}

#[test]
fn the_portable_launcher_holds_a_solver_to_its_cpu_time_and_memory_after_the_fact() {
    let desk = portable();
    let run =
        |solver, flags| desk.referee(&format!("run {} {TWO_DICE} --json - {flags}", probe(solver))).records();
    for solver in ["burn 300", "burn 5000"] {
        assert_eq!(run(solver, "--time-limit 100ms")[0]["verdict"], "time-limit", "{solver}");
    }
    assert_eq!(run("allocate 120", "--memory-limit 100MiB --time-limit 20s")[0]["verdict"], "memory-limit");
}

#[test]
fn the_cpu_time_of_children_counts() {
    let record = judge(&Desk::new(), &format!("'{}' burn 5000", PROBE.display()), "--time-limit 100ms");
    assert_eq!(record["message"], "used more than 100ms of CPU time");
    assert!((100.0..4000.0).contains(&record["cpu_ms"].as_f64().unwrap()), "{record}");
}

#[test]
fn a_child_left_holding_stdout_delays_nothing_and_is_killed() {
    on_both(|desk| {
        assert_eq!(judge(desk, "sleep 100 & echo $! > pids; echo 0 RIGHT", "")["verdict"], "accepted");
        wait_until(|| survivors(desk).is_empty());
    });
}

#[test]
fn a_solver_that_kills_its_parent_leaves_nothing_behind_and_the_run_goes_on() {
    on_both(|desk| {
        desk.script("solver", "sleep 100 & echo $! >> pids; sleep 1; kill -9 $PPID; wait");
        let ran = desk.referee(&format!("run ./solver reference {TWO_DICE} -j 1 --json -")).exits(3);
        assert_eq!(ran.verdicts(), ["judge-error", "accepted"]);
        wait_until(|| survivors(desk).is_empty());
    });
}

#[test]
fn a_megabyte_on_stderr_is_fine_and_its_tail_is_kept() {
    on_both(|desk| {
        let record = judge(desk, "yes | head -c 1000000 >&2; echo the end >&2; echo 0 RIGHT", "");
        assert_eq!(record["verdict"], "accepted");
        let stderr = record["stderr"].as_str().unwrap();
        assert!(stderr.ends_with("y\nthe end\n") && stderr.len() < 4096);
    });
}

#[test]
fn printing_for_ever_is_over_the_output_limit() {
    on_both(|desk| {
        assert_eq!(judge(desk, "exec yes 0 RIGHT", "")["verdict"], "output-limit");
    });
}

#[test]
fn stdin_may_be_ignored_or_read_to_its_end() {
    on_both(|desk| {
        for script in [
            "exec <&-; echo 0 RIGHT",
            "cat /dev/stdin > /dev/null; echo 0 RIGHT",
            "echo 0 RIGHT; exec >&- 2>&-; sleep 0.1",
        ] {
            assert_eq!(judge(desk, script, "")["verdict"], "accepted", "{script}");
        }
    });
}

#[test]
fn strange_bytes_are_bad_output_and_shown_escaped() {
    on_both(|desk| {
        desk.script("solver", r"printf '\033[31m0\000 \377RIGHT\n'; printf '\033]0;title\007' >&2");
        let ran = desk
            .referee(&format!("run ./solver {TWO_DICE}"))
            .exits(1)
            .prints("bad-output")
            .prints(r"\u{1b}[31m0\u{0} \xffRIGHT");
        assert!(!ran.stdout.contains(['\x1b', '\0', '\x07']));
    });
}

#[test]
fn a_crash_outranks_a_right_answer() {
    on_both(|desk| {
        assert_eq!(judge(desk, "echo 0 LEFT; exit 7", "")["message"], "exited with code 7");
        assert_eq!(judge(desk, "echo 0 RIGHT; exit 7", "")["verdict"], "crash");
        let record = judge(desk, "kill -SEGV $$", "");
        assert_eq!(
            (&record["verdict"], &record["message"]),
            (&"crash".into(), &"was killed by SIGSEGV".into())
        );
    });
}

#[test]
fn each_memory_figure_is_its_own_run_s() {
    on_both(|desk| {
        let solvers = ["allocate 1", "allocate 200", "allocate 2"].map(probe).join(" ");
        let ran = desk.referee(&format!("run {solvers} {TWO_DICE} -j 1 --json -"));
        let peaks: Vec<u64> =
            ran.exits(0).records().iter().map(|record| record["peak_kib"].as_u64().unwrap() / 1024).collect();
        // A peak starts at the launcher's own size, which depends on how it was built.
        assert!((200..220).contains(&peaks[1]) && peaks[2].abs_diff(peaks[0]) < 8, "{peaks:?}");
    });
}

#[test]
fn the_memory_limit_holds_for_a_brief_peak_and_for_the_whole_tree() {
    let solvers =
        ["allocate 120", "keep-in-four-children 50", "hold-in-four-children 10"].map(probe).join(" ");
    let ran = Desk::new()
        .referee(&format!("run {solvers} {TWO_DICE} --memory-limit 100MiB --time-limit 20s --json -"));
    assert_eq!(ran.verdicts(), ["memory-limit", "memory-limit", "accepted"]);
}

#[test]
fn deep_recursion_runs() {
    on_both(|desk| {
        desk.referee(&format!("run {} {TWO_DICE}", probe("recurse 64"))).exits(0);
    });
}

#[test]
fn a_path_with_spaces_quotes_and_accents_runs() {
    on_both(|desk| {
        desk.script("Zoë O'Neil (2)/solve it", "echo 0 RIGHT");
        desk.referee(&format!("run \"Zoë O'Neil (2)/solve it\" \"Zoë O'Neil (2)\" {TWO_DICE}")).exits(0);
    });
}

#[test]
fn a_busy_machine_changes_no_verdict() {
    let desk = Desk::new();
    desk.write("s.yaml", many_cases(16));
    desk.referee(&format!("run {} --cases s.yaml --time-limit 200ms -j 16", probe("burn 120"))).exits(0);
}

#[test]
fn a_signal_to_the_referee_ends_every_solver_and_saves_what_it_can() {
    let signals = [Signal::INT, Signal::TERM, Signal::KILL].into_iter();
    // The portable launcher cannot follow a process out of its group.
    for (signal, (desk, escape)) in
        signals.flat_map(|signal| [(signal, (Desk::new(), "setsid")), (signal, (portable(), ""))])
    {
        desk.write("s.yaml", many_cases(3));
        desk.script("solver", &format!("[ -e answered ] || {{ touch answered; exec echo 0 RIGHT; }}\n{escape} sleep 100 & printf '%s\n' $! $$ > new; mv new pids; wait"));
        let referee = desk
            .command("run ./solver --cases s.yaml -j 1 --time-limit 60s --json out.json")
            .spawn()
            .unwrap();
        wait_until(|| desk.path("pids").exists());
        send(signal, &referee);
        let ran = Ran::from(referee.wait_with_output().unwrap());
        wait_until(|| survivors(&desk).is_empty());
        if signal != Signal::KILL {
            ran.exits(130).prints("1 of 1 accepted; interrupted with 2 cases to go");
            let saved = desk.read_json("out.json");
            assert_eq!(
                (&saved["interrupted"], saved["results"].as_array().unwrap().len()),
                (&true.into(), 1)
            );
        }
    }
}

#[test]
fn a_closed_stdout_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran =
        Ran::from(Desk::new().command(&format!("run {TWO_DICE}")).stdout(writer).output().unwrap()).exits(0);
    assert_eq!(ran.stderr, "");
}

#[test]
fn it_runs_when_started_with_sigchld_ignored() {
    on_both(|desk| {
        let mut env = desk.program("env");
        env.args(["--ignore-signal=CHLD", REFEREE, "run", "--cases", "statement"]);
        Ran::from(env.output().unwrap()).exits(0);
    });
}

#[test]
fn a_small_program_is_not_charged_for_its_earlier_runs() {
    on_both(|desk| {
        desk.write("many.yaml", crate::run::many_cases(12));
        desk.script(
            "solver",
            "[ -e ran ] || { i=0; while [ $i -lt 200000 ]; do i=$((i + 1)); done; : > ran; }",
        );
        let records =
            desk.referee("run ./solver --cases many.yaml --jobs 1 --time-limit 20s --json -").records();
        let cpu = |index: usize| records[index]["cpu_ms"].as_f64().unwrap();
        assert!((1..12).all(|later| cpu(later) < cpu(0) / 2.0), "{records:?}");
    });
}
