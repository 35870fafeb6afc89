//! Where a project's names leave a doubt, tries its few candidates on open cases and keeps the best.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{CaseRunner, Harness, Problem, pool, review};
use crate::model::{Case, Suite, Verdict};
use crate::program::{Doubt, EntryKind, Program};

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

        let try_all = |runner: &mut CaseRunner<P>, program: &Program| {
            (!is_settled(program)).then(|| showings(runner, program, &cases))
        };
        let Some(all_showings) = pool::map(&programs, jobs, || self.case_runner(), try_all) else {
            return programs;
        };
        let settle = |(program, showings): (Program, Option<Vec<Showing>>)| match showings {
            Some(showings) => best(program, &showings, cases.is_empty()),
            None => program,
        };
        programs.into_iter().zip(all_showings).map(settle).collect()
    }
}

/// How the program did, and then each of its alternatives, as far as that can matter.
fn showings<P: Problem>(
    runner: &mut CaseRunner<P>,
    program: &Program,
    cases: &[TrialCase<P::Content>],
) -> Vec<Showing> {
    let names_decide = !cases.is_empty() && !matches!(program.doubt, Some(Doubt::Tie(_)));
    let mut showings = Vec::new();
    for candidate in [program].into_iter().chain(&program.alternatives) {
        let mut showing = Showing::default();
        for record in cases.iter().filter_map(|&(case, limit)| runner.run(candidate, case, limit)) {
            showing.accepted += usize::from(record.verdict == Verdict::Accepted);
            showing.nearly_right += usize::from(record.verdict == Verdict::NotShortest);
            let was_stopped = matches!(record.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
                || review::obstacle(candidate, &record).is_some();
            showing.is_undecided |=
                was_stopped && (showings.is_empty() || candidate.entry_kind != EntryKind::SideFile);
        }
        showings.push(showing);
        if names_decide && showing.accepted == cases.len() {
            break;
        }
    }
    showings
}

/// The earliest of the best candidates, with whatever doubt the trial leaves.
fn best(mut program: Program, showings: &[Showing], had_no_case: bool) -> Program {
    let (doubt, alternatives) = (program.doubt.take(), std::mem::take(&mut program.alternatives));
    let mut candidates: Vec<Program> = [program].into_iter().chain(alternatives).collect();
    let index = (0..showings.len()).rev().max_by_key(|&index| showings[index]).unwrap_or(0);
    let (showing, name) =
        (showings[index], |index: usize| candidates[index].entry.clone().unwrap_or_default());
    let mut other_mains = (0..showings.len())
        .filter(|&other| other != index && candidates[other].entry_kind == EntryKind::Main);
    let doubt = if showing.accepted + showing.nearly_right == 0 && !had_no_case {
        doubt
    } else if candidates[index].entry_kind == EntryKind::SideFile {
        other_mains.next().map(|main| Doubt::SideFileWon { chosen: name(index), main: name(main) })
    } else if had_no_case || matches!(doubt, Some(Doubt::Tie(_))) {
        let rival = other_mains.find(|&other| showings[other] == showing);
        let rival = rival.map(|rival| Doubt::Rival { chosen: name(index), rival: name(rival) });
        rival.or(doubt.filter(|_| had_no_case))
    } else {
        None
    };
    Program { doubt, ..candidates.swap_remove(index) }
}
