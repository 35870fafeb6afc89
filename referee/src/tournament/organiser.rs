//! Plays a tournament's games, or a shard's, on several threads, and stops once an SPRT has decided.
//! Games finish in any order but are counted in the order of their numbers, or short games would count first.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};

use super::scoreboard::Scoreboard;
use super::{Checkpoint, Fixture, Game, GameLog, Plan, Record, Setup, Tournament};
use crate::runner::{Listener, Progress, pool};
use crate::support::exit::RefereeFault;
use crate::support::interrupt;
use crate::support::text::printable;

pub struct Organiser<'a, G: Game> {
    pub plan: Plan<G>,
    /// The games that earlier runs finished.
    pub played: GameLog<G::Record>,
    pub checkpoint: Option<&'a mut Checkpoint<G>>,
    pub jobs: NonZeroUsize,
    pub listener: Listener<'a>,
}

/// What the workers share.
struct Shared<'a, G: Game> {
    games: GameLog<G::Record>,
    checkpoint: Option<&'a mut Checkpoint<G>>,
    scoreboard: Scoreboard<'a, G>,
    /// The numbers of the games that the scoreboard has yet to count.
    uncounted: &'a [u32],
    /// How many more games in a row may have no result.
    patience: usize,
    failure: Option<anyhow::Error>,
}

impl<G: Game> Organiser<'_, G> {
    /// The games that were finished, and the error that kept the others from being played, if one did.
    /// Each thread gets a runner of its own, which plays one fixture at a time.
    pub fn play<R: FnMut(Fixture) -> Result<G::Record>>(
        self,
        new_runner: impl Fn() -> R + Sync,
    ) -> Result<(Tournament<G>, Option<anyhow::Error>)> {
        let (setup, fixtures) = (&self.plan.setup, self.plan.setup.fixtures());
        let numbers: Vec<u32> = fixtures.numbers_in(&self.plan.shards).collect();
        let mut shared = Shared {
            games: self.played,
            checkpoint: self.checkpoint,
            scoreboard: Scoreboard::new(setup, &fixtures),
            uncounted: &numbers,
            patience: setup.most_failures(),
            failure: None,
        };
        shared.count()?;
        let needed = if shared.is_decided() { &[] } else { shared.uncounted };
        let unplayed: Vec<u32> = needed.iter().copied().filter(|&number| !shared.games.has(number)).collect();

        let progress = Progress::start(self.listener, "Playing", unplayed.len());
        let shared = Mutex::new(shared);
        pool::for_each(unplayed.len(), self.jobs, new_runner, |runner, task| {
            let finished = runner(fixtures.get(unplayed[task]));
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(error) = finished.and_then(|game| shared.add(&game, setup)) {
                shared.failure.get_or_insert(error);
                return ControlFlow::Break(());
            }
            if !setup.is_class() {
                progress.status(shared.describe(setup));
            }
            progress.step(());
            if shared.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let cut_short = !shared.uncounted.is_empty() && !shared.is_decided();
        let surplus = if shared.is_decided() { shared.uncounted } else { &[] };
        let Shared { mut games, failure, .. } = shared;
        // Other jobs finish games after a test has decided, and how many is chance.
        surplus.iter().for_each(|&number| games.remove(number));
        let tournament = Tournament::new(self.plan, games, cut_short).with_context(no_room)?;
        Ok((tournament, failure.filter(|_| !interrupt::requested())))
    }
}

impl<G: Game> Shared<'_, G> {
    fn add(&mut self, game: &G::Record, setup: &Setup<G>) -> Result<()> {
        self.games.push(game).with_context(no_room)?;
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.keep(game).context(RefereeFault("cannot write the journal".to_owned()))?;
        }
        self.count()?;
        let most = setup.most_failures();
        self.patience = if game.outcome().is_ok() { most } else { self.patience.saturating_sub(1) };
        match game.outcome() {
            Err(why) if self.patience == 0 => Err(anyhow!("{why}")
                .context(RefereeFault(format!("stopped after {most} games in a row with no result")))),
            _ => Ok(()),
        }
    }

    fn count(&mut self) -> Result<()> {
        while let [next, later @ ..] = self.uncounted
            && !self.is_decided()
            && let Some(game) = self.games.get(*next).with_context(no_room)?
        {
            self.scoreboard.add(&game);
            self.uncounted = later;
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.scoreboard.evidence().is_some_and(|evidence| evidence.accepted.is_some())
    }

    fn describe(&self, setup: &Setup<G>) -> String {
        let [wins, draws, losses] = self.scoreboard.first_bots_results();
        let test = setup.sprt.zip(self.scoreboard.evidence()).map(|(sprt, evidence)| {
            let (lower, upper) = sprt.bounds();
            format!("LLR {:.2} ({lower:.2}, {upper:.2}) ", evidence.llr)
        });
        let name = printable(&setup.bots[0]);
        format!("{}+{wins} ={draws} -{losses} for {name}", test.unwrap_or_default())
    }
}

fn no_room() -> RefereeFault {
    RefereeFault("cannot keep the games in a temporary file".to_owned())
}
