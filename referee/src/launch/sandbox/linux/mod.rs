//! The kernel's side of the sandbox. Landlock guards files, seccomp guards the rest, and seccomp also stands
//! in for what an older Landlock lacks. Namespaces add to both where they are allowed.

mod attempts;
mod group;
mod identity;
mod mounts;
mod ruleset;
mod signals;
mod syscalls;
mod version;

use std::io;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use anyhow::{Result, ensure};
use rustix::process::Resource;

use super::Confinement;
use crate::launch::rlimit;
pub use attempts::make_attempts;
pub use signals::SignalGate;
use version::Landlock;

const MOST_OPEN_FILES: u64 = 256;

/// Says why, if the kernel lacks something that the sandbox cannot do without.
pub fn check() -> Result<()> {
    Landlock::of_this_kernel()?;
    ensure!(syscalls::can_filter(), "it does not allow seccomp filters");
    Ok(())
}

/// The part of confinement that is the same for every run. Doing it once, in the server, keeps it cheap.
pub fn confine_this_server(scratch_root: &Path) -> io::Result<()> {
    let identity = identity::assume();
    mounts::freeze_all_but(scratch_root)?;
    identity.drop_privileges()?;
    syscalls::filter_system_calls(Landlock::of_this_kernel()?, group::choose_password()?)
}

pub fn spawn(mut command: Command, confinement: &Confinement) -> io::Result<(Child, Option<SignalGate>)> {
    let landlock = Landlock::of_this_kernel()?;
    let ruleset =
        ruleset::build(landlock, &confinement.readable, confinement.scratch()?).map_err(io::Error::other)?;
    let (from_program, to_supervisor) =
        (!landlock.guards_signals()).then(UnixStream::pair).transpose()?.unzip();
    // One byte over, so that the excess can be seen and named.
    let file_bytes = confinement.scratch_bytes + 1;
    let confine = move || {
        group::lead_a_new_one()?;
        rlimit::lower(Resource::Fsize, file_bytes)?;
        rlimit::lower(Resource::Nofile, MOST_OPEN_FILES)?;
        ruleset::enforce(ruleset.try_clone()?).map_err(io::Error::other)?;
        to_supervisor.as_ref().map_or(Ok(()), signals::keep_within_run)
    };
    // SAFETY: the supervisor has one thread, so its copy may do anything before `exec`.
    let child = unsafe { command.pre_exec(confine) }.spawn()?;
    Ok((child, from_program.as_ref().map_or(Ok(None), SignalGate::receive)?))
}
