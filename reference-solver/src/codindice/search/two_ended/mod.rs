//! The search from both ends, for boards that resist IDA*.
//!
//! It is only as good as its potential, and no formula tells which one suits a board. So short searches first
//! teach it the values of poses. Then, while the main search runs, a part of the work goes to trials of other
//! region tables and values. A trial that gets further than the main search did in as many nodes hands it
//! its potential.

mod backward_bound;
mod distances;
mod half;
mod halves;
mod solutions;
mod space;
mod sweep;
#[cfg(test)]
mod tests;
mod trials;

pub use self::backward_bound::BackwardBound;
use self::half::End;
pub use self::halves::Balance;
use self::halves::Halves;
pub use self::solutions::Solutions;
pub use self::space::Space;
use self::trials::Trials;
use crate::codindice::bounds::{Division, Endings, PoseValues, Potential};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::Position;

/// Each thread needs some memory of its own. Together they may take an eighth.
const BYTES_PER_THREAD: usize = 1 << 20;
const LESSONS: usize = 12;
/// Each lesson searches a fifth further than the last.
const FIRST_LESSON_NODES: u64 = 450;
const TRIAL_NODES: u64 = 9000;
/// Some of the work under one potential is of no use under the next. So the lead in radius that a trial needs grows
/// by one for each so many nodes of the main search.
const NODES_PER_HANDICAP: u64 = 30_000;
const MAX_HANDICAP: u64 = 3;
/// With less radius left to go, the search ends before a trial could pay.
const LEAST_RADIUS_FOR_TRIALS: i32 = 2 * Potential::MAX_CHANGE;

/// What all the searches of one board share.
pub struct Board<'a, C> {
    cpu: C,
    start: Position,
    goals: Vec<Position>,
    space: Space,
    threads: usize,
    meter: &'a Meter<'a>,
}

impl<C> Board<'_, C> {
    fn roots(&self, end: End) -> &[Position] {
        if end == End::Start { std::slice::from_ref(&self.start) } else { &self.goals }
    }
}

pub struct TwoEnded<'a, C> {
    board: Board<'a, C>,
    max_bytes: usize,
    values: PoseValues,
    lessons: usize,
    lesson_nodes: u64,
    trials: Trials,
    main: Option<Attempt>,
    /// What the main search has cost.
    main_nodes: u64,
    /// No solution has fewer rolls. It is `usize::MAX` if there is none at all.
    pub least_rolls: usize,
}

/// A search, and the sum of its radii when it was first paused.
struct Attempt {
    halves: Halves,
    score: i32,
}

impl<'a, C: Cpu> TwoEnded<'a, C> {
    pub fn new(
        cpu: C,
        start: Position,
        endings: &Endings,
        max_bytes: usize,
        meter: &'a Meter,
    ) -> Result<Self, Exhausted> {
        let threads = meter.threads().min(1 + max_bytes / 8 / BYTES_PER_THREAD);
        meter.spend(Space::cost_in_nodes(start.footprint))?;
        let space = Space::new(start.footprint);
        let max_bytes = max_bytes.saturating_sub(space.bytes() + (threads - 1) * BYTES_PER_THREAD);
        Ok(TwoEnded {
            board: Board { cpu, start, goals: endings.solved_positions().collect(), space, threads, meter },
            max_bytes,
            values: PoseValues::new(start),
            lessons: 0,
            lesson_nodes: FIRST_LESSON_NODES,
            trials: Trials::new(start.footprint.iron),
            main: None,
            main_nodes: 0,
            least_rolls: 0,
        })
    }

    /// Takes a lesson, holds a trial or goes on with the main search. Any of them may find the solutions.
    pub fn advance(&mut self, balance: Balance) -> Result<Option<Solutions>, Exhausted> {
        if self.lessons < LESSONS {
            let halves = self.take_lesson()?;
            return self.conclude(&halves);
        }
        let main = match self.main.take() {
            None => {
                let division = self.trials.next_due(u64::MAX, self.max_bytes / 4).unwrap_or_default();
                self.hold_trial(division, self.max_bytes)?
            }
            Some(main) => self.resume(main, balance)?,
        };
        let solutions = self.conclude(&main.halves);
        self.main = Some(main);
        solutions
    }

    /// `None` until the main search has begun.
    pub fn backward_bound(&self) -> Option<BackwardBound<'_>> {
        self.main.as_ref().map(|main| main.halves.backward_bound())
    }

    fn take_lesson(&mut self) -> Result<Halves, Exhausted> {
        let Attempt { halves, .. } = self.attempt(Division::default(), self.lesson_nodes, self.max_bytes)?;
        self.learn_from(&halves);
        self.lesson_nodes += self.lesson_nodes / 5;
        Ok(halves)
    }

    fn learn_from(&mut self, halves: &Halves) {
        self.values.learn(&halves.half(End::Start).census(), &halves.half(End::Goal).census(), self.lessons);
        self.lessons += 1;
    }

    /// Holds a trial if one is due, or else goes on with the main search. Returns the search that is to go on.
    fn resume(&mut self, mut main: Attempt, balance: Balance) -> Result<Attempt, Exhausted> {
        let before = self.board.meter.nodes();
        let spare_bytes = self.max_bytes.saturating_sub(main.halves.bytes());
        let is_far = main.halves.radius_left().is_none_or(|radius| radius >= LEAST_RADIUS_FOR_TRIALS);
        let Some(division) = is_far.then(|| self.trials.next_due(self.main_nodes, spare_bytes)).flatten()
        else {
            main.halves.advance(&self.board, balance)?;
            self.main_nodes += self.board.meter.nodes() - before;
            return Ok(main);
        };
        self.learn_from(&main.halves);
        let trial = self.hold_trial(division, spare_bytes)?;
        if trial.halves.is_decided() {
            return Ok(trial);
        }
        let handicap = (self.main_nodes / NODES_PER_HANDICAP).min(MAX_HANDICAP) as i32;
        if trial.score > main.score + handicap {
            main.score = trial.score;
            main.halves.adopt_potential(trial.halves, &self.board)?;
        }
        Ok(main)
    }

    fn hold_trial(&mut self, division: Division, max_bytes: usize) -> Result<Attempt, Exhausted> {
        let before = self.board.meter.nodes();
        let trial = self.attempt(division, TRIAL_NODES, max_bytes)?;
        self.trials.record(division, trial.score, self.board.meter.nodes() - before);
        Ok(trial)
    }

    /// A new search, paused after about `nodes` nodes.
    fn attempt(&self, division: Division, nodes: u64, max_bytes: usize) -> Result<Attempt, Exhausted> {
        let Board { cpu, start, ref goals, meter, .. } = self.board;
        let potential = Potential::new(cpu, start, goals, &self.values, division, meter)?;
        let mut halves = Halves::new(&self.board, potential, max_bytes);
        let pause_at = meter.nodes() + nodes;
        while meter.nodes() < pause_at && !halves.is_decided() {
            halves.advance(&self.board, Balance::Even)?;
        }
        Ok(Attempt { score: halves.radii(), halves })
    }

    fn conclude(&mut self, halves: &Halves) -> Result<Option<Solutions>, Exhausted> {
        let Board { start, meter, .. } = self.board;
        self.least_rolls = self.least_rolls.max(halves.shortest().unwrap_or(halves.horizon));
        halves.shortest().map(|rolls| Solutions::trace(halves, start, rolls, meter)).transpose()
    }
}
