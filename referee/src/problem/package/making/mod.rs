//! Makes cases for any problem, from a generator of inputs and a right solution.

mod cuts;
mod folder;
mod sizes;
mod stress;

use std::fmt;
use std::fs::File;
use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::{NamedTempFile, TempPath};

use super::{Case, InputValidators, PackageProblem, Task};
use crate::launch::{Ending, Limits, Spool};
use crate::model::{Millis, Record, Verdict};
use crate::program::{Helper, HelperRunner, Hints, Program, ProgramBuilder};
use crate::report::explain;
use crate::report::terminal::quoted;
use crate::runner::{CaseRunner, Harness, Listener};
use crate::store::Conditions;
pub use folder::{Filling, Order};
pub use stress::{Failure, Stress};

const LARGEST_FILE_BYTES: u64 = 512 << 20;
const MEMORY_BYTES: u64 = 2 << 30;

/// A problem, with the programs that make its cases.
pub struct Workshop<'a> {
    pub problem: PackageProblem,
    generator: Option<(Helper, Program)>,
    /// Both as it writes an answer, and as it is judged.
    solution: Option<(Helper, Program)>,
    input_validators: InputValidators,
    /// A new case is judged as this one is.
    template: Task,
    conditions: Conditions,
    jobs: NonZeroUsize,
    listener: Listener<'a>,
}

/// How a workshop's programs are named, built and run.
pub struct Equipment<'a> {
    pub generator: Option<&'a str>,
    pub solution: Option<&'a str>,
    pub builder: ProgramBuilder,
    /// CPU time for one run of either.
    pub patience: Duration,
    /// What a solver gets.
    pub conditions: Conditions,
    pub jobs: NonZeroUsize,
}

/// The arguments of the generator.
#[derive(Clone, Copy)]
pub struct Call {
    pub seed: u32,
    pub size: usize,
}

/// A case that is not saved yet. Its files go when it does.
pub struct Draft {
    case: Case,
    files: Vec<TempPath>,
}

/// The error of a program that ran out of time.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct TooSlow(String);

impl<'a> Workshop<'a> {
    pub fn new(problem: PackageProblem, equipment: Equipment, listener: Listener<'a>) -> Result<Self> {
        let Equipment { generator, solution, mut builder, patience, conditions, jobs } = equipment;
        let limits =
            Limits { time: Some(patience), memory_bytes: conditions.memory_limit_bytes.max(MEMORY_BYTES) };
        let package = &problem.package;
        ensure!(
            solution.is_some() || package.has_validator(),
            "give --solution, a right program whose output is the answer, or a validator that needs no answer"
        );
        let build = |argument: &str, builder: &ProgramBuilder| {
            let copy = package.with_headers(argument.as_ref())?.map(|copy| copy.display().to_string());
            let program = builder.resolve(argument, copy.as_deref().unwrap_or(argument))?;
            anyhow::Ok((Helper::of(&program, limits, LARGEST_FILE_BYTES)?, program))
        };
        // `--entry` is the solver's, and what the problem adds to a solver is not for the generator.
        builder.hints.entry = None;
        let solution =
            solution.map(|own| build(own, &builder)).transpose().context("cannot build the solution")?;
        builder.hints = Hints::default();
        let generator =
            generator.map(|own| build(own, &builder)).transpose().context("cannot build the generator")?;
        let input_validators = InputValidators::build(package, &builder);
        if let Some(error) = input_validators.broken.first() {
            bail!("cannot build the input validator {error}");
        }
        Ok(Self {
            generator,
            solution,
            input_validators,
            template: package.template()?,
            problem,
            conditions,
            jobs,
            listener,
        })
    }

    /// The input validators that this machine cannot run, each with the reason.
    pub fn skipped_validators(&self) -> &[String] {
        &self.input_validators.skipped
    }

    /// A complaint, unless the generator's input follows from its seed: the same for one, and others for others.
    pub fn seed_complaint(&self, seed: u64, size: usize) -> Result<Option<String>> {
        const OTHER_SEEDS: u64 = 12;
        let mut runner = HelperRunner::default();
        let mut digest = |call| anyhow::Ok(self.generate(&mut runner, call)?.case.input.digest.clone());
        let first = Call::numbered(seed, 0, size);
        let (input, name) = (digest(first)?, self.generator()?.0);
        if digest(first)? != input {
            return Ok(Some(format!(
                "the generator {name} ignores its seed: {first} gave two different inputs"
            )));
        }
        for number in 1..=OTHER_SEEDS {
            if digest(Call::numbered(seed, number, size))? != input {
                return Ok(None);
            }
        }
        Ok(Some(format!(
            "the generator {name} ignores its seed, which is its first argument: {first} gave the same input as \
             {OTHER_SEEDS} other seeds"
        )))
    }

