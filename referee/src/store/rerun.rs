//! Brings saved results up to date with a second run of some of their cases.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::{Command, ProblemInfo, Results};
use crate::model::Verdict;

impl Results {
    /// Whether a run of `problem` can update these.
    pub fn check_updatable(&self, problem: &ProblemInfo) -> Result<()> {
        ensure!(self.command == Command::Run, "it does not hold the results of `referee run`");
        ensure!(self.problem.is_same_as(problem), "it is of another problem, or another version of this one");
        Ok(())
    }

    /// With the records of `rerun` in the place of the older ones. What is not true of both runs is left out.
    pub fn updated_with(mut self, rerun: &Self) -> Result<Self> {
        let ran = || rerun.results.iter().filter(|record| record.verdict != Verdict::Skipped);
        if ran().next().is_none() {
            return Ok(self);
        }
        let new_cases: HashMap<_, _> = rerun.cases.iter().map(|case| (&case.id, case)).collect();
        let mut changed = HashSet::new();
        for case in &mut self.cases {
            if let Some(&new) = new_cases.get(&case.id).filter(|new| !new.content.agrees_with(&case.content))
            {
                changed.insert(&new.id);
                *case = new.clone();
            }
        }
        let replaced: HashSet<_> = ran().map(|record| (&record.solver, &record.case)).collect();
        self.results
            .retain(|old| !changed.contains(&old.case) && !replaced.contains(&(&old.solver, &old.case)));
        self.results.extend(ran().cloned());
        for solver in &rerun.solvers {
            match self.solvers.iter_mut().find(|old| old.name == solver.name) {
                Some(old) => *old = solver.clone(),
                None => self.solvers.push(solver.clone()),
            }
        }
        self.interrupted &= self.results.len() < self.cases.len() * self.solvers.len();
        self.machine.take_if(|old| Some(&*old) != rerun.machine.as_ref());
        if self.conditions.take_if(|old| Some(&*old) != rerun.conditions.as_ref()).is_some() {
            self.suites.iter_mut().for_each(|suite| suite.time_limit_ms = None);
        }
        self.baseline = None;
        self.complete().map(|()| self)
    }
}
