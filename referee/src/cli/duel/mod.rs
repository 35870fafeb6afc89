//! `referee duel`: a tournament, which ends with its standings in each format that was asked for.

mod saved_game;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::flags::{GameFlags, JobsFlag, NamedBot, ReportFlags, ReviewFlags};
use super::outputs::Holds;
use super::progress;
use super::settings::Settings;
use crate::duel::{DiceDuel, GameRunner};
use crate::report::{Detail, Format};
use crate::stats::sprt::Sprt;
use crate::store::Shard;
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::files::{self, Destination};
use crate::support::interrupt;
use crate::support::text::count;
use crate::support::units::{Bare, Percentage};
use crate::tournament::report::Narrator;
use crate::tournament::{
    Checkpoint, Game, GameLog, Organiser, Plan, Schedule, Setup, Tournament, journal_of,
};
pub use saved_game::GameChoice;

const GAMES: u32 = 100;
const MOST_GAMES_OF_A_TEST: u32 = 100_000;

/// Play Dice Duel bots against each other, and print the standings
#[derive(clap::Args)]
#[command(mut_arg("junit", |junit| junit.hide(true)), after_help = "\
Examples:
  referee duel my_bot.py greedy
  referee duel my_bot.cpp greedy 'reference --depth 2' --league 2 --games 1000
  referee duel new=bot.cpp old=v1/bot.cpp --sprt --json games.json --resume")]
pub struct Args {
    /// `random`, `greedy`, `reference`, an executable, a source file, a folder or a command line;
    /// NAME=BOT gives it a short name [default: the bots in referee.yaml]
    #[arg(value_name = "BOT")]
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
    /// Go on from the games that the run into --json FILE had finished; a larger --games extends it
    #[arg(long, requires = "json")]
    resume: bool,
    #[command(flatten)]
    review: ReviewFlags,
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
    /// Exit with 1 if the test fails or is undecided
    #[arg(long, requires = "sprt")]
    must_pass: bool,
    /// The lead, in logistic Elo, at which the test should fail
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
        let bots = self.bots(&settings);
        let file = self.reports.json().and_then(Destination::regular_file);
        ensure!(!self.resume || file.is_some(), "--resume needs --json to name a file that can be read back");
        self.reports.check_fit_for_duel()?;
        let journal = file.map(|file| Destination::File(journal_of(file)));
        self.game.check(self.reports.outputs().and(journal, Holds::Results), &bots, &settings)?;
        let setup = self.setup(&bots, &settings)?;
        if file.is_some() {
            self.warn_of_reports_in(&bots);
        }
        interrupt::catch()?;
        let entrants = self.game.entrants(&bots, &settings)?;
        let setup = setup.played_by(&entrants);
        let plan = Plan::new(setup.clone(), &entrants, self.shard);

        let mut checkpoint = file.map(Checkpoint::open).transpose()?;
        let (mut duel, failure) = Organiser {
            played: self.games_played(checkpoint.as_mut(), &plan)?,
            plan,
            checkpoint: checkpoint.as_mut(),
            jobs: self.jobs.get(),
            listener: &progress::show,
        }
        .play(|| {
            let mut runner = GameRunner::new(&setup, &entrants, self.game.stderr_budget());
            move |fixture| Ok(runner.play(fixture)?.record)
        })?;
        if let Some(depth) = self.review.depth() {
            duel.review(depth, self.jobs.get(), &progress::show)?;
        }
        if failure.is_none() || duel.games.count() > 0 {
            self.report(&duel)?;
        }
        checkpoint.map(Checkpoint::discard).transpose()?;
        failure.map_or(Ok(duel.exit()), Err)
    }

    fn bots(&self, settings: &Settings) -> Vec<NamedBot> {
        let of_settings =
            settings.duel().bots().iter().map(|(name, _)| name).filter(|_| self.bots.is_empty());
        self.bots.iter().chain(of_settings).map(|word| NamedBot::new(word, settings)).collect()
    }

    fn setup(&self, bots: &[NamedBot], settings: &Settings) -> Result<Setup<DiceDuel>> {
        ensure!(
            !bots.is_empty(),
            "name the bots, as in `referee duel my_bot.py greedy`, or list them in referee.yaml"
        );
        let SprtFlags { sprt, must_pass, elo0, elo1, alpha, beta } = self.test;
        let setup = Setup {
            bots: bots.iter().map(|bot| bot.name.clone()).collect(),
            time_factors: Vec::new(),
            game: self.game.dice_duel(settings)?,
            schedule: if self.gauntlet { Schedule::Gauntlet } else { Schedule::RoundRobin },
            games_per_pairing: self.games.unwrap_or(if sprt { MOST_GAMES_OF_A_TEST } else { GAMES }),
            first_seed: self.seed,
            runs: Vec::new(),
            sprt: sprt.then_some(Sprt { elo0, elo1, alpha, beta }),
            must_pass,
            min_score: self.min_score.map(|Percentage(share)| share),
        };
        setup.check_rotations()?;
        setup.check().map(|()| setup)
    }

    fn warn_of_reports_in(&self, bots: &[NamedBot]) {
        for report in self.reports.files() {
            if let Some(NamedBot { name, .. }) = bots.iter().find(|bot| bot.holds(&report)) {
                console::warn(format_args!(
                    "{} is in the folder of the bot {name}, so --resume will take it for a change to that bot",
                    report.display()
                ));
            }
        }
    }

    fn games_played<G: Game>(
        &self,
        checkpoint: Option<&mut Checkpoint<G>>,
        plan: &Plan<G>,
    ) -> Result<GameLog<G::Record>> {
        match checkpoint {
            Some(checkpoint) if self.resume => {
                let games = checkpoint.resume(plan)?;
                console::note(format_args!("going on from {}", count(games.count(), "finished game")));
                return Ok(games);
            }
            Some(checkpoint) => {
                if let Some(kept) = checkpoint.restart(plan)? {
                    console::warn(format_args!(
                        "starting again, though the last run was unfinished: `--json {} --resume` goes on with that one",
                        kept.display()
                    ));
                }
            }
            None => {}
        }
        Ok(GameLog::new()?)
    }

    fn report(&self, duel: &Tournament<impl Narrator>) -> Result<()> {
        let emitted = self.reports.emit(duel);
        if duel.interrupted && self.reports.json().is_some_and(|json| json.regular_file().is_some()) {
            console::note("to go on, run the same command with --resume");
        }
        // Nobody knows beforehand which game they will want to see.
        if self.reports.json().is_none() {
            match save_in_cache(duel, Format::Json, "last.json") {
                Ok(path) => suggest_report(&path)?,
                Err(error) => console::warn(format_args!("{error:#}")),
            }
        }
        emitted
    }
}

pub fn save_in_cache(duel: &Tournament<impl Narrator>, format: Format, name: &str) -> Result<PathBuf> {
    let path = files::cache_folder("duel").context("the games are not saved")?.join(name);
    Destination::File(path.clone()).write(|out| format.write(duel, Detail::Fitting, out))?;
    Ok(path)
}

pub fn suggest_report(saved: &Path) -> Result<()> {
    let saved = saved.to_string_lossy();
    console::note(format_args!("to see a game: referee report {} --game 1", shlex::try_quote(&saved)?));
    Ok(())
}
