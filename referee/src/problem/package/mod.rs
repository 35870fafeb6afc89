//! Any problem that is given as files: an ICPC problem package, or a plain folder of inputs and answers.

mod atcoder;
mod compare;
mod digest;
mod grader;
mod input_validator;
mod interactive;
pub mod making;
mod mismatch;
mod passes;
mod read;
mod score;
mod stack_trace;
mod time_limit;
mod trial;
mod validator;
pub mod verify;
mod view;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::launch::Spool;
use crate::model::{self, CaseContent, Details, Evidence, Judgement, Record, Verdict, data_in};
use crate::program::{HelperRunner, ProgramBuilder};
use crate::runner::{Attempt, Contestant, NoAttempt, Problem};
use crate::store::problem::{Grades, Outcome, PackageInfo};
use crate::store::{Marking, ProblemInfo, Results};
use crate::support::text::excerpt;
pub use compare::Comparison;
use grader::Grader;
pub use input_validator::InputValidators;
use interactive::interact;
use read::{DataFile, InputFlags};
pub use read::{FolderOptions, Objective, Package, kit};
use score::{Award, Scoresheet};
pub use trial::Trials;
pub use validator::Protocol;
use validator::{Ruling, Validator};

pub type Case = model::Case<Task>;
pub type Suite = model::Suite<Task>;

const SHOWN_CHARACTERS: usize = 200;
const SHOWN_LINES: usize = 6;
/// A text within both of these is shown whole.
const SHORT_TEXT_CHARACTERS: usize = 500;
const SHORT_TEXT_LINES: usize = 20;

#[derive(Debug, Clone)]
pub struct Task {
    input: DataFile,
    answer: DataFile,
    /// For the solver.
    arguments: Vec<String>,
    /// For the validator.
    flags: Vec<String>,
    input_flags: InputFlags,
    comparison: Comparison,
    award: Award,
    /// During an attempt in several passes: the validator's folder, which they share.
    shared_feedback: Option<PathBuf>,
}

/// A package whose validators are built.
pub struct PackageProblem {
    pub package: Package,
    validators: Vec<Validator>,
    /// testlib's, which talks with the solver and leaves a log for the validator.
    interactor: Option<Validator>,
    grader: Option<Grader>,
}

impl Problem for PackageProblem {
    type Content = Task;
    type Judge = HelperRunner;

    fn info(&self) -> ProblemInfo {
        let grades = self.grader.as_ref().map(|grader| grader.grades().clone()).unwrap_or_default();
        ProblemInfo::Package(PackageInfo { grades, ..self.package.info() })
    }

    fn saved(&self, case: &Case) -> CaseContent {
        CaseContent::Digest(digest::of_question(case))
    }

    fn digest(&self, case: &Case) -> String {
        digest::of_case(case) + &self.package.rules_digest
    }

    fn new_judge(&self) -> HelperRunner {
        HelperRunner::default()
    }

    fn attempt(
        &self,
        runner: &mut HelperRunner,
        case: &Case,
        mut solver: Contestant,
    ) -> Result<Attempt<impl Into<Evidence>>, NoAttempt> {
        let mut attempt = match self.package.most_passes() {
            Some(most) => self.attempt_in_passes(runner, case, &mut solver, most),
            None => self.attempt_once(runner, case, &mut solver),
        }?;
        if attempt.judgement.verdict == Verdict::Accepted {
            attempt.judgement.evidence.exchange = String::new();
        }
        Ok(attempt)
    }

    fn conclude(&self, results: &mut Results) {
        if let Some(grader) = &self.grader {
            grader.grade(&self.package.groups, results);
            results.problem = self.info();
        }
    }

    fn input_bytes(&self, case: &Case) -> Option<u64> {
        Some(case.input.bytes)
    }

    fn judge_fingerprint(&self) -> String {
        self.validators
            .iter()
            .chain(&self.interactor)
            .map(|validator| validator.program.fingerprint())
            .collect()
    }

    fn check_gradable(
        &self,
        suites: &[Suite],
        marking: &Marking,
        submissions: &Path,
    ) -> Result<Option<String>> {
        self.package.check_gradable(suites, marking, submissions)
    }
}

