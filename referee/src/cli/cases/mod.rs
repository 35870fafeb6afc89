//! `referee cases`: the tools that work on suites.

mod export;
mod generate;
mod import;
mod list;
mod show;
mod verify;

use std::path::PathBuf;

use anyhow::Result;

use super::flags::SelectionFlags;
use super::settings::Settings;
use crate::problem::codindice::suite::{self, Suite};
use crate::support::exit::Exit;

/// Generate and export cases for any problem, and list, show, verify and import those of CodinDice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee cases list
  referee cases generate --dice 5 --count 100 --seed 1 > exam.yaml")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Args),
    Show(show::Args),
    Verify(verify::Args),
    Generate(Box<generate::Args>),
    Import(import::Args),
    Export(Box<export::Args>),
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::List(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Import(args) => args.run(),
            Command::Export(args) => args.run(),
        }
    }
}

/// Suites are what these commands are about, so they may be named without `--cases`.
#[derive(clap::Args)]
struct SuiteArguments {
    /// The same as --cases [default: the cases in referee.yaml, or else every built-in suite]
    #[arg(value_name = "SUITE")]
    suites: Vec<PathBuf>,
    #[command(flatten)]
    selection: SelectionFlags,
}

impl SuiteArguments {
    fn are_given(&self) -> bool {
        !(self.suites.is_empty() && self.selection.cases.is_empty() && self.selection.filter.is_empty())
    }

    fn load(&self) -> Result<Vec<Suite>> {
        let mut sources = [&self.suites[..], &self.selection.cases].concat();
        if sources.is_empty() {
            sources = Settings::load()?.cases.unwrap_or_else(|| vec![suite::ALL_BUILT_IN.into()]);
        }
        suite::select(&sources, &self.selection.filter)
    }
}
