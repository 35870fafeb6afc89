//! Contest judges run Python in PyPy, so a package's own solutions were timed with that. CPython stays in reserve,
//! for a package that was written for it.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use crate::launch::Launcher;
use crate::model::Verdict;
use crate::problem::package::read::Submission;
use crate::problem::package::trial::{Coverage, Trial, Trials};
use crate::program::Hints;
use crate::program::languages::Language;

const PYTHON: &str = "python";
const PYPY: &str = "pypy";

/// For each solution that was moved to PyPy: its trial in the interpreter that it is not using.
#[derive(Default)]
pub struct Reserves {
    trials: Vec<Trial>,
    /// How to get PyPy, if it would have been used.
    remedy: Option<String>,
}

impl Trials<'_> {
    pub(super) fn move_to_pypy(&self, submissions: &[Submission], trials: &mut [Trial]) -> Reserves {
        let mut reserves = Reserves::default();
        let Some(pypy) = self.pypy() else { return reserves };
        for trial in trials.iter_mut().filter(|trial| is_in(trial, PYTHON)) {
            let Some(own) = submissions.iter().find(|own| own.name == *trial.program.name) else { continue };
            if self.builder.toolchain(pypy).is_err() {
                return Reserves { remedy: Some(pypy.remedy()), ..reserves };
            }
            let hints = Hints { language: Some(pypy.name.clone()), ..own.hints.clone() };
            let program =
                self.builder.build_with(&own.name, &own.files.path, &hints, &mut Launcher::default());
            if program.state.is_ok() {
                reserves.trials.push(mem::replace(trial, Trial::new(program, own.expectations.clone())));
            }
        }
        reserves
    }

    /// A plain folder is verified as it will be graded, and so is Python that the user has given a time factor.
    fn pypy(&self) -> Option<&Language> {
        let named = |name: &str| self.builder.languages().iter().find(|language| language.name == name);
        let is_wanted = !self.problem.package.is_plain_folder() && named(PYTHON)?.time_factor == 1.0;
        named(PYPY).filter(|pypy| is_wanted && pypy.stands_in_for.as_deref() == Some(PYTHON))
    }

    /// Those of `trials` that surprise in PyPy go back to CPython, if they fare as expected there.
    pub(super) fn fall_back(
        &self,
        trials: &mut [&mut Trial],
        reserves: &mut Reserves,
        limit: Duration,
    ) -> Result<()> {
        let mut pairs = Vec::new();
        for reserve in &mut reserves.trials {
            let own = trials.iter().position(|trial| trial.program.name == reserve.program.name);
            pairs
                .extend(own.filter(|&own| !self.surprises(trials[own]).is_empty()).map(|own| (own, reserve)));
        }
        let (places, mut seconds): (Vec<usize>, Vec<&mut Trial>) = pairs.into_iter().unzip();
        if !seconds.is_empty() {
            self.judge(&mut seconds, limit, Coverage::All)?;
        }
        for (place, second) in places.into_iter().zip(seconds) {
            if self.surprises(second).is_empty() {
                mem::swap(trials[place], second);
            }
        }
        Ok(())
    }
}

impl Reserves {
    pub fn is_pypy_in_use(&self) -> bool {
        self.trials.iter().any(|reserve| is_in(reserve, PYTHON))
    }

    /// What the choice of interpreter means for how `trial` fared.
    pub fn remark(&self, trial: &Trial, is_surprising: bool) -> Option<String> {
        let name = &trial.program.name;
        let is_slow = trial.records().iter().any(|record| record.verdict == Verdict::TimeLimit);
        match (self.trials.iter().find(|reserve| reserve.program.name == *name), &self.remedy) {
            (Some(other), _) if is_in(other, PYPY) => Some(format!(
                "{name} fares as expected in CPython, but not in PyPy, which contest judges use."
            )),
            (Some(_), _) if is_surprising => {
                Some(format!("{name} ran in PyPy, and surprises in CPython too."))
            }
            (None, Some(remedy)) if is_surprising && is_slow && is_in(trial, PYTHON) => Some(format!(
                "{name} ran in CPython, but was probably timed with the much faster PyPy, which is not installed{remedy}."
            )),
            _ => None,
        }
    }
}

fn is_in(trial: &Trial, language: &str) -> bool {
    trial.program.language.as_deref() == Some(language)
}
