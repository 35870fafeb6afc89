//! Adds cases to a folder, and the answers that it lacks. Nothing is written until all of them are made.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Call, Draft, Workshop, sizes};
use crate::model::{Record, Verdict};
use crate::problem::package::{Case, FolderOptions, Package, PackageProblem, Task};
use crate::program::HelperRunner;
use crate::runner::{CaseRunner, Progress, pool};
use crate::support::files::{self, Destination};
use crate::support::units::Span;

/// A small size may have few inputs. After this many repeats, the next size is asked for.
const TRIES_PER_SIZE: usize = 2;
const MOST_TRIES: usize = 40;
const MOST_SAMPLES: usize = 3;

/// The cases to make, of which the smallest are samples.
#[derive(Clone, Copy)]
pub struct Order {
    pub count: usize,
    pub sizes: Span,
    pub seed: u64,
}

/// A folder that cases are added to, and those that it has.
pub struct CaseFolder {
    path: PathBuf,
    cases: Vec<Case>,
    /// Holds the clean copies of their files.
    _package: Option<Package>,
}

/// What was done to a folder.
#[derive(Default)]
pub struct Filling {
    pub new_cases: usize,
    /// Of the order, the inputs that the folder had already.
    pub known_inputs: usize,
    pub new_answers: usize,
    pub confirmed_answers: usize,
    /// The solution's result on each case whose answer it disagrees with.
    pub disagreements: Vec<Record>,
}

/// What the solution made of one case that was there.
enum Checked {
    Answered(Box<Draft>, PathBuf),
    Judged(Record),
}

impl Workshop<'_> {
    /// `path` need not exist yet. Unless it is the problem's own, its cases are judged as a new one would be.
    pub fn folder(&self, path: &Path) -> Result<CaseFolder> {
        ensure!(path.is_dir() || !path.exists(), "{} is a file, but cases go into a folder", path.display());
        let own = &self.problem.package;
        let (cases, package) = if own.is_at(path) {
            (own.cases().cloned().collect(), None)
        } else if path.exists() {
            let package =
                Package::read(path, &FolderOptions { is_unfinished: true, ..FolderOptions::default() })?;
            let adopt = |case: &Case| {
                let (input, answer) = (case.input.clone(), case.answer.clone());
                Case { content: Task { input, answer, ..self.template.clone() }, ..case.clone() }
            };
            (package.cases().map(adopt).collect(), Some(package))
        } else {
            (Vec::new(), None)
        };
        Ok(CaseFolder { path: path.to_owned(), cases, _package: package })
    }

    pub fn fill(&self, folder: &CaseFolder, order: Option<Order>) -> Result<Filling> {
        let mut new = order.map(|order| self.inputs(order)).transpose()?.unwrap_or_default();
        let (ordered, width) = (new.len(), new.len().to_string().len());
        let samples = ordered.div_ceil(10).min(MOST_SAMPLES).min(ordered.saturating_sub(1));
        for (index, (call, draft)) in new.iter_mut().enumerate() {
            let suite = if index < samples { "sample/" } else { "secret/" };
            let suite = if folder.is_one_suite() { "" } else { suite };
            draft.case.id = format!("{suite}{:0width$}-size-{}", index + 1, call.size).into();
        }
        let known: HashSet<&str> = folder.cases.iter().map(|case| &*case.input.digest).collect();
        new.retain(|(_, draft)| !known.contains(&*draft.case.input.digest));

        let lenient = self.lenient_harness();
        let old = if self.solution.is_some() { &folder.cases[..] } else { &[] };
        let progress = Progress::start(self.listener, "answering", new.len() + old.len());
        let new_worker = || (HelperRunner::default(), lenient.case_runner());
        let answered = pool::try_map(&new, self.jobs, new_worker, |worker, (call, draft)| {
            progress.step(self.answered(worker, &draft.case, call))
        })?;
        let checked = pool::try_map(old, self.jobs, new_worker, |worker, case| {
            progress.step(self.check(worker, folder, case))
        })?;

        let mut filling =
            Filling { new_cases: new.len(), known_inputs: ordered - new.len(), ..Filling::default() };
        let mut copies = Vec::from_iter(answered.iter().flat_map(|draft| folder.places_for(&draft.case)));
        for case in &checked {
            match case {
                Checked::Answered(draft, path) => {
                    filling.new_answers += 1;
                    copies.push((&draft.case.answer.path, path.clone()));
                }
                Checked::Judged(record) if record.verdict == Verdict::Accepted => {
                    filling.confirmed_answers += 1
                }
                Checked::Judged(record) => filling.disagreements.push(record.clone()),
            }
        }
        copy_all(&copies).map(|()| filling)
    }

    /// Distinct inputs, the smallest size first. They do not depend on the number of jobs.
    fn inputs(&self, Order { count, sizes, seed }: Order) -> Result<Vec<(Call, Draft)>> {
        let progress = Progress::start(self.listener, "generating", count);
        let mut pending: Vec<(usize, usize)> = sizes::spread(sizes, count).into_iter().enumerate().collect();
        let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
        for tries in 0..MOST_TRIES {
            let call = |&(index, size): &(usize, usize)| {
                let size = size.saturating_add(tries / TRIES_PER_SIZE).min(sizes.most);
                Call::numbered(seed, (index * MOST_TRIES + tries) as u64, size)
            };
            let calls: Vec<Call> = pending.iter().map(call).collect();
            let drafts = pool::try_map(&calls, self.jobs, HelperRunner::default, |runner, &call| {
                self.generate(runner, call).inspect(|_| progress.step(()))
            })?;
            for ((slot, call), draft) in std::mem::take(&mut pending).into_iter().zip(calls).zip(drafts) {
                match seen.insert(draft.case.input.digest.clone()) {
                    true => inputs.push((call, draft)),
                    false => pending.push(slot),
                }
            }
        }
        if let Some((_, size)) = pending.first() {
            bail!(
                "the generator {} gave only {} distinct inputs of {count}, and none that is new in {MOST_TRIES} tries \
                 from size {size} up: ask for fewer, or widen --size",
                self.generator()?.0,
                inputs.len()
            );
        }
        inputs.sort_by_key(|(call, _)| call.size);
        Ok(inputs)
    }

    fn answered(
        &self,
        (runner, lenient): &mut (HelperRunner, CaseRunner<PackageProblem>),
        case: &Case,
        origin: &dyn std::fmt::Display,
    ) -> Result<Draft> {
        let mut draft = Draft { case: case.clone(), files: Vec::new() };
        self.answer(runner, &mut draft, origin)?;
        self.vouch(lenient, &draft.case, origin).map(|()| draft)
    }

    fn check(
        &self,
        worker: &mut (HelperRunner, CaseRunner<PackageProblem>),
        folder: &CaseFolder,
        case: &Case,
    ) -> Result<Checked> {
        if !case.answer.origin.exists() {
            let path = case.input.origin.with_extension(folder.answer_extension());
            return Ok(Checked::Answered(self.answered(worker, case, &case.id)?.into(), path));
        }
        let (_, solution) = self.solution.as_ref().context("there is no --solution")?;
        let record = worker.1.run(solution, case, None).context("interrupted")?;
        if record.verdict != Verdict::WrongAnswer {
            self.check_accepted(&record, &case.id)?;
        }
        Ok(Checked::Judged(record))
    }
}

