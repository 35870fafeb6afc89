//! The referee is suspended, or its terminal is closed. Nobody is charged for that, and no finished work is lost.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Desk, REFEREE, Ran, TWO_DICE};
use crate::launcher::{portable, send, wait_until};
use crate::run::many_cases;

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
