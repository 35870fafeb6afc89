//! A batch run: give a program its whole input, and collect what it prints until it ends.

use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::AsFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::launcher::Running;
use super::tail::Tail;
use super::{Ending, Excess, Invocation, LaunchError, Launcher, Limits, Usage, interrupt};

/// A signal wakes one thread only, so the others look at the interrupt flag this often.
const INTERRUPT_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

#[derive(Debug)]
pub struct Captured {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr_tail: String,
}

impl Launcher {
    pub fn capture(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        mut input: &[u8],
        output_bytes: u64,
    ) -> Result<Captured, LaunchError> {
        let mut running = self.start(invocation, limits)?;
        let (mut stdout, mut stderr) = (Vec::new(), Tail::default());
        let (mut stdout_open, mut stderr_open) = (true, true);
        let mut ended = None;
        loop {
            feed(&mut running, &mut input);
            if ended.is_none() && wait(&running, stdout_open, stderr_open)? {
                ended = Some(running.finish()?);
            }
            if interrupt::requested() {
                return Err(LaunchError::Interrupted);
            }
            let more_out = read_some(&running.stdout, &mut stdout_open, |bytes| stdout.extend(bytes))?;
            let more_err = read_some(&running.stderr, &mut stderr_open, |bytes| stderr.push(bytes))?;
            let flooded = stdout.len() as u64 > output_bytes;
            if flooded {
                running.kill();
                stdout_open = false;
            }
            if let Some((ending, usage)) = ended.filter(|_| !more_out && !more_err) {
                let ending = if flooded { Ending::Exceeded(Excess::Output(output_bytes)) } else { ending };
                return Ok(Captured { ending, usage, stdout, stderr_tail: stderr.into_text() });
            }
        }
    }
}

/// Writes as much input as fits, and closes stdin once it is all sent or no longer wanted.
fn feed(running: &mut Running, input: &mut &[u8]) {
    let Some(stdin) = &mut running.stdin else { return };
    match stdin.write(input) {
        Ok(written) if written < input.len() => *input = &input[written..],
        Err(error) if error.kind() == ErrorKind::WouldBlock => {}
        _ => running.stdin = None,
    }
}

/// Sleeps until there is something to do, and tells whether the run is over.
fn wait(running: &Running, stdout_open: bool, stderr_open: bool) -> io::Result<bool> {
    let mut watched = vec![PollFd::from_borrowed_fd(running.ended(), PollFlags::IN)];
    watched.extend(stdout_open.then(|| PollFd::new(&running.stdout, PollFlags::IN)));
    watched.extend(stderr_open.then(|| PollFd::new(&running.stderr, PollFlags::IN)));
    watched.extend(running.stdin.as_ref().map(|pipe| PollFd::from_borrowed_fd(pipe.as_fd(), PollFlags::OUT)));
    match poll(&mut watched, Some(&INTERRUPT_CHECK)) {
        Ok(_) | Err(Errno::INTR) => Ok(!watched[0].revents().is_empty()),
        Err(error) => Err(error.into()),
    }
}

/// Reads once from a pipe that is still open, and tells whether that gave anything.
fn read_some(mut pipe: &PipeReader, open: &mut bool, keep: impl FnOnce(&[u8])) -> io::Result<bool> {
    if !*open {
        return Ok(false);
    }
    let mut buffer = [0; 16 * 1024];
    match pipe.read(&mut buffer) {
        Ok(length) => {
            keep(&buffer[..length]);
            *open = length > 0;
            Ok(length > 0)
        }
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
        Err(error) => Err(error),
    }
}
