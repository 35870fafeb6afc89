//! All that the runner knows of a problem.

use std::io;

use crate::launch::{Captured, Invocation, LaunchError, Limits, Spool};
use crate::model::{Case, Judgement, Opaque, Payload, Suite};
use crate::program::Runnable;
use crate::store::package::PackageInfo;
use crate::store::{CaseInfo, Part, Shard};

pub trait Problem: Sync {
    /// What a case holds.
    type Content: Sync;
    type Evidence: Payload + Default;
    /// What a worker thread keeps from one case to the next.
    type Judge;

    /// What results keep of the problem, if it is a package.
    fn package(&self) -> Option<PackageInfo> {
        None
    }

    fn new_judge(&self) -> Self::Judge;

    /// What a solver gets on its command line.
    fn arguments<'a>(&self, _: &'a Case<Self::Content>) -> &'a [String] {
        &[]
    }

    /// Runs and judges a solver, if this problem talks with it. `None` if it has an input to give instead.
    fn interact(
        &self,
        _: &mut Self::Judge,
        _: &Case<Self::Content>,
        _solver: (&Runnable, &Invocation),
        _: Limits,
    ) -> Result<Option<Captured<Judgement<Self::Evidence>>>, LaunchError> {
        Ok(None)
    }

    /// What a solver gets on stdin.
    fn input(&self, case: &Case<Self::Content>) -> io::Result<Spool>;

    /// Text that changes whenever the case does.
    fn digest(&self, case: &Case<Self::Content>) -> String;

    /// Text that changes with how this machine built the judge, if it is not the referee itself.
    fn judge_fingerprint(&self) -> String {
        String::new()
    }

    /// What results keep of the case.
    fn saved(&self, case: &Case<Self::Content>) -> Opaque;

    /// The evidence that the case has before any run.
    fn prior_evidence(&self, case: &Case<Self::Content>) -> Self::Evidence;

    /// Whether [`Problem::flaw`] must be asked before a solver runs. `grade` asks it of every case.
    fn needs_proof(&self, case: &Case<Self::Content>) -> bool;

    /// Why nobody can be judged on the case.
    fn flaw(&self, judge: &mut Self::Judge, case: &Case<Self::Content>) -> Option<String>;

    /// Judges what a solver printed before it ended normally.
    fn judge_answer(
        &self,
        judge: &mut Self::Judge,
        case: &Case<Self::Content>,
        output: Spool,
    ) -> io::Result<Judgement<Self::Evidence>>;

    /// Adds evidence to the verdict on a solver that crashed or went over a limit.
    fn explain_failure(
        &self,
        judge: &mut Self::Judge,
        case: &Case<Self::Content>,
        failure: Judgement<Self::Evidence>,
    ) -> Judgement<Self::Evidence>;

    /// A case that takes no work, on which a solver's start-up can be timed.
    fn trivial_case(&self) -> Option<Case<Self::Content>>;

    fn case_infos(&self, suites: &[Suite<Self::Content>]) -> Vec<CaseInfo> {
        let cases = suites.iter().flat_map(|suite| &suite.cases);
        cases
            .map(|case| CaseInfo {
                id: case.id.clone(),
                suite: case.suite.clone(),
                content: self.saved(case),
                void: false,
            })
            .collect()
    }

    /// What marks results as one shard of `solvers` on `suites`.
    fn part<'a>(
        &self,
        shard: Shard,
        solvers: impl Iterator<Item = &'a str>,
        suites: &'a [Suite<Self::Content>],
    ) -> Part {
        let cases = suites.iter().flat_map(|suite| &suite.cases);
        Part::new(shard, solvers, cases.map(|case| (&*case.id, self.digest(case))))
    }
}
