//! `referee cases generate` for CodinDice.

use std::time::Duration;

use anyhow::{Result, ensure};
use reference_solver::codindice::Puzzle;

use super::Args;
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

#[derive(clap::Args)]
#[command(next_help_heading = "CodinDice")]
pub struct BoardFlags {
    /// Dice on each board, iron included: a number or a range, from 2 to 15
    #[arg(long, value_name = "N|A-B")]
    pub dice: Option<Span>,
    /// How many of them are iron
    #[arg(long, value_name = "N|A-B", default_value = "0", requires = "dice")]
    iron: Span,
    /// The length of the shortest solution [default: any]
    #[arg(long, value_name = "N|A-B", requires = "dice")]
    rolls: Option<Span>,
    /// Allow boards with several shortest solutions
    #[arg(long, requires = "dice")]
    allow_ties: bool,
    /// Mark the suite so that students' feedback withholds its boards
    #[arg(long, requires = "dice")]
    hidden: bool,
    /// Give up after this long without a new board [default: 15s]
    #[arg(long, alias = "patience", value_name = "TIME", requires = "dice")]
    budget: Option<TimeSpan>,
}

pub fn run(args: &Args, dice: Span) -> Result<Exit> {
    let (count, seed, output) =
        (args.count(), args.seed(), args.output.clone().unwrap_or(Destination::Stdout));
    ensure!((1..=MOST_CASES).contains(&count), "--count must be from 1 to {MOST_CASES}");
    let bytes = count * (BYTES_PER_CASE + BYTES_PER_DIE * dice.most.min(Puzzle::MAX_DICE));
    let largest = suite_file::LARGEST_FILE;
    ensure!(
        bytes as u64 <= largest.as_u64(),
        "that many cases would not fit a suite of {largest}: make several"
    );
    Outputs::default().and([output.clone()], Holds::Suite).check()?;
    let BoardFlags { iron, rolls, allow_ties, hidden, .. } = args.boards;
    interrupt::catch()?;
    let patience = args.boards.budget.map_or(PATIENCE, |TimeSpan(patience)| patience);
    let order = Order { dice, iron, rolls, count, allow_ties, seed, patience };
    let cases = order.fill(args.jobs.get(), &progress::show)?;

    let mut command =
        format!("referee cases generate --dice {dice} --iron {iron} --count {count} --seed {seed}");
    command.extend(rolls.map(|rolls| format!(" --rolls {rolls}")));
    command.extend(allow_ties.then_some(" --allow-ties"));
    command.extend(hidden.then_some(" --hidden"));
    command.extend(args.boards.budget.map(|_| format!(" --budget {patience:?}")));
    let mut yaml = suite_file::to_yaml(&command, &cases);
    if hidden {
        yaml = yaml.replacen("\ncases:", "\nhidden: true\ncases:", 1);
    }
    suite_file::write(&yaml, &output)?;
    Ok(Exit::Success)
}
