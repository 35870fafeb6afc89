//! The puzzle CodinDice: its suites, its judge, the tools for its cases, and its look in reports.

pub mod assess;
pub mod audit;
pub mod generation;
pub mod judge;
pub mod stress;
pub mod suite;
pub mod view;

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use reference_solver::codindice::{Budget, Die, Solver};

use crate::launch::Ending;
use crate::model::{CaseContent, Evidence, Record, RollEvidence};
use crate::runner::{Attempt, Contestant, Listener, NoAttempt, Problem, Progress, pool};
use crate::store::{CaseInfo, Input, ProblemInfo};
use judge::Reading;
use suite::{Case, Task};

pub struct CodinDice {
    pub input: Input,
    pub reading: Reading,
    /// For each of the reference's searches.
    pub search: Budget,
}

impl Problem for CodinDice {
    type Content = Task;
    type Judge = Solver;

    fn info(&self) -> ProblemInfo {
        ProblemInfo::CodinDice
    }

    fn saved(&self, case: &Case) -> CaseContent {
        CaseContent::Board(case.puzzle.dice().to_vec())
    }

    fn digest(&self, case: &Case) -> String {
        case.puzzle.to_string()
    }

    fn new_judge(&self) -> Solver {
        Solver::new(self.search.clone())
    }

    fn attempt(
        &self,
        reference: &mut Solver,
        case: &Case,
        mut solver: Contestant,
    ) -> Result<Attempt<impl Into<Evidence>>, NoAttempt> {
        if case.optimal.is_none() {
            assess::proven(case, reference).map_err(NoAttempt::FaultyCase)?;
        }
        let input = match self.input {
            Input::Text => case.puzzle.to_string(),
            Input::Yaml => suite::suite_file::dice_to_yaml(case.puzzle.dice(), ""),
        };
        let mut attempt = solver.answer(&[], input.into_bytes().into(), |output| {
            Ok(assess::answer(case, &output.into_bytes()?, self.reading, reference))
        })?;
        if attempt.ending != Ending::SUCCESS {
            attempt.judgement = assess::failure(attempt.judgement, case, reference);
        }
        Ok(attempt)
    }

    fn prior_evidence(&self, case: &Case) -> Evidence {
        RollEvidence { optimal: case.optimal, ..RollEvidence::default() }.into()
    }

    fn flaw(&self, reference: &mut Solver, case: &Case) -> Option<String> {
        assess::proven(case, reference).err()
    }

    /// The puzzle's example, which takes one roll.
    fn trivial_case(&self) -> Option<Case> {
        Some(Case::standalone("start-up", "2\n0 0 WEST\n2 0 TOP\n".parse().ok()?))
    }
}

/// The result of `work` on each item, on `jobs` threads that each have a reference. `None` if the user interrupted.
pub fn search_each<T: Sync, R: Send>(
    listener: Listener,
    activity: &'static str,
    items: &[T],
    search: &Budget,
    jobs: NonZeroUsize,
    work: impl Fn(&T, &mut Solver) -> R + Sync,
) -> Option<Vec<R>> {
    let progress = Progress::start(listener, activity, items.len());
    pool::map(
        items,
        jobs,
        || Solver::new(search.clone()),
        |reference, item| progress.step(work(item, reference)),
    )
}

fn evidence_of(record: &Record) -> &RollEvidence {
    static NONE: LazyLock<RollEvidence> = LazyLock::new(RollEvidence::default);
    record.evidence.rolls().unwrap_or(&NONE)
}

/// Empty if the board was not saved.
fn dice_of(case: &CaseInfo) -> &[Die] {
    if let CaseContent::Board(dice) = &case.content { dice } else { &[] }
}
