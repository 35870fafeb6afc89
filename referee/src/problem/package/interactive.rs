//! An interactive problem: who talks with the solver, and whose failure gives the verdict.

use std::fs::File;

use super::validator::{Call, Validator};
use super::{PackageProblem, Task};
use crate::launch::interaction::{self, Interaction, Party};
use crate::launch::{Ending, Spool};
use crate::model::{Details, Judgement, Verdict};
use crate::program::HelperRunner;
use crate::runner::{Attempt, Contestant, NoAttempt};

impl PackageProblem {
    /// testlib's way: where the interactor has no objection, the checker rules on its log.
    pub(super) fn interact_and_check(
        &self,
        interactor: &Validator,
        runner: &mut HelperRunner,
        case: &Task,
        solver: &mut Contestant,
    ) -> Result<Attempt<Details>, NoAttempt> {
        let call = interactor.call(runner, case, None)?;
        let mut attempt = interact(interactor, &call, runner, case, solver)?;
        if attempt.judgement.verdict == Verdict::Accepted {
            let exchange = attempt.judgement.evidence.exchange;
            attempt.judgement = self.judge(runner, case, Spool::Disk(File::open(call.log())?))?;
            attempt.judgement.evidence.output.clear();
            attempt.judgement.evidence.exchange = exchange;
        }
        Ok(attempt)
    }
}

/// The validator talks with the solver.
pub fn interact(
    validator: &Validator,
    call: &Call,
    runner: &mut HelperRunner,
    case: &Task,
    solver: &mut Contestant,
) -> Result<Attempt<Details>, NoAttempt> {
    let invocation = &solver.invocation(&case.arguments);
    let Interaction { solver: run, validator: ended, validator_ended_first, validator_was_stopped, exchange } =
        interaction::interact(
            Party { launcher: solver.launcher, invocation, limits: solver.limits },
            Party {
                launcher: &mut runner.launcher,
                invocation: &call.invocation,
                limits: validator.program.limits,
            },
            call.approval(),
        )?;
    let mut judgement = case.judgement(validator.checked(
        call.ruling(ended.ending, "", &ended.stderr_tail),
        ended.ending,
        &ended.stderr_tail,
    ));
    let ending = solver.true_ending(&run);
    let is_settled = judgement.verdict == Verdict::JudgeError && !validator_was_stopped
        || judgement.verdict == Verdict::WrongAnswer && validator_ended_first;
    if !is_settled && ending != Ending::SUCCESS {
        judgement = Judgement::with(ending.verdict(), ending, judgement.evidence);
    }
    judgement.evidence.exchange = exchange;
    Ok(Attempt { judgement, ending, usage: run.usage, stderr: run.stderr_tail })
}
