//! `referee bot`, through which the built-in bots' names run.
//! It speaks the game's protocol on stdin and stdout, like any other bot.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::{Parser, ValueEnum};
use reference_solver::duel::{Bot, Effort, League, Strategy, read_turn};

use crate::support::exit::Exit;
use crate::support::units::TimeSpan;

/// Play Dice Duel as a built-in bot, on stdin and stdout
#[derive(Parser)]
#[command(
    args_override_self = true,
    after_help = "\
`duel` and `match` start these by name. Any other referee can start them as a command.

Example:
  referee bot reference --league 2 --depth 3"
)]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    name: Name,
    /// The rules to play by, which the game's input does not tell
    #[arg(long, value_name = "1|2", default_value = "1")]
    league: League,
    /// The clock for each answer; `reference` thinks for half of it
    #[arg(long, value_name = "TIME", default_value = "50ms")]
    time_limit: TimeSpan,
    /// Make `reference` search N moves ahead whatever the clock, so that its games repeat
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// Any legal move
    Random,
    /// Looks one move ahead: takes captures, and avoids being captured
    Greedy,
    /// Searches as deep as its clock allows
    Reference,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let strategy = match self.name {
            Name::Random => Strategy::Random,
            Name::Greedy => Strategy::Greedy,
            Name::Reference => Strategy::Reference,
        };
        let effort = self.depth.map_or(Effort::Time(self.time_limit.0 / 2), Effort::Depth);
        let mut bot = Bot::new(strategy, self.league, effort);
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        while let Some(dice) = read_turn(&mut input).context("stdin")? {
            let chosen = bot.answer(&dice).context("stdin")?.context("there is no legal move")?;
            if writeln!(output, "{chosen}").is_err() {
                break;
            }
        }
        Ok(Exit::Success)
    }
}

/// Whether a BOT is a built-in name, with or without flags after it.
pub fn is_built_in(argument: &str) -> bool {
    let mut words = argument.split_whitespace();
    words.next().is_some_and(|name| Name::from_str(name, false).is_ok())
        && words.next().is_none_or(|word| word.starts_with("--"))
}

/// The referee's own arguments for a BOT that is a built-in name, with or without flags after it.
pub fn built_in(argument: &str, league: League, clock: Duration) -> Result<Option<Vec<String>>> {
    let words: Vec<&str> = argument.split_whitespace().collect();
    let Some((name, flags)) = words.split_first().filter(|_| is_built_in(argument)) else { return Ok(None) };
    let (league, clock) = (league.to_string(), format!("{}ns", clock.as_nanos()));
    let args = ["bot", name, "--league", &league, "--time-limit", &clock];
    let args: Vec<String> = args.iter().chain(flags).map(|&word| word.to_owned()).collect();
    match Args::try_parse_from(&args) {
        Ok(_) => Ok(Some(args)),
        Err(error) => Err(anyhow!("`{argument}`: {}; `referee bot --help` lists the flags", error.kind())),
    }
}
