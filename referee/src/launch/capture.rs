//! A batch run: give a program its whole input as a file, and collect what it prints until it ends.

use std::io::{self, ErrorKind, PipeReader, Read, Seek, Write};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::launcher::Running;
use super::tail::{STDERR_BYTES, Tail};
use super::{Ending, Excess, Invocation, LaunchError, Launcher, Limits, Spool, Usage};
use crate::support::interrupt;

/// A signal wakes one thread only, so the others look at the interrupt flag this often.
pub(super) const INTERRUPT_CHECK: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub struct Captured<Output = Vec<u8>> {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Output,
    pub stderr_tail: String,
}

impl Launcher {
    /// As [`Launcher::stream`], where the input and the output are short.
    pub fn capture(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        input: &[u8],
        output_bytes: u64,
    ) -> Result<Captured, LaunchError> {
        let Captured { ending, usage, stdout, stderr_tail } =
            self.stream(invocation, limits, input.to_vec().into(), output_bytes)?;
        Ok(Captured { ending, usage, stdout: stdout.into_bytes()?, stderr_tail })
    }

    /// Runs a program to its end.
    pub fn stream(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        input: Spool,
        output_bytes: u64,
    ) -> Result<Captured<Spool>, LaunchError> {
        let mut running = self.start_reading(invocation, limits, input)?;
        let (mut stdout, mut stderr) = (Spool::default(), Tail::keeping(STDERR_BYTES));
        let (mut stdout_open, mut stderr_open) = (true, true);
        let (mut printed, mut ended) = (0, None);
        loop {
            if ended.is_none() && wait(&running, [false, stdout_open, stderr_open], Duration::MAX)? {
                ended = Some(running.finish()?);
            }
            if interrupt::requested() {
                return Err(LaunchError::Interrupted);
            }
            let mut kept = Ok(());
            let more_out = read_some(&running.stdout, &mut stdout_open, |bytes| {
                printed += bytes.len() as u64;
                running.recording.stdout.add(bytes);
                kept = stdout.write_all(bytes);
            })?;
            kept?;
            let more_err = read_some(&running.stderr, &mut stderr_open, |bytes| {
                running.recording.stderr.add(bytes);
                stderr.push(bytes);
            })?;
            let flooded = printed > output_bytes;
            if flooded {
                running.kill();
                stdout_open = false;
            }
            if let Some((ending, usage)) = ended.filter(|_| !more_out && !more_err) {
                let ending = if flooded { Ending::Exceeded(Excess::Output(output_bytes)) } else { ending };
                stdout.rewind()?;
                return Ok(Captured { ending, usage, stdout, stderr_tail: stderr.into_text() });
            }
        }
    }
}

/// Sleeps until one of the wanted pipes is ready or `patience` runs out, and tells whether the run is over.
pub(super) fn wait(
    running: &Running,
    [stdin, stdout, stderr]: [bool; 3],
    patience: Duration,
) -> io::Result<bool> {
    let mut watched = vec![PollFd::from_borrowed_fd(running.ended(), PollFlags::IN)];
    watched.extend(stdout.then(|| PollFd::new(&running.stdout, PollFlags::IN)));
    watched.extend(stderr.then(|| PollFd::new(&running.stderr, PollFlags::IN)));
    watched.extend(running.stdin.as_ref().filter(|_| stdin).map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
    let timeout = Timespec { tv_sec: 0, tv_nsec: patience.min(INTERRUPT_CHECK).subsec_nanos().into() };
    match poll(&mut watched, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => Ok(!watched[0].revents().is_empty()),
        Err(error) => Err(error.into()),
    }
}

/// Reads once from a pipe that is still open, and tells whether that gave anything.
pub(super) fn read_some(
    mut pipe: &PipeReader,
    open: &mut bool,
    keep: impl FnOnce(&[u8]),
) -> io::Result<bool> {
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
