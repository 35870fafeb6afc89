//! Hunts for an input that a solver gets wrong, small sizes first, and then for a smaller one that fails alike.

use std::fs::{self, File};
use std::io::Read;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Call, Draft, TooSlow, Workshop, cuts, sizes};
use crate::model::{Evidence, Millis, Record, Verdict};
use crate::problem::package::PackageProblem;
use crate::program::{HelperRunner, Program};
use crate::runner::{CaseRunner, Harness, Hunt, Progress};
use crate::store::Conditions;
use crate::support::text::excerpt;
use crate::support::units::Span;

/// How many inputs of one size are tried before the next size.
const INPUTS_PER_SIZE: usize = 10;
/// How many inputs of each size one search for a smaller failure tries. The next is made only if it finds none.
const SEARCHES: [usize; 4] = [1, 4, 12, 32];
const LARGEST_CUT_BYTES: u64 = 1 << 20;
const SHOWN_CHARACTERS: usize = 1000;

pub struct Stress<'a> {
    pub workshop: &'a Workshop<'a>,
    pub solver: &'a Program,
    pub sizes: Span,
    pub seed: u64,
    pub most_inputs: usize,
    /// For the hunt, as much again for smaller sizes, and as much again for cutting.
    pub duration: Duration,
}

#[derive(Default)]
pub struct Outcome {
    pub passed: usize,
    pub largest_passed: usize,
    pub failure: Option<Failure>,
    /// Why larger sizes were not tried: the solution or the generator ran out of time.
    pub too_slow: Option<anyhow::Error>,
}

pub struct Failure {
    pub draft: Draft,
    pub record: Record,
    /// What the generator was given.
    pub call: Call,
    /// Whether the input is only a part of what that gave.
    pub is_cut: bool,
}

struct Worker<'a> {
    helpers: HelperRunner,
    solver: CaseRunner<'a, PackageProblem>,
    solution: CaseRunner<'a, PackageProblem>,
}

/// One for the solver, and one for the solution.
struct Harnesses<'a>([Harness<'a, PackageProblem>; 2]);

