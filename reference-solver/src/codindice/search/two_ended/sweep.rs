//! One sweep of the backward search records every position between the old radius and a new one.
//!
//! Priority never falls along a path, so the best way to such a position leaves the old radius once and then
//! stays between the two. The sweep needs no open list: it finds the positions near the old radius in the table.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::distances::{Distances, Entry, Recorded, Way};
use super::space::{Space, State};
use super::{MAX_RISE, priority};
use crate::codindice::budget::{Exhausted, Meter};
use crate::codindice::cpu::Cpu;
use crate::codindice::search::threads;

/// Entries are recorded this many at a time, so that their cache misses overlap.
const BATCH: usize = 128;
/// A thread reads this many slots at a time.
const CHUNK: usize = 512;
const NODES_PER_PAYMENT: u64 = 2048;
/// The most that one thread adds to the table before it checks for room.
pub const OVERRUN: usize = BATCH;

pub enum Halt {
    Full,
    Exhausted,
}

pub struct Sweep<'a, C> {
    pub cpu: C,
    pub space: &'a Space,
    pub distances: &'a Distances,
    pub old_radius: i32,
    pub new_radius: i32,
    /// Whether an earlier try at this sweep has left entries that it did not expand.
    pub is_retry: bool,
    /// How many positions the table holds, and how many it may.
    pub len: AtomicUsize,
    pub max_len: usize,
    pub meter: &'a Meter<'a>,
}

/// One thread's lists.
#[derive(Default)]
struct Lists {
    /// Entries to record.
    pending: Vec<Entry>,
    /// Entries to expand, and their children.
    parents: Vec<(State, Way)>,
    children: Vec<(State, Way)>,
}

impl<C: Cpu> Sweep<'_, C> {
    pub fn run(&self, threads: usize) -> Result<(), Halt> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut lists = Lists::default();
            loop {
                let first = next.fetch_add(CHUNK, Relaxed);
                if first >= self.distances.slots() {
                    return Ok(());
                }
                self.cpu.enabled(
                    #[inline(always)]
                    || self.sweep_from(first, &mut lists),
                )?;
            }
        };
        threads::run(threads, work).into_iter().collect()
    }

    /// Goes out from the positions in one chunk of slots, depth first so that few entries wait.
    #[inline(always)]
    fn sweep_from(&self, first: usize, lists: &mut Lists) -> Result<(), Halt> {
        let chunk = first..self.distances.slots().min(first + CHUNK);
        self.distances.for_each_in(
            chunk,
            #[inline(always)]
            |entry| self.add_parent(entry, lists),
        );
        retain(
            &mut lists.parents,
            #[inline(always)]
            |&(state, way)| {
                let own = priority(way.rolls, self.space.potential(state));
                // Entries beyond the old radius are expanded as they are added, but for the solved boards.
                let highest =
                    if self.is_retry | (way.rolls == 0) { self.new_radius } else { self.old_radius };
                (own <= highest) & (own + MAX_RISE > self.old_radius)
            },
        );
        let mut nodes = 0;
        loop {
            self.expand(lists);
            if lists.pending.is_empty() || nodes >= NODES_PER_PAYMENT {
                self.meter.spend(std::mem::take(&mut nodes)).map_err(|Exhausted| Halt::Exhausted)?;
            }
            if lists.pending.is_empty() {
                return Ok(());
            }
            self.record_batch(lists)?;
            nodes += lists.parents.len() as u64;
        }
    }

    #[inline(always)]
    fn add_parent(&self, entry: Entry, lists: &mut Lists) {
        let state = self.space.state(entry.key());
        self.space.prefetch_potential(self.cpu, state);
        lists.parents.push((state, entry.way()));
    }

    /// Replaces the parents by pending entries for their children between the two radii.
    #[inline(always)]
    fn expand(&self, lists: &mut Lists) {
        for (state, way) in lists.parents.drain(..) {
            let Some(rolls) = way.rolls.checked_add(1) else { continue };
            let choices = self.space.choices(state);
            for step in choices.steps {
                let child = self.space.after(state, choices, step);
                self.space.prefetch_potential(self.cpu, child);
                lists.children.push((child, Way { rolls, ..way }));
            }
        }
        retain(
            &mut lists.children,
            #[inline(always)]
            |&(state, way)| {
                let own = priority(way.rolls, self.space.potential(state));
                (self.old_radius < own) & (own <= self.new_radius)
            },
        );
        lists.pending.extend(lists.children.drain(..).map(|(state, way)| Entry::new(state.key, way)));
    }

    /// Records the last pending entries. Those that are better than what the table held become the parents.
    #[inline(always)]
    fn record_batch(&self, lists: &mut Lists) -> Result<(), Halt> {
        let first = lists.pending.len().saturating_sub(BATCH);
        for entry in &lists.pending[first..] {
            self.distances.prefetch_slot(self.cpu, entry.key());
        }
        let mut added = 0;
        for index in first..lists.pending.len() {
            let recorded = self.distances.record(lists.pending[index]);
            added += usize::from(recorded == Recorded::New);
            if recorded != Recorded::Known {
                self.add_parent(lists.pending[index], lists);
            }
        }
        lists.pending.truncate(first);
        if self.len.fetch_add(added, Relaxed) + added > self.max_len { Err(Halt::Full) } else { Ok(()) }
    }
}

/// Like [`Vec::retain`], without the branch that would often be mispredicted.
#[inline(always)]
fn retain<T: Copy>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(keep(&item));
    }
    items.truncate(kept);
}
