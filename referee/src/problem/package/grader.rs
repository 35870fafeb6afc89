//! A package's own grader, which gives a group its verdict and its points from those of its parts. Results keep its
//! answers, so that they can be reported again without it.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::read::{PackageLimits, ProgramFiles};
use super::score::{Question, Scoresheet};
use crate::launch::Ending;
use crate::model::{Record, Verdict};
use crate::program::{Helper, HelperRunner, ProgramBuilder};
use crate::store::Results;
use crate::store::problem::{Grades, Group, Outcome};
use crate::support::text::excerpt;

const MESSAGE_CHARACTERS: usize = 300;

pub struct Grader {
    program: Helper,
    grades: Mutex<Grades>,
}

impl Grader {
    pub fn build(files: &ProgramFiles, limits: &PackageLimits, builder: &ProgramBuilder) -> Result<Self> {
        let program = builder.helper(&files.path, limits.of_validator(), limits.validation_output_bytes);
        let program = program.with_context(|| format!("cannot build the grader {}", files.name))?;
        Ok(Self { program, grades: Mutex::default() })
    }

    /// All that it has answered so far.
    pub fn grades(&self) -> MutexGuard<'_, Grades> {
        self.grades.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks about each group of each solver. Where it fails, the group's last case becomes a `judge-error`.
    pub fn grade(&self, groups: &[Group], results: &mut Results) {
        let mut runner = HelperRunner::default();
        let mut faults = Vec::new();
        for solver in results.by_solver() {
            if let Err((group, fault)) = self.grade_solver(&mut runner, groups, &solver.records) {
                faults.push((solver.solver.name.clone(), group, fault));
            }
        }
        for (solver, group, fault) in faults {
            let is_inside = |record: &&mut Record| {
                record.solver == solver && Path::new(record.suite()).starts_with(&group.name)
            };
            if let Some(record) = results.results.iter_mut().rfind(is_inside) {
                record.message = format!("the grader of data/{} {fault}", group.name);
                (record.verdict, record.score) = (Verdict::JudgeError, None);
            }
        }
    }

    fn grade_solver<'a>(
        &self,
        runner: &mut HelperRunner,
        groups: &'a [Group],
        records: &[&Record],
    ) -> Result<(), (&'a Group, String)> {
        // Groups are in the order of their names, so this reaches each before the one around it.
        for group in groups.iter().rev() {
            let mut grades = self.grades();
            let question = Scoresheet::new(groups, &grades, records).question(group);
            if let Some(question) = question.filter(|question| !grades.contains_key(&question.key())) {
                grades.insert(
                    question.key(),
                    self.ask(runner, group, &question).map_err(|fault| (group, fault))?,
                );
            }
        }
        Ok(())
    }

    fn ask(&self, runner: &mut HelperRunner, group: &Group, question: &Question) -> Result<Outcome, String> {
        let Helper { limits, output_bytes, .. } = self.program;
        let folder = runner.new_folder().map_err(|error| format!("could not be run: {error}"))?;
        let invocation = self.program.invocation(&folder, &[], question.flags);
        let run = runner.launcher.capture(&invocation, limits, question.lines.as_bytes(), output_bytes);
        let run = run.map_err(|error| format!("could not be run: {error}"))?;
        if run.ending != Ending::SUCCESS {
            let said = run.stderr_tail.lines().last().map_or(String::new(), |line| format!(": {line}"));
            return Err(excerpt(&format!("{}{said}", run.ending), MESSAGE_CHARACTERS));
        }
        let printed = String::from_utf8_lossy(&run.stdout);
        let outcome = outcome_in(&printed).ok_or_else(|| {
            format!(
                "printed {:?}, and not a verdict and a score",
                excerpt(printed.trim(), MESSAGE_CHARACTERS)
            )
        })?;
        match group.most.filter(|_| group.is_exceeded_by(outcome.points)) {
            Some(most) => Err(format!("gave {} points, but the range ends at {most}", outcome.points)),
            None => Ok(outcome),
        }
    }
}

fn outcome_in(text: &str) -> Option<Outcome> {
    let [verdict, points] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let verdict = match verdict {
        "AC" => Verdict::Accepted,
        "WA" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimit,
        "RTE" => Verdict::Crash,
        "MLE" => Verdict::MemoryLimit,
        "OLE" => Verdict::OutputLimit,
        _ => return None,
    };
    Some(Outcome { verdict, points: points.parse().ok().filter(|points: &f64| points.is_finite())? })
}
