//! The launcher's long-lived process. It stays small and single-threaded, and forks one supervisor per run.

use std::io;
use std::os::fd::AsFd;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::{sandbox, supervisor, tree};

pub const SERVER_COMMAND: &str = "__launch";

/// Deep recursion is a fair way to search, and the memory limit still applies to it.
const STACK_BYTES: u64 = 256 << 20;

/// A user may stop all of the referee's processes a few times in one run. More stops are the program's doing.
const MOST_STOPS: usize = 20;

/// Serves requests from the socket on stdin until the referee closes it.
pub fn serve(confined: bool) -> io::Result<()> {
    // SAFETY: no handler is installed, and nothing in this process owns a descriptor above stderr.
    unsafe {
        // Left ignored by whoever started the referee, these would change how programs run and are reaped.
        for signal in [libc::SIGCHLD, libc::SIGINT, libc::SIGTERM, libc::SIGQUIT] {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0);
    }
    process::set_child_subreaper(Some(process::getpid()))?;
    set_soft_limit(Resource::Stack, STACK_BYTES)?;
    set_soft_limit(Resource::Core, 0)?;
    if confined {
        sandbox::confine_this_server()?;
    }
    let socket = io::stdin();
    loop {
        // SAFETY: this process has one thread, so its copy may do anything.
        match unsafe { libc::fork() } {
            -1 => return Err(io::Error::last_os_error()),
            0 => {
                let served = supervisor::serve_one_run(socket.as_fd());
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

/// Waits for a supervisor to exit. A stopped one enforces no limits, so it is continued.
fn ends_well(supervisor: Pid) -> io::Result<bool> {
    for _ in 0..MOST_STOPS {
        match process::waitpid(Some(supervisor), WaitOptions::UNTRACED)? {
            Some((_, status)) if status.stopped() => process::kill_process(supervisor, Signal::CONT)?,
            other => return Ok(other.and_then(|(_, status)| status.exit_status()) == Some(0)),
        }
    }
    Ok(false)
}

/// The limits that the referee was started under and that programs inherit, each with its `ulimit` flag.
pub fn inherited_limits() -> Vec<(&'static str, u64)> {
    let limits = [("-v", Resource::As), ("-d", Resource::Data), ("-t", Resource::Cpu)].into_iter();
    limits.filter_map(|(flag, resource)| Some((flag, process::getrlimit(resource).current?))).collect()
}

fn set_soft_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}
