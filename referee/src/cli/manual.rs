//! `referee completions` and `referee man`: help for the shell and for `man`, made from the commands themselves.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::outputs::Outputs;
use crate::support::exit::{Exit, RefereeFault};
use crate::support::files::Destination;

/// Print a shell's completions
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  referee completions bash > ~/.local/share/bash-completion/completions/referee")]
pub struct Completions {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  referee man ~/.local/share/man/man1")]
pub struct Man {
    /// The folder to write into
    folder: PathBuf,
}

impl Completions {
    pub fn run(self) -> Result<Exit> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "referee", &mut script);
        Destination::Stdout.write(|out| out.write_all(&script))?;
        Ok(Exit::Success)
    }
}

impl Man {
    pub fn run(self) -> Result<Exit> {
        Outputs::default().and_folder(&self.folder, []).check()?;
        clap_mangen::generate_to(Cli::command(), &self.folder)
            .context(RefereeFault("cannot write the man pages".to_owned()))?;
        Ok(Exit::Success)
    }
}
