//! One run, from the process that is its parent: start the program, hold it to its limits, clear up, report.

use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal};

use super::channel::{self, Reply, Request, Run};
use super::clock::SLICE;
use super::sandbox::SignalGate;
use super::watch::{self, GroupWatch, TreeWatch, Watch};
use super::{Ending, Excess, platform, tree};

/// Errors on starting a program that are the fault of its file.
const BAD_FILE: &[Errno] = &[
    Errno::NOEXEC,
    Errno::NOENT,
    Errno::ACCESS,
    Errno::LOOP,
    #[cfg(target_os = "linux")]
    Errno::LIBBAD,
    #[cfg(target_os = "macos")]
    Errno::from_raw_os_error(libc::EBADARCH),
];

struct Supervised {
    child: Child,
    started: Instant,
    signal_gate: Option<SignalGate>,
}

/// The server counts how often one supervisor is stopped, so each should be short-lived.
const MOST_RUNS: usize = 50;

/// Serves one run, or several of a small program, for which a new supervisor would cost as much as the run.
pub fn serve(socket: &UnixStream) -> io::Result<()> {
    platform::adopt_orphans()?;
    let child_ended = on_sigchld()?;
    for _ in 0..MOST_RUNS {
        let (run, streams) = next_run(socket)?;
        supervise(socket, &child_ended, &run, streams)?;
        // A confined run may leave a filter in this process.
        if run.invocation.confinement.is_some() || !watch::can_measure_again() {
            break;
        }
    }
    Ok(())
}

fn supervise(
    socket: &UnixStream,
    child_ended: &UnixStream,
    run: &Run,
    [stdin, stdout, stderr]: [OwnedFd; 3],
) -> io::Result<()> {
    let mut program = match start(run, [&stdin, &stdout, &stderr]) {
        Ok(program) => program,
        Err(cause) => {
            let is_bad_file = Errno::from_io_error(&cause).is_some_and(|errno| BAD_FILE.contains(&errno));
            let reply = if is_bad_file { Reply::CannotStart } else { Reply::Failed };
            return channel::send(socket, &reply(cause.to_string()), &[]);
        }
    };
    drop(stdin);
    let pid = Pid::from_child(&program.child);
    let mut watch: Box<dyn Watch> = if platform::has_proc() {
        drop((stdout, stderr));
        Box::new(TreeWatch::new(pid, run.referee, program.started, run.limits, &run.invocation))
    } else {
        Box::new(GroupWatch::new(
            program.started,
            run.limits,
            &run.invocation,
            [stdout.as_fd(), stderr.as_fd()],
        ))
    };

    let started = Reply::Started { program: pid.as_raw_pid(), supervisor: process::getpid().as_raw_pid() };
    let excess = channel::send(socket, &started, &[])
        .and_then(|()| program.follow(watch.as_mut(), socket, child_ended));
    let wall = watch.wall();
    let status = program.end()?;
    let (ending, usage) = watch.close(excess?.map_or(ending_of(status), Ending::Exceeded), wall);
    channel::send(socket, &Reply::Ended(ending, usage), &[])
}

/// A socket that becomes readable whenever a child ends.
fn on_sigchld() -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
    Ok(reader)
}

fn next_run(socket: &UnixStream) -> io::Result<(Run, [OwnedFd; 3])> {
    loop {
        if let (Request::Start(run), streams) = channel::receive(socket)?.ok_or(ErrorKind::BrokenPipe)? {
            return Ok((*run, streams.try_into().map_err(|_| ErrorKind::InvalidData)?));
        }
    }
}

fn start(
    Run { invocation, limits, .. }: &Run,
    [stdin, stdout, stderr]: [&OwnedFd; 3],
) -> io::Result<Supervised> {
    let ((child, signal_gate), started) = retry_while_busy(|| {
        let mut command = Command::new(&invocation.program);
        command.args(&invocation.args);
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if let Some(limit) = limits.time.filter(|_| !platform::has_proc()) {
            watch::limit_cpu(&mut command, limit);
        }
        if let Some(confinement) = &invocation.confinement {
            confinement.set_environment(&mut command)?;
        }
        command.envs(invocation.env.iter().cloned());
        if let Some(folder) = &invocation.folder {
            command.current_dir(folder);
        }
        match &invocation.confinement {
            Some(confinement) => confinement.spawn(command),
            None => Ok((command.process_group(0).spawn()?, None)),
        }
    })?;
    Ok(Supervised { child, started, signal_gate })
}

impl Supervised {
    /// Returns once the program has ended or is over a limit, or the referee has asked to stop or is gone.
    fn follow(
        &mut self,
        watch: &mut dyn Watch,
        referee: &UnixStream,
        child_ended: &UnixStream,
    ) -> io::Result<Option<Excess>> {
        let mut next_look = Instant::now() + SLICE;
        loop {
            let patience = next_look.saturating_duration_since(Instant::now());
            if self.wait_for_anything(referee, child_ended, patience)? {
                return Ok(None);
            }
            if Instant::now() >= next_look {
                if let Some(excess) = watch.look() {
                    return Ok(Some(excess));
                }
                next_look = Instant::now() + SLICE;
            }
        }
    }

    /// Waits for the program, the referee and the gate at once, and tells whether the run is over.
    fn wait_for_anything(
        &mut self,
        referee: &UnixStream,
        mut child_ended: &UnixStream,
        patience: Duration,
    ) -> io::Result<bool> {
        if self.child.try_wait()?.is_some() {
            return Ok(true);
        }
        let gate = self.signal_gate.as_ref();
        let sources = [Some(referee.as_fd()), Some(child_ended.as_fd()), gate.map(AsFd::as_fd)];
        let [from_referee, from_children, from_gate] = wait_for(sources, patience)?;
        if !from_children.is_empty() {
            _ = child_ended.read(&mut [0; 256])?;
        }
        if let Some(gate) = gate.filter(|_| from_gate.contains(PollFlags::IN)) {
            gate.answer(Pid::from_child(&self.child));
        }
        Ok(!from_referee.is_empty())
    }

    /// Kills and reaps whatever is left of the run.
    fn end(mut self) -> io::Result<ExitStatus> {
        // A signal to the group reaches even a program that keeps forking. The sweep finds those that left it.
        let _ = process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let status = self.child.wait();
        tree::kill_descendants();
        status
    }
}

/// Sleeps until one of `sources` can be read or `patience` runs out, and tells what happened to each.
fn wait_for<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    patience: Duration,
) -> io::Result<[PollFlags; N]> {
    let mut polled: Vec<_> =
        sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN)).collect();
    match poll(&mut polled, Some(&Timespec::try_from(patience).map_err(io::Error::other)?)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut events = polled.iter().map(PollFd::revents);
    Ok(sources.map(|source| source.and_then(|_| events.next()).unwrap_or(PollFlags::empty())))
}

/// A file that was just written stays busy while a process forked at that moment holds it open.
fn retry_while_busy<T>(mut spawn: impl FnMut() -> io::Result<T>) -> io::Result<(T, Instant)> {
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
