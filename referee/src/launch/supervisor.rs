//! One run, from the process that is its parent: start the program, hold it to its limits, clear up, report.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Instant;

use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Signal};
use wait_timeout::ChildExt;

use super::channel::{self, Reply, Request};
use super::clock::SLICE;
use super::tree;
use super::watch::Watch;
use super::{Ending, Invocation};

pub fn serve_one_run(socket: BorrowedFd) -> io::Result<()> {
    process::set_child_subreaper(Some(process::getpid()))?;
    let (Request { invocation, limits, referee }, pipes) =
        channel::receive(socket)?.ok_or(ErrorKind::BrokenPipe)?;
    let (mut child, started) = match start(&invocation, pipes) {
        Ok(started) => started,
        Err(cause) => {
            let reply = match Errno::from_io_error(&cause) {
                Some(Errno::NOEXEC | Errno::NOENT | Errno::ACCESS | Errno::LOOP | Errno::LIBBAD) => {
                    Reply::CannotStart
                }
                _ => Reply::Failed,
            };
            return channel::send(socket, &reply(cause.to_string()), &[]);
        }
    };
    let pid = Pid::from_child(&child);
    channel::send(
        socket,
        &Reply::Started { pid: pid.as_raw_pid() },
        &[process::pidfd_open(pid, PidfdFlags::empty())?.as_fd()],
    )?;

    let mut watch = Watch::new(pid, referee, started, limits, &invocation);
    let ending = loop {
        if let Some(status) = child.wait_timeout(SLICE)? {
            break ending_of(status);
        }
        if channel::is_closed(socket) {
            break Ending::Signalled(libc::SIGKILL);
        }
        if let Some(excess) = watch.look() {
            break Ending::Exceeded(excess);
        }
    };
    let wall = watch.wall();
    // A signal to the group reaches even a program that keeps forking. The sweep finds those that left it.
    let _ = process::kill_process_group(pid, Signal::KILL);
    tree::kill_descendants();

    let (ending, usage) = watch.close(ending, wall);
    channel::send(socket, &Reply::Ended(ending, usage), &[])
}

fn start(invocation: &Invocation, pipes: Vec<OwnedFd>) -> io::Result<(Child, Instant)> {
    let [stdin, stdout, stderr] = <[OwnedFd; 3]>::try_from(pipes).map_err(|_| ErrorKind::InvalidData)?;
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.args).stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    if let Some(confinement) = &invocation.confinement {
        confinement.apply_to(&mut command)?;
    }
    command.envs(invocation.env.iter().cloned());
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder);
    }
    retry_while_busy(|| command.spawn())
}

/// A file that was just written stays busy while a process forked at that moment holds it open.
fn retry_while_busy(mut spawn: impl FnMut() -> io::Result<Child>) -> io::Result<(Child, Instant)> {
    let mut retries = 0..100;
    loop {
        let started = Instant::now();
        match spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && retries.next().is_some() => {
                std::thread::sleep(SLICE);
            }
            spawned => return Ok((spawned?, started)),
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    status.code().map_or_else(|| Ending::Signalled(status.signal().unwrap_or_default()), Ending::Exited)
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::unix::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_program_that_is_still_open_for_writing_runs_once_it_is_closed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("solver");
        let mut file = std::fs::File::options().write(true).create_new(true).mode(0o755).open(&path).unwrap();
        file.write_all(b"#!/bin/sh\nexit 7\n").unwrap();
        let mut writer = Some(file);
        let (mut child, _) = retry_while_busy(|| {
            let spawned = Command::new(&path).spawn();
            // Closed only after the first attempt has found it busy.
            drop(writer.take());
            spawned
        })
        .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(7));
    }
}
