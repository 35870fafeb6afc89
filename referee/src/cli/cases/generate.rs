//! `referee cases generate`

use std::time::Duration;

use anyhow::{Result, ensure};
use reference_solver::codindice::Puzzle;

use crate::cli::flags::JobsFlag;
use crate::cli::outputs::{Holds, Outputs};
use crate::cli::progress;
use crate::problem::codindice::generation::Order;
use crate::problem::codindice::suite::suite_file::{self, MOST_CASES};
use crate::support::exit::Exit;
use crate::support::files::Destination;
use crate::support::interrupt;
use crate::support::units::{Span, TimeSpan};

const PATIENCE: Duration = Duration::from_secs(15);

/// The most that each takes in a suite's file.
const BYTES_PER_CASE: usize = 60;
const BYTES_PER_DIE: usize = 37;

/// Write a suite of distinct boards that have exactly one shortest solution each
#[derive(clap::Args)]
#[command(after_help = "\
The same flags and seed give the same suite. The cases are spread evenly over a range, smallest first.

Examples:
  referee cases generate --dice 5 --count 100 --seed 1 > exam.yaml
  referee cases generate --dice 4-8 --iron 1-2 --rolls 6-12 --count 30 --output iron.yaml")]
pub struct Args {
    /// Dice on each board, iron included: a number or a range, from 2 to 15
    #[arg(long, value_name = "N|A-B")]
    dice: Span,
    /// How many of them are iron
    #[arg(long, value_name = "N|A-B", default_value = "0")]
    iron: Span,
    /// The length of the shortest solution [default: any]
    #[arg(long, value_name = "N|A-B")]
    rolls: Option<Span>,
    /// How many cases to write
    #[arg(long, value_name = "K", default_value_t = 10)]
    count: usize,
    /// Chooses the boards [default: a random one, which the suite's first line records]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Allow boards with several shortest solutions
    #[arg(long)]
    allow_ties: bool,
    /// Mark the suite so that students' feedback withholds its boards
    #[arg(long)]
    hidden: bool,
    /// Give up after this long without a new board [default: 15s]
    #[arg(long, value_name = "TIME")]
    patience: Option<TimeSpan>,
    /// Where to write the suite
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Destination,
    #[command(flatten)]
    jobs: JobsFlag,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        ensure!((1..=MOST_CASES).contains(&self.count), "--count must be from 1 to {MOST_CASES}");
        let (bytes, largest) = (
            self.count * (BYTES_PER_CASE + BYTES_PER_DIE * self.dice.most.min(Puzzle::MAX_DICE)),
            suite_file::LARGEST_FILE,
        );
        ensure!(
            bytes as u64 <= largest.as_u64(),
            "that many cases would not fit a suite of {largest}: make several"
        );
        Outputs::default().and([self.output.clone()], Holds::Suite).check()?;
        let Self { dice, iron, rolls, count, allow_ties, .. } = self;
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        interrupt::catch()?;
        let patience = self.patience.map_or(PATIENCE, |TimeSpan(patience)| patience);
        let order = Order { dice, iron, rolls, count, allow_ties, seed, patience };
        let cases = order.fill(self.jobs.get(), &progress::show)?;

        let mut command =
            format!("referee cases generate --dice {dice} --iron {iron} --count {count} --seed {seed}");
        command.extend(rolls.map(|rolls| format!(" --rolls {rolls}")));
        command.extend(allow_ties.then_some(" --allow-ties"));
        command.extend(self.hidden.then_some(" --hidden"));
        command.extend(self.patience.map(|_| format!(" --patience {patience:?}")));
        let mut yaml = suite_file::to_yaml(&command, &cases);
        if self.hidden {
            yaml = yaml.replacen("\ncases:", "\nhidden: true\ncases:", 1);
        }
        suite_file::write(&yaml, &self.output)?;
        Ok(Exit::Success)
    }
}
