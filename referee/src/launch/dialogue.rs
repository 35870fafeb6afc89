//! A long-lived run: give a program some input, wait for one line in answer, and again.
//! Nothing that the program does, or fails to do, can block the referee or grow its memory.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use super::capture::{read_some, wait};
use super::launcher::Running;
use super::lines::Lines;
use super::stopwatch::Stopwatch;
use super::tail::Tail;
use super::{Ending, Invocation, LaunchError, Launcher, Limits};
use crate::support::interrupt;

pub struct Dialogue<'a> {
    running: Running<'a>,
    stopwatch: Stopwatch,
    /// Input that did not fit in the pipe.
    unsent: Vec<u8>,
    lines: Lines,
    stderr: Tail,
    stdout_open: bool,
    stderr_open: bool,
    ending: Option<Ending>,
}

#[derive(Debug)]
pub enum NoAnswer {
    /// `unfinished` is what it had printed of a line.
    Late {
        unfinished: String,
    },
    Ended {
        ending: Ending,
        unfinished: String,
    },
    EndlessLine,
}

impl Launcher {
    /// Starts a program, of whose stderr the last `stderr_bytes` are kept.
    pub fn converse(
        &mut self,
        invocation: &Invocation,
        memory_bytes: u64,
        stderr_bytes: usize,
    ) -> Result<Dialogue<'_>, LaunchError> {
        let running = self.start(invocation, Limits { time: None, memory_bytes })?;
        Ok(Dialogue {
            stopwatch: Stopwatch::new(running.pid),
            running,
            unsent: Vec::new(),
            lines: Lines::default(),
            stderr: Tail::keeping(stderr_bytes),
            stdout_open: true,
            stderr_open: true,
            ending: None,
        })
    }
}

impl Dialogue<'_> {
    /// The next line and the time that it took. Lines printed early answer later questions,
    /// even once the program has ended.
    pub fn ask(
        &mut self,
        input: &str,
        limit: Duration,
    ) -> Result<Result<(String, Duration), NoAnswer>, LaunchError> {
        self.unsent.extend(input.as_bytes());
        self.stopwatch.restart(limit);
        loop {
            if interrupt::requested() {
                return Err(LaunchError::Interrupted);
            }
            self.feed();
            if self.lines.is_endless() {
                return Ok(Err(NoAnswer::EndlessLine));
            }
            if let Some(line) = self.lines.next() {
                let time = self.stopwatch.read(limit);
                return Ok(if time <= limit {
                    Ok((line, time))
                } else {
                    Err(NoAnswer::Late { unfinished: String::new() })
                });
            }
            if let Some(ending) = self.ending {
                if !self.read_stdout()? {
                    return Ok(Err(NoAnswer::Ended { ending, unfinished: self.lines.unfinished() }));
                }
            } else if let Some(left) = self.stopwatch.time_left(limit) {
                self.listen(left)?;
            } else if !self.read_stdout()? || !self.lines.has_next() {
                return Ok(Err(NoAnswer::Late { unfinished: self.lines.unfinished() }));
            }
        }
    }

    /// Begins to end the program, so that two can be ended side by side.
    pub fn hang_up(&self) {
        self.running.kill();
    }

    /// Waits until the program and all that it started are gone, and gives the end of its stderr.
    pub fn close(mut self) -> Result<String, LaunchError> {
        if self.ending.is_none() {
            self.hang_up();
            self.running.finish()?;
        }
        while self.read_stderr()? {}
        Ok(self.stderr.into_text())
    }

    fn feed(&mut self) {
        let Some(stdin) = self.running.stdin.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match stdin.write(&self.unsent) {
            Ok(written) => drop(self.unsent.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.running.stdin = None,
        }
    }

    fn listen(&mut self, patience: Duration) -> std::io::Result<()> {
        let wanted = [!self.unsent.is_empty(), self.stdout_open, self.stderr_open];
        if wait(&self.running, wanted, patience)? {
            self.ending = Some(self.running.finish()?.0);
        }
        // Stderr is read only when stdout is empty, which saves a system call on each quick turn.
        if !self.read_stdout()? {
            self.read_stderr()?;
        }
        Ok(())
    }

    fn read_stdout(&mut self) -> std::io::Result<bool> {
        read_some(&self.running.stdout, &mut self.stdout_open, |bytes| self.lines.push(bytes))
    }

    fn read_stderr(&mut self) -> std::io::Result<bool> {
        read_some(&self.running.stderr, &mut self.stderr_open, |bytes| self.stderr.push(bytes))
    }
}