impl PackageProblem {
    pub fn build(package: Package, builder: &ProgramBuilder) -> Result<Self> {
        ensure!(
            package.protocol != Protocol::AtcoderTester || !builder.is_sandboxed(),
            "a tester starts the solver itself, so the sandbox cannot keep the two apart: pass --sandbox off"
        );
        let build = |files| Validator::build(files, package.protocol, package.limits(), builder);
        Ok(Self {
            validators: package.validators.iter().map(build).collect::<Result<_>>()?,
            interactor: package.interactor.as_ref().map(build).transpose()?,
            grader: package
                .grader
                .as_ref()
                .map(|own| Grader::build(own, package.limits(), builder))
                .transpose()?,
            package,
        })
    }

    /// How the solver whose records these are fared in a group. The whole is called `""`.
    fn outcome(&self, group: &str, records: &[&Record]) -> Option<Outcome> {
        let grades = self.grader.as_ref().map(Grader::grades);
        Scoresheet::new(&self.package.groups, grades.as_deref().unwrap_or(&Grades::new()), records)
            .outcome(group)
    }

    /// Why the verdicts that were given may be wrong.
    pub fn doubts(&self) -> impl Iterator<Item = &String> {
        self.validators
            .iter()
            .filter(|_| self.package.is_plain_folder())
            .filter_map(|validator| validator.doubt.get())
    }

    fn attempt_once(
        &self,
        runner: &mut HelperRunner,
        case: &Task,
        solver: &mut Contestant,
    ) -> Result<Attempt<Details>, NoAttempt> {
        if let Some(interactor) = &self.interactor {
            return self.interact_and_check(interactor, runner, case, solver);
        }
        match (self.package.protocol, &self.validators[..]) {
            (Protocol::Interactive, [validator]) => {
                return interact(validator, &validator.call(runner, case, None)?, runner, case, solver);
            }
            (Protocol::AtcoderTester, [tester]) => {
                return atcoder::attempt_through(tester, runner, case, solver);
            }
            _ => {}
        }
        let input = Spool::Disk(File::open(&case.input.path)?);
        let mut attempt = solver.answer(&case.arguments, input, |output| self.judge(runner, case, output))?;
        if attempt.judgement.verdict != Verdict::Accepted {
            attempt.judgement.evidence.input =
                File::open(&case.input.path).and_then(start_of).unwrap_or_default();
        }
        Ok(attempt)
    }

    fn judge(
        &self,
        runner: &mut HelperRunner,
        case: &Task,
        mut output: Spool,
    ) -> io::Result<Judgement<Details>> {
        if self.validators.is_empty() {
            return Ok(match case.comparison.first_difference(File::open(&case.answer.path)?, output)? {
                Some(found) => {
                    let details = Details { lines: Some(found.lines), ..Details::default() };
                    Judgement::with(Verdict::WrongAnswer, found.message, details)
                }
                None => case.judgement(Ruling::accepted()),
            });
        }
        let start = start_of(&mut output)?;
        output.rewind()?;
        let mut judgement = case.judgement(validator::check(&self.validators, runner, case, output)?);
        if judgement.verdict != Verdict::Accepted {
            judgement.evidence.output = start;
        }
        Ok(judgement)
    }
}

impl Task {
    fn judgement(
        &self,
        Ruling { verdict, message, judge_message, score, mut data }: Ruling,
    ) -> Judgement<Details> {
        data.extend(data_in(&judge_message));
        data.retain(|_, _| self.award != Award::Nothing);
        let details = Details { judge_message, ..Details::default() };
        // Only the last pass gives points.
        let award = if self.next_input().is_some() { Award::Ignored } else { self.award };
        let judgement = match (verdict, award.points(score)) {
            (Verdict::Accepted, Ok(score)) => Judgement { score, ..Judgement::with(verdict, "", details) },
            (Verdict::Accepted, Err(fault)) => {
                Judgement::with(Verdict::JudgeError, format!("the validator {fault}"), details)
            }
            _ => Judgement::with(verdict, message, details),
        };
        Judgement { data, ..judgement }
    }
}

fn start_of(text: impl Read) -> io::Result<String> {
    let mut start = Vec::new();
    text.take(4 * SHORT_TEXT_CHARACTERS as u64 + 1).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    if start.chars().count() <= SHORT_TEXT_CHARACTERS && start.lines().count() <= SHORT_TEXT_LINES {
        return Ok(start.into_owned());
    }
    let lines = start.split_inclusive('\n').take(SHOWN_LINES).map(|line| line.chars().count());
    Ok(excerpt(&start, lines.sum::<usize>().min(SHOWN_CHARACTERS)))
}
