//! All that the runner knows of a problem.

use std::path::Path;

use super::{Attempt, Contestant, NoAttempt};
use crate::model::{Case, CaseContent, Evidence, Suite};
use crate::store::{Marking, ProblemInfo, Results};

pub trait Problem: Sync {
    /// What a case holds.
    type Content: Sync;
    /// What a worker thread keeps from one case to the next.
    type Judge;

    /// What results keep of the problem.
    fn info(&self) -> ProblemInfo;

    /// What results keep of the case.
    fn saved(&self, case: &Case<Self::Content>) -> CaseContent;

    /// Text that changes whenever the case does. Shards save it.
    fn digest(&self, case: &Case<Self::Content>) -> String;

    fn new_judge(&self) -> Self::Judge;

    /// Runs a solver on the case, in whatever way and as often as the problem needs, and judges it.
    fn attempt(
        &self,
        judge: &mut Self::Judge,
        case: &Case<Self::Content>,
        solver: Contestant,
    ) -> Result<Attempt<impl Into<Evidence>>, NoAttempt>;

    /// Text that changes with how this machine built the judge, if that is not the referee itself.
    fn judge_fingerprint(&self) -> String {
        String::new()
    }

    /// Rules on whatever needs all of a solver's records.
    fn conclude(&self, _: &mut Results) {}

    /// The evidence that the case has before any run.
    fn prior_evidence(&self, _: &Case<Self::Content>) -> Evidence {
        Evidence::None
    }

    /// Why nobody can be judged on the case.
    fn flaw(&self, _: &mut Self::Judge, _: &Case<Self::Content>) -> Option<String> {
        None
    }

    /// The length of the case's input, against which a benchmark plots time.
    fn input_bytes(&self, _: &Case<Self::Content>) -> Option<u64> {
        None
    }

    /// A case that takes no work, on which a solver's start-up can be timed.
    fn trivial_case(&self) -> Option<Case<Self::Content>> {
        None
    }

    /// Refuses to give marks that could not be fair. Otherwise it may tell what feedback would give away.
    fn check_gradable(
        &self,
        _: &[Suite<Self::Content>],
        _: &Marking,
        _submissions: &Path,
    ) -> anyhow::Result<Option<String>> {
        Ok(None)
    }
}
