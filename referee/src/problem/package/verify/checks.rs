//! Checks the problem itself: its inputs, its answers, and its validators on their own tests.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::Hash;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use crate::launch::Spool;
use crate::model::{Details, Judgement, Verdict};
use crate::problem::package::read::{Subject, ValidatorTest};
use crate::problem::package::trial::Trials;
use crate::problem::package::{Case, InputValidators, Task, digest};
use crate::program::HelperRunner;
use crate::runner::{Progress, pool};
use crate::support::exit::RefereeFault;
use crate::support::text::{count, list};

#[derive(Default)]
pub struct Checks {
    pub made: Vec<Check>,
    pub warnings: Vec<String>,
    pub not_made: Vec<String>,
}

pub struct Check {
    /// What was checked, such as "inputs".
    pub name: &'static str,
    /// How many of them.
    pub total: usize,
    pub faults: Vec<Fault>,
}

#[derive(Clone)]
pub struct Fault {
    pub words: String,
    /// What a program said of it.
    pub quote: String,
}

impl Trials<'_> {
    pub(super) fn check_problem(&self, validators: &InputValidators) -> Result<Checks> {
        let (package, mut checks) = (&self.problem.package, Checks::default());
        if let Err(error) = package.check_has_secret_cases() {
            checks.add("secret cases", 1, vec![Fault::new(error, "")]);
        }
        self.check_inputs(validators, &mut checks)?;
        self.check_answers(&mut checks)?;
        match package.validator_tests() {
            Ok(tests) => self.check_validators(tests, validators, &mut checks)?,
            Err(error) => checks.not_made.push(format!("the validators' tests: {error:#}")),
        }
        let of_other_tools = package.checks_not_run().into_iter();
        checks.not_made.extend(of_other_tools.map(|name| format!("{name}, which only BAPCtools reads")));
        Ok(checks)
    }

    fn check_inputs(&self, validators: &InputValidators, checks: &mut Checks) -> Result<()> {
        let InputValidators { skipped, broken, .. } = validators;
        let does_not_build = |error: &String| Fault::new("an input validator does not build", error);
        checks.add("input validators", broken.len(), broken.iter().map(does_not_build).collect());
        checks.not_made.extend(skipped.iter().map(|why| format!("the inputs, by {why}")));
        if validators.is_empty() {
            let has_none = skipped.is_empty() && broken.is_empty();
            checks
                .not_made
                .extend(has_none.then(|| "the inputs, since there is no input validator".to_owned()));
            return Ok(());
        }
        let objections = self.on_each_case(
            "checking inputs",
            |case| (case.input.digest.clone(), case.input_flags.clone()),
            |runner, case| {
                let objection = validators.check(runner, &case.input.path, &case.input_flags)?;
                Ok(objection.map(|why| Fault::new(format!("the input is not valid: {why}"), &why.message)))
            },
        )?;
        checks.add("inputs", objections.len(), named(objections));
        Ok(())
    }

    /// An answer file may hold a mere hint for the validator. Unless the package says which, the files themselves
    /// tell: where most are right outputs, the others are damaged.
    fn check_answers(&self, checks: &mut Checks) -> Result<()> {
        let package = &self.problem.package;
        if !package.has_validator() || package.cases().all(|case| case.answer.bytes == 0) {
            return Ok(());
        }
        if let Some(why) = package.why_answers_are_no_outputs() {
            checks.not_made.push(format!("the answers, since {why}"));
            return Ok(());
        }
        let rulings = self.on_each_case("checking answers", digest::of_run, |runner, case| {
            let judgement = self.judge_file(runner, case, &case.answer.path)?;
            Ok((judgement.verdict != Verdict::Accepted)
                .then(|| Fault::of("the validator does not accept the answer file", &judgement)))
        })?;
        let distinct = |is_accepted: bool| {
            let own = rulings.iter().filter(|(_, fault)| fault.is_none() == is_accepted);
            own.map(|(case, _)| &case.answer.digest).collect::<HashSet<_>>().len()
        };
        let are_outputs = package.says_answers_are_outputs() || distinct(true) >= distinct(false).max(2);
        let (total, faults) = (rulings.len(), named(rulings));
        match faults.first().filter(|_| !are_outputs) {
            None => checks.add("answers", total, faults),
            Some(first) => checks.warnings.push(format!(
                "{} of {} would not pass as a solver's output. That is right only if they are mere hints for the \
                 validator. The first is {}",
                faults.len(),
                count(total, "answer file"),
                first.words
            )),
        }
        Ok(())
    }

    fn check_validators(
        &self,
        tests: Vec<ValidatorTest>,
        validators: &InputValidators,
        checks: &mut Checks,
    ) -> Result<()> {
        let lacks_one = !validators.skipped.is_empty() || !validators.broken.is_empty();
        let can_judge = self.problem.package.is_judged_by_output();
        let rulings = self.on_each(&tests, "testing validators", |runner, test| {
            Ok(match &test.subject {
                Subject::Input(path, flags) => match validators.check(runner, path, flags)? {
                    None if lacks_one && !test.is_valid => Ruling::Unknown,
                    None if !test.is_valid => Ruling::Wrong(Fault::new("no input validator refuses it", "")),
                    Some(why) if test.is_valid => {
                        Ruling::Wrong(Fault::new(format!("it is valid, but {why}"), &why.message))
                    }
                    _ => Ruling::Right,
                },
                Subject::Output(..) if !can_judge => Ruling::Unknown,
                Subject::Output(task, path) => {
                    let judgement = self.judge_file(runner, task, path)?;
                    match (judgement.verdict, test.is_valid) {
                        (Verdict::Accepted, true) | (Verdict::WrongAnswer, false) => Ruling::Right,
                        (Verdict::Accepted, false) => {
                            Ruling::Wrong(Fault::new("this wrong output is accepted", ""))
                        }
                        (_, true) => {
                            Ruling::Wrong(Fault::of("this right output is not accepted", &judgement))
                        }
                        (_, false) => Ruling::Wrong(Fault::of("this wrong output is not judged", &judgement)),
                    }
                }
            })
        })?;
        let (mut faults, mut unknown) = (Vec::new(), Vec::new());
        for (test, ruling) in tests.iter().zip(rulings) {
            match ruling {
                Ruling::Right => {}
                Ruling::Wrong(fault) => faults.push(fault.at(&test.name)),
                Ruling::Unknown => unknown.push(&test.name),
            }
        }
        checks.add("validator tests", tests.len() - unknown.len(), faults);
        checks.not_made.extend(
            (!unknown.is_empty())
                .then(|| format!("{}, for want of a validator that can run alone", list(unknown))),
        );
        Ok(())
    }

    fn judge_file(
        &self,
        runner: &mut HelperRunner,
        case: &Task,
        output: &Path,
    ) -> io::Result<Judgement<Details>> {
        self.problem.judge(runner, case, Spool::Disk(File::open(output)?))
    }

    /// Each case with what `check` makes of it. That runs once for all the cases that have one `key`.
    fn on_each_case<K: Hash + Eq>(
        &self,
        activity: &'static str,
        key: impl Fn(&Task) -> K,
        check: impl Fn(&mut HelperRunner, &Case) -> io::Result<Option<Fault>> + Sync,
    ) -> Result<Vec<(&Case, Option<Fault>)>> {
        let (package, mut seen) = (&self.problem.package, HashSet::new());
        let firsts: Vec<&Case> = package.cases().filter(|case| seen.insert(key(case))).collect();
        let faults = self.on_each(&firsts, activity, |runner, case| check(runner, case))?;
        let by_key: HashMap<K, _> = firsts.iter().map(|case| key(case)).zip(faults).collect();
        Ok(package.cases().map(|case| (case, by_key[&key(case)].clone())).collect())
    }

    fn on_each<T: Sync, R: Send>(
        &self,
        items: &[T],
        activity: &'static str,
        check: impl Fn(&mut HelperRunner, &T) -> io::Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let progress = Progress::start(self.listener, activity, items.len());
        let step = |runner: &mut HelperRunner, item: &T| progress.step(check(runner, item));
        let results = pool::map(items, self.jobs, HelperRunner::default, step).context("interrupted")?;
        results
            .into_iter()
            .collect::<io::Result<_>>()
            .context(RefereeFault(format!("a fault while {activity}")))
    }
}

/// How a validator fared on one of its tests.
enum Ruling {
    Right,
    Wrong(Fault),
    Unknown,
}

fn named(faults: Vec<(&Case, Option<Fault>)>) -> Vec<Fault> {
    faults.into_iter().filter_map(|(case, fault)| Some(fault?.at(&case.id))).collect()
}

impl Checks {
    fn add(&mut self, name: &'static str, total: usize, faults: Vec<Fault>) {
        self.made.extend((total > 0).then_some(Check { name, total, faults }));
    }

    pub fn faults(&self) -> usize {
        self.made.iter().map(|check| check.faults.len()).sum()
    }
}

impl Fault {
    fn new(words: impl ToString, quote: &str) -> Self {
        Self { words: words.to_string(), quote: quote.to_owned() }
    }

    fn of(words: &str, judgement: &Judgement<Details>) -> Self {
        Self::new(format!("{words}: {}", judgement.message), &judgement.evidence.judge_message)
    }

    fn at(self, name: &str) -> Self {
        Self { words: format!("{name}: {}", self.words), ..self }
    }
}
