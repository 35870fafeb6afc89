//! Hunts for a board that a solver gets wrong, small boards first, and shrinks it.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use reference_solver::codindice::{Cell, Die, Face, Outcome, Puzzle, Roll, Solver};

use super::CodinDice;
use super::judge::positions;
use super::suite::Case;
use crate::model::{Record, Verdict};
use crate::program::Program;
use crate::runner::{CaseRunner, Harness, Hunt, Progress};

/// How many boards of one size are tried before the next size.
const BOARDS_PER_SIZE: usize = 60;

/// A board that takes the reference longer than this is passed over: counted in nodes, so that the same
/// seed tries the same boards on any machine.
const SEARCH_NODES: u64 = 2_000_000;

pub struct Stress<'a> {
    pub program: &'a Program,
    pub harness: &'a Harness<'a, CodinDice>,
    pub seed: u64,
    pub most_dice: usize,
    pub most_boards: usize,
    /// For the hunt, and as much again for shrinking.
    pub duration: Duration,
    pub jobs: NonZeroUsize,
}

pub struct Findings {
    pub passed: usize,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub case: Case,
    pub record: Record,
    shortest: Vec<Roll>,
}

struct Worker<'a> {
    runner: CaseRunner<'a, CodinDice>,
    reference: Solver,
}

impl Stress<'_> {
    pub fn hunt(&self) -> Findings {
        let progress = Progress::start(self.harness.listener, "stressing", self.most_boards);
        let passed = AtomicUsize::new(0);
        let find = |worker: &mut Worker, index| {
            let (puzzle, shortest) = self.boards_for(index).find_map(|puzzle| worker.solve(puzzle))?;
            let judged = progress.step(self.judge(worker, puzzle, shortest))?;
            let is_accepted = judged.record.verdict == Verdict::Accepted;
            passed.fetch_add(is_accepted.into(), Ordering::Relaxed);
            (!is_accepted).then_some(judged)
        };
        let found = Hunt::lasting(self.duration, self.jobs).first(self.most_boards, || self.worker(), find);
        Findings { passed: passed.into_inner(), failure: found.map(|(_, failure)| failure) }
    }

    /// Takes simpler boards for as long as one of them fails in the same way.
    pub fn shrink(&self, mut failure: Failure) -> Failure {
        let (started, mut worker) = (Instant::now(), self.worker());
        loop {
            let mut simpler: Vec<_> =
                variations(&failure).filter_map(|puzzle| worker.solve(puzzle)).collect();
            simpler.retain(|(puzzle, shortest)| {
                size(puzzle, shortest) < size(&failure.case.puzzle, &failure.shortest)
            });
            simpler.sort_by_key(|(puzzle, shortest)| size(puzzle, shortest));
            let in_time = simpler.into_iter().take_while(|_| started.elapsed() < self.duration);
            let mut judged =
                in_time.map_while(|(puzzle, shortest)| self.judge(&mut worker, puzzle, shortest));
            match judged.find(|other| kind(other.record.verdict) == kind(failure.record.verdict)) {
                Some(smaller) => failure = smaller,
                None => return failure,
            }
        }
    }

    fn worker(&self) -> Worker<'_> {
        let mut quick = self.harness.problem.search.clone();
        quick.nodes = Some(SEARCH_NODES);
        Worker { runner: self.harness.case_runner(), reference: Solver::new(quick) }
    }

    /// Random boards of the size that is due, of which the first solvable one is used. Half have iron.
    fn boards_for(&self, index: usize) -> impl Iterator<Item = Puzzle> {
        let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..) ^ index as u64);
        let dice = Puzzle::MIN_DICE + index / BOARDS_PER_SIZE % (self.most_dice - 1);
        let iron = if index.is_multiple_of(2) { 0 } else { random.usize(1..=dice / 2) };
        (0..100).filter_map(move |_| Puzzle::random(dice, iron, random.u64(..)).ok())
    }

    fn judge(&self, worker: &mut Worker, puzzle: Puzzle, shortest: Vec<Roll>) -> Option<Failure> {
        let case = Case::new("stress", "board", puzzle, Some(shortest.len()));
        let record = worker.runner.run(self.program, &case, None)?;
        Some(Failure { case, record, shortest })
    }
}

impl Worker<'_> {
    /// Passes over a board that is solved already: no puzzle is, and it would teach little.
    fn solve(&mut self, puzzle: Puzzle) -> Option<(Puzzle, Vec<Roll>)> {
        match self.reference.solve(&puzzle) {
            Outcome::Solved(shortest) if !shortest.is_empty() => Some((puzzle, shortest)),
            _ => None,
        }
    }
}

/// One mistake in the rules can show as any of three verdicts.
fn kind(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::NotShortest | Verdict::Unsolved => Verdict::IllegalRoll,
        other => other,
    }
}

fn size(puzzle: &Puzzle, shortest: &[Roll]) -> (usize, usize, usize) {
    (puzzle.dice().len(), shortest.len(), puzzle.dice().iter().filter(|die| die.face != Face::Top).count())
}

/// The boards on the way to the solution, and the board with one die taken away, turned or moved.
fn variations(failure: &Failure) -> impl Iterator<Item = Puzzle> {
    let dice = failure.case.puzzle.dice();
    let mut all: Vec<Vec<Die>> = Vec::new();
    for (id, &die) in dice.iter().enumerate() {
        let with = |new: &[Die]| [&dice[..id], new, &dice[id + 1..]].concat();
        all.push(with(&[]));
        all.extend(Face::ALL.map(|face| with(&[Die { face, ..die }])));
        all.extend(Cell::all().map(|cell| with(&[Die { cell, ..die }])));
    }
    let later =
        positions(&failure.case.puzzle, &failure.shortest).into_iter().filter_map(|board| board.as_puzzle());
    later.chain(all.into_iter().filter_map(|dice| Puzzle::new(dice).ok()))
}
