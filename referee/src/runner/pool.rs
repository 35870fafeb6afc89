//! Spreads numbered tasks over worker threads.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use crate::support::interrupt;

/// Starts tasks `0..count` in order, on `jobs` threads that each make a worker of their own. No task starts
/// after one has broken off or the user has interrupted.
pub fn for_each<W>(
    count: usize,
    jobs: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, usize) -> ControlFlow<()> + Sync,
) {
    let next = AtomicUsize::new(0);
    let serve = || {
        let mut worker = new_worker();
        loop {
            let task = next.fetch_add(1, Ordering::Relaxed);
            if task >= count || interrupt::requested() {
                return;
            }
            if work(&mut worker, task).is_break() {
                next.store(count, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.get().min(count) {
            // If no more threads can be had, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, serve);
        }
        serve();
    });
}

/// The result of `work` on each item, in order. `None` if the user interrupted.
pub fn map<T: Sync, W, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &T) -> R + Sync,
) -> Option<Vec<R>> {
    map_while(items, jobs, new_worker, work, |_| true)
}

/// As [`map`], but it stops at an error. Tasks start in order, so that error is the same for any number of jobs.
pub fn try_map<T: Sync, W, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    map_while(items, jobs, new_worker, work, Result::is_ok).context("interrupted")?.into_iter().collect()
}

fn map_while<T: Sync, W, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &T) -> R + Sync,
    goes_on: fn(&R) -> bool,
) -> Option<Vec<R>> {
    let done = Mutex::new(Vec::with_capacity(items.len()));
    for_each(items.len(), jobs, new_worker, |worker, index| {
        let result = work(worker, &items[index]);
        let next = if goes_on(&result) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        done.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        next
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|(index, _)| *index);
    (!interrupt::requested()).then(|| done.into_iter().map(|(_, result)| result).collect())
}
