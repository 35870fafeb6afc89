//! Faults that other harnesses have had, each tried on processes that the test made itself.

use std::os::unix::process::CommandExt;
use std::path::Path;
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

fn portable() -> Desk {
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
        let ran = desk.referee(&format!(
            "run {} {} {TWO_DICE} -j 1 --json -",
            probe("allocate 200"),
            probe("allocate 1")
        ));
        let peaks: Vec<u64> =
            ran.exits(0).records().iter().map(|record| record["peak_kib"].as_u64().unwrap() / 1024).collect();
        assert!((200..220).contains(&peaks[0]) && peaks[1] < 20, "{peaks:?}");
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

/// Shell commands that tell the test the program's id, and then wait until the test creates `go`.
const WAIT_FOR_GO: &str = "echo $$ > new; mv new pid; until [ -e go ]; do sleep 0.01; done";

/// Longer than any limit in the tests that suspend the referee.
const SUSPENSION: Duration = Duration::from_millis(2500);

/// The state and the parent of a process.
fn status(pid: Pid) -> (String, Pid) {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_pid())).unwrap();
    let fields: Vec<_> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
    (fields[0].to_owned(), Pid::from_raw(fields[1].parse().unwrap()).unwrap())
}

/// The program that is running [`WAIT_FOR_GO`].
fn waiting_program(desk: &Desk) -> Pid {
    wait_until(|| desk.path("pid").exists());
    Pid::from_raw(desk.read("pid").trim().parse().unwrap()).unwrap()
}

#[derive(Debug, Clone, Copy)]
enum Suspend {
    Referee(Signal),
    Everything,
}

/// Suspends the referee in each way, side by side, while `./program` runs. That goes on with `script`.
fn suspended(desk: fn() -> Desk, script: &str, arguments: &str, check: impl Fn(serde_json::Value) + Sync) {
    let try_one = |how| {
        let desk = desk();
        desk.script("program", &format!("{WAIT_FOR_GO}\n{script}"));
        // The kernel ignores SIGTSTP in an orphaned process group, which the test's own may be.
        let referee = desk.command(&format!("{arguments} -j 1 --json -")).process_group(0).spawn().unwrap();
        let (id, program) = (Pid::from_child(&referee), waiting_program(&desk));
        let supervisor = status(program).1;
        let (signal, processes) = match how {
            Suspend::Referee(signal) => (signal, vec![id]),
            Suspend::Everything => (Signal::STOP, vec![id, status(supervisor).1, supervisor, program]),
        };
        for &process in &processes {
            kill_process(process, signal).unwrap();
            wait_until(|| status(process).0 == "T");
        }
        desk.write("go", "");
        sleep(SUSPENSION);
        // In this order the server always finds its supervisor stopped.
        for &process in &processes {
            kill_process(process, Signal::CONT).unwrap();
        }
        check(Ran::from(referee.wait_with_output().unwrap()).json());
    };
    std::thread::scope(|scope| {
        for how in [Suspend::Referee(Signal::TSTP), Suspend::Referee(Signal::STOP), Suspend::Everything] {
            let thread = std::thread::Builder::new().name(format!("{how:?}"));
            thread.spawn_scoped(scope, move || try_one(how)).unwrap();
        }
    });
}

#[test]
fn a_solver_is_not_charged_while_the_referee_is_suspended() {
    let script = "head -c 1000000 /dev/zero >&2; echo 0 RIGHT";
    for desk in [Desk::new, portable] {
        suspended(desk, script, &format!("run ./program {TWO_DICE} --time-limit 1s"), |saved| {
            let record = &saved["results"][0];
            assert_eq!(record["verdict"], "accepted", "{}", record["message"]);
            assert!(
                record["wall_ms"].as_f64().unwrap() < SUSPENSION.as_millis() as f64,
                "{}",
                record["wall_ms"]
            );
        });
    }
}

#[test]
fn a_slow_solver_is_still_caught_after_the_referee_was_suspended() {
    suspended(Desk::new, "sleep 30", &format!("run ./program {TWO_DICE} --time-limit 1s"), |saved| {
        assert_eq!(saved["results"][0]["message"], "slept or waited for more than 2s without finishing");
    });
}

