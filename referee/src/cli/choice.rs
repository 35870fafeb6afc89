//! The one place where a command's problem is chosen, and its cases with it.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, ensure};

use super::flags::{JudgingFlags, ProblemFlags, SelectionFlags};
use super::outputs::Outputs;
use super::settings::Settings;
use crate::model::{Suite, filter};
use crate::problem::codindice::{self, CodinDice};
use crate::problem::package::{self, PackageProblem};
use crate::runner::Problem;
use crate::store::Results;
use crate::support::exit::Exit;
use crate::support::text::count;
use crate::support::{console, files};

/// A command that works on any problem.
pub trait Job {
    fn perform<P: Problem>(
        self,
        problem: &P,
        suites: Vec<Suite<P::Content>>,
        settings: Settings,
    ) -> Result<Exit>;
}

/// What a command was told about its problem.
pub struct Request<'a> {
    pub problem: &'a ProblemFlags,
    pub selection: &'a SelectionFlags,
    pub judging: &'a JudgingFlags,
    /// Results, of whose cases only those that failed are wanted.
    pub only_failed: Option<&'a Path>,
    /// They must not replace any of the problem's files.
    pub outputs: Outputs,
    pub jobs: NonZeroUsize,
}

pub struct Choice {
    kind: Kind,
    /// With the problem's own limits.
    settings: Settings,
}

enum Kind {
    CodinDice(CodinDice, Vec<codindice::suite::Suite>),
    Package(Box<PackageProblem>, Vec<package::Suite>),
}

impl Request<'_> {
    pub fn choose(self) -> Result<Choice> {
        let Self { problem, selection, judging, only_failed, outputs, jobs } = self;
        let mut settings = Settings::load()?;
        let kind = match problem.open(selection, &judging.limits, &mut settings, outputs, jobs)? {
            Some(problem) => {
                let suites = select(only_failed, |_| problem.package.select(&selection.filter))?;
                Kind::Package(problem.into(), suites)
            }
            None => {
                let suites =
                    select(only_failed, |earlier| boards(selection, &settings, only_failed.zip(earlier)))?;
                Kind::CodinDice(judging.codindice(&settings, jobs), suites)
            }
        };
        Ok(Choice { kind, settings })
    }
}

impl Choice {
    pub fn give_to(self, job: impl Job) -> Result<Exit> {
        match self.kind {
            Kind::CodinDice(problem, suites) => job.perform(&problem, suites, self.settings),
            Kind::Package(problem, suites) => {
                let exit = job.perform(&*problem, suites, self.settings);
                problem.doubts().for_each(console::warn);
                exit
            }
        }
    }
}

/// Unless suites are named, the boards that are run again come from the earlier results themselves.
fn boards(
    selection: &SelectionFlags,
    settings: &Settings,
    earlier: Option<(&Path, &Results)>,
) -> Result<Vec<codindice::suite::Suite>> {
    let Some((file, earlier)) = earlier else { return selection.suites(settings) };
    ensure!(earlier.problem.is_codindice(), "{} is not of CodinDice: add --problem", files::name_of(file));
    let saved = (selection.cases.is_empty() && settings.cases.is_none())
        .then(|| codindice::suite::saved_suites(earlier))
        .flatten();
    saved.map_or_else(|| selection.suites(settings), |saved| filter(saved, &selection.filter))
}

/// The suites that `read` gives, with only the cases that failed if there are such results.
fn select<T>(
    only_failed: Option<&Path>,
    read: impl FnOnce(Option<&Results>) -> Result<Vec<Suite<T>>>,
) -> Result<Vec<Suite<T>>> {
    let Some(file) = only_failed else { return read(None) };
    let (name, earlier) = (files::name_of(file), Results::read(file)?);
    let failed = earlier.failed_cases();
    if failed.is_empty() {
        console::note(format_args!("nothing failed in {name}, so there is nothing to run"));
        return Ok(Vec::new());
    }
    let mut suites = read(Some(&earlier))?;
    suites.iter_mut().for_each(|suite| suite.cases.retain(|case| failed.contains(&*case.id)));
    suites.retain(|suite| !suite.cases.is_empty());
    ensure!(!suites.is_empty(), "none of the cases that failed in {name} is among those selected");
    let left_out = failed.len().saturating_sub(suites.iter().map(|suite| suite.cases.len()).sum());
    if left_out > 0 {
        console::note(format_args!(
            "the selection leaves out {} that failed in {name}",
            count(left_out, "case")
        ));
    }
    Ok(suites)
}
