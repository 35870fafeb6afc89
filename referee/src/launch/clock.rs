//! A wall clock that stands still while the thread that reads it is suspended.
//!
//! Its owner reads it after every wait, and never waits longer than [`SLICE`]. If a reading comes much later,
//! and the thread was neither running nor waiting for a core, it was suspended. This needs no signal, so it
//! covers Ctrl-Z, SIGSTOP and a paused container alike.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::platform;

/// The longest wait between two readings. It is also how long a program runs between two looks at it,
/// so memory overshoots its limit by what this allows.
pub const SLICE: Duration = Duration::from_millis(5);

/// A shorter delay may be only a late timer.
const SHORTEST_SUSPENSION: Duration = Duration::from_millis(15);

pub struct RunningTime {
    elapsed: Duration,
    last_reading: Instant,
    /// This thread's total time on a core or waiting for one, as of `busy_at`.
    busy: Duration,
    busy_at: Instant,
}

impl RunningTime {
    pub fn since(start: Instant) -> Self {
        Self { elapsed: Duration::ZERO, last_reading: start, busy: busy_time(), busy_at: start }
    }

    pub fn restart(&mut self) {
        self.read();
        self.elapsed = Duration::ZERO;
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        let mut step = now - std::mem::replace(&mut self.last_reading, now);
        // Reading `/proc` at most once a slice keeps quick moves cheap.
        if now - self.busy_at >= SLICE {
            let busy = busy_time();
            let explained = SLICE + busy.saturating_sub(self.busy);
            if step > explained + SHORTEST_SUSPENSION {
                step = explained;
            }
            (self.busy, self.busy_at) = (busy, now);
        }
        self.elapsed += step;
        self.elapsed
    }
}

fn busy_time() -> Duration {
    let (running, queued) = running_and_queued(Path::new("/proc/thread-self")).unwrap_or_default();
    running + queued
}

/// How long a thread has run, and how long it has waited for a core.
pub fn running_and_queued(thread: &Path) -> Option<(Duration, Duration)> {
    if !platform::has_proc() {
        return None;
    }
    let text = fs::read_to_string(thread.join("schedstat")).ok()?;
    let mut times = text.split(' ').map(|nanoseconds| nanoseconds.parse().ok().map(Duration::from_nanos));
    Some((times.next()??, times.next()??))
}
