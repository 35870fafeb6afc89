//! Decides which search tries the next length. Both give the same answer, so only the time depends on it.
//!
//! IDA* is the faster while its bound is nearly right. Once the bound has proved far too low, the search from
//! both ends takes over. That search starts again with larger region tables when its cost has outgrown theirs.

use super::ida::Ida;
use super::two_ended::TwoEnded;
use crate::codindice::bounds::{Endings, Potential};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step};

/// Left for the program, its stacks and the proof.
pub const MEMORY_MARGIN: usize = 20 << 20;
/// These take about as long as the first region tables.
const NODES_BEFORE_HANDOVER: u64 = 40_000;
/// By the number of empty cells, how far the bound must have fallen short. With more room to move, the exact
/// assignment of IDA* is worth more. The values come from timing both searches on random boards.
const SLACK_FOR_HANDOVER: [usize; 5] = [13, 15, 17, 19, 21];
const FIRST_REGION_SIZE: usize = 6;
const MAX_REGION_SIZE: usize = 7;
/// One more cell makes the tables seven times as costly.
const SEARCH_NODES_PER_TABLE_NODE: u64 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// IDA* for as long as it is likely to be the faster.
    Fastest,
    /// The generator's budgets count the nodes of IDA*, so its boards depend on this.
    IdaOnly,
    #[cfg(test)]
    TwoEndedOnly,
}

pub struct Searches<'a, C> {
    cpu: C,
    strategy: Strategy,
    start: Position,
    endings: &'a Endings,
    meter: &'a Meter<'a>,
    max_bytes: usize,
    engine: Engine<'a, C>,
    /// The assignment bound of the start.
    first_bound: usize,
    least_rolls: usize,
}

enum Engine<'a, C> {
    Ida(Box<Ida<'a, C>>),
    TwoEnded {
        search: Box<TwoEnded<'a, C>>,
        region_size: usize,
        /// The reading of the meter at which larger regions become worth their cost.
        outgrown_at: u64,
    },
}

impl<'a, C: Cpu> Searches<'a, C> {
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
        let ida = Ida::new(cpu, start, endings, max_bytes, meter)?;
        let bound = ida.least_rolls;
        let engine = Engine::Ida(Box::new(ida));
        Some(Searches {
            cpu,
            strategy,
            start,
            endings,
            meter,
            max_bytes,
            engine,
            first_bound: bound,
            least_rolls: bound,
        })
    }

    /// No solution has fewer rolls.
    pub fn least_rolls(&self) -> usize {
        self.least_rolls
    }

    /// The first solution of `rolls` rolls that starts with one of `openings`, given that none is shorter.
    pub fn first_solution(
        &mut self,
        rolls: usize,
        openings: &[Vec<Step>],
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        match &mut self.engine {
            Engine::Ida(ida) => ida.first_solution(rolls, openings),
            Engine::TwoEnded { search, .. } => search.first_solution(rolls, openings),
        }
    }

    /// Tries one or more further lengths, up to `max_rolls`.
    pub fn advance(&mut self, max_rolls: usize) -> Result<Option<Vec<Step>>, Exhausted> {
        let (solution, least_rolls) = match &mut self.engine {
            Engine::Ida(ida) => (ida.advance()?, ida.least_rolls),
            Engine::TwoEnded { search, .. } => (search.advance(max_rolls)?, search.least_rolls),
        };
        self.least_rolls = self.least_rolls.max(least_rolls);
        Ok(solution)
    }

    /// The same searches, with a new one in charge if that is due.
    pub fn reconsidered(self) -> Result<Self, Exhausted> {
        let Some(region_size) = self.next_region_size() else { return Ok(self) };
        // The old tables make room for the new.
        drop(self.engine);
        let Searches { cpu, start, endings, meter, max_bytes, .. } = self;
        let before = meter.nodes();
        let potential = Potential::new(start, endings, region_size, meter)?;
        let outgrown_at = meter.nodes() + SEARCH_NODES_PER_TABLE_NODE * (meter.nodes() - before);
        let search = Box::new(TwoEnded::new(cpu, start, endings, potential, max_bytes, meter));
        Ok(Searches { engine: Engine::TwoEnded { search, region_size, outgrown_at }, ..self })
    }

    fn next_region_size(&self) -> Option<usize> {
        let fits = |&size: &usize| size <= MAX_REGION_SIZE && Potential::peak_bytes(size) <= self.max_bytes;
        match self.engine {
            Engine::Ida(ref ida) => {
                self.is_stubborn(ida).then(|| (0..=FIRST_REGION_SIZE).rfind(fits).unwrap_or(0))
            }
            Engine::TwoEnded { region_size, outgrown_at, .. } => {
                Some(region_size + 1).filter(|size| self.meter.nodes() > outgrown_at && fits(size))
            }
        }
    }

    fn is_stubborn(&self, ida: &Ida<C>) -> bool {
        let gaps = (!self.start.footprint.occupied).len().min(SLACK_FOR_HANDOVER.len());
        match self.strategy {
            Strategy::Fastest => {
                ida.nodes >= NODES_BEFORE_HANDOVER
                    && self.least_rolls - self.first_bound >= SLACK_FOR_HANDOVER[gaps - 1]
            }
            Strategy::IdaOnly => false,
            #[cfg(test)]
            Strategy::TwoEndedOnly => true,
        }
    }
}
