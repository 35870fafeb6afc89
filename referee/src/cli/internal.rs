//! The hidden subcommands under which the referee starts its own binary.

use std::path::PathBuf;

use anyhow::Result;

use crate::launch::{self, sandbox};
use crate::support::exit::Exit;
use crate::support::files;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(name = launch::SERVER_COMMAND, hide = true)]
    Serve { scratch_root: Option<PathBuf> },
    #[command(name = sandbox::TRIAL_COMMAND, hide = true)]
    TryGuards { bait: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Serve { scratch_root } => launch::serve(scratch_root.as_deref())?,
            Self::TryGuards { bait } => {
                files::print(&serde_json::to_string(&sandbox::make_attempts(&bait)?)?)?
            }
        }
        Ok(Exit::Success)
    }
}