    fn generator(&self) -> Result<(&str, &Helper)> {
        let (helper, program) = self.generator.as_ref().context("there is no --generator")?;
        Ok((&program.name, helper))
    }

    /// A valid input, with no answer yet.
    fn generate(&self, runner: &mut HelperRunner, call: Call) -> Result<Draft> {
        let (name, generator) = self.generator()?;
        let who = || format!("the generator {name}, on {call},");
        let arguments = [call.seed.to_string(), call.size.to_string()];
        let draft = self.draft(output_of(generator, runner, &arguments, Spool::default(), who)?)?;
        ensure!(draft.case.input.bytes > 0 || call.size == 0, "{} printed no input on stdout", who());
        match self.input_validators.check(runner, &draft.case.input.path, &draft.case.input_flags)? {
            Some(objection) => {
                bail!(
                    "{} printed an input that is not valid: {objection}\n{}",
                    who(),
                    quoted(&objection.message)
                )
            }
            None => Ok(draft),
        }
    }

    fn draft(&self, input: Spool) -> Result<Draft> {
        let file = kept(input)?;
        let content = Task { input: self.problem.package.data_file(&file)?, ..self.template.clone() };
        Ok(Draft { case: Case::with_id("input", content), files: vec![file] })
    }

    /// Gives the draft the solution's output as its answer. An interactive problem has none. `origin` names the input.
    fn answer(&self, runner: &mut HelperRunner, draft: &mut Draft, origin: &dyn fmt::Display) -> Result<()> {
        let package = &self.problem.package;
        let Some((helper, program)) = self.solution.as_ref().filter(|_| package.is_judged_by_output()) else {
            return Ok(());
        };
        let who = || format!("the solution {}, on {origin},", program.name);
        let input = Spool::Disk(File::open(&draft.case.input.path)?);
        let file = kept(output_of(helper, runner, &draft.case.arguments, input, who)?)?;
        draft.case.content.answer = package.data_file(&file)?;
        draft.files.push(file);
        Ok(())
    }

    /// Judges the solution as a solver, with the time of a helper.
    fn lenient_harness(&self) -> Harness<'_, PackageProblem> {
        let limits = self.solution.as_ref().map(|(helper, _)| helper.limits);
        let conditions = Conditions {
            time_limit_ms: limits.and_then(|limits| limits.time).map(Millis),
            memory_limit_bytes: limits.map_or(MEMORY_BYTES, |limits| limits.memory_bytes),
            output_limit_bytes: LARGEST_FILE_BYTES,
            ..self.conditions.clone()
        };
        Harness::new(&self.problem, conditions, self.listener)
    }

    /// Fails unless the validator accepts the solution, so that nobody else is blamed for what one of them gets wrong.
    fn vouch(
        &self,
        lenient: &mut CaseRunner<PackageProblem>,
        case: &Case,
        origin: &dyn fmt::Display,
    ) -> Result<()> {
        match self.solution.as_ref().filter(|_| self.problem.package.has_validator()) {
            Some((_, program)) => {
                self.check_accepted(&lenient.run(program, case, None).context("interrupted")?, origin)
            }
            None => Ok(()),
        }
    }

    fn check_accepted(&self, record: &Record, origin: &dyn fmt::Display) -> Result<()> {
        let evidence = || explain::evidence_for_staff(record, &self.problem.package.info());
        ensure!(
            record.verdict == Verdict::Accepted,
            "the solution {}, on {origin}, gets {}: {}",
            record.solver,
            record.verdict,
            evidence().trim_end()
        );
        Ok(())
    }
}

impl Call {
    /// Each `number` gives another seed, which fits a C `int`.
    fn numbered(seed: u64, number: u64, size: usize) -> Self {
        let stream = fastrand::Rng::with_seed(seed).u64(..);
        Self { seed: fastrand::Rng::with_seed(stream ^ number).u32(1..1 << 31), size }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {} and size {}", self.seed, self.size)
    }
}

/// What `helper` prints, if it ends well. `who` starts the sentence that says why not.
fn output_of(
    helper: &Helper,
    runner: &mut HelperRunner,
    arguments: &[String],
    input: Spool,
    who: impl Fn() -> String,
) -> Result<Spool> {
    let run = helper.run(runner, arguments, input).with_context(|| format!("{} could not be run", who()))?;
    let failure =
        || format!("{} {}\n{}", who(), run.ending, quoted(run.stderr_tail.trim_end())).trim_end().to_owned();
    match run.ending {
        Ending::SUCCESS => Ok(run.stdout),
        ending if ending.verdict() == Verdict::TimeLimit => Err(TooSlow(failure()).into()),
        _ => Err(anyhow!(failure())),
    }
}

fn kept(mut content: Spool) -> io::Result<TempPath> {
    let mut file = NamedTempFile::new()?;
    io::copy(&mut content, &mut file)?;
    Ok(file.into_temp_path())
}