impl Stress<'_> {
    /// If the solution or the generator gets too slow, the hunt goes on with the sizes that they take in their stride.
    pub fn hunt(&self) -> Result<Outcome> {
        let first = self.climb(self.sizes, 0..self.most_inputs)?;
        if first.too_slow.is_none() {
            return Ok(first);
        }
        let sizes = Span { most: (first.largest_passed * 2 / 3).max(self.sizes.least), ..self.sizes };
        let second = self.climb(sizes, first.passed..self.most_inputs)?;
        Ok(Outcome { passed: first.passed + second.passed, failure: second.failure, ..first })
    }

    /// Tries the inputs of these `numbers` on a ladder of sizes, and starts again at its foot if any are left.
    fn climb(&self, sizes: Span, numbers: Range<usize>) -> Result<Outcome> {
        let progress = Progress::start(self.workshop.listener, "stressing", numbers.len());
        let (ladder, harnesses, started) = (sizes::ladder(sizes), self.harnesses(1), Instant::now());
        let per_size = (numbers.len() / ladder.len()).clamp(1, INPUTS_PER_SIZE);
        let (passed, largest) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let find = |worker: &mut Worker, index: usize| {
            let (rung, turn) = (index / per_size, index % per_size);
            // Slow programs get fewer inputs of each size, so that they still reach the top in time.
            let is_behind =
                started.elapsed() > self.duration.mul_f64((rung + 1) as f64 / (ladder.len() + 2) as f64);
            if turn > 0 && is_behind {
                return None;
            }
            let call = Call::numbered(self.seed, (numbers.start + index) as u64, ladder[rung % ladder.len()]);
            let draft = self.workshop.generate(&mut worker.helpers, call);
            let found =
                progress.step(draft.and_then(|draft| self.failure_on(worker, draft, call))).transpose();
            if found.is_none() {
                passed.fetch_add(1, Ordering::Relaxed);
                largest.fetch_max(call.size, Ordering::Relaxed);
            }
            found
        };
        let found = self.new_hunt().first(numbers.len(), || harnesses.worker(), find);
        let outcome = Outcome {
            passed: passed.into_inner(),
            largest_passed: largest.into_inner(),
            ..Outcome::default()
        };
        match found {
            None => Ok(outcome),
            // Other jobs may have passed later inputs meanwhile.
            Some((index, Ok(failure))) => {
                Ok(Outcome { passed: outcome.passed.min(index), failure: Some(failure), ..outcome })
            }
            Some((_, Err(error))) if error.is::<TooSlow>() && outcome.passed > 0 => {
                Ok(Outcome { too_slow: Some(error), ..outcome })
            }
            Some((_, Err(error))) => Err(error),
        }
    }

    pub fn shrink(&self, failure: Failure) -> Failure {
        // The least input that is too slow is only just so, and might pass next time.
        let harnesses = self.harnesses(if failure.record.verdict == Verdict::TimeLimit { 2 } else { 1 });
        let _progress = Progress::start(self.workshop.listener, "shrinking", 1);
        let mut failure = self.cut(self.regenerate(failure, &harnesses), &harnesses);
        let mut start = Vec::new();
        let read = File::open(&failure.draft.case.input.path)
            .and_then(|input| input.take(4 * SHOWN_CHARACTERS as u64 + 1).read_to_end(&mut start));
        if let (Ok(_), Evidence::Package(details)) = (read, &mut failure.record.evidence) {
            details.input = excerpt(&String::from_utf8_lossy(&start), SHOWN_CHARACTERS);
        }
        failure
    }

    /// Whether a failing input can be cut down, which only an input validator can tell to be still valid.
    pub fn can_cut(&self) -> bool {
        !self.workshop.input_validators.is_empty()
    }

    /// Asks the generator for shorter inputs, for as long as one of them fails.
    fn regenerate(&self, mut failure: Failure, harnesses: &Harnesses) -> Failure {
        let (hunt, mut numbers_used, mut search) = (self.new_hunt(), self.most_inputs as u64, 0);
        while let Some(&per_size) = SEARCHES.get(search).filter(|_| !hunt.is_over()) {
            let sizes = sizes::up_to(Span { most: failure.call.size, ..self.sizes });
            let find = |worker: &mut Worker, index: usize| {
                let (size, turn) = (sizes[index / per_size], index % per_size);
                // The seed that failed often fails at a smaller size too.
                let call = match (search, turn) {
                    (0, 0) => Call { size, ..failure.call },
                    _ => Call::numbered(self.seed, numbers_used.wrapping_add(index as u64), size),
                };
                let draft = self.workshop.generate(&mut worker.helpers, call).ok()?;
                let weight = |call: Call, draft: &Draft| (call.size, draft.case.input.bytes);
                (weight(call, &draft) < weight(failure.call, &failure.draft)).then_some(())?;
                self.fails_alike(worker, draft, call, &failure)
            };
            let tries = sizes.len() * per_size;
            match hunt.first(tries, || harnesses.worker(), find) {
                Some((_, smaller)) => (failure, search) = (smaller, 0),
                None => search += 1,
            }
            numbers_used = numbers_used.wrapping_add(tries as u64);
        }
        failure
    }

    /// Takes parts out of the input, for as long as what is left is valid and fails.
    fn cut(&self, mut failure: Failure, harnesses: &Harnesses) -> Failure {
        let (hunt, mut start) = (self.new_hunt(), 0);
        while self.can_cut() && !hunt.is_over() && failure.draft.case.input.bytes <= LARGEST_CUT_BYTES {
            let Ok(text) = fs::read_to_string(&failure.draft.case.input.path) else { break };
            let cuts = cuts::of(&text);
            // Cuts that have just been tried in vain come last.
            let place = |index: usize| (start + index) % cuts.len();
            let find = |worker: &mut Worker, index: usize| {
                let draft = self.workshop.draft(cuts[place(index)].apply(&text).into_bytes().into()).ok()?;
                let (input, flags) = (&draft.case.input.path, &draft.case.input_flags);
                self.workshop
                    .input_validators
                    .check(&mut worker.helpers, input, flags)
                    .ok()?
                    .is_none()
                    .then_some(())?;
                self.fails_alike(worker, draft, failure.call, &failure)
            };
            let Some((index, smaller)) = hunt.first(cuts.len(), || harnesses.worker(), find) else { break };
            (failure, start) = (Failure { is_cut: true, ..smaller }, place(index));
        }
        failure
    }

    fn fails_alike(&self, worker: &mut Worker, draft: Draft, call: Call, other: &Failure) -> Option<Failure> {
        let failure = self.failure_on(worker, draft, call).ok()??;
        (failure.record.verdict == other.record.verdict).then_some(failure)
    }

    /// `None` if the solver is accepted. An error is not the solver's.
    fn failure_on(&self, worker: &mut Worker, mut draft: Draft, call: Call) -> Result<Option<Failure>> {
        self.workshop.answer(&mut worker.helpers, &mut draft, &call)?;
        let record = worker.solver.run(self.solver, &draft.case, None).context("interrupted")?;
        if record.verdict == Verdict::Accepted {
            return Ok(None);
        }
        if record.verdict != Verdict::JudgeError {
            self.workshop.vouch(&mut worker.solution, &draft.case, &call)?;
        }
        Ok(Some(Failure { draft, record, call, is_cut: false }))
    }

    fn new_hunt(&self) -> Hunt {
        Hunt::lasting(self.duration, self.workshop.jobs)
    }

    fn harnesses(&self, time_factor: u32) -> Harnesses<'_> {
        let Workshop { problem, conditions, listener, .. } = self.workshop;
        let time_limit_ms = Some(Millis(conditions.time_limit_for(None) * time_factor));
        let strict = Harness::new(problem, Conditions { time_limit_ms, ..conditions.clone() }, *listener);
        Harnesses([strict, self.workshop.lenient_harness()])
    }
}

impl Harnesses<'_> {
    fn worker(&self) -> Worker<'_> {
        let [solver, solution] = self.0.each_ref().map(Harness::case_runner);
        Worker { helpers: HelperRunner::default(), solver, solution }
    }
}
