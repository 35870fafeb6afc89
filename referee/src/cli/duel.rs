//! `referee duel`, and the part of `referee report` that concerns its results.
//! Both end the same way: with the standings, in each format that was asked for.

use anyhow::{Context, Result};

use super::flags::{GameFlags, JobsFlag, ReportFlags};
use super::progress;
use super::settings::Settings;
use crate::duel::Tournament;
use crate::duel::record::{Duel, Schedule, Setup};
use crate::duel::report::replay;
use crate::stats::sprt::Sprt;
use crate::store::Shard;
use crate::store::json;
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::files::{self, Destination};
use crate::support::interrupt;
use crate::support::units::{Bare, Percentage};

const GAMES: u32 = 100;
const MOST_GAMES_OF_A_TEST: u32 = 100_000;

/// Play Dice Duel bots against each other, and print the standings
#[derive(clap::Args)]
#[command(mut_arg("junit", |junit| junit.hide(true)), after_help = "\
Examples:
  referee duel my_bot.py greedy
  referee duel my_bot.cpp greedy 'reference --depth 2' --league 2 --games 1000
  referee duel new.cpp old.cpp --sprt --json games.json")]
pub struct Args {
    /// `random`, `greedy`, `reference`, an executable, a source file, a folder or a command line
    #[arg(value_name = "BOT", required = true, num_args = 1..)]
    bots: Vec<String>,
    /// Games between each two bots, an even number [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// The first opening; each seed is played from both sides, and then the next
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: i64,
    /// Play the first bot against each of the others, instead of all against all
    #[arg(long)]
    gauntlet: bool,
    /// Exit with 1 if the first bot wins less than this share of the points, as in 55%
    #[arg(long, value_name = "PERCENT", value_parser = Percentage::parser(Bare::Percent))]
    min_score: Option<Percentage>,
    /// Play only share K of N of the games; `referee report` merges the shares
    #[arg(long, value_name = "K/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    test: SprtFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtFlags {
    /// Stop as soon as it is clear whether the first of two bots leads by --elo0 or by --elo1
    #[arg(long)]
    sprt: bool,
    /// The lead at which the test should fail
    #[arg(long, value_name = "ELO", default_value_t = 0.0, requires = "sprt", allow_negative_numbers = true)]
    elo0: f64,
    /// The lead at which the test should pass
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 10.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    elo1: f64,
    /// The chance of passing at --elo0
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of failing at --elo1
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let settings = Settings::load()?;
        self.reports.check_fit_for_duel()?;
        self.reports
            .outputs()
            .running(&self.bots, &settings)
            .reading(self.game.programs.languages_file())
            .check()?;
        let SprtFlags { sprt, elo0, elo1, alpha, beta } = self.test;
        let mut setup = Setup {
            bots: self.bots.clone(),
            time_factors: Vec::new(),
            rules: self.game.rules(&settings),
            schedule: if self.gauntlet { Schedule::Gauntlet } else { Schedule::RoundRobin },
            games_per_pairing: self.games.unwrap_or(if sprt { MOST_GAMES_OF_A_TEST } else { GAMES }),
            first_seed: self.seed,
            sprt: sprt.then_some(Sprt { elo0, elo1, alpha, beta }),
            min_score: self.min_score.map(|Percentage(share)| share),
        };
        setup.check()?;
        interrupt::catch()?;
        let entrants = self.game.entrants(&self.bots, &settings)?;
        setup.bots = entrants.iter().map(|entrant| entrant.name.to_string()).collect();
        if entrants.iter().any(|entrant| entrant.time_factor != 1.0) {
            setup.time_factors = entrants.iter().map(|entrant| entrant.time_factor).collect();
        }

        let shards = self.shard.into_iter().collect();
        let (duel, failure) = Tournament {
            setup,
            entrants: &entrants,
            shards,
            jobs: self.jobs.get(),
            listener: &progress::show,
        }
        .play()?;
        if failure.is_none() || duel.games.count() > 0 {
            let emitted = self.reports.emit(&duel);
            if !self.reports.saves_results() {
                save_in_cache(&duel).unwrap_or_else(|error| console::warn(format_args!("{error:#}")));
            }
            emitted?;
        }
        failure.map_or(Ok(duel.exit()), Err)
    }
}

/// Nobody knows beforehand which game they will want to see.
fn save_in_cache(duel: &Duel) -> Result<()> {
    let path = files::cache_folder("duel").context("the games are not saved")?.join("last.json");
    Destination::File(path.clone()).write(|out| json::write(duel, out))?;
    let path = path.to_string_lossy();
    console::note(format_args!("to see a game: referee report {} --game 1", shlex::try_quote(&path)?));
    Ok(())
}

pub fn show_game(duel: &Duel, number: u32) -> Result<()> {
    let missing =
        || format!("game {number} is not among the {} saved; --csv - lists them", duel.games.count());
    let game = duel.games.get(number)?.with_context(missing)?;
    Destination::Stdout.write(|out| replay::write(&duel.setup, &game, out))
}
