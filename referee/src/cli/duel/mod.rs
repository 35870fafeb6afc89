//! `referee duel`: a tournament, which ends with its standings in each format that was asked for.

mod class;
mod field;
mod referee;
mod review;
mod saved_game;
mod session;
mod sprt;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::class::Enrolment;
use self::field::Rematch;
use self::referee::RefereeFlags;
use self::session::Session;
use self::sprt::SprtFlags;
use super::bot;
use super::flags::{
    ClassFlags, GameFlags, JobsFlag, MarkFlags, NamedProgram, ParamFlags, ReportFlags, ReviewFlags,
};
use super::outputs::Holds;
use super::settings::Settings;
use crate::duel::GameRunner;
use crate::outside::{self, OutsideGame};
use crate::report::{Detail, Format};
use crate::store::Shard;
use crate::support::exit::Exit;
use crate::support::files::{self, Destination};
use crate::support::units::{Bare, Percentage};
use crate::support::{console, interrupt};
use crate::tournament::report::Narrator;
use crate::tournament::{Tournament, journal_of};
pub use class::emit;
pub use review::Reviewed;
pub use saved_game::GameChoice;

/// Play bots against each other, at Dice Duel or under any game's referee, and print the standings
#[derive(clap::Args)]
#[command(mut_arg("junit", |junit| junit.hide(true)))]
#[command(mut_args(|flag| match flag.get_id().as_str() {
    "platform" | "sources" | "feedback" | "gradebook" => flag.requires("class"),
    _ => flag,
}))]
#[command(after_help = "\
Examples:
  referee duel my_bot.py greedy
  referee duel my_bot.cpp greedy 'reference --depth 2' --league 2 --games 1000
  referee duel new=bot.cpp old=v1/bot.cpp --sprt --json games.json --resume
  referee duel new.py old.py --referee 'java -jar game.jar -p1 {P1} -p2 {P2} -d seed={SEED}'
  referee duel --class submissions/ greedy --csv grades.csv --feedback feedback/")]
pub struct Args {
    /// `random`, `greedy`, `reference`, an executable, a source file, a folder or a command line;
    /// NAME=BOT gives it a short name [default: the bots in referee.yaml]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// Games between the bots that meet, a multiple of the players in one [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// The first opening; each seed is played from each seat, and then the next
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: i64,
    /// Play the first bot against each of the others, instead of all against all; with --class, no student meets another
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
    /// Play a class's bots, read as `grade` reads them, and mark each by its score against the BOTs
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["sprt", "min_score"])]
    class: Option<PathBuf>,
    #[command(flatten)]
    students: ClassFlags,
    #[command(flatten)]
    review: ReviewFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    params: ParamFlags,
    #[command(flatten)]
    referee: RefereeFlags,
    #[command(flatten)]
    test: SprtFlags,
    #[command(flatten)]
    marks: MarkFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        if self.class.is_some() {
            self.game.programs.sandbox_by_default();
        }
        self.reports.also_writes(self.marks.gradebook_out.clone());
        let settings = Settings::load()?;
        let bots = self.bots(&settings)?;
        self.check(&bots, &settings)?;
        // Caught before a download is unpacked, so that Ctrl-C leaves none of it behind.
        interrupt::catch()?;
        let class =
            self.class.as_ref().map(|folder| Enrolment::read(&self, folder, &settings)).transpose()?;
        self.check_outputs(&bots, class.as_ref(), &settings)?;
        let session = Session { args: &self, settings: &settings, bots: &bots, class };
        match self.referee.command(&settings) {
            Some(command) => self.play_outside(&session, command),
            None => self.play_dice_duel(&session),
        }
    }

    fn play_dice_duel(&self, session: &Session) -> Result<Exit> {
        let (plan, field) = session.plan(self.game.dice_duel(session.settings)?)?;
        session.play(&plan, &field, || {
            let mut runner = GameRunner::new(&plan.setup, &field.entrants, self.game.stderr_budget());
            move |fixture| Ok(runner.play(fixture)?.record)
        })
    }

    fn play_outside(&self, session: &Session, command: &str) -> Result<Exit> {
        OutsideGame::check_review(&self.review)?;
        match session.bots.iter().find(|bot| bot::is_built_in(&bot.argument)) {
            Some(bot) => {
                console::note(format_args!("{} is a built-in bot, which plays only Dice Duel", bot.argument))
            }
            None if self.game.league.is_some() => {
                console::warn("--league has no effect on the game of --referee")
            }
            None => {}
        }
        let (game, referee) = self.referee.prepare(command, &self.game, session.settings)?;
        let (plan, field) = session.plan(game)?;
        let commands = &field.commands(plan.setup.game.referee.protocol)?;
        let (rematch, budget) = (&Rematch::new(&plan.setup.game), self.game.stderr_budget());
        session.play(&plan, &field, || {
            let mut runner =
                outside::GameRunner::new(&plan.setup, &referee, &field.entrants, commands, budget);
            move |fixture| {
                let again = rematch.of(&fixture, commands);
                runner.play(fixture, again)
            }
        })
    }

    fn bots(&self, settings: &Settings) -> Result<Vec<NamedProgram>> {
        let short_names = settings.duel().bots();
        let of_settings = short_names.iter().map(|(name, _)| name).filter(|_| self.bots.is_empty());
        let bots = self.bots.iter().chain(of_settings).map(|word| NamedProgram::new(word, short_names));
        self.params.variants(bots.collect(), bot::is_built_in)
    }

    fn check(&self, bots: &[NamedProgram], settings: &Settings) -> Result<()> {
        ensure!(
            !self.resume || self.file().is_some(),
            "--resume needs --json to name a file that can be read back"
        );
        ensure!(
            !bots.is_empty() || self.class.is_some(),
            "name the bots, as in `referee duel my_bot.py greedy`, or list them in referee.yaml"
        );
        ensure!(
            !bots.is_empty() || !self.gauntlet && self.marks.gradebook_out.is_none(),
            "a class is marked against opponents: name one or more, as in `referee duel --class FOLDER greedy`"
        );
        self.reports.check_fit_for_duel()?;
        self.referee.check(&self.game, settings)
    }

    fn check_outputs(
        &self,
        bots: &[NamedProgram],
        class: Option<&Enrolment>,
        settings: &Settings,
    ) -> Result<()> {
        let journal = self.file().map(|file| Destination::File(journal_of(file)));
        let referee = Vec::from_iter(self.referee.command(settings).cloned());
        let outputs = self.reports.outputs().and(journal, Holds::Results).running(&referee, settings);
        self.game.check(
            class.into_iter().fold(outputs, |outputs, class| class.add_to(outputs)),
            bots,
            settings,
        )?;
        for report in self.reports.files().filter(|_| self.file().is_some()) {
            if let Some(NamedProgram { name, .. }) =
                bots.iter().find(|bot| files::lies_in(&report, bot.argument.as_ref()))
            {
                console::warn(format_args!(
                    "{} is in the folder of the bot {name}, so --resume will take it for a change to that bot",
                    report.display()
                ));
            }
        }
        Ok(())
    }

    /// Where the tournament is saved, if it can be read back from there.
    fn file(&self) -> Option<&Path> {
        self.reports.json().and_then(Destination::regular_file)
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
