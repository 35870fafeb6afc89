//! Where a project's names leave a doubt, tries its few candidates on open cases and keeps the best.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{CaseRunner, Harness, Problem, pool, review};
use crate::model::{Case, Suite, Verdict};
use crate::program::Program;

const MOST_TRIAL_CASES: usize = 5;

type TrialCase<'a, T> = (&'a Case<T>, Option<Duration>);

/// How a candidate did. The fields are in order of weight, and more is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Showing {
    accepted: usize,
    nearly_right: usize,
    /// It was stopped by this machine or by a limit, so it may be right.
    is_undecided: bool,
}

impl<P: Problem> Harness<'_, P> {
    /// Puts in each program's place the best of it and its alternatives. No hidden case has a say.
    pub fn choose_entries(
        &self,
        programs: Vec<Program>,
        suites: &[Suite<P::Content>],
        jobs: NonZeroUsize,
    ) -> Vec<Program> {
        let is_settled = |program: &Program| program.alternatives.is_empty() && program.doubt.is_none();
        if programs.iter().all(is_settled) {
            return programs;
        }
        let open = suites.iter().filter(|suite| !suite.hidden);
        let mut cases: Vec<_> =
            open.flat_map(|suite| suite.cases.iter().map(|case| (case, suite.time_limit))).collect();
        let trivial = self.problem.trivial_case().filter(|_| cases.is_empty());
        cases.extend(trivial.iter().map(|case| (case, None)));
        let step = cases.len().div_ceil(MOST_TRIAL_CASES).max(1);
        let cases: Vec<_> = cases.into_iter().step_by(step).collect();

        let choose = |runner: &mut CaseRunner<P>, program: &Program| {
            (!is_settled(program)).then(|| best(runner, program, &cases))
        };
        let Some(choices) = pool::map(&programs, jobs, || self.case_runner(), choose) else {
            return programs;
        };
        let settle = |(mut program, choice): (Program, Option<(usize, Showing)>)| {
            let Some((index, showing)) = choice else { return program };
            let doubt = program.doubt.take().filter(|_| showing.accepted + showing.nearly_right == 0);
            let mut alternatives = std::mem::take(&mut program.alternatives);
            Program { doubt, ..index.checked_sub(1).map_or(program, |index| alternatives.swap_remove(index)) }
        };
        programs.into_iter().zip(choices).map(settle).collect()
    }
}

/// The earliest of the best, counting the program itself as 0.
fn best<P: Problem>(
    runner: &mut CaseRunner<P>,
    program: &Program,
    cases: &[TrialCase<P::Content>],
) -> (usize, Showing) {
    let mut best = (0, Showing::default());
    for (index, candidate) in [program].into_iter().chain(&program.alternatives).enumerate() {
        let mut showing = Showing::default();
        for record in cases.iter().filter_map(|&(case, limit)| runner.run(candidate, case, limit)) {
            showing.accepted += usize::from(record.verdict == Verdict::Accepted);
            showing.nearly_right += usize::from(record.verdict == Verdict::NotShortest);
            let was_stopped = matches!(record.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
                || review::obstacle(candidate, &record).is_some();
            showing.is_undecided |= was_stopped && (index == 0 || !candidate.is_aside);
        }
        if showing > best.1 {
            best = (index, showing);
        }
        if showing.accepted == cases.len() {
            break;
        }
    }
    best
}
