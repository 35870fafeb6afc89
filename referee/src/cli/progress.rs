//! Listens to the runner, and draws a bar that shows only on a terminal and leaves no trace.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::runner::Event;
use crate::support::console;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn show(event: Event) {
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    match event {
        Event::Started { activity, steps } => *bar = Some(new_bar(activity, steps)),
        Event::Reached(done) => bar.iter().for_each(|bar| bar.set_position(done as u64)),
        Event::Status(words) => bar.iter().for_each(|bar| bar.set_message(words.clone())),
        Event::Finished => *bar = None,
        Event::Warning(message) => console::warn(message),
    }
}

fn new_bar(activity: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:24} {pos}/{len} {elapsed} {wide_msg}");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(activity)
        .with_finish(ProgressFinish::AndClear)
}
