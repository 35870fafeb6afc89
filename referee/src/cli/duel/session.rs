//! One run of `referee duel`, whatever its game: from the plan to the reports.

use anyhow::{Result, ensure};

use super::class::Enrolment;
use super::field::Field;
use super::{Args, Reviewed, emit, save_in_cache, suggest_report};
use crate::class::review_forfeits;
use crate::cli::flags::NamedProgram;
use crate::cli::progress;
use crate::cli::settings::Settings;
use crate::report::Format;
use crate::support::console;
use crate::support::exit::Exit;
use crate::support::text::count;
use crate::support::units::Percentage;
use crate::tournament::report::Narrator;
use crate::tournament::{Checkpoint, Fixture, Game, GameLog, Organiser, Plan, Schedule, Setup, Tournament};

const GAMES: u32 = 100;
const MOST_GAMES_OF_A_TEST: u32 = 100_000;

pub struct Session<'a> {
    pub args: &'a Args,
    pub settings: &'a Settings,
    /// With a class, its opponents.
    pub bots: &'a [NamedProgram],
    pub class: Option<Enrolment<'a>>,
}

impl Session<'_> {
    /// Checks the tournament, and then builds its bots.
    pub fn plan<G: Game>(&self, game: G) -> Result<(Plan<G>, Field)> {
        let (Args { game: flags, students, marks, reports, shard, .. }, settings) =
            (self.args, self.settings);
        let setup = self.setup(game)?;
        let secrets = self.class.iter().flat_map(|own| students.secrets(&own.class, own.intake.path));
        let builder =
            flags.programs.builder(settings, secrets.chain(marks.secrets()).chain(reports.files()))?;
        let mut field = Field::new(flags.entrants(self.bots, settings, &builder)?, self.bots);
        let class =
            self.class.as_ref().map(|class| class.join(&mut field, &builder, settings)).transpose()?;
        let plan = Plan::new(setup.played_by(&field.entrants), &field.entrants, *shard);
        Ok((Plan { class, ..plan }, field))
    }

    /// Each thread gets a runner of its own.
    pub fn play<G: Reviewed, R: FnMut(Fixture) -> Result<G::Record>>(
        &self,
        plan: &Plan<G>,
        field: &Field,
        new_runner: impl Fn() -> R + Sync,
    ) -> Result<Exit> {
        let jobs = self.args.jobs.get();
        let mut checkpoint = self.args.file().map(Checkpoint::open).transpose()?;
        let (mut duel, failure) = Organiser {
            played: self.games_played(checkpoint.as_mut(), plan)?,
            plan: plan.clone(),
            checkpoint: checkpoint.as_mut(),
            jobs,
            listener: &progress::show,
        }
        .play(new_runner)?;
        review_forfeits(&mut duel, &field.entrants)?;
        if let Some(depth) = self.args.review.depth() {
            G::review_all(&mut duel, depth, jobs)?;
        }
        if failure.is_none() || duel.games.count() > 0 {
            self.report(&duel)?;
        }
        checkpoint.map(Checkpoint::discard).transpose()?;
        failure.map_or(Ok(duel.exit()), Err)
    }

    fn setup<G: Game>(&self, game: G) -> Result<Setup<G>> {
        let Args { games, seed, gauntlet, min_score, test, .. } = self.args;
        let schedule = match self.class {
            Some(_) => Schedule::Class { opponents: self.bots.len(), classmates: !gauntlet },
            None if *gauntlet => Schedule::Gauntlet,
            None => Schedule::RoundRobin,
        };
        let students = self.class.iter().flat_map(|own| own.class.names());
        let usual = if test.test().is_some() { MOST_GAMES_OF_A_TEST } else { GAMES };
        let setup = Setup {
            bots: students.chain(self.bots.iter().map(|bot| &*bot.name)).map(str::to_owned).collect(),
            time_factors: Vec::new(),
            schedule,
            games_per_pairing: games.unwrap_or(usual.next_multiple_of(game.seats() as u32)),
            game,
            first_seed: *seed,
            runs: Vec::new(),
            sprt: test.test(),
            must_pass: test.must_pass,
            min_score: min_score.map(|Percentage(share)| share),
        };
        setup.check_rotations()?;
        setup.check()?;
        ensure!(setup.fixtures().count() > 0, "the class is too small to fill a game: name an opponent");
        Ok(setup)
    }

    fn games_played<G: Game>(
        &self,
        checkpoint: Option<&mut Checkpoint<G>>,
        plan: &Plan<G>,
    ) -> Result<GameLog<G::Record>> {
        match checkpoint {
            Some(checkpoint) if self.args.resume => {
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
        let (mut reports, marks) = (self.args.reports.clone(), &self.args.marks);
        if duel.interrupted && self.class.is_some() {
            reports.spare_existing_files(true);
        }
        let emitted = match &self.class {
            Some(class) => emit(duel, &reports, marks, class.intake, class.gradebook.as_ref()),
            None => reports.emit(duel),
        };
        if duel.interrupted && self.args.file().is_some() {
            console::note("to go on, run the same command with --resume");
        }
        // Nobody knows beforehand which game they will want to see.
        if reports.json().is_none() {
            match save_in_cache(duel, Format::Json, "last.json") {
                Ok(path) => suggest_report(&path)?,
                Err(error) => console::warn(format_args!("{error:#}")),
            }
        }
        emitted
    }
}
