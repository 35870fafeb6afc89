//! Takes the place of `linux` on other systems, where there is no sandbox.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::process::{Child, Command};

use rustix::process::Pid;

use super::{Confinement, Findings};

pub enum SignalGate {}

impl SignalGate {
    pub fn answer(&self, _group: Pid) {
        match *self {}
    }
}

impl AsFd for SignalGate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
}

pub fn check() -> anyhow::Result<()> {
    Err(needs_linux().into())
}

pub fn confine_this_server(_scratch_root: &Path) -> io::Result<()> {
    Err(needs_linux())
}

pub fn spawn(_command: Command, _confinement: &Confinement) -> io::Result<(Child, Option<SignalGate>)> {
    Err(needs_linux())
}

pub fn make_attempts(_bait: &Path) -> io::Result<Findings> {
    Err(needs_linux())
}

fn needs_linux() -> io::Error {
    io::Error::other("the sandbox needs Linux")
}
