//! Dice Referee's command line. docs/architecture.md shows the folders, and which may use which.
//! It is a library only so that the fuzz targets can link it.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe")]

mod class;
mod cli;
mod duel;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod launch;
mod model;
mod outside;
mod problem;
mod program;
mod report;
mod runner;
mod stats;
mod store;
mod support;
mod tournament;

use std::process::ExitCode;

use support::console;
use support::exit::Exit;

#[doc(hidden)]
pub fn main() -> ExitCode {
    let exit = cli::run().unwrap_or_else(|error| {
        let exit = Exit::for_error(&error);
        if exit != Exit::Interrupted {
            console::error(format_args!("{error:#}"));
        }
        exit
    });
    ExitCode::from(exit as u8)
}
