//! Shares the work between the two searches. Both give the same answer, so only the time depends on it.
//!
//! They take short turns, and each earns its share by the lengths that it has ruled out. The leader's share grows
//! with its lead, but the other always keeps a little. The loser's work is not all lost, as IDA* uses the backward
//! half as a bound. So unless the search from both ends leads, most of its share goes to that half.

use super::ida::Ida;
use super::two_ended::{Balance, Solutions, Space, TwoEnded};
use crate::codindice::bounds::Endings;
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step};

/// Left for the program, its stacks and the proof.
pub const MEMORY_MARGIN: usize = 20 << 20;
/// Most boards are solved by then, in less time than the search from both ends needs to learn its values.
const HEAD_START_NODES: u64 = 20_000;
/// What the search from both ends may spend for each node of IDA*, from three rolls behind it to four ahead.
/// It keeps more when it is behind, since it helps IDA*, and one trial can put it ahead.
const SHARES: [f64; 8] = [0.5, 0.65, 0.8, 0.9, 3.0, 6.0, 14.0, 30.0];
/// The place of level searches in that list.
const LEVEL: usize = 3;
/// The shares hold when IDA* has done this much, and grow with the eighth root of its work.
/// The search from both ends starts more slowly, but each further roll costs it less.
const SHARES_AT_NODES: f64 = 250_000.0;
/// A turn of IDA* adds about one part in this many to its work.
const TURNS_PER_DOUBLING: u64 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// Both searches, in turns.
    Race,
    /// The generator's budgets count the nodes of IDA*, so its boards depend on this.
    IdaOnly,
    #[cfg(test)]
    TwoEndedOnly,
}

pub struct Race<'a, C> {
    cpu: C,
    strategy: Strategy,
    start: Position,
    endings: &'a Endings,
    meter: &'a Meter<'a>,
    ida: Ida<'a, C>,
    two_ended: Option<TwoEnded<'a, C>>,
    two_ended_bytes: usize,
    /// What each has cost.
    ida_nodes: u64,
    two_ended_nodes: u64,
    solutions: Option<Solutions>,
}

impl<'a, C: Cpu> Race<'a, C> {
    /// `None` if no board with this iron and so many dice is solved.
    pub fn new(
        cpu: C,
        strategy: Strategy,
        start: Position,
        endings: &'a Endings,
        meter: &'a Meter,
    ) -> Option<Self> {
        // The allocator may hold on to the smaller tables that were outgrown.
        let max_bytes = meter.budget.memory_bytes.saturating_sub(MEMORY_MARGIN) / 16 * 15;
        let (table_bytes, perimeter_bytes) = match strategy {
            Strategy::IdaOnly => (max_bytes / 7, max_bytes / 7 * 6),
            _ => (max_bytes / 24, max_bytes / 48),
        };
        let ida = Ida::new(cpu, start, endings, table_bytes, perimeter_bytes, meter)?;
        Some(Race {
            cpu,
            strategy,
            start,
            endings,
            meter,
            ida,
            two_ended: None,
            two_ended_bytes: max_bytes - table_bytes - perimeter_bytes,
            ida_nodes: 0,
            two_ended_nodes: 0,
            solutions: None,
        })
    }

    /// No solution has fewer rolls. It is `usize::MAX` if there is none at all.
    pub fn least_rolls(&self) -> usize {
        self.ida.least_rolls.max(self.two_ended_least_rolls())
    }

    /// The work so far, less that of the search which has done less.
    pub fn leading_nodes(&self) -> u64 {
        self.meter.nodes() - self.ida_nodes.min(self.two_ended_nodes)
    }

    /// Gives one search a turn, and returns the first shortest solution if it finds that.
    pub fn advance(&mut self) -> Result<Option<Vec<Step>>, Exhausted> {
        match self.strategy {
            Strategy::Race if self.ida_nodes < HEAD_START_NODES => self.advance_ida(Some(HEAD_START_NODES)),
            Strategy::Race if self.two_ended_debt() >= self.two_ended_share() => {
                self.advance_ida(Some(self.ida_nodes / TURNS_PER_DOUBLING))
            }
            Strategy::Race => self.advance_two_ended(),
            Strategy::IdaOnly => self.advance_ida(None),
            #[cfg(test)]
            Strategy::TwoEndedOnly => self.advance_two_ended(),
        }
    }

    /// Once a shortest solution is found, the first as short that starts with one of `openings`.
    pub fn first_solution(&mut self, openings: &[Vec<Step>]) -> Result<Option<Vec<Step>>, Exhausted> {
        match &self.solutions {
            Some(solutions) => Ok(solutions.first(openings)),
            None => {
                self.ida.first_solution(openings, self.two_ended.as_ref().and_then(TwoEnded::backward_bound))
            }
        }
    }

    fn two_ended_least_rolls(&self) -> usize {
        self.two_ended.as_ref().map_or(0, |search| search.least_rolls)
    }

    /// The place in [`SHARES`] that the search from both ends has reached.
    fn standing(&self) -> usize {
        // With one empty cell its cost grows more slowly still, which is worth a roll.
        let level = LEVEL + usize::from((!self.start.footprint.occupied).len() == 1);
        let place = self.two_ended_least_rolls().saturating_add(level).saturating_sub(self.ida.least_rolls);
        place.min(SHARES.len() - 1)
    }

    /// What the search from both ends has cost. It must earn its first tables before it makes them.
    fn two_ended_debt(&self) -> u64 {
        match self.two_ended {
            Some(_) => self.two_ended_nodes,
            None => Space::cost_in_nodes(self.start.footprint),
        }
    }

    /// The nodes that the search from both ends has earned.
    fn two_ended_share(&self) -> u64 {
        let (nodes, share) = (self.ida_nodes as f64, SHARES[self.standing()]);
        (nodes * share * (nodes / SHARES_AT_NODES).sqrt().sqrt().sqrt()) as u64
    }

    fn advance_ida(&mut self, allowance: Option<u64>) -> Result<Option<Vec<Step>>, Exhausted> {
        let before = self.meter.nodes();
        let solution =
            self.ida.advance(allowance, self.two_ended.as_ref().and_then(TwoEnded::backward_bound));
        self.ida_nodes += self.meter.nodes() - before;
        solution
    }

    fn advance_two_ended(&mut self) -> Result<Option<Vec<Step>>, Exhausted> {
        let Race { cpu, start, endings, meter, two_ended_bytes, .. } = *self;
        let before = meter.nodes();
        let balance = if self.standing() > LEVEL { Balance::Even } else { Balance::Backward };
        let search = match &mut self.two_ended {
            Some(search) => search,
            empty => empty.insert(TwoEnded::new(cpu, start, endings, two_ended_bytes, meter)?),
        };
        self.solutions = search.advance(balance)?;
        self.two_ended_nodes += meter.nodes() - before;
        Ok(self.solutions.as_ref().and_then(|solutions| solutions.first(&[Vec::new()])))
    }
}
