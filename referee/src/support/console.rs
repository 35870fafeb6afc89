//! Messages on stderr. Results never go here.

use std::fmt::Display;
use std::io::{self, Write};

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
