//! Both halves of the search under one potential. Each expands its positions once, lowest priority first.
//!
//! The two priorities of a position on a solution add up to twice its length. So when the radii add up to more,
//! each such position is within one of them, and the halves have met.
//!
//! When memory is full the halves stay as they are. The forward one then reaches further in rounds, depth first
//! from its open positions, and keeps only a table that forgets. Such a round also ends a search that has nearly arrived.

use super::distances::{Access, Distances};
use super::half::{End, Half, Open};
use super::solutions::Meetings;
use super::sweep::Sweep;
use super::{BackwardBound, Board};
use crate::codindice::bounds::Potential;
use crate::codindice::budget::Exhausted;
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step, Steps};
use crate::codindice::search::table::{Table, Turn};

const MIN_SLOTS: usize = 4096;
/// Each table is this many times the last, so few entries are moved and the old table is soon small.
const GROWTH: usize = 3;
/// How many slots in ten may be used, before the last table and in it.
const LOAD: usize = 7;
const LAST_LOAD: usize = 8;
/// A thread is worth starting for this many positions, and one sweep gives it at most a few times as many.
const PARENTS_PER_THREAD: usize = 2048;
const MAX_PARENTS_PER_THREAD: usize = 4 * PARENTS_PER_THREAD;
/// With this little radius left to go, one round costs less than a larger table.
const LAST_STRETCH: i32 = 5;
/// One part in this many of the memory is kept for the table of the rounds.
const ROUND_MEMORY_PARTS: usize = 24;
/// This many open positions are given a new priority in the time of a node.
const REORDERED_PER_NODE: usize = 16;

/// How the work is divided between the halves.
#[derive(Clone, Copy)]
pub enum Balance {
    /// The radii add up soonest this way.
    Even,
    /// Mostly to the backward half, which also serves IDA*.
    Backward,
}

impl Balance {
    /// How many positions may wait in the backward half, for each in the forward one.
    fn ratio(self) -> usize {
        match self {
            Balance::Even => 1,
            Balance::Backward => 4,
        }
    }
}

pub struct Halves {
    potential: Potential,
    distances: Distances,
    forward: Half,
    backward: Half,
    /// At least the number of entries in the table.
    entries: usize,
    max_bytes: usize,
    round: Option<Round>,
    /// Some of the positions that rounds have been through.
    visited: Table,
    pub meetings: Meetings,
    /// Every meeting on a shortest solution with fewer rolls has been found.
    pub horizon: usize,
}

/// A depth-first round for the solutions up to a length, and how many open positions it has started from.
#[derive(Clone, Copy)]
struct Round {
    rolls: usize,
    done: usize,
    turn: Turn,
}

impl Halves {
    /// Halves that hold the two ends, even if these take more than `max_bytes`.
    pub fn new<C>(board: &Board<C>, potential: Potential, max_bytes: usize) -> Halves {
        let mut distances = Distances::default();
        distances.enlarge(MIN_SLOTS.max(GROWTH * board.goals.len()));
        let mut meetings = Meetings::default();
        let mut half = |end: End| {
            let mut half = Half::new(first_radius(end, board, &potential));
            for &root in board.roots(end) {
                half.push(Open::new(root.key(), Step::default(), 0), end.priority(0, potential.at(root)));
                if distances.arrive(end, root.key(), 0, Access::Exclusive).rest.is_some() {
                    meetings.add(root.key(), 0);
                }
            }
            half
        };
        let (forward, backward) = (half(End::Start), half(End::Goal));
        let entries = 1 + board.goals.len();
        Halves {
            potential,
            distances,
            forward,
            backward,
            entries,
            max_bytes: max_bytes - max_bytes / ROUND_MEMORY_PARTS,
            round: None,
            visited: Table::new(max_bytes / ROUND_MEMORY_PARTS),
            meetings,
            horizon: 0,
        }
    }

