//! Plays a tournament's games, or a shard's, on several threads, and stops once an SPRT has decided.
//! Games finish in any order but are counted in the order of their numbers, or short games would count first.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use super::{Checkpoint, Entrant, GameRunner};
use crate::duel::record::{Duel, GameLog, GameRecord, Plan, Scoreboard, Setup};
use crate::runner::{Listener, Progress, pool};
use crate::support::exit::RefereeFault;
use crate::support::interrupt;
use crate::support::text::printable;

pub struct Tournament<'a> {
    pub plan: Plan,
    pub entrants: &'a [Entrant],
    /// The games that earlier runs finished.
    pub played: GameLog,
    pub checkpoint: Option<&'a mut Checkpoint>,
    /// How many bytes of each bot's stderr to keep in each game.
    pub stderr_budget: usize,
    pub jobs: NonZeroUsize,
    pub listener: Listener<'a>,
}

/// What the workers share.
struct Shared<'a> {
    games: GameLog,
    checkpoint: Option<&'a mut Checkpoint>,
    scoreboard: Scoreboard<'a>,
    /// The numbers of the games that the scoreboard has yet to count.
    uncounted: &'a [u32],
    failure: Option<anyhow::Error>,
}

impl Tournament<'_> {
    /// The games that were finished, and the error that kept the others from being played, if one did.
    pub fn play(self) -> Result<(Duel, Option<anyhow::Error>)> {
        let setup = &self.plan.setup;
        let numbers: Vec<u32> = setup.numbers_in(&self.plan.shards).collect();
        let mut shared = Shared {
            games: self.played,
            checkpoint: self.checkpoint,
            scoreboard: Scoreboard::new(setup),
            uncounted: &numbers,
            failure: None,
        };
        shared.count()?;
        let needed = if shared.is_decided() { &[] } else { shared.uncounted };
        let unplayed: Vec<u32> = needed.iter().copied().filter(|&number| !shared.games.has(number)).collect();

        let progress = Progress::start(self.listener, "Playing", unplayed.len());
        let shared = Mutex::new(shared);
        let new_runner = || GameRunner::new(setup, self.entrants, self.stderr_budget);
        pool::for_each(unplayed.len(), self.jobs, new_runner, |runner, task| {
            let finished = runner.play(unplayed[task]);
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(error) = finished.and_then(|finished| shared.add(&finished.record)) {
                shared.failure.get_or_insert(error);
                return ControlFlow::Break(());
            }
            progress.status(shared.describe(setup));
            progress.step(());
            if shared.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let cut_short = !shared.uncounted.is_empty() && !shared.is_decided();
        let Shared { games, failure, .. } = shared;
        let duel = Duel::new(self.plan, games, cut_short).with_context(no_room)?;
        Ok((duel, failure.filter(|_| !interrupt::requested())))
    }
}

impl Shared<'_> {
    fn add(&mut self, game: &GameRecord) -> Result<()> {
        self.games.push(game).with_context(no_room)?;
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.keep(game).context(RefereeFault("cannot write the journal".to_owned()))?;
        }
        self.count()
    }

    fn count(&mut self) -> Result<()> {
        while let [next, later @ ..] = self.uncounted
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

    fn describe(&self, setup: &Setup) -> String {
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