#[test]
fn a_bot_is_not_charged_while_the_referee_is_suspended_but_a_slow_one_is_caught() {
    let duel = "duel ./program random --games 2 --first-time-limit 2s";
    let first_ending = |saved: serde_json::Value| saved["games"][0]["ending"].clone();
    // Only an answer that came in time is judged at all.
    let nonsense = "echo nonsense; sleep 30";
    let desk = Desk::new();
    let undisturbed =
        first_ending(desk.script("program", nonsense).referee(&format!("{duel} --json -")).json());
    assert_ne!(undisturbed, "timeout");
    suspended(Desk::new, nonsense, duel, |saved| assert_eq!(first_ending(saved), undisturbed));
    suspended(Desk::new, "sleep 30", duel, |saved| assert_eq!(first_ending(saved), "timeout"));
}

#[test]
fn a_confined_solver_is_not_charged_while_the_referee_is_suspended() {
    let desk = Desk::new();
    // It cannot write to the desk, so the test lets it go on by ending its `sleep`.
    desk.script("solver", "sleep 30; head -c 1000000 /dev/zero >&2; echo 0 RIGHT");
    let arguments = format!("run ./solver {TWO_DICE} --sandbox on --time-limit 1s -j 1 --json -");
    let referee = desk.command(&arguments).spawn().unwrap();
    let id = Pid::from_child(&referee);
    wait_until(|| sleeper_below(id).is_some());
    send(Signal::STOP, &referee);
    wait_until(|| status(id).0 == "T");
    kill_process(sleeper_below(id).unwrap(), Signal::KILL).unwrap();
    sleep(SUSPENSION);
    send(Signal::CONT, &referee);
    assert_eq!(Ran::from(referee.wait_with_output().unwrap()).verdicts(), ["accepted"]);
}

/// A descendant of `pid` that is running `sleep`.
fn sleeper_below(pid: Pid) -> Option<Pid> {
    let folder = Path::new("/proc").join(pid.as_raw_pid().to_string());
    if std::fs::read_to_string(folder.join("comm")).ok()? == "sleep\n" {
        return Some(pid);
    }
    std::fs::read_dir(folder.join("task")).ok()?.flatten().find_map(|thread| {
        let children = std::fs::read_to_string(thread.path().join("children")).ok()?;
        children.split_whitespace().find_map(|child| sleeper_below(Pid::from_raw(child.parse().ok()?)?))
    })
}

/// Sends SIGHUP while the second run of `./program` waits. `disposition` is a flag of `env`.
fn hang_up(desk: &Desk, disposition: &str, arguments: &str) -> Child {
    desk.write("s.yaml", many_cases(2));
    desk.script("program", &format!("[ -e answered ] && {{ {WAIT_FOR_GO}; }}; touch answered; echo 0 RIGHT"));
    let mut env = desk.program("env");
    env.args([disposition, REFEREE]).args(arguments.split(' '));
    let referee = env.args(["--time-limit", "20s", "--json", "out.json"]).spawn().unwrap();
    waiting_program(desk);
    send(Signal::HUP, &referee);
    referee
}

const LONG_COMMANDS: [(&str, &str); 3] = [
    ("run ./program --cases s.yaml -j 1", "results"),
    ("bench ./program --cases s.yaml --filter c0 --warmup 0 --runs 3", "results"),
    ("duel ./program random --games 2 -j 1 --first-time-limit 20s", "games"),
];

#[test]
fn a_hang_up_saves_what_was_finished() {
    for (arguments, finished) in LONG_COMMANDS {
        let desk = Desk::new();
        Ran::from(hang_up(&desk, "--default-signal=HUP", arguments).wait_with_output().unwrap()).exits(130);
        let saved = desk.read_json("out.json");
        assert_eq!(saved[finished].as_array().map(Vec::len), Some(1), "{arguments}: {saved}");
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    for (arguments, _) in LONG_COMMANDS {
        let desk = Desk::new();
        let referee = hang_up(&desk, "--ignore-signal=HUP", arguments);
        desk.write("go", "");
        Ran::from(referee.wait_with_output().unwrap()).exits(0);
    }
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
