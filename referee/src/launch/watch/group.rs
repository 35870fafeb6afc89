//! The portable launcher's watch. POSIX tells nothing about a process until it has ended, so during the run
//! there are only the wall clock and the kernel's own limit on CPU time.

use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Resource;

use super::{IDLE_GRACE, Watch, over_memory_or_cpu, usage_of_reaped_children, wall_backstop};
use crate::launch::clock::RunningTime;
use crate::launch::{Ending, Excess, Invocation, Limits, Usage, rlimit};

/// Sleeping cannot be told from waiting for a core, so a program may take this many times its limit.
const WALL_FACTOR: u32 = 3;

pub struct GroupWatch<'a> {
    limits: Limits,
    is_interactive: bool,
    /// The program's ends of its stdout and stderr.
    output: [BorrowedFd<'a>; 2],
    clock: RunningTime,
    last_look: Duration,
    /// Time for which the referee left the output unread, as it does while suspended.
    excused: Duration,
}

impl<'a> GroupWatch<'a> {
    pub fn new(
        started: Instant,
        limits: Limits,
        invocation: &Invocation,
        output: [BorrowedFd<'a>; 2],
    ) -> Self {
        Self {
            limits,
            is_interactive: invocation.is_interactive,
            output,
            clock: RunningTime::since(started),
            last_look: Duration::ZERO,
            excused: Duration::ZERO,
        }
    }

    fn is_output_full(&self) -> bool {
        let mut pipes = self.output.map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::OUT));
        poll(&mut pipes, Some(&Timespec::default())).is_ok_and(|ready| ready < pipes.len())
    }

    fn wall_limit(&self) -> Option<Duration> {
        let limit = self.limits.time?;
        Some(match self.is_interactive {
            true => wall_backstop(limit),
            false => limit.saturating_mul(WALL_FACTOR).saturating_add(IDLE_GRACE),
        })
    }
}

impl Watch for GroupWatch<'_> {
    fn look(&mut self) -> Option<Excess> {
        let now = self.clock.read();
        let since_last_look = now - std::mem::replace(&mut self.last_look, now);
        // Two programs that talk to each other could leave their pipes full for ever.
        if !self.is_interactive && self.is_output_full() {
            self.excused += since_last_look;
        }
        self.wall_limit().filter(|&limit| now - self.excused > limit).map(Excess::Wall)
    }

    fn wall(&mut self) -> Duration {
        self.clock.read() - self.excused
    }

    fn close(&self, ending: Ending, wall: Duration) -> (Ending, Usage) {
        let (cpu, peak_kib) = usage_of_reaped_children();
        let excess = over_memory_or_cpu(self.limits, peak_kib, cpu);
        (excess.map_or(ending, Ending::Exceeded), Usage { wall, cpu, peak_kib })
    }
}

/// Has the kernel end each process at the first whole second that is clearly past `limit`.
pub fn limit_cpu(command: &mut Command, limit: Duration) {
    let seconds = limit.saturating_add(Duration::from_millis(1100)).as_secs();
    // SAFETY: the supervisor has one thread, so its copy may do anything before `exec`.
    unsafe { command.pre_exec(move || rlimit::lower(Resource::Cpu, seconds)) };
}
