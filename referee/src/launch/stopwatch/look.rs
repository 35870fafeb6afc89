//! What the scheduler says of a program at one moment. Only Linux says anything.

use std::collections::HashMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::Pid;

use crate::launch::clock::running_and_queued;
use crate::launch::platform;
use crate::launch::tree::Tree;
use crate::support;

/// `/proc` rounds a process's user time and its system time down to 10 ms each.
const ROUNDING: Duration = Duration::from_millis(20);

#[derive(Debug, Clone, Default)]
pub struct Look {
    /// Each live process's CPU time, with that of the threads that it no longer has.
    pub cpu: HashMap<Pid, Duration>,
    /// The CPU time of the children that those processes have reaped, rounded.
    pub reaped_cpu: Duration,
    /// How long each live thread has waited for a core. A wait shows only once it is over.
    pub waits: HashMap<PathBuf, Duration>,
    /// The same for the referee's own thread.
    pub own_wait: Duration,
    pub is_runnable: bool,
    /// Whether it is runnable on a machine that has more to run than it has cores.
    pub is_competing: bool,
}

impl Look {
    /// At all that runs below a supervisor: the program, and the processes that have left it.
    pub fn at(supervisor: Pid) -> Self {
        let tree = Tree::below(supervisor);
        let processes = || tree.processes().iter();
        let wait = |thread: &PathBuf| Some((thread.clone(), running_and_queued(thread)?.1));
        Self {
            cpu: processes().map(|one| (one.pid, exact_cpu(one.pid).unwrap_or(one.own_cpu))).collect(),
            reaped_cpu: tree.cpu() - processes().map(|process| process.own_cpu).sum(),
            waits: processes().flat_map(|process| &process.threads).filter_map(wait).collect(),
            own_wait: own_wait().unwrap_or_default(),
            is_runnable: tree.is_runnable(),
            is_competing: tree.is_runnable() && is_crowded(),
        }
    }

    /// For a program that has only just started, whose totals are still nothing.
    pub fn at_start() -> Self {
        Self { own_wait: own_wait().unwrap_or_default(), ..Self::default() }
    }

    /// The least CPU time that the program can have used since `earlier`, going by these two looks alone.
    pub fn cpu_since(&self, earlier: &Self) -> Duration {
        let total = |look: &Self| look.cpu.values().sum::<Duration>() + look.reaped_cpu;
        let doubt = if self.reaped_cpu == earlier.reaped_cpu { Duration::ZERO } else { ROUNDING };
        let of_live = self.cpu.iter().map(|(pid, &cpu)| since(cpu, earlier.cpu.get(pid))).sum();
        total(self).saturating_sub(total(earlier) + doubt).max(of_live)
    }

    /// The most that any one thread has waited for a core since `earlier`.
    pub fn longest_wait_since(&self, earlier: &Self) -> Duration {
        self.waits
            .iter()
            .map(|(thread, &wait)| since(wait, earlier.waits.get(thread)))
            .max()
            .unwrap_or_default()
    }
}

fn since(total: Duration, earlier: Option<&Duration>) -> Duration {
    total.saturating_sub(earlier.copied().unwrap_or_default())
}

/// Whether the kernel tells how long a thread waits for a core. One that keeps no count shows zeros.
pub fn can_see_waits() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        fs::read_to_string("/proc/thread-self/schedstat").is_ok_and(|counts| counts.trim() != "0 0 0")
    });
    platform::has_proc() && *ANSWER
}

fn own_wait() -> Option<Duration> {
    Some(running_and_queued(Path::new("/proc/thread-self"))?.1)
}

fn is_crowded() -> bool {
    static CORES: LazyLock<NonZeroUsize> = LazyLock::new(support::cores);
    let runnable = || {
        let load = fs::read_to_string("/proc/loadavg").ok()?;
        load.split([' ', '/']).nth(3)?.parse::<usize>().ok()
    };
    // The thread that asks is one of them.
    runnable().is_none_or(|threads| threads > CORES.get() + 1)
}

#[cfg(target_os = "linux")]
fn exact_cpu(process: Pid) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each pointer is to a live value of the type that the call fills in.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
fn exact_cpu(_: Pid) -> Option<Duration> {
    None
}
