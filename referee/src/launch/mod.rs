//! Runs programs under limits and measures them. This stage knows no game, and holds every Linux-only call.
//!
//! ```text
//! referee ──socket──► server ──fork──► supervisor ──spawn──► program ──► its children
//!    └────────────────── stdin, stdout and stderr pipes ────────┘
//! ```
//!
//! - Each [`Launcher`] owns one *server*: this binary, started again under a hidden subcommand. A child
//!   inherits its parent's peak memory, so programs must start from a process that stays small.
//! - The server forks a *supervisor* ahead of the request. The supervisor starts the program, watches its whole
//!   process tree, then kills and reaps it. It serves another run only if its children's resource usage can still
//!   be told apart.
//! - Both are subreapers, so no descendant can slip away, and the supervisor ends the run when the socket closes,
//!   so nothing outlives even a referee that got SIGKILL.
//! - The pipes go straight to the referee, which feeds and drains them without ever blocking.
//! - Where there are no subreapers or no `/proc`, the same processes make do with a process group: see [`platform`].

#![allow(unsafe_code)]

mod capture;
mod channel;
mod clock;
mod dialogue;
mod input;
pub mod interaction;
mod launcher;
mod lines;
pub mod platform;
mod recording;
mod rlimit;
pub mod sandbox;
mod scratch;
mod server;
mod spool;
mod stopwatch;
mod supervisor;
mod tail;
mod tree;
mod watch;

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::model::{Usage, Verdict};
pub use capture::Captured;
pub use dialogue::{Dialogue, NoAnswer};
pub use launcher::Launcher;
pub use lines::ENDLESS_LINE_BYTES;
pub use recording::{Recording, Track};
pub use rlimit::{inherited_limits, lift_soft_limits};
pub use server::{SERVER_COMMAND, serve};
pub use spool::Spool;
pub use tail::{STDERR_BYTES, error_line};

/// A program to start, and what it may touch.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Invocation {
    pub program: PathBuf,
    pub args: Vec<String>,
    /// Added to the referee's environment or, in the sandbox, to a bare one.
    pub env: Vec<(String, String)>,
    /// The working folder, if not the referee's own or, in the sandbox, the scratch folder.
    /// With `own_files`, it is relative to their copy.
    pub folder: Option<PathBuf>,
    /// Each run starts in a new scratch folder that holds a copy of what is in this one. Large files are only
    /// linked, so a confined program must be allowed to read this folder too.
    pub own_files: Option<PathBuf>,
    pub confinement: Option<sandbox::Confinement>,
    /// Both streams arrive as stdout, in the order that they were written.
    pub stderr_to_stdout: bool,
    /// It waits for another program between lines, so only one unbroken wait counts as idle.
    pub is_interactive: bool,
    /// It is not idle while these have work to do.
    pub partner: Option<Partner>,
}

/// The program that another waits for, and the referee's thread that passes on its words.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Partner {
    process: i32,
    relay_thread: i32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time of the whole tree. `None` leaves the clock to the caller.
    pub time: Option<Duration>,
    /// Resident memory of the whole tree.
    pub memory_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Excess),
}

/// A limit that a run went over, with that limit's value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    Cpu(Duration),
    /// Time with nothing to run: asleep, or waiting for input that will not come.
    Idle(Duration),
    Wall(Duration),
    Memory(u64),
    Output(u64),
    Scratch(u64),
    Tasks(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("cannot start the program: {0}")]
    CannotStart(String),
    #[error("the launcher failed: {0}")]
    Machinery(io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl From<io::Error> for LaunchError {
    fn from(error: io::Error) -> Self {
        Self::Machinery(error)
    }
}

impl Ending {
    pub const SUCCESS: Self = Self::Exited(0);

    /// The verdict on a program that ended in this way before it had given an answer.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Exited(_) | Self::Signalled(_) => Verdict::Crash,
            Self::Exceeded(Excess::Cpu(_) | Excess::Idle(_) | Excess::Wall(_)) => Verdict::TimeLimit,
            Self::Exceeded(Excess::Memory(_) | Excess::Tasks(_)) => Verdict::MemoryLimit,
            Self::Exceeded(Excess::Output(_) | Excess::Scratch(_)) => Verdict::OutputLimit,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
            Self::Exceeded(excess) => excess.fmt(f),
        }
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Cpu(limit) => write!(f, "used more than {limit:?} of CPU time"),
            Self::Idle(limit) => write!(f, "slept or waited for more than {limit:?} without finishing"),
            Self::Wall(limit) => write!(f, "was still running after {limit:?} on the wall clock"),
            Self::Memory(limit) => write!(f, "used more than {} of memory", ByteSize(limit)),
            Self::Output(limit) => write!(f, "printed more than {}", ByteSize(limit)),
            Self::Scratch(limit) => {
                write!(f, "wrote more than {} to disk, or too many files", ByteSize(limit))
            }
            Self::Tasks(limit) => write!(f, "ran more than {limit} processes and threads at once"),
        }
    }
}
