//! The launcher's long-lived process. It stays small and single-threaded, and forks a supervisor for each run or few.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::process::{self, Pid, Resource, Signal, WaitOptions};

use super::channel::{self, Reply, Request};
use super::{platform, rlimit, sandbox, supervisor, tree};

pub const SERVER_COMMAND: &str = "__launch";

/// A user may stop all of the referee's processes a few times in one run. More stops are the program's doing.
const MOST_STOPS: usize = 20;

/// Serves requests from the socket on stdin until the referee closes it. A server that is given a
/// `scratch_root` starts only confined programs, whose scratch folders all lie there.
pub fn serve(scratch_root: Option<&Path>) -> io::Result<()> {
    // Left ignored by whoever started the referee, these would change how programs run and are reaped.
    for signal in [libc::SIGCHLD, libc::SIGINT, libc::SIGTERM, libc::SIGQUIT] {
        // SAFETY: no handler is installed.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    close_stray_descriptors();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    if let Err(cause) = set_up(scratch_root) {
        channel::receive::<Request>(&socket)?;
        return channel::send(&socket, &Reply::Failed(format!("cannot set up its server: {cause}")), &[]);
    }
    loop {
        // SAFETY: this process has one thread, so its copy may do anything.
        match unsafe { libc::fork() } {
            -1 => return Err(io::Error::last_os_error()),
            0 => {
                let served = supervisor::serve(&socket);
                // SAFETY: a supervisor has nothing to flush.
                unsafe { libc::_exit(i32::from(served.is_err())) }
            }
            supervisor => {
                if !ends_well(Pid::from_raw(supervisor).ok_or(io::ErrorKind::InvalidData)?)? {
                    // The referee has left, or a program has killed its supervisor or keeps stopping it.
                    tree::kill_descendants();
                    return Ok(());
                }
            }
        }
    }
}

fn set_up(scratch_root: Option<&Path>) -> io::Result<()> {
    platform::adopt_orphans()?;
    // macOS refuses this for some binaries, and the usual stack serves most programs.
    let _ = rlimit::set_soft(Resource::Stack, rlimit::STACK_BYTES);
    rlimit::set_soft(Resource::Core, 0)?;
    scratch_root.map_or(Ok(()), sandbox::confine_this_server)
}

/// Waits for a supervisor to exit. A stopped one enforces no limits, so it is continued.
fn ends_well(supervisor: Pid) -> io::Result<bool> {
    for _ in 0..MOST_STOPS {
        match process::waitpid(Some(supervisor), WaitOptions::UNTRACED)? {
            Some((_, status)) if status.stopped() => process::kill_process(supervisor, Signal::CONT)?,
            other => return Ok(other.and_then(|(_, status)| status.exit_status()) == Some(0)),
        }
    }
    process::kill_process(supervisor, Signal::KILL)?;
    Ok(false)
}

/// Closes what whoever started the referee left open, which programs would inherit.
fn close_stray_descriptors() {
    const FIRST: i32 = 3;
    // SAFETY: nothing in this process owns a descriptor above stderr.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, FIRST, u32::MAX, 0) == 0 {
            return;
        }
        for descriptor in FIRST..libc::FD_SETSIZE as i32 {
            libc::close(descriptor);
        }
    }
}