    pub fn half(&self, end: End) -> &Half {
        if end == End::Start { &self.forward } else { &self.backward }
    }

    pub fn backward_bound(&self) -> BackwardBound<'_> {
        BackwardBound {
            potential: &self.potential,
            distances: &self.distances,
            radius: self.backward.radius(),
        }
    }

    /// The length of the shortest solutions, once all their meetings have been found.
    pub fn shortest(&self) -> Option<usize> {
        self.meetings.rolls.filter(|&rolls| rolls < self.horizon)
    }

    pub fn is_decided(&self) -> bool {
        self.shortest().is_some() || self.horizon == usize::MAX
    }

    pub fn bytes(&self) -> usize {
        let open = self.forward.bytes() + self.backward.bytes();
        self.distances.slots() * Distances::BYTES_PER_SLOT + open + self.potential.bytes()
    }

    pub fn has_rounds(&self) -> bool {
        self.round.is_some()
    }

    /// The shortest way that is known from one end.
    pub fn distance(&self, end: End, position: Position) -> Option<u8> {
        self.distances.get(end, position.key())
    }

    /// Whether the forward half may have expanded this position at a distance of `depth`, on a solution of `rolls`.
    pub fn may_have_expanded(&self, position: Position, depth: u8, rolls: u8) -> bool {
        let unstored = self.forward.radius()..self.reach(rolls.into());
        match self.distance(End::Start, position) {
            Some(known) if known <= depth => known == depth,
            _ => unstored.contains(&End::Start.priority(depth, self.potential.at(position))),
        }
    }

    /// The radius at which the forward half has met the other on all solutions of up to `rolls` rolls.
    fn reach(&self, rolls: usize) -> i32 {
        rolls as i32 * Potential::MAX_CHANGE + 1 - self.backward.radius()
    }

    /// Once the halves have met, the most that their radii still have to grow.
    pub fn radius_left(&self) -> Option<i32> {
        self.meetings.rolls.map(|rolls| self.reach(rolls) - self.forward.radius())
    }

    /// Does a few milliseconds of work at most, unless memory is very short.
    pub fn advance<C: Cpu>(&mut self, board: &Board<C>, balance: Balance) -> Result<(), Exhausted> {
        if let Some(round) = self.round {
            return self.probe(board, round);
        }
        if let Some(rolls) = self.meetings.rolls
            && self.is_crowded()
            && self.radius_left() <= Some(LAST_STRETCH)
        {
            self.begin_round(rolls);
            return Ok(());
        }
        match self.make_room() {
            0 => self.begin_round(self.horizon),
            room => self.grow(board, balance, room.min(board.threads * MAX_PARENTS_PER_THREAD))?,
        }
        Ok(())
    }

    /// Expands up to `count` positions of the half that is behind.
    fn grow<C: Cpu>(&mut self, board: &Board<C>, balance: Balance, count: usize) -> Result<(), Exhausted> {
        let end =
            if self.forward.len() * balance.ratio() <= self.backward.len() { End::Start } else { End::Goal };
        let parents = if end == End::Start { self.forward.take(count) } else { self.backward.take(count) };
        let threads = board.threads.min(parents.len() / PARENTS_PER_THREAD);
        let access = if threads > 1 { Access::Shared } else { Access::Exclusive };
        let harvests = self.sweep(board, end, self.half(end).radius(), access).run(&parents, threads)?;
        let half = if end == End::Start { &mut self.forward } else { &mut self.backward };
        for harvest in harvests {
            self.entries += harvest.open.len();
            half.append(harvest.open);
            self.meetings.append(harvest.meetings);
        }
        half.widen();
        self.update_horizon();
        Ok(())
    }

    /// Goes on under the potential of another search. No work is lost, as the distances of expanded positions are
    /// exact under any potential.
    pub fn adopt_potential<C>(&mut self, other: Halves, board: &Board<C>) -> Result<(), Exhausted> {
        (self.potential, self.round) = (other.potential, None);
        let potential = &self.potential;
        for (end, half) in [(End::Start, &mut self.forward), (End::Goal, &mut self.backward)] {
            let priority =
                |open: Open| end.priority(open.rolls(), potential.of(potential.features(open.faces())));
            half.reorder(first_radius(end, board, potential), priority);
            board.meter.spend((half.len() / REORDERED_PER_NODE) as u64)?;
        }
        self.update_horizon();
        Ok(())
    }

    fn update_horizon(&mut self) {
        self.horizon = match self.forward.len().min(self.backward.len()) {
            0 => usize::MAX,
            _ => (self.radii().max(0) as usize).div_ceil(Potential::MAX_CHANGE as usize),
        };
    }

    pub fn radii(&self) -> i32 {
        self.forward.radius() + self.backward.radius()
    }

    fn begin_round(&mut self, rolls: usize) {
        let turn = self.visited.begin_pass(self.entries / 2, 1);
        self.round = Some(Round { rolls, done: 0, turn });
    }

    /// Takes the round on by some open positions.
    fn probe<C: Cpu>(
        &mut self,
        board: &Board<C>,
        Round { rolls, done, turn }: Round,
    ) -> Result<(), Exhausted> {
        let rolls = rolls.min(self.meetings.rolls.unwrap_or(usize::MAX));
        let reach = self.reach(rolls);
        let buckets = self.forward.buckets().iter().take((reach - self.forward.radius()).max(0) as usize);
        let parents: Vec<_> =
            buckets.flatten().skip(done).take(board.threads * PARENTS_PER_THREAD).copied().collect();
        let visited = Some((&self.visited, turn));
        let sweep = Sweep { visited, ..self.sweep(board, End::Start, reach, Access::ReadOnly) };
        for harvest in sweep.run(&parents, board.threads)? {
            self.meetings.append(harvest.meetings);
        }
        if parents.is_empty() {
            self.horizon = rolls + 1;
            self.begin_round(rolls + 1);
        } else {
            self.round = Some(Round { rolls, done: done + parents.len(), turn });
        }
        Ok(())
    }

    fn sweep<'a, C: Cpu>(
        &'a self,
        board: &'a Board<C>,
        end: End,
        reach: i32,
        access: Access,
    ) -> Sweep<'a, C> {
        let Board { cpu, ref space, meter, start, .. } = *board;
        // A solved board is one group.
        let first_steps = if end == End::Start { start.footprint.steps() } else { Steps::ALL };
        let (potential, distances) = (&self.potential, &self.distances);
        Sweep { cpu, space, potential, distances, meter, end, first_steps, reach, access, visited: None }
    }

    fn is_crowded(&self) -> bool {
        self.entries > self.distances.slots() / 10 * LOAD
    }

    /// How many positions may be expanded, whatever their children. It enlarges the table if that is due.
    fn make_room(&mut self) -> usize {
        // The rest is for the open positions, for trials, and for the last table but one while its entries are moved.
        let max_slots =
            self.max_bytes.saturating_sub(self.potential.bytes()) / 3 * 2 / Distances::BYTES_PER_SLOT;
        let slots = self.distances.slots();
        if self.is_crowded() {
            let sizes = std::iter::successors(Some(max_slots), |size| Some(size / GROWTH));
            if let Some(size) = sizes.take_while(|&size| size >= 2 * slots).last() {
                self.distances.enlarge(size);
            }
        }
        let entries = (self.distances.slots() / 10 * LAST_LOAD).saturating_sub(self.entries);
        entries.min(self.max_bytes.saturating_sub(self.bytes()) / size_of::<Open>()) / Steps::MOST_LEGAL
    }
}

/// The lowest priority in a half.
fn first_radius<C>(end: End, board: &Board<C>, potential: &Potential) -> i32 {
    board.roots(end).iter().map(|&root| end.priority(0, potential.at(root))).min().unwrap_or(0)
}
