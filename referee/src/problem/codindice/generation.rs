//! Fills an order for new cases, with one generator per size of board.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use reference_solver::codindice::{Generator, Puzzle, Recipe};

use super::suite::Case;
use crate::runner::{Listener, Progress, pool};
use crate::support::interrupt;
use crate::support::units::Span;

/// After this many attempts in a row that give nothing new, small boards are as good as used up.
const MOST_MISSES: usize = 50_000;

pub struct Order {
    pub dice: Span,
    pub iron: Span,
    pub rolls: Option<Span>,
    pub count: usize,
    pub allow_ties: bool,
    pub seed: u64,
    /// How long to go without a new board before giving up. It never changes which boards come.
    pub patience: Duration,
}

/// The part of an order that has one size.
struct Batch {
    dice: usize,
    iron: usize,
    count: usize,
}

impl Order {
    pub fn fill(&self, jobs: NonZeroUsize, listener: Listener) -> Result<Vec<Case>> {
        let progress = Progress::start(listener, "generating", self.count);
        let batches = pool::map(&self.batches()?, jobs, || (), |(), batch| self.fill_batch(batch, &progress));
        Ok(batches
            .context("interrupted")?
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    fn batches(&self) -> Result<Vec<Batch>> {
        let (least, most) = (Puzzle::MIN_DICE, Puzzle::MAX_DICE);
        ensure!(least <= self.dice.least && self.dice.most <= most, "--dice must be from {least} to {most}");
        let irons =
            |dice: usize| (self.iron.least..=self.iron.most.min(dice - 1)).map(move |iron| (dice, iron));
        let sizes: Vec<(usize, usize)> = self.dice.range().flat_map(irons).collect();
        ensure!(!sizes.is_empty(), "--iron must be less than --dice, so that some die can roll");
        let share = |index: usize| self.count * (index + 1) / sizes.len() - self.count * index / sizes.len();
        Ok(sizes
            .iter()
            .enumerate()
            .map(|(index, &(dice, iron))| Batch { dice, iron, count: share(index) })
            .collect())
    }

    fn fill_batch(&self, &Batch { dice, iron, count }: &Batch, progress: &Progress) -> Result<Vec<Case>> {
        let rolls = self.rolls.map_or(1..=usize::MAX, Span::range);
        // Each size draws from a stream of its own.
        let seed = fastrand::Rng::with_seed(self.seed).u64(..) ^ (dice * 16 + iron) as u64;
        let mut generator = Generator::new(Recipe { dice, iron, rolls, allow_ties: self.allow_ties }, seed)?;
        let size = if iron == 0 { format!("{dice}-dice") } else { format!("{dice}-dice-{iron}-iron") };

        let mut boards = Vec::new();
        while boards.len() < count {
            let started = Instant::now();
            let mut attempts =
                (0..MOST_MISSES).take_while(|_| started.elapsed() < self.patience && !interrupt::requested());
            boards.push(attempts.find_map(|_| generator.attempt()).with_context(|| {
                format!(
                    "found only {} of {count} boards of {dice} dice with {iron} iron: ask for fewer, widen --rolls, \
                     pass --allow-ties, or give it more --budget",
                    boards.len()
                )
            })?);
            progress.step(());
        }
        boards.sort_by_key(|(_, solution)| solution.len());
        let width = count.to_string().len();
        let case = |(number, (puzzle, solution)): (usize, (Puzzle, Vec<_>))| {
            Case::new("generated", &format!("{size}-{number:0width$}"), puzzle, Some(solution.len()))
        };
        Ok((1..).zip(boards).map(case).collect())
    }
}
