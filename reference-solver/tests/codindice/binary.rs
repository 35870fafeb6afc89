//! The `reference-solver` binary as a user runs it.
//! Each run is short, and ends by itself at its time limit.

use std::io::Write;
use std::process::{Command, Stdio};

use reference_solver::codindice::Puzzle;

const EXAMPLE: &str = "2\n0 0 WEST\n2 0 TOP\n";

/// The exit code, stdout and stderr.
fn run_with(stdout: Stdio, arguments: &[&str], input: &[u8]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reference-solver"));
    command.args(arguments).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the binary starts");
    // A run that refuses its input may close stdin early.
    let _ = child.stdin.take().expect("stdin is piped").write_all(input);
    let output = child.wait_with_output().expect("the binary ends");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn run(arguments: &[&str], input: &[u8]) -> (Option<i32>, String, String) {
    run_with(Stdio::piped(), arguments, input)
}

#[test]
fn the_example_is_solved_in_utf_8_and_in_utf_16() {
    let utf_16: Vec<u8> = format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [EXAMPLE.as_bytes(), &utf_16] {
        assert_eq!(run(&["--threads", "2"], input), (Some(0), "0 RIGHT\n".into(), String::new()));
    }
}

#[test]
fn each_failure_has_its_exit_code_and_its_reason_on_stderr() {
    let hard = Puzzle::random(15, 0, 1).unwrap().to_string();
    for (arguments, input, code, reason) in [
        (&[][..], "2\n0 0 IRON\n2 0 TOP\n", 1, "has no solution"),
        (&[], "2\n0 0 UP\n", 2, "stdin: line 2: unknown face \"UP\""),
        (&[], &" ".repeat(2 << 20), 2, "too long for a puzzle"),
        (&["--memory-limit", "1KiB"], EXAMPLE, 2, "needs at least 32"),
        (&["--time-limit", "0s"], &hard, 3, "undecided after 0s"),
    ] {
        let (exit, stdout, stderr) = run(arguments, input.as_bytes());
        assert_eq!((exit, stdout.as_str()), (Some(code), ""), "{stderr}");
        assert!(stderr.contains(reason), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn time_spent_suspended_is_not_charged() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reference-solver"));
    command.args(["--threads", "1", "--time-limit", "8s"]).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    // This board takes long enough for the signal to come during the search, and far less than the limit.
    let board = "15\n3 2 BOTTOM\n3 3 NORTH\n3 1 EAST\n1 1 EAST\n0 3 NORTH\n0 0 EAST\n1 0 SOUTH\n\
                 2 2 SOUTH\n2 3 TOP\n1 3 WEST\n2 1 BOTTOM\n0 1 SOUTH\n1 2 SOUTH\n3 0 WEST\n2 0 NORTH\n";
    child.stdin.take().unwrap().write_all(board.as_bytes()).unwrap();
    let script = r#"sleep 0.1; kill -STOP "$0"; sleep 8; kill -CONT "$0""#;
    let signals = Command::new("sh").args(["-c", script, &child.id().to_string()]).status();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(signals.unwrap().success());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(run_with(writer.into(), &[], EXAMPLE.as_bytes()), (Some(0), String::new(), String::new()));
}
