//! `referee cases generate`

mod boards;
mod own;

use anyhow::Result;

use crate::cli::flags::{JobsFlag, LimitFlags, MakingFlags};
use crate::cli::settings::Settings;
use crate::cli::{given_flags, refuse_flags};
use crate::support::exit::Exit;
use crate::support::files::Destination;
use boards::BoardFlags;

/// Write distinct cases with their answers, for a problem of your own or for CodinDice
#[derive(clap::Args)]
#[command(after_help = "\
The same flags and seed give the same cases. They are spread over a range of sizes, smallest first.

Examples:
  referee cases generate --generator gen.py --solution model.cpp --size 1-1000 --output cases
  referee cases generate --solution model.cpp --output cases
  referee cases generate --dice 5 --count 100 --seed 1 > exam.yaml
  referee cases generate --dice 4-8 --iron 1-2 --rolls 6-12 --count 30 --output iron.yaml")]
pub struct Args {
    /// How many cases to write [default: 10]
    #[arg(long, value_name = "K")]
    count: Option<usize>,
    /// Chooses the cases [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder for the cases, or the file for a suite of boards [default: the problem's folder, or stdout]
    #[arg(long, short, value_name = "PATH")]
    output: Option<Destination>,
    #[command(flatten)]
    making: MakingFlags,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    jobs: JobsFlag,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        match self.boards.dice {
            Some(dice) => {
                let others = [given_flags::<MakingFlags>(), given_flags::<LimitFlags>()].concat();
                refuse_flags(&others, "is for a problem of your own, and --dice for CodinDice")?;
                boards::run(&self, dice)
            }
            None => own::run(&self, Settings::load()?),
        }
    }

    fn count(&self) -> usize {
        self.count.unwrap_or(10)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u32(..).into())
    }
}
