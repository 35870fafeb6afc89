//! From the places where the halves met, to every shortest solution and the first of them.
//!
//! The halves leave out duplicates, so they do not meet on every solution. But a position on a solution is either
//! within the reach of the forward half, or lies between a meeting and a solved board. So the backward half's
//! distances lead from the meetings to all the latter, and the ways back from these to all the former.

use std::collections::{BTreeSet, HashMap};

use super::half::End;
use super::halves::Halves;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::packed::{Cells, Position, Step};
use crate::codindice::search::table::Table;

/// The keys of the positions at which the halves met on the shortest solutions so far.
#[derive(Default)]
pub struct Meetings {
    pub rolls: Option<usize>,
    keys: BTreeSet<u64>,
}

impl Meetings {
    #[cold]
    pub fn add(&mut self, key: u64, rolls: usize) {
        if self.rolls.is_none_or(|shortest| rolls < shortest) {
            *self = Meetings { rolls: Some(rolls), keys: BTreeSet::new() };
        }
        if self.rolls == Some(rolls) {
            self.keys.insert(key);
        }
    }

    pub fn append(&mut self, other: Meetings) {
        if let Some(rolls) = other.rolls {
            other.keys.into_iter().for_each(|key| self.add(key, rolls));
        }
    }
}

/// Every position that is on a shortest solution, with the rolls that are left from it.
pub struct Solutions {
    start: Position,
    rolls: u8,
    rolls_left: HashMap<Position, u8>,
}

impl Solutions {
    /// The solutions of `rolls` rolls, once the halves have ruled out any shorter and found all their meetings.
    pub fn trace(halves: &Halves, start: Position, rolls: usize, meter: &Meter) -> Result<Self, Exhausted> {
        let rolls = u8::try_from(rolls).map_err(|_| Exhausted)?;
        let mut solutions = Solutions { start, rolls, rolls_left: HashMap::new() };
        let met = halves.meetings.keys.iter().map(|&key| Position::from_key(start.footprint.iron, key));
        let mut pending: Vec<_> = met.filter_map(|at| Some((at, halves.distance(End::Goal, at)?))).collect();
        let mut late = Vec::new();
        while let Some((position, left)) = pending.pop() {
            if solutions.rolls_left.insert(position, left).is_none() {
                late.push((position, left));
                let onward =
                    position.neighbours().filter_map(|at| Some((at, halves.distance(End::Goal, at)?)));
                pending.extend(onward.filter(|&(_, rest)| rest < left));
            }
        }
        let mut tried = Table::new(Retrace::TABLE_BYTES);
        tried.begin_pass(if halves.has_rounds() { usize::MAX } else { 0 }, 1);
        let mut retrace = Retrace { halves, tried, meter, solutions };
        for (position, left) in late {
            retrace.add_earlier(position, left)?;
        }
        Ok(retrace.solutions)
    }

    /// The first solution that starts with one of `openings`: by its ending, its opening, and then its steps.
    pub fn first(&self, openings: &[Vec<Step>]) -> Option<Vec<Step>> {
        let mut endings = HashMap::new();
        let mut ending = |path: &[Step]| {
            let left = usize::from(self.rolls).checked_sub(path.len())?;
            self.first_ending(self.start.after_all(path), left as u8, &mut endings)
        };
        let mut first_of = |paths: Vec<Vec<Step>>| {
            let ranked = paths.into_iter().filter_map(|path| Some((ending(&path)?, path)));
            ranked.min_by_key(|&(ending, _)| ending).map(|(_, path)| path)
        };
        let mut path = first_of(openings.to_vec())?;
        while path.len() < self.rolls.into() {
            let steps = self.start.after_all(&path).footprint.steps();
            path = first_of(steps.map(|step| [&path[..], &[step]].concat()).collect())?;
        }
        Some(path)
    }

    /// The fewest dark cells that are covered at the end of a solution which is here with `left` rolls to go.
    fn first_ending(&self, at: Position, left: u8, known: &mut HashMap<Position, usize>) -> Option<usize> {
        if self.rolls_left.get(&at) != Some(&left) {
            return None;
        }
        let ending = match (known.get(&at), left.checked_sub(1)) {
            (Some(&ending), _) => ending,
            (None, Some(left)) => {
                at.neighbours().filter_map(|at| self.first_ending(at, left, known)).min()?
            }
            (None, None) => (at.footprint.occupied & Cells::DARK).len(),
        };
        known.insert(at, ending);
        Some(ending)
    }
}

/// A depth-first search back to the start. It has to guess only where the forward half was not stored.
struct Retrace<'a> {
    halves: &'a Halves,
    tried: Table,
    meter: &'a Meter<'a>,
    solutions: Solutions,
}

impl Retrace<'_> {
    const TABLE_BYTES: usize = 2 << 20;

    /// Adds all that comes before a position with `left` rolls to go. False if no solution gets there in time.
    fn add_earlier(&mut self, position: Position, left: u8) -> Result<bool, Exhausted> {
        let Some(depth) = (self.solutions.rolls - left).checked_sub(1) else {
            return Ok(position == self.solutions.start);
        };
        self.meter.spend(1)?;
        let mut is_reached = false;
        for earlier in position.neighbours() {
            if let Some(&known) = self.solutions.rolls_left.get(&earlier) {
                is_reached |= known == left + 1;
            } else if self.halves.may_have_expanded(earlier, depth, self.solutions.rolls)
                && self.tried.visit(earlier.key(), (left + 1).into(), 0)
                && self.add_earlier(earlier, left + 1)?
            {
                self.solutions.rolls_left.insert(earlier, left + 1);
                is_reached = true;
            }
        }
        Ok(is_reached)
    }
}
