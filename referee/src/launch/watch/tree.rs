//! The Linux launcher's watch, which looks at the run's whole process tree.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::{IDLE_GRACE, Watch, over_memory_or_cpu, usage_of_reaped_children, wall_backstop};
use crate::launch::clock::{RunningTime, SLICE, running_and_queued};
use crate::launch::tree::{self, Tree};
use crate::launch::{Ending, Excess, Invocation, Limits, Partner, Usage};

/// What has been seen of a run so far.
pub struct TreeWatch<'a> {
    program: Pid,
    limits: Limits,
    invocation: &'a Invocation,
    referee: i32,
    clock: RunningTime,
    last_look: Duration,
    /// Time with nothing to run while the referee was stopped. It counts toward nothing.
    excused: Duration,
    idle: Duration,
    last_activity: Duration,
    cpu: Duration,
    /// What this supervisor's earlier runs used.
    earlier_cpu: Duration,
    /// Kept per process, since a parent that ignores SIGCHLD takes its children's time out of every total.
    own_cpu: HashMap<Pid, Duration>,
    peak_kib: u64,
}

impl<'a> TreeWatch<'a> {
    pub fn new(
        program: Pid,
        referee: i32,
        started: Instant,
        limits: Limits,
        invocation: &'a Invocation,
    ) -> Self {
        let (last_look, excused, idle, cpu, own_cpu, peak_kib) = Default::default();
        Self {
            program,
            limits,
            invocation,
            last_activity: Duration::ZERO,
            referee,
            clock: RunningTime::since(started),
            last_look,
            excused,
            idle,
            cpu,
            earlier_cpu: usage_of_reaped_children().0,
            own_cpu,
            peak_kib,
        }
    }

    fn reaped_usage(&self) -> (Duration, u64) {
        let (cpu, peak_kib) = usage_of_reaped_children();
        (cpu.saturating_sub(self.earlier_cpu), peak_kib)
    }

    /// The scheduler's own totals show even a turn that is too short to count as CPU time.
    fn has_run_since_last_look(&mut self, tree: &Tree) -> bool {
        let threads = tree.processes().iter().flat_map(|process| &process.threads);
        let running: Duration = threads.filter_map(|thread| Some(running_and_queued(thread)?.0)).sum();
        let activity = running + self.cpu;
        std::mem::replace(&mut self.last_activity, activity) != activity
    }

    fn over_the_clock(&self) -> Option<Excess> {
        let limit = self.limits.time?;
        let (idle, wall) = (limit.saturating_add(IDLE_GRACE), wall_backstop(limit));
        (self.idle > idle)
            .then_some(Excess::Idle(idle))
            .or((self.last_look - self.excused > wall).then_some(Excess::Wall(wall)))
    }
}

fn is_busy(Partner { process, relay_thread }: Partner) -> bool {
    tree::is_thread_runnable(relay_thread) || Tree::of(Vec::from_iter(Pid::from_raw(process))).is_runnable()
}

impl Watch for TreeWatch<'_> {
    fn look(&mut self) -> Option<Excess> {
        let tree = Tree::below_this_process();
        self.own_cpu.extend(tree.processes().iter().map(|process| (process.pid, process.own_cpu)));
        self.cpu = (tree.cpu() + self.reaped_usage().0).max(self.own_cpu.values().sum());
        self.peak_kib = self.peak_kib.max(tree.resident_kib());
        tree.reap_orphans(self.program);

        let now = self.clock.read();
        let since_last_look = now - std::mem::replace(&mut self.last_look, now);
        if !tree.is_runnable() {
            if tree::is_stopped(self.referee) {
                // The program may be blocked on a pipe that only the referee can fill or drain.
                self.excused += since_last_look;
            } else if !self.invocation.partner.is_some_and(is_busy) {
                // If this look is late, the program may have been running for most of the time before it.
                self.idle += since_last_look.min(SLICE * 4);
            }
        }
        if self.invocation.is_interactive && self.has_run_since_last_look(&tree) {
            self.idle = Duration::ZERO;
        }
        over_memory_or_cpu(self.limits, self.peak_kib, self.cpu)
            .or_else(|| self.over_the_clock())
            .or_else(|| self.invocation.confinement.as_ref()?.excess(&tree))
    }

    fn wall(&mut self) -> Duration {
        self.clock.read() - self.excused
    }

    fn close(&self, ending: Ending, wall: Duration) -> (Ending, Usage) {
        let (cpu, peak_kib) = self.reaped_usage();
        let usage = Usage { wall, cpu: cpu.max(self.cpu), peak_kib: peak_kib.max(self.peak_kib) };
        if matches!(ending, Ending::Exceeded(_)) {
            return (ending, usage);
        }
        let excess = over_memory_or_cpu(self.limits, usage.peak_kib, usage.cpu)
            .or_else(|| self.invocation.confinement.as_ref()?.excess(&Tree::default()));
        (excess.map_or(ending, Ending::Exceeded), usage)
    }
}
