//! How much a search may spend, and the meter that holds it to that.
//! A search whose budget ends answers "undecided"; it never guesses.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const MAX_THREADS: usize = 256;
/// No batch of nodes takes this long, so the process was suspended.
const SUSPENSION_MICROS: u64 = 1_000_000;

/// Limits on each call to a [`Solver`](super::Solver). Start from [`Budget::default`] and set fields.
///
/// With one thread, a limit on nodes and none on time, the outcome is the same on any machine,
/// whatever the solver was asked before.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Budget {
    /// Wall-clock time, less any for which the process is suspended; 20 s by default.
    pub time: Option<Duration>,
    /// Positions visited, counted in small batches; no limit by default.
    pub nodes: Option<u64>,
    /// Memory, of which the search's tables leave a margin for the rest of a small process;
    /// 512 MiB by default. Tables start tiny and grow only while a board resists.
    pub memory_bytes: usize,
    /// Threads for long searches; 1 by default. A solution does not depend on it.
    pub threads: NonZeroUsize,
    /// Ends the search once it is set, from another thread or a signal handler.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            time: Some(Duration::from_secs(20)),
            nodes: None,
            memory_bytes: 512 << 20,
            threads: NonZeroUsize::MIN,
            stop: None,
        }
    }
}

/// The budget ended before the answer was known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Exhausted;

/// What one call has spent so far, on all its threads.
pub struct Meter<'a> {
    pub budget: &'a Budget,
    started: Instant,
    /// Microseconds from the start to the last reading of the clock, and how many of them count.
    last_reading: AtomicU64,
    micros: AtomicU64,
    nodes: AtomicU64,
}

impl Meter<'_> {
    pub fn start(budget: &Budget) -> Meter<'_> {
        Meter { budget, started: Instant::now(), last_reading: 0.into(), micros: 0.into(), nodes: 0.into() }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn threads(&self) -> usize {
        self.budget.threads.get().min(MAX_THREADS)
    }

    /// Records work. It reads the clock, so call it once for a batch of nodes.
    pub fn spend(&self, nodes: u64) -> Result<(), Exhausted> {
        let spent = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let over = self.budget.nodes.is_some_and(|limit| spent > limit)
            || self.budget.time.is_some_and(|limit| self.running_time() > limit)
            || self.budget.stop.as_ref().is_some_and(|stop| stop.load(Relaxed));
        if over { Err(Exhausted) } else { Ok(()) }
    }

    fn running_time(&self) -> Duration {
        let now = self.started.elapsed().as_micros() as u64;
        let gap = now.saturating_sub(self.last_reading.fetch_max(now, Relaxed));
        let counted = if gap < SUSPENSION_MICROS { gap } else { 0 };
        Duration::from_micros(self.micros.fetch_add(counted, Relaxed) + counted)
    }
}
