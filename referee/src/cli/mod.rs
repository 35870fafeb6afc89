//! One thin file per command: it parses, calls the stages and prints.

mod arena_match;
mod bench;
mod bot;
mod cases;
mod check;
mod choice;
mod doctor;
mod duel;
mod flags;
mod grade;
mod help;
mod history;
mod internal;
mod manual;
mod outputs;
mod progress;
mod regrade;
mod report;
mod run;
mod schema;
pub mod settings;
mod solve;
mod stress;
mod verify;

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::support::exit::Exit;

/// A referee and benchmark harness for solver programs: CodinDice, Dice Duel and any contest-style problem.
#[derive(Parser)]
#[command(name = "referee", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  referee run 'python3 my_solver.py'

Exit codes:
  0 all is well   1 a solver failed   2 bad usage or input   3 could not judge   130 interrupted";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Grade(grade::Args),
    Bench(bench::Args),
    Duel(duel::Args),
    Report(report::Args),
    Cases(cases::Args),
    Stress(stress::Args),
    Verify(verify::Args),
    Check(check::Args),
    Solve(solve::Args),
    Match(arena_match::Args),
    Bot(bot::Args),
    Doctor(doctor::Args),
    Schema(schema::Args),
    Completions(manual::Completions),
    Man(manual::Man),
    #[command(flatten)]
    Internal(internal::Command),
}

/// The flags of the group `G` that this command was given, to be repeated in a command that it suggests.
fn given_flags<G: clap::Args>() -> Vec<String> {
    let matches = Cli::command().get_matches();
    let commands = std::iter::successors(Some(&matches), |outer| Some(outer.subcommand()?.1));
    let matches = commands.last().unwrap_or(&matches);
    let mut words = Vec::new();
    for flag in G::augment_args(clap::Command::default()).get_arguments() {
        let (id, name) = (flag.get_id().as_str(), flag.get_long().unwrap_or_default());
        if matches.value_source(id) == Some(ValueSource::CommandLine) {
            words.extend(
                matches
                    .get_raw(id)
                    .into_iter()
                    .flatten()
                    .map(|value| format!("--{name}={}", value.display())),
            );
        }
    }
    words
}

/// Fails if `flags`, as [`given_flags`] gives them, holds any. `why` ends the sentence.
fn refuse_flags(flags: &[String], why: &str) -> Result<()> {
    match flags.first().and_then(|flag| flag.split('=').next()) {
        Some(flag) => anyhow::bail!("{flag} {why}"),
        None => Ok(()),
    }
}

pub fn run() -> Result<Exit> {
    let words = arena_match::respell(std::env::args_os());
    match Cli::from_arg_matches(&help::with_short_help(Cli::command()).get_matches_from(words))?.command {
        Command::Run(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Cases(args) => args.run(),
        Command::Grade(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Duel(args) => args.run(),
        Command::Match(args) => args.run(),
        Command::Bot(args) => args.run(),
        Command::Doctor(args) => args.run(),
        Command::Schema(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
        Command::Internal(command) => command.run(),
    }
}
