//! Messages and progress bars on stderr. Results never go here.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::text::printable_lines;

pub fn error(message: impl Display) {
    say("error", message);
}

pub fn warn(message: impl Display) {
    say("warning", message);
}

pub fn note(message: impl Display) {
    say("note", message);
}

fn say(label: &str, message: impl Display) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", printable_lines(&message.to_string()));
}

/// A bar that shows only on a terminal, and leaves no trace.
pub fn progress(activity: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:24} {pos}/{len} {elapsed} {wide_msg}");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(activity)
        .with_finish(ProgressFinish::AndClear)
}

pub trait Progress {
    /// Counts a step as done, and passes its result on.
    fn tick_after<T>(&self, result: T) -> T;
}

impl Progress for ProgressBar {
    fn tick_after<T>(&self, result: T) -> T {
        self.inc(1);
        result
    }
}
