//! Any problem that is given as files: an ICPC problem package, or a plain folder of inputs and answers.

mod compare;
mod digest;
mod read;
mod score;
mod time_limit;
mod trial;
mod validator;
pub mod verify;
mod view;

use std::fs::File;
use std::io::{self, Read, Seek};

use anyhow::Result;

use crate::launch::interaction::{self, Interaction, Party};
use crate::launch::{Captured, Ending, Invocation, LaunchError, Launcher, Limits, Spool};
use crate::model::{self, Judgement, Opaque, Verdict};
use crate::program::{ProgramBuilder, Runnable};
use crate::runner::Problem;
use crate::store::package::{CaseDigest, Details, PackageInfo};
use crate::support::text::excerpt;
pub use compare::Comparison;
use read::DataFile;
pub use read::{FolderOptions, Package};
use score::Award;
pub use trial::Trials;
pub use validator::Protocol;
use validator::{Ruling, Validator, ValidatorRunner};

pub type Case = model::Case<Task>;
pub type Suite = model::Suite<Task>;

const SHOWN_CHARACTERS: usize = 200;
const SHOWN_LINES: usize = 6;

#[derive(Debug, Clone)]
pub struct Task {
    input: DataFile,
    answer: DataFile,
    /// For the solver.
    arguments: Vec<String>,
    /// For the validator.
    flags: Vec<String>,
    comparison: Comparison,
    award: Award,
}

/// A package whose validators are built.
pub struct PackageProblem {
    pub package: Package,
    validators: Vec<Validator>,
}

#[derive(Default)]
pub struct Judge {
    validation: ValidatorRunner,
    /// Starts the solvers of an interactive problem.
    launcher: Launcher,
}

impl PackageProblem {
    pub fn build(package: Package, builder: &ProgramBuilder) -> Result<Self> {
        let build = |files| Validator::build(files, package.protocol, package.limits(), builder);
        Ok(Self { validators: package.validators.iter().map(build).collect::<Result<_>>()?, package })
    }
}

impl Problem for PackageProblem {
    type Content = Task;
    type Evidence = Details;
    type Judge = Judge;

    fn package(&self) -> Option<PackageInfo> {
        Some(self.package.info())
    }

    fn new_judge(&self) -> Judge {
        Judge::default()
    }

    fn input(&self, case: &Case) -> io::Result<Spool> {
        File::open(&case.input.path).map(Spool::Disk)
    }

    fn arguments<'a>(&self, case: &'a Case) -> &'a [String] {
        &case.arguments
    }

    fn digest(&self, case: &Case) -> String {
        digest::of_case(case) + &self.package.rules_digest
    }

    fn judge_fingerprint(&self) -> String {
        self.validators.iter().map(Validator::fingerprint).collect()
    }

    fn saved(&self, case: &Case) -> Opaque {
        Opaque::new(CaseDigest(digest::of_question(case)))
    }

    fn prior_evidence(&self, _: &Case) -> Details {
        Details::default()
    }

    fn needs_proof(&self, _: &Case) -> bool {
        false
    }

    fn flaw(&self, _: &mut Judge, _: &Case) -> Option<String> {
        None
    }

    fn judge_answer(
        &self,
        judge: &mut Judge,
        case: &Case,
        mut output: Spool,
    ) -> io::Result<Judgement<Details>> {
        let judgement = if !self.validators.is_empty() {
            let start = start_of(&mut output)?;
            output.rewind()?;
            let mut judgement =
                case.judgement(validator::check(&self.validators, &mut judge.validation, case, output)?);
            if judgement.verdict != Verdict::Accepted {
                judgement.evidence.output = start;
            }
            judgement
        } else if let Some(found) =
            case.comparison.first_difference(File::open(&case.answer.path)?, output)?
        {
            let details = Details { lines: Some(found.lines), ..Details::default() };
            Judgement::with(Verdict::WrongAnswer, found.message, details)
        } else {
            case.judgement(Ruling::accepted())
        };
        Ok(if judgement.verdict == Verdict::Accepted {
            judgement
        } else {
            self.explain_failure(judge, case, judgement)
        })
    }

    fn explain_failure(
        &self,
        _: &mut Judge,
        case: &Case,
        mut failure: Judgement<Details>,
    ) -> Judgement<Details> {
        failure.evidence.input = File::open(&case.input.path).and_then(start_of).unwrap_or_default();
        failure
    }

    fn interact(
        &self,
        judge: &mut Judge,
        case: &Case,
        solver: (&Runnable, &Invocation),
        limits: Limits,
    ) -> Result<Option<Captured<Judgement<Details>>>, LaunchError> {
        let (Protocol::Interactive, [validator]) = (self.package.protocol, &self.validators[..]) else {
            return Ok(None);
        };
        let (runnable, invocation) = solver;
        let call = validator.call(&mut judge.validation.feedback, case, None)?;
        let Interaction { solver, validator: ended, validator_ended_first, exchange } =
            interaction::interact(
                Party { launcher: &mut judge.launcher, invocation, limits },
                Party {
                    launcher: &mut judge.validation.launcher,
                    invocation: &call.invocation,
                    limits: validator.limits,
                },
                validator::ACCEPTED,
            )?;
        let mut judgement = case.judgement(call.ruling(ended.ending, &ended.stderr_tail));
        let ending = runnable.true_ending(solver.ending, &solver.stderr_tail, limits.memory_bytes);
        let is_settled = judgement.verdict == Verdict::JudgeError
            || judgement.verdict == Verdict::WrongAnswer && validator_ended_first;
        if !is_settled && ending != Ending::SUCCESS {
            judgement = Judgement::with(ending.verdict(), ending, judgement.evidence);
        }
        if judgement.verdict != Verdict::Accepted {
            judgement.evidence.exchange = exchange;
        }
        Ok(Some(Captured { ending, usage: solver.usage, stdout: judgement, stderr_tail: solver.stderr_tail }))
    }

    fn trivial_case(&self) -> Option<Case> {
        None
    }
}

impl Task {
    fn judgement(&self, Ruling { verdict, message, judge_message, score }: Ruling) -> Judgement<Details> {
        let details = Details { judge_message, ..Details::default() };
        match (verdict, self.award.points(score)) {
            (Verdict::Accepted, Ok(score)) => Judgement { score, ..Judgement::with(verdict, "", details) },
            (Verdict::Accepted, Err(fault)) => {
                Judgement::with(Verdict::JudgeError, format!("the validator {fault}"), details)
            }
            _ => Judgement::with(verdict, message, details),
        }
    }
}

fn start_of(text: impl Read) -> io::Result<String> {
    let mut start = Vec::new();
    text.take(4 * SHOWN_CHARACTERS as u64 + 1).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let lines = start.split_inclusive('\n').take(SHOWN_LINES).map(|line| line.chars().count());
    Ok(excerpt(&start, lines.sum::<usize>().min(SHOWN_CHARACTERS)))
}
