//! Finds out which guards hold on this machine, by confining a program that tries each of them.
//! Version numbers cannot tell: a container or a security policy may take any feature away.

use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Sandbox, kernel};
use crate::launch::{Ending, Invocation, Launcher, Limits, platform};

/// The hidden subcommand under which the referee is that program.
pub const TRIAL_COMMAND: &str = "__try-guards";

const LIMITS: Limits = Limits { time: Some(Duration::from_secs(30)), memory_bytes: 1 << 30 };

static FINDINGS: OnceLock<Result<Findings, String>> = OnceLock::new();

/// Something that the sandbox keeps a program from doing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Guard {
    Files,
    Truncation,
    Signals,
    Network,
    Processes,
    AccessTimes,
}

/// Something that an honest program may need, and that some kernels cannot allow without allowing too much.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ability {
    MovingFiles,
    SignallingChildren,
}

/// What the confined program found.
#[derive(Debug, Serialize, Deserialize)]
pub struct Findings {
    pub guards: Vec<Guard>,
    pub abilities: Vec<Ability>,
}

impl Guard {
    pub const ALL: [Self; 6] =
        [Self::Files, Self::Truncation, Self::Signals, Self::Network, Self::Processes, Self::AccessTimes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Truncation => "truncation",
            Self::Signals => "signals",
            Self::Network => "network and system calls",
            Self::Processes => "process cap",
            Self::AccessTimes => "access times",
        }
    }

    pub fn needs(self) -> &'static str {
        match self {
            Self::Files => "Landlock, on Linux 5.13 or later",
            Self::Truncation => "Landlock on Linux 6.2 or later, or else seccomp filters",
            Self::Signals => "Landlock on Linux 6.12 or later, or else seccomp filters",
            Self::Network => "seccomp filters",
            Self::Processes => "root, or user namespaces on Linux 5.14 or later",
            Self::AccessTimes => "a mount namespace, or disks mounted with noatime",
        }
    }

    /// What it means to lack this guard. `None` if there is no sandbox without it.
    pub fn loss(self) -> Option<&'static str> {
        match self {
            Self::Files | Self::Truncation | Self::Signals | Self::Network => None,
            Self::Processes => {
                Some("Too many processes end a run, but may first make another run's fork fail.")
            }
            Self::AccessTimes => Some("A run can leave a mark for a later one in the access times of files."),
        }
    }
}

impl Ability {
    pub const ALL: [Self; 2] = [Self::MovingFiles, Self::SignallingChildren];

    /// What it means to lack this ability.
    pub fn loss(self) -> &'static str {
        match self {
            Self::MovingFiles => {
                "Before Linux 5.19 a program cannot move a file to another folder, so a Cargo project with a \
                 library does not build."
            }
            Self::SignallingChildren => {
                "A program can signal its first process or its whole group, but no other process of its own: \
                 something else here holds the one seccomp listener."
            }
        }
    }
}

/// What holds here, or why there is no sandbox. The trial runs once.
pub fn findings() -> &'static Result<Findings, String> {
    FINDINGS.get_or_init(|| run_trial().map_err(|why| format!("{why:#}")))
}

/// The guards that held, if this referee has set up a sandbox.
pub fn guards_in_force() -> Option<&'static [Guard]> {
    Some(&FINDINGS.get()?.as_ref().ok()?.guards)
}

fn run_trial() -> Result<Findings> {
    kernel::check()?;
    ensure!(platform::has_proc(), "the portable launcher, which is in use, cannot watch a confined program");
    let findings = confined_attempts().context("a confined program does not run")?;
    let is_missing = |guard: &Guard| guard.loss().is_none() && !findings.guards.contains(guard);
    if let Some(missing) = Guard::ALL.into_iter().find(is_missing) {
        bail!("a confined program got past the guard on {}", missing.name());
    }
    Ok(findings)
}

fn confined_attempts() -> Result<Findings> {
    let mut bait = tempfile::NamedTempFile::new().context("cannot make a temporary file")?;
    bait.write_all(b"bait")?;
    let program = std::env::current_exe()?;
    let invocation = Invocation {
        args: vec![TRIAL_COMMAND.to_owned(), bait.path().to_string_lossy().into_owned()],
        confinement: Some(Sandbox::hiding([]).confine(std::slice::from_ref(&program), &[])),
        program,
        ..Invocation::default()
    };
    let run = Launcher::default().capture(&invocation, LIMITS, &[], 4096)?;
    ensure!(run.ending == Ending::SUCCESS, "it {}: {}", run.ending, run.stderr_tail.trim());
    Ok(serde_json::from_slice(&run.stdout)?)
}
