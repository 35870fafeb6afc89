//! What long work tells its caller while it goes on.

use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Debug, PartialEq)]
pub enum Event {
    Started {
        activity: &'static str,
        steps: usize,
    },
    /// This many of the steps are done.
    Reached(usize),
    /// A few words on how it is going.
    Status(String),
    Finished,
    Warning(String),
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

/// Sends the events of one activity, from its start until it is dropped.
pub struct Progress<'a> {
    listener: Listener<'a>,
    done: AtomicUsize,
}

impl<'a> Progress<'a> {
    pub fn start(listener: Listener<'a>, activity: &'static str, steps: usize) -> Self {
        listener(Event::Started { activity, steps });
        Self { listener, done: AtomicUsize::new(0) }
    }

    /// Counts a step as done, and passes its result on.
    pub fn step<T>(&self, result: T) -> T {
        (self.listener)(Event::Reached(self.done.fetch_add(1, Ordering::Relaxed) + 1));
        result
    }

    pub fn rewind(&self) {
        self.done.store(0, Ordering::Relaxed);
    }

    pub fn status(&self, words: String) {
        (self.listener)(Event::Status(words));
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        (self.listener)(Event::Finished);
    }
}
