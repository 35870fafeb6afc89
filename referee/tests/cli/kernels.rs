//! The referee on kernels that have less than this one, as `tests/programs/old_kernel.rs` imitates them.

use crate::harness::{Desk, Ran, TWO_DICE};
use crate::programs::{OLD_KERNEL, probe};

#[derive(Clone, Copy)]
pub struct Kernel {
    landlock_abi: u8,
    lacks: &'static str,
}

pub const OLDEST: Kernel = Kernel { landlock_abi: 1, lacks: "mounts" };

impl Kernel {
    fn lacking(lacks: &'static str) -> Self {
        Self { landlock_abi: u8::MAX, lacks }
    }

    pub fn desk(self) -> Desk {
        let desk = Desk::new();
        // A copy, which another user can load too.
        let library = desk.path(".old-kernel.so");
        std::fs::copy(&*OLD_KERNEL, &library).unwrap();
        desk.with_env("LD_PRELOAD", library)
            .with_env("LANDLOCK_ABI", self.landlock_abi.to_string())
            .with_env("KERNEL_LACKS", self.lacks)
    }
}

/// With no languages to try, it is quick.
fn doctor(desk: &Desk) -> Ran {
    desk.command("doctor").env("PATH", "/nonexistent").output().unwrap().into()
}

fn confined(desk: &Desk, script: &str) -> Ran {
    desk.script("solver", script).referee(&format!("run ./solver {TWO_DICE} --sandbox on --json -"))
}

#[test]
fn every_landlock_abi_gives_a_sandbox_and_the_results_name_its_guards() {
    for landlock_abi in 1..=6 {
        let saved = confined(&Kernel { landlock_abi, ..OLDEST }.desk(), "echo 0 RIGHT").exits(0).json();
        let guards = saved["machine"]["guards"].as_array().unwrap();
        assert_eq!(guards[..4], ["files", "truncation", "signals", "network and system calls"]);
    }
    let unconfined = Desk::new().referee(&format!("run {TWO_DICE} --json -")).json();
    assert_eq!(unconfined["machine"].get("guards"), None);
}

#[test]
fn doctor_and_grade_say_why_there_is_no_sandbox() {
    for (lacks, why) in [
        ("landlock", "has no Landlock. Linux 5.13 and later have it"),
        ("landlock-at-boot", "Landlock was turned off at boot"),
        ("enforcement", "a confined program got past the guard on files"),
        ("children", "the portable launcher, which is in use, cannot watch a confined program"),
    ] {
        let desk = Kernel::lacking(lacks).desk();
        doctor(&desk).exits(3).prints("files NO").prints("There is no sandbox here").prints(why);
        desk.write("class/ada.sh", "echo 0 RIGHT");
        desk.referee(&format!("grade class {TWO_DICE}")).exits(2).says(why).says("--sandbox off");
        let unconfined = desk.referee(&format!("grade class {TWO_DICE} --sandbox off --json -"));
        assert_eq!(unconfined.exits(0).verdicts(), ["accepted"]);
    }
}

#[test]
fn doctor_fails_where_no_confined_program_can_run() {
    let desk = Desk::new().with_env("TMPDIR", "/nonexistent");
    doctor(&desk).exits(3).prints("a confined program does not run: cannot make a temporary file");
}

#[test]
fn doctor_names_exactly_what_an_honest_program_loses() {
    let stops_its_child = "sleep 30 & kill $! && echo 0 RIGHT";
    let moves_a_file = "mkdir folder; : > file; ln file folder/file && echo 0 RIGHT";
    let without_listener = Kernel { landlock_abi: 4, lacks: "listener" };
    for kernel in [Kernel::lacking(""), OLDEST, without_listener] {
        let desk = kernel.desk();
        let advice = doctor(&desk).exits(0).prints("The sandbox works here").stdout;
        for (script, loss) in [(stops_its_child, "seccomp listener"), (moves_a_file, "another folder")] {
            let is_lost = crate::harness::flat(&advice).contains(loss);
            confined(&desk, script).exits(is_lost.into());
        }
    }
    doctor(&OLDEST.desk()).prints("Before Linux 5.19 a program cannot move a file");
    doctor(&without_listener.desk()).prints("the one seccomp listener");
}

#[test]
fn without_a_listener_a_program_can_signal_itself_and_its_group_and_nobody_else() {
    let desk = Kernel { landlock_abi: 4, lacks: "listener" }.desk();
    confined(&desk, "kill -CONT $$ && kill -CONT 0 && kill -CONT -$$ && echo 0 RIGHT").exits(0);
    confined(&desk, "kill -CONT $PPID && echo 0 RIGHT").exits(1);
}

#[test]
fn without_smaps_rollup_shared_pages_convict_nobody_and_the_referee_says_so_once() {
    let desk = Kernel::lacking("smaps_rollup").desk();
    // Each subshell is a fork, which shares the 30 MB.
    desk.script("forks", "held=$(head -c 30000000 /dev/zero | tr '\\0' x)\nfor _ in 1 2 3 4 5 6 7 8; do (sleep 0.3; :) & done; wait; echo 0 RIGHT");
    let limits = "--memory-limit 200MiB --time-limit 20s";
    let ran = desk.referee(&format!("run ./forks {} {TWO_DICE} {limits} --json -", probe("keep 250")));
    assert_eq!(ran.verdicts(), ["accepted", "memory-limit"]);
    assert_eq!(ran.stderr.matches("no smaps_rollup").count(), 1, "{}", ran.stderr);
}

#[test]
fn the_portable_launcher_is_chosen_by_itself_and_runs_every_command() {
    let desk = Kernel::lacking("children").desk();
    for command in [
        format!("run {TWO_DICE}"),
        format!("bench reference {TWO_DICE} --runs 3"),
        "stress reference --boards 3".to_owned(),
        "duel random random --games 2 --time-limit 20s --first-time-limit 20s".to_owned(),
    ] {
        let ran = desk.referee(&command).exits(0);
        assert_eq!(
            ran.stderr.matches("the portable launcher is in use").count(),
            1,
            "{command}: {}",
            ran.stderr
        );
    }
    assert_eq!(desk.referee(&format!("run {TWO_DICE} --json -")).json()["machine"]["launcher"], "portable");
}
