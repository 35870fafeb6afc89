//! Measures one run while it lasts, and tells when it is over a limit. Each launcher has its own way.

mod group;
mod tree;

use std::mem::MaybeUninit;
use std::time::Duration;

use super::{Ending, Excess, Limits, Usage, platform};
pub use group::{GroupWatch, limit_cpu};
pub use tree::TreeWatch;

pub trait Watch {
    /// Called every [`SLICE`](super::clock::SLICE).
    fn look(&mut self) -> Option<Excess>;

    fn wall(&mut self) -> Duration;

    /// The run's ending and usage, once all of it has been reaped. A limit that was passed since the last look
    /// outranks the way the program ended.
    fn close(&self, ending: Ending, wall: Duration) -> (Ending, Usage);
}

/// How much longer than its time limit a program may spend with nothing to run.
const IDLE_GRACE: Duration = Duration::from_secs(1);

/// The last resort, for a program that is never idle and yet hides its CPU time. The margin is wide
/// because this is the only limit that counts time spent waiting for a core.
fn wall_backstop(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(20).saturating_add(Duration::from_secs(10))
}

fn over_memory_or_cpu(limits: Limits, peak_kib: u64, cpu: Duration) -> Option<Excess> {
    let memory = (peak_kib * 1024 > limits.memory_bytes).then_some(Excess::Memory(limits.memory_bytes));
    memory.or(limits.time.filter(|&limit| cpu > limit).map(Excess::Cpu))
}

/// Whether this process could measure another run as exactly as a new one would.
///
/// The kernel keeps one memory peak for all children together. But on Linux a child's peak starts at its parent's,
/// so earlier children that stayed below that change nothing.
pub fn can_measure_again() -> bool {
    platform::has_proc() && usage_of_reaped_children().1 <= usage_of(libc::RUSAGE_SELF).1
}

/// Their CPU time, and the peak memory in KiB of the largest.
fn usage_of_reaped_children() -> (Duration, u64) {
    usage_of(libc::RUSAGE_CHILDREN)
}

fn usage_of(whom: libc::c_int) -> (Duration, u64) {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is to a whole `rusage`, for which zeros are valid too.
    let usage = unsafe {
        libc::getrusage(whom, usage.as_mut_ptr());
        usage.assume_init()
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let units_per_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 / units_per_kib)
}
