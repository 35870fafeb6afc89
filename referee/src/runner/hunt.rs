//! Makes numbered tries in parallel, until one finds something or the time is up.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::pool;
use crate::support::interrupt;

#[derive(Clone, Copy)]
pub struct Hunt {
    deadline: Instant,
    jobs: NonZeroUsize,
}

impl Hunt {
    pub fn lasting(duration: Duration, jobs: NonZeroUsize) -> Self {
        Self { deadline: Instant::now() + duration, jobs }
    }

    pub fn is_over(self) -> bool {
        Instant::now() >= self.deadline || interrupt::requested()
    }

    /// The earliest of `tries` that finds something, with its number. They start in order, so that is the same for
    /// any number of jobs.
    pub fn first<W, T: Send>(
        self,
        tries: usize,
        new_worker: impl Fn() -> W + Sync,
        find: impl Fn(&mut W, usize) -> Option<T> + Sync,
    ) -> Option<(usize, T)> {
        let finds = Mutex::new(Vec::new());
        pool::for_each(tries, self.jobs, new_worker, |worker, index| match find(worker, index) {
            Some(found) => {
                finds.lock().unwrap_or_else(PoisonError::into_inner).push((index, found));
                ControlFlow::Break(())
            }
            None if self.is_over() => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        });
        finds.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().min_by_key(|(index, _)| *index)
    }
}
