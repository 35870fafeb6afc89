//! `--review`, which only a game with a reference bot can follow.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};

use crate::cli::flags::ReviewFlags;
use crate::cli::progress;
use crate::duel::{DiceDuel, Review};
use crate::outside::OutsideGame;
use crate::tournament::report::Narrator;
use crate::tournament::{Setup, Tournament};

/// By default, a game refuses the flag.
pub trait Reviewed: Narrator {
    fn check_review(flags: &ReviewFlags) -> Result<()> {
        ensure!(flags.depth().is_none(), "--review applies only to the built-in Dice Duel");
        Ok(())
    }

    fn review(_: &Setup<Self>, _: &mut Self::Record, _depth: u8) {}

    fn review_all(_: &mut Tournament<Self>, _depth: u8, _jobs: NonZeroUsize) -> Result<()> {
        Ok(())
    }
}

impl Reviewed for OutsideGame {}

impl Reviewed for DiceDuel {
    fn check_review(_: &ReviewFlags) -> Result<()> {
        Ok(())
    }

    fn review(setup: &Setup<Self>, game: &mut Self::Record, depth: u8) {
        game.review = Some(Review::of(setup, game, depth));
    }

    fn review_all(duel: &mut Tournament<Self>, depth: u8, jobs: NonZeroUsize) -> Result<()> {
        Ok(duel.review(depth, jobs, &progress::show)?)
    }
}
