//! A long-lived run: give a program some input, wait for one line in answer, and again.
//! Nothing that the program does, or fails to do, can block the referee or grow its memory.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use super::capture::{read_some, wait};
use super::clock::SLICE;
use super::launcher::Running;
use super::lines::Lines;
use super::stopwatch::{self, MoveTime, Stopwatch};
use super::tail::Tail;
use super::{Ending, Invocation, LaunchError, Launcher, Limits};
use crate::support::interrupt;

/// How much of the end of what a program writes to stderr for one answer is kept.
const ANSWER_STDERR_BYTES: usize = 16 * 1024;

/// Enough to empty a pipe, and few enough to get away from a program that keeps filling it.
const MOST_STDERR_READS: usize = 64;

/// How long a runtime may take to end after it has printed its stack trace.
const TIME_TO_DIE: Duration = Duration::from_millis(250);

/// An answer that comes this soon is worth staying awake for, since waking a core takes longer than a quick move.
const SPIN: Duration = Duration::from_micros(80);
const ANSWERS_BETWEEN_FAILED_SPINS: u32 = 16;

pub struct Dialogue<'a> {
    running: Running<'a>,
    stopwatch: Stopwatch,
    /// Input that did not fit in the pipe.
    unsent: Vec<u8>,
    lines: Lines,
    stderr: Tail,
    /// Since it was last taken.
    new_stderr: Option<Tail>,
    stdout_open: bool,
    stderr_open: bool,
    ending: Option<Ending>,
    answers_until_spin: u32,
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
    /// `forgives` takes the time that it waits for a core off its clock, if [`Dialogue::can_forgive`].
    pub fn converse(
        &mut self,
        invocation: &Invocation,
        memory_bytes: u64,
        stderr_bytes: usize,
        forgives: bool,
    ) -> Result<Dialogue<'_>, LaunchError> {
        let running = self.start(invocation, Limits { time: None, memory_bytes })?;
        Ok(Dialogue {
            stopwatch: Stopwatch::new(running.supervisor, forgives),
            running,
            unsent: Vec::new(),
            lines: Lines::default(),
            stderr: Tail::keeping(stderr_bytes),
            new_stderr: None,
            stdout_open: true,
            stderr_open: true,
            ending: None,
            // The first answer includes starting the program.
            answers_until_spin: 1,
        })
    }
}

impl Dialogue<'_> {
    /// Whether this system tells how long a program waits for a core.
    pub fn can_forgive() -> bool {
        stopwatch::can_see_waits()
    }

    /// For a program that is not held to a bot's limit.
    pub fn allowing_lines_of(mut self, bytes: usize) -> Self {
        self.lines.endless_bytes = bytes;
        self
    }

    /// The next line and the time that it took. Lines printed early answer later questions,
    /// even once the program has ended. A program that is late is ended.
    pub fn ask(
        &mut self,
        input: &str,
        limit: Duration,
    ) -> Result<Result<(String, MoveTime), NoAnswer>, LaunchError> {
        self.unsent.extend(input.as_bytes());
        self.stopwatch.restart(limit);
        self.feed();
        self.stopwatch.input_is_sent();
        self.spin()?;
        loop {
            if interrupt::requested() {
                return Err(LaunchError::Interrupted);
            }
            self.feed();
            if self.lines.is_endless() {
                return Ok(Err(NoAnswer::EndlessLine));
            }
            if let Some(line) = self.lines.next() {
                let timing = self.stopwatch.read(limit);
                return Ok(if timing.charged <= limit {
                    Ok((line, timing))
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
                return Ok(Err(self.explain_silence()?));
            }
        }
    }

    /// The end of what it has written to stderr since the last call.
    pub fn take_stderr(&mut self) -> Result<String, LaunchError> {
        self.drain_stderr()?;
        Ok(self.new_stderr.take().map(Tail::into_text).unwrap_or_default())
    }

    /// Begins to end the program, so that two can be ended side by side.
    pub fn hang_up(&self) {
        self.running.kill();
    }

    /// Waits until the program and all that it started are gone.
    pub fn end(&mut self) -> Result<Ending, LaunchError> {
        if let Some(ending) = self.ending {
            return Ok(ending);
        }
        self.hang_up();
        Ok(*self.ending.insert(self.running.finish()?.0))
    }

    /// The end of all its stderr that has been taken.
    pub fn into_stderr(self) -> String {
        self.stderr.into_text()
    }

    /// Tells a program that is late from one that has crashed, of which word can come after the time is up.
    fn explain_silence(&mut self) -> Result<NoAnswer, LaunchError> {
        let unfinished = self.lines.unfinished();
        self.drain_stderr()?;
        let may_be_dying = self.new_stderr.is_some() || !self.stdout_open;
        let deadline = Instant::now() + TIME_TO_DIE;
        let has_spoken = |lines: &Lines| lines.has_next() || lines.is_endless();
        while may_be_dying && self.ending.is_none() && !has_spoken(&self.lines) && Instant::now() < deadline {
            self.listen(SLICE)?;
        }
        let was_killed = self.ending.is_none();
        let ending = self.end()?;
        self.read_stdout()?;
        Ok(if has_spoken(&self.lines) || was_killed && ending == Ending::Signalled(libc::SIGKILL) {
            NoAnswer::Late { unfinished }
        } else {
            NoAnswer::Ended { ending, unfinished }
        })
    }

    /// Reads without sleeping for a moment. That rarely happens for a slow program, or one that needs this core.
    fn spin(&mut self) -> io::Result<()> {
        if self.answers_until_spin > 0 {
            self.answers_until_spin -= 1;
            return Ok(());
        }
        let deadline = Instant::now() + SPIN;
        while !self.lines.has_next() && !self.read_stdout()? {
            if Instant::now() >= deadline {
                self.answers_until_spin = ANSWERS_BETWEEN_FAILED_SPINS;
                break;
            }
        }
        Ok(())
    }

    fn feed(&mut self) {
        let Some(stdin) = self.running.stdin.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match stdin.write(&self.unsent) {
            Ok(written) => drop(self.unsent.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.running.stdin = None,
        }
    }

    fn listen(&mut self, patience: Duration) -> io::Result<()> {
        let wanted = [!self.unsent.is_empty(), self.stdout_open, self.stderr_open];
        if wait(&self.running, wanted, patience)? {
            self.ending = Some(self.running.finish()?.0);
        }
        // Stderr is read only when stdout is empty, so that an answer is timed first.
        if !self.read_stdout()? {
            self.read_stderr()?;
        }
        Ok(())
    }

    fn read_stdout(&mut self) -> io::Result<bool> {
        read_some(&self.running.stdout, &mut self.stdout_open, |bytes| self.lines.push(bytes))
    }

    fn read_stderr(&mut self) -> io::Result<bool> {
        read_some(&self.running.stderr, &mut self.stderr_open, |bytes| {
            if !bytes.is_empty() {
                self.stderr.push(bytes);
                self.new_stderr.get_or_insert_with(|| Tail::keeping(ANSWER_STDERR_BYTES)).push(bytes);
            }
        })
    }

    fn drain_stderr(&mut self) -> io::Result<()> {
        for _ in 0..MOST_STDERR_READS {
            if !self.read_stderr()? {
                break;
            }
        }
        Ok(())
    }
}
