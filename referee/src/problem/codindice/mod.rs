//! The puzzle CodinDice: its suites, its judge, the tools for its cases, and its look in reports.

pub mod assess;
pub mod audit;
pub mod generation;
pub mod judge;
pub mod stress;
pub mod suite;
pub mod view;

use std::io;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use reference_solver::codindice::{Budget, Die, Solver};

use crate::launch::Spool;
use crate::model::{Judgement, Opaque, Record};
use crate::runner::{Listener, Problem, Progress, pool};
use crate::store::wire::RollEvidence;
use crate::store::{CaseInfo, Input};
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
    type Evidence = RollEvidence;
    type Judge = Solver;

    fn new_judge(&self) -> Solver {
        Solver::new(self.search.clone())
    }

    fn input(&self, case: &Case) -> io::Result<Spool> {
        let text = match self.input {
            Input::Text => case.puzzle.to_string(),
            Input::Yaml => suite::suite_file::dice_to_yaml(case.puzzle.dice(), ""),
        };
        Ok(text.into_bytes().into())
    }

    fn digest(&self, case: &Case) -> String {
        case.puzzle.to_string()
    }

    fn saved(&self, case: &Case) -> Opaque {
        Opaque::new(case.puzzle.dice().to_vec())
    }

    fn prior_evidence(&self, case: &Case) -> RollEvidence {
        RollEvidence { optimal: case.optimal, ..RollEvidence::default() }
    }

    fn needs_proof(&self, case: &Case) -> bool {
        case.optimal.is_none()
    }

    fn flaw(&self, reference: &mut Solver, case: &Case) -> Option<String> {
        assess::proven(case, reference).err()
    }

    fn judge_answer(
        &self,
        reference: &mut Solver,
        case: &Case,
        output: Spool,
    ) -> io::Result<Judgement<RollEvidence>> {
        Ok(assess::answer(case, &output.into_bytes()?, self.reading, reference))
    }

    fn explain_failure(
        &self,
        reference: &mut Solver,
        case: &Case,
        failure: Judgement<RollEvidence>,
    ) -> Judgement<RollEvidence> {
        assess::failure(failure, case, reference)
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
    record.evidence.get().unwrap_or(&NONE)
}

/// Empty if the board was not saved.
fn dice_of(case: &CaseInfo) -> &[Die] {
    case.content.get::<Vec<Die>>().map_or(&[], Vec::as_slice)
}
