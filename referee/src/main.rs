//! Dice Referee's command line. Data moves one way, and each stage is a folder:
//!
//! `case` ─► `program` ─► `launch` ─► `judge` ─► `results` ─► `report`
//!
//! `execute` carries work through those stages, and `cli` holds one thin file per command.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe")]

mod case;
mod cli;
mod execute;
mod judge;
mod launch;
mod model;
mod program;
mod report;
mod results;
mod stats;
mod support;

use std::process::ExitCode;

use support::console;
use support::exit::Exit;

fn main() -> ExitCode {
    let exit = cli::run().unwrap_or_else(|error| {
        let exit = Exit::for_error(&error);
        if exit != Exit::Interrupted {
            console::error(format_args!("{error:#}"));
        }
        exit
    });
    ExitCode::from(exit as u8)
}
