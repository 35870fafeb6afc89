//! `referee match`: one game, with the flags and the output that arena tools expect of a referee.
//! They take anything on stderr for an error, so it speaks there only to a terminal.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::Result;

use super::flags::GameFlags;
use super::outputs::{Holds, Outputs};
use super::settings::Settings;
use crate::duel::record::Fixture;
use crate::duel::report::{arena, replay};
use crate::duel::{Finished, GameRunner};
use crate::store::json;
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::files::{self, Destination};
use crate::support::interrupt;

/// Wrappers look through the log for the figures that a bot reports on stderr.
const LOGGED_STDERR_BYTES: usize = 1 << 20;

/// Play one Dice Duel game as the referee of cg-brutaltester, psyleague or cgarena
#[derive(clap::Args)]
#[command(after_help = "\
-p1, -p2, -seed and -league may have one dash, as arena tools write them.

Examples:
  referee match -p1 ./my_bot -p2 greedy -d seed=7
  referee match -p1 ./old -p2 ./new -league 2 --json -")]
pub struct Args {
    /// The bot that moves first
    #[arg(long, value_name = "BOT")]
    p1: String,
    /// The bot that moves second
    #[arg(long, value_name = "BOT")]
    p2: String,
    /// The opening [default: a random one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// The same as --seed N
    #[arg(short = 'd', value_name = "seed=N", value_parser = parse_seed_property, conflicts_with = "seed")]
    seed_property: Option<i64>,
    /// Write a log with the scores, each bot's moves and its stderr
    #[arg(short = 'l', value_name = "FILE")]
    log: Option<Destination>,
    /// Write the result as psyleague and cgarena read it; with -, instead of the scores
    #[arg(long, value_name = "FILE")]
    json: Option<Destination>,
    #[command(flatten)]
    game: GameFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let settings = Settings::load()?;
        let destinations = || self.log.iter().chain(&self.json);
        let bots = [self.p1.clone(), self.p2.clone()];
        let outputs = Outputs::default().and(destinations().cloned(), Holds::Report);
        outputs.running(&bots, &settings).reading(self.game.programs.languages_file()).check()?;
        interrupt::catch()?;
        let entrants = self.game.entrants(&bots, &settings)?;
        let rules = self.game.rules(&settings);
        // Only a seed's low 48 bits count, and every JSON reader keeps that many.
        let seed = self.seed.or(self.seed_property).unwrap_or_else(|| fastrand::i64(0..1 << 48));
        let mut runner = GameRunner::new(rules, &entrants);
        if self.log.is_some() {
            runner.stderr_bytes = LOGGED_STDERR_BYTES;
        }
        let Finished { record, stderr } = runner.play(Fixture { number: 1, seed, players: [0, 1] })?;

        let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.to_string()).collect();
        let summary = replay::ending(&names, rules.league, &record);
        if let Some(log) = &self.log {
            log.write(|out| json::write(&arena::log(&record, &stderr, &summary), out))?;
        }
        if let Some(json) = &self.json {
            json.write_text(&format!("{}\n", arena::result(&record, rules.league)))?;
        }
        if destinations().all(|destination| *destination != Destination::Stdout) {
            files::print(&arena::scores(&record))?;
        }
        if io::stderr().is_terminal() {
            console::note(summary);
        }
        Ok(Exit::Success)
    }
}

/// Gives a second dash to the long flags that arena tools write with one, which clap cannot declare.
pub fn respell(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    if arguments.get(1).is_some_and(|command| command == "match") {
        for word in arguments
            .iter_mut()
            .filter(|word| ["-p1", "-p2", "-seed", "-league"].iter().any(|flag| word == flag))
        {
            *word = format!("-{}", word.display()).into();
        }
    }
    arguments
}

fn parse_seed_property(text: &str) -> Result<i64, &'static str> {
    let seed = text.trim().strip_prefix("seed=").and_then(|seed| seed.parse().ok());
    seed.ok_or("expected seed=N, where N is a whole number of at most 64 bits")
}
