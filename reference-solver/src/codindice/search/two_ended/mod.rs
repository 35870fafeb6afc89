//! The search from both ends, for boards that resist IDA*.
//!
//! Each round widens the backward half, and then makes one forward pass for the solutions up to some length.
//! The two halves are kept about equally costly, which makes their sum least.

mod backward;
mod distances;
mod forward;
mod space;
mod sweep;

use std::collections::HashSet;

use self::backward::Backward;
use self::forward::Pass;
use self::space::Space;
use super::BRANCHES_FOR_THREADS;
use super::table::{Table, Turn};
use crate::codindice::bounds::{Endings, Potential};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::packed::{Position, Step};

/// The most that one roll adds to a priority.
const MAX_RISE: i32 = 2 * Potential::MAX_CHANGE;
/// What one more roll of length adds to each half's reach, if they share it evenly.
const WIDTH_PER_ROLL: f64 = Potential::MAX_CHANGE as f64 / 2.0;
/// A round that costs less than about this many times the last one mostly repeats it.
const GROWTH_PER_ROUND: f64 = 2.3;
/// An entry of the backward half costs about as much as this many nodes of a pass.
const PASS_NODES_PER_ENTRY: f64 = 2.0;
/// Each thread needs some memory of its own. Together they may take an eighth.
const BYTES_PER_THREAD: usize = 1 << 20;
/// A thread is worth starting for this many nodes.
const NODES_PER_THREAD: u64 = 20_000;

/// The order of the backward half, as in BAE*: twice the distance from the solved boards, plus the bound
/// toward the start, less the bound toward the solved boards. No roll lowers it.
#[inline(always)]
fn priority(distance: u8, potential: i32) -> i32 {
    i32::from(distance) * Potential::MAX_CHANGE - potential
}

pub struct TwoEnded<'a, C> {
    cpu: C,
    start: Position,
    meter: &'a Meter<'a>,
    backward: Backward,
    table: Table,
    threads: usize,
    last_pass_nodes: u64,
    /// No solution has fewer rolls.
    pub least_rolls: usize,
}

impl<'a, C: Cpu> TwoEnded<'a, C> {
    pub fn new(
        cpu: C,
        start: Position,
        endings: &Endings,
        potential: Potential,
        max_bytes: usize,
        meter: &'a Meter,
    ) -> Self {
        let threads = meter.threads().min(1 + max_bytes / 8 / BYTES_PER_THREAD);
        let space = Space::new(start.footprint, potential);
        let max_bytes = max_bytes.saturating_sub(space.bytes() + (threads - 1) * BYTES_PER_THREAD);
        let backward = Backward::new(endings, space, max_bytes / 6 * 5);
        // The start's priority, like every other, is beyond the first radius.
        let at_start = priority(0, backward.space.potential(backward.space.state(start.key())));
        let least_rolls = ((backward.radius - at_start) / Potential::MAX_CHANGE).max(0) as usize;
        TwoEnded {
            cpu,
            start,
            meter,
            backward,
            table: Table::new(max_bytes / 6),
            threads,
            last_pass_nodes: 1,
            least_rolls,
        }
    }

    /// Tries the next few lengths, up to `max_rolls`.
    pub fn advance(&mut self, max_rolls: usize) -> Result<Option<Vec<Step>>, Exhausted> {
        if self.least_rolls > max_rolls {
            return Ok(None);
        }
        let rate = self.backward.rate();
        let stride = (GROWTH_PER_ROUND.ln() / (rate * WIDTH_PER_ROLL)).round().clamp(2.0, 4.0) as usize;
        let rolls = (self.least_rolls + stride - 1).min(max_rolls).min(u8::MAX.into()).max(self.least_rolls);
        // Whichever half has been the cheaper takes more than its even share.
        let lead = (self.last_pass_nodes as f64 / PASS_NODES_PER_ENTRY / self.backward.len() as f64).ln();
        let width = (rolls + 1 - self.least_rolls) as f64 * WIDTH_PER_ROLL + lead / (2.0 * rate);
        if width >= WIDTH_PER_ROLL {
            self.backward.grow(self.cpu, width.round() as i32, self.threads, self.meter)?;
        }
        let solution = self.first_solution(rolls, &[Vec::new()])?;
        self.least_rolls = solution.as_ref().map_or(rolls + 1, Vec::len);
        Ok(solution)
    }

    /// The first shortest solution of at most `rolls` rolls that starts with one of `openings`.
    pub fn first_solution(
        &mut self,
        rolls: usize,
        openings: &[Vec<Step>],
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let (cpu, start, meter) = (self.cpu, self.start, self.meter);
        let max_rolls = u8::try_from(rolls).map_err(|_| Exhausted)?.into();
        let threads = self.threads.min(1 + (self.last_pass_nodes / NODES_PER_THREAD) as usize);
        let branches =
            if threads > 1 { &split(start, openings.to_vec(), self.least_rolls) } else { openings };
        let first_turn = self.table.begin_pass(2 * self.last_pass_nodes as usize, branches.len() as Turn);
        let before = meter.nodes();
        let pass = Pass { cpu, start, backward: &self.backward, table: &self.table, meter, max_rolls };
        let solution = pass.run(branches, first_turn, threads)?;
        self.last_pass_nodes = (meter.nodes() - before).max(1);
        Ok(solution)
    }
}

/// Replaces paths by their extensions, in order, until there are enough to share or they have `max_rolls` rolls.
fn split(start: Position, mut paths: Vec<Vec<Step>>, max_rolls: usize) -> Vec<Vec<Step>> {
    let mut seen = HashSet::new();
    while paths.len() < BRANCHES_FOR_THREADS && paths.iter().any(|path| path.len() < max_rolls) {
        seen.clear();
        for path in std::mem::take(&mut paths) {
            if path.len() >= max_rolls {
                paths.push(path);
                continue;
            }
            let (position, undo) = (start.after_all(&path), path.last().map(|step| step.reversed()));
            let is_new = |&step: &Step| Some(step) != undo && seen.insert((position.after(step), path.len()));
            paths.extend(position.footprint.steps().filter(is_new).map(|step| [&path[..], &[step]].concat()));
        }
    }
    paths
}
