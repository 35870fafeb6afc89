//! Times one answer on the wall clock, less the time spent waiting for a core or with the referee suspended.
//! On an idle machine that is the wall clock itself; on a busy one, a bot does not lose for others' work.

use std::path::Path;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::clock::{Clock, SLICE, running_and_queued};
use super::tree::Tree;

/// Looking at `/proc` costs more than a quick answer takes, so times up to this are taken as they are.
const NEGLIGIBLE: Duration = Duration::from_millis(2);

/// For the same reason, a look is reused for this share of the limit. The time credited for waiting can be
/// wrong by that much.
const LOOK_SERVES_FOR: f64 = 0.1;

/// The last resort, for a program that is always ready to run and is never seen running.
const LONGEST_STARVATION: Duration = Duration::from_secs(10);

pub struct Stopwatch {
    program: Pid,
    clock: Clock,
    before: Look,
}

/// The scheduler's running totals for a program.
struct Look {
    at: Instant,
    cpu: Duration,
    /// Includes this thread's own waiting, during which an answer may lie unread.
    queued: Duration,
    runnable: bool,
}

impl Stopwatch {
    /// For a program that has only just started, whose totals are still nothing.
    pub fn new(program: Pid) -> Self {
        Self { program, clock: Clock::since(Instant::now()), before: Look::at(&[]) }
    }

    pub fn restart(&mut self, limit: Duration) {
        if self.before.at.elapsed() > limit.mul_f64(LOOK_SERVES_FOR) {
            self.before = Look::at(&[self.program]);
        }
        self.clock.restart();
    }

    /// The time to charge for an answer that has just come.
    pub fn read(&mut self, limit: Duration) -> Duration {
        let wall = self.clock.read();
        if wall <= NEGLIGIBLE.min(limit) { wall } else { self.charge(wall, &Look::at(&[self.program])) }
    }

    /// How much longer to wait before asking again, or `None` if the time is up.
    pub fn time_left(&mut self, limit: Duration) -> Option<Duration> {
        let wall = self.clock.read();
        if wall < limit {
            return Some((limit - wall).min(SLICE));
        }
        let now = Look::at(&[self.program]);
        // The kernel reports a wait for a core only once it is over. A runnable program may be in such a
        // wait, so only its CPU time counts.
        let used =
            if now.runnable { now.cpu.saturating_sub(self.before.cpu) } else { self.charge(wall, &now) };
        (used < limit && wall < limit + LONGEST_STARVATION).then(|| (limit - used).clamp(NEGLIGIBLE, SLICE))
    }

    /// The charge is at least the CPU time used, so a bot gains nothing when its threads wait for each other.
    fn charge(&self, wall: Duration, now: &Look) -> Duration {
        let queued = now.queued.saturating_sub(self.before.queued);
        wall.saturating_sub(queued).max(now.cpu.saturating_sub(self.before.cpu)).min(wall)
    }
}

impl Look {
    fn at(programs: &[Pid]) -> Self {
        let tree = Tree::of(programs.to_vec());
        let threads = tree.processes().iter().flat_map(|process| &process.threads);
        let (_, own_wait) = running_and_queued(Path::new("/proc/thread-self")).unwrap_or_default();
        let (cpu, queued) = threads
            .filter_map(|thread| running_and_queued(thread))
            .fold((Duration::ZERO, own_wait), |total, thread| (total.0 + thread.0, total.1 + thread.1));
        Self { at: Instant::now(), cpu, queued, runnable: tree.is_runnable() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The charge for an answer that took 100 ms on the wall clock.
    fn charged_ms(cpu_ms: u64, queued_ms: u64) -> u128 {
        let stopwatch = Stopwatch::new(rustix::process::getpid());
        let (cpu, queued) =
            (Duration::from_millis(cpu_ms), stopwatch.before.queued + Duration::from_millis(queued_ms));
        stopwatch
            .charge(Duration::from_millis(100), &Look { at: Instant::now(), cpu, queued, runnable: false })
            .as_millis()
    }

    #[test]
    fn waiting_for_a_core_is_free_but_sleeping_is_not() {
        assert_eq!(charged_ms(30, 70), 30);
        assert_eq!(charged_ms(30, 0), 100);
        assert_eq!(charged_ms(30, 20), 80);
    }

    #[test]
    fn many_threads_neither_earn_time_nor_cost_more_than_the_wall_clock() {
        assert_eq!(charged_ms(200, 600), 100);
    }
}