impl CaseFolder {
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Whether it is `sample`, `secret` or a subtask in one of those, and so has no samples of its own.
    fn is_one_suite(&self) -> bool {
        self.path.iter().rev().take(2).any(|name| name == "sample" || name == "secret")
    }

    /// Saves the draft as `name`, unless its input is here already, and gives the file of that input.
    pub fn add(&self, name: &str, draft: &Draft) -> Result<PathBuf> {
        if let Some(known) = self.cases.iter().find(|case| case.input.digest == draft.case.input.digest) {
            return Ok(self.path.join(format!("{}.in", known.id)));
        }
        let case = Case { id: name.into(), ..draft.case.clone() };
        let copies = self.places_for(&case);
        copy_all(&copies).map(|()| copies[0].1.clone())
    }

    /// Each of the case's two files, with a place where there is no file yet.
    fn places_for<'c>(&self, case: &'c Case) -> [(&'c PathBuf, PathBuf); 2] {
        let place = |stem: &str, extension: &str| self.path.join(format!("{stem}.{extension}"));
        let is_taken =
            |stem: &str| ["in", "ans", "out"].iter().any(|own| place(stem, own).symlink_metadata().is_ok());
        let (mut stem, mut number) = (case.id.to_string(), 1);
        while is_taken(&stem) {
            number += 1;
            stem = format!("{}-{number}", case.id);
        }
        [(&case.input.path, place(&stem, "in")), (&case.answer.path, place(&stem, self.answer_extension()))]
    }

    /// New answers are named as those that are there.
    fn answer_extension(&self) -> &'static str {
        let first = self.cases.iter().map(|case| &case.answer.origin).find(|answer| answer.exists());
        if first.is_some_and(|answer| files::extension(answer) == "out") { "out" } else { "ans" }
    }
}

/// Copies each file to its new place, or else leaves none of the copies.
fn copy_all(copies: &[(&PathBuf, PathBuf)]) -> Result<()> {
    let copy = |(from, to): &(&PathBuf, PathBuf)| {
        files::prepare_folder(&to.with_file_name(""))?;
        Destination::File(to.clone()).write(|out| io::copy(&mut File::open(from)?, out).map(drop))
    };
    for (done, next) in copies.iter().enumerate() {
        copy(next).inspect_err(|_| copies[..done].iter().for_each(|(_, to)| drop(fs::remove_file(to))))?;
    }
    Ok(())
}
