//! Has the reference review a tournament's games, on several threads.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::{Duel, Review};
use crate::runner::{Listener, Progress, pool};

impl Duel {
    /// Gives each game a review to this depth. Those that are not reached before an interrupt stay as they are.
    pub fn review(&mut self, depth: u8, jobs: NonZeroUsize, listener: Listener) -> io::Result<()> {
        let numbers: Vec<u32> = self.games.numbers().collect();
        let progress = Progress::start(listener, "Reviewing", numbers.len());
        let (setup, games, failure) = (&self.setup, Mutex::new(&mut self.games), Mutex::new(None));
        let games = || games.lock().unwrap_or_else(PoisonError::into_inner);
        let review = |number| {
            let Some(mut game) = games().get(number)? else { return Ok(()) };
            game.review = Some(Review::of(setup, &game, depth));
            games().replace(&game)
        };
        pool::for_each(
            numbers.len(),
            jobs,
            || (),
            |(), task| match progress.step(review(numbers[task])) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => {
                    *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                    ControlFlow::Break(())
                }
            },
        );
        failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}
