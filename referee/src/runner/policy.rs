//! What a command decides about a matrix: which runs it needs, and in what order.

use std::num::NonZeroUsize;

use super::{Harness, Problem};
use crate::model::{Case, Record, Suite};
use crate::program::Program;

/// By default, every program runs on every case.
pub struct Policy<'a, P: Problem> {
    /// Whether each case is checked first, and a faulty one counts for nobody. Otherwise a mark would depend on
    /// who met the fault.
    pub voids_faulty_cases: bool,
    /// All runs of one round end before any of a later round starts.
    pub round: &'a (dyn Fn(&Program, &Suite<P::Content>) -> u8 + Sync),
    /// After this many time-outs in a row, a program skips the rest of that suite.
    pub skip_after: Option<NonZeroUsize>,
    /// What need not be run after a record.
    pub cutoff: &'a (dyn Fn(&Record) -> Option<Cutoff> + Sync),
    /// Hears of each record as soon as it is made.
    pub observer: &'a (dyn Fn(&Record) + Sync),
    pub memory: Option<&'a dyn Recall<P>>,
}

#[derive(Clone, Copy)]
pub struct Cutoff {
    pub scope: Scope,
    /// The message of the records that are skipped.
    pub reason: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// That program, on the rest of that suite.
    Suite,
    /// That program, on all later cases.
    Program,
    Everything,
}

/// Knows some records without a run.
pub trait Recall<P: Problem>: Sync {
    /// `None` if the user interrupted `run`.
    fn recall_or(
        &self,
        harness: &Harness<P>,
        program: &Program,
        suite: &Suite<P::Content>,
        case: &Case<P::Content>,
        run: &mut dyn FnMut() -> Option<Record>,
    ) -> Option<Record>;
}

impl<P: Problem> Default for Policy<'_, P> {
    fn default() -> Self {
        Self {
            voids_faulty_cases: false,
            round: &|_, _| 0,
            skip_after: None,
            cutoff: &|_| None,
            observer: &|_| (),
            memory: None,
        }
    }
}

impl Cutoff {
    pub const FAIL_FAST: Self = Self { scope: Scope::Everything, reason: "not run, because of --fail-fast" };
}
