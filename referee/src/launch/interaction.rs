//! Two programs that talk to each other. The referee passes their words on, and keeps the last of them.
//!
//! Neither sees the end of its input until the other is wholly gone. So if one ends because the other did, it is
//! always seen to end second.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::capture::{INTERRUPT_CHECK, read_some};
use super::launcher::Running;
use super::tail::{STDERR_BYTES, Tail};
use super::{Captured, Ending, Excess, Invocation, LaunchError, Launcher, Limits, Partner, Usage};
use crate::support::interrupt;

/// A program may print this much that the other has not read, before it has to wait.
const MOST_UNSENT_BYTES: usize = 1 << 20;
const EXCHANGE_BYTES: usize = 1024;
/// How long a validator may go on after the solver has failed. By then it can only show a fault of its own.
const PATIENCE_AFTER_FAILURE: Duration = Duration::from_secs(2);
/// After a solver has ended well, the validator has its own time limit on the wall clock, and this much more.
const PATIENCE_AFTER_SUCCESS: Duration = Duration::from_secs(10);

pub struct Party<'a> {
    pub launcher: &'a mut Launcher,
    pub invocation: &'a Invocation,
    pub limits: Limits,
}

pub struct Interaction {
    pub solver: Captured<()>,
    pub validator: Captured<()>,
    pub validator_ended_first: bool,
    /// Whether the validator was stopped, because it was still reading long after the solver had ended.
    pub validator_was_stopped: bool,
    /// The last lines, with `> ` before the solver's and `< ` before the validator's.
    pub exchange: String,
}

/// Runs both to their ends. The solver is stopped if the validator ends in any way but `approval`.
pub fn interact(solver: Party, validator: Party, approval: Ending) -> Result<Interaction, LaunchError> {
    let validator_time = validator.limits.time.unwrap_or_default();
    // Only the solver's own file may be blamed for a failure to start.
    let mut validator = Side::start(validator, b"< ", None)
        .map_err(|error| io::Error::other(format!("the validator: {error}")))?;
    let partner = Partner { process: validator.running.pid.as_raw_pid(), relay_thread: this_thread() };
    let mut solver = Side::start(solver, b"> ", Some(partner))?;
    let mut exchange = Exchange { tail: Tail::keeping(EXCHANGE_BYTES), unfinished: None };
    let (mut validator_ended_first, mut outstayed) = (false, None);
    let (mut alone, mut last_look) = (Duration::ZERO, Instant::now());
    while !(solver.is_done() && validator.is_done()) {
        if interrupt::requested() {
            return Err(LaunchError::Interrupted);
        }
        let [solver_ended, validator_ended] = wait(&solver, &validator)?;
        if validator_ended {
            validator_ended_first = solver.ended.is_none();
            if validator.finish()? != approval {
                solver.running.kill();
            }
        }
        if solver_ended {
            solver.finish()?;
        }
        // A longer step means that the referee was suspended.
        let step = std::mem::replace(&mut last_look, Instant::now()).elapsed().min(2 * INTERRUPT_CHECK);
        if let (Some((ending, _)), None) = (solver.ended, validator.ended) {
            alone += step;
            let patience = match ending {
                Ending::SUCCESS => validator_time + PATIENCE_AFTER_SUCCESS,
                _ => PATIENCE_AFTER_FAILURE,
            };
            if alone > patience {
                outstayed = Some(Ending::Exceeded(Excess::Wall(patience)));
                validator.running.kill();
            }
        }
        solver.pass_to(&mut validator, &mut exchange)?;
        validator.pass_to(&mut solver, &mut exchange)?;
    }
    let validator = validator.close()?;
    Ok(Interaction {
        solver: solver.close()?,
        validator: Captured { ending: outstayed.unwrap_or(validator.ending), ..validator },
        validator_ended_first,
        validator_was_stopped: outstayed.is_some(),
        exchange: exchange.tail.into_text(),
    })
}

/// Only Linux gives a thread an id that another process can look up.
fn this_thread() -> i32 {
    cfg_select! {
        target_os = "linux" => { rustix::thread::gettid().as_raw_pid() }
        _ => { rustix::process::getpid().as_raw_pid() }
    }
}

struct Side<'a> {
    running: Running<'a>,
    mark: &'static [u8],
    /// What it has printed, and the other's pipe had no room for.
    unsent: Vec<u8>,
    stdout_open: bool,
    stderr_open: bool,
    stderr: Tail,
    ended: Option<(Ending, Usage)>,
}

impl<'a> Side<'a> {
    fn start(party: Party<'a>, mark: &'static [u8], partner: Option<Partner>) -> Result<Self, LaunchError> {
        let invocation = Invocation { is_interactive: true, partner, ..party.invocation.clone() };
        Ok(Self {
            running: party.launcher.start(&invocation, party.limits)?,
            mark,
            unsent: Vec::new(),
            stdout_open: true,
            stderr_open: true,
            stderr: Tail::keeping(STDERR_BYTES),
            ended: None,
        })
    }

    fn may_print(&self) -> bool {
        self.stdout_open && self.unsent.len() < MOST_UNSENT_BYTES
    }

    fn is_done(&self) -> bool {
        self.ended.is_some() && !self.stdout_open
    }

    fn finish(&mut self) -> io::Result<Ending> {
        self.running.stdin = None;
        Ok(self.ended.insert(self.running.finish()?).0)
    }

    fn pass_to(&mut self, other: &mut Side, exchange: &mut Exchange) -> io::Result<()> {
        if self.may_print() {
            let printed = read_some(&self.running.stdout, &mut self.stdout_open, |bytes| {
                exchange.note(self.mark, bytes);
                self.running.recording.stdout.add(bytes);
                self.unsent.extend(bytes);
            })?;
            self.stdout_open &= printed || self.ended.is_none();
        }
        self.read_stderr()?;
        if let Some(stdin) = other.running.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            match stdin.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => other.running.stdin = None,
            }
        }
        if other.running.stdin.is_none() {
            self.unsent.clear();
        } else if self.is_done() && self.unsent.is_empty() {
            other.running.stdin = None;
        }
        Ok(())
    }

    fn read_stderr(&mut self) -> io::Result<bool> {
        read_some(&self.running.stderr, &mut self.stderr_open, |bytes| {
            self.running.recording.stderr.add(bytes);
            self.stderr.push(bytes);
        })
    }

    fn close(mut self) -> io::Result<Captured<()>> {
        while self.read_stderr()? {}
        let (ending, usage) = self.ended.ok_or(ErrorKind::NotFound)?;
        Ok(Captured { ending, usage, stdout: (), stderr_tail: self.stderr.into_text() })
    }
}

/// Sleeps until there is something to pass on, and tells which of the two has just ended.
fn wait(solver: &Side, validator: &Side) -> io::Result<[bool; 2]> {
    let mut watched = Vec::with_capacity(8);
    let places = [(solver, validator), (validator, solver)].map(|(side, other)| {
        watched.extend(side.may_print().then(|| PollFd::new(&side.running.stdout, PollFlags::IN)));
        watched.extend(side.stderr_open.then(|| PollFd::new(&side.running.stderr, PollFlags::IN)));
        let stdin = side.running.stdin.as_ref().filter(|_| !other.unsent.is_empty());
        watched.extend(stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        side.ended.is_none().then(|| {
            watched.push(PollFd::from_borrowed_fd(side.running.ended(), PollFlags::IN));
            watched.len() - 1
        })
    });
    match poll(&mut watched, Some(&Timespec { tv_sec: 0, tv_nsec: INTERRUPT_CHECK.subsec_nanos().into() })) {
        Ok(_) | Err(Errno::INTR) => {
            Ok(places.map(|place| place.is_some_and(|place| !watched[place].revents().is_empty())))
        }
        Err(error) => Err(error.into()),
    }
}

struct Exchange {
    tail: Tail,
    /// The mark of whoever has begun a line and not ended it.
    unfinished: Option<&'static [u8]>,
}

impl Exchange {
    fn note(&mut self, mark: &'static [u8], bytes: &[u8]) {
        let kept = &bytes[bytes.len().saturating_sub(EXCHANGE_BYTES)..];
        for line in kept.split_inclusive(|&byte| byte == b'\n') {
            if self.unfinished != Some(mark) {
                self.tail.push(if self.unfinished.is_some() { b"\n" } else { b"" });
                self.tail.push(mark);
            }
            self.tail.push(line);
            self.unfinished = (!line.ends_with(b"\n")).then_some(mark);
        }
    }
}
