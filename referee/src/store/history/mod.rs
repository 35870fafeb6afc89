//! A history is a folder of ordinary results files. Each run adds a file of its own, so there is no index to
//! damage or to fight over.

mod draft;
mod run;
mod stamp;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use draft::DraftRun;
use run::CaseKey;
pub use run::{Run, SolverRun};
pub use stamp::Stamp;

use super::scores::{Difference, relative};
use crate::stats::sample::mean;
use crate::support::files;

pub struct History {
    /// The oldest first. There is at least one.
    runs: Vec<Run>,
    /// The best score of each case, and how many reached it.
    bests: HashMap<CaseKey, (f64, usize)>,
}

/// One solver's scores in one run, against the best of all runs.
pub struct Showing {
    pub mean_score: Option<f64>,
    pub relative: f64,
    pub bests: usize,
    pub unique_bests: usize,
}

impl History {
    pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let is_results = |path: &PathBuf| {
            files::extension(path) == "json" && !files::is_clutter(&files::file_name(path)) && path.is_file()
        };
        let mut paths: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.path()).filter(is_results).collect();
        paths.sort();
        Ok(paths)
    }

    /// `None` if there is no run.
    pub fn of(mut runs: Vec<Run>) -> Option<Self> {
        runs.sort_by_key(|run| run.stamp.time.0);
        let mut bests = HashMap::new();
        for run in &runs {
            let scores = run.entries.iter().flat_map(|entry| &entry.scores);
            for (case, score) in scores.filter_map(|&(case, score)| Some((case, score?))) {
                let (best, reached) = bests.entry(case).or_insert((score, 0));
                if score == *best {
                    *reached += 1;
                } else if run.problem.best_of([score, *best]) == Some(score) {
                    (*best, *reached) = (score, 1);
                }
            }
        }
        (!runs.is_empty()).then_some(Self { runs, bests })
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn latest(&self) -> &Run {
        &self.runs[self.runs.len() - 1]
    }

    /// `None` if its cases have no scores.
    pub fn showing(&self, SolverRun { scores, .. }: &SolverRun) -> Option<Showing> {
        let earned: Vec<f64> = scores.iter().filter_map(|(_, score)| *score).collect();
        let shared_by = |(case, score): &(CaseKey, Option<f64>)| {
            self.bests.get(case).filter(|(best, _)| Some(*best) == *score).map(|(_, reached)| *reached)
        };
        let bests: Vec<usize> = scores.iter().filter_map(shared_by).collect();
        (!scores.is_empty()).then(|| Showing {
            mean_score: (!earned.is_empty()).then(|| mean(earned)),
            relative: mean(scores.iter().map(|&(case, score)| self.relative(case, score))),
            bests: bests.len(),
            unique_bests: bests.iter().filter(|&&reached| reached == 1).count(),
        })
    }

    /// Of `own` less `other`, with the number of cases that both have.
    pub fn difference(&self, own: &SolverRun, other: &SolverRun) -> Option<(Difference, usize)> {
        let other: HashMap<_, _> = other.scores.iter().copied().collect();
        let gain = |&(case, score): &(CaseKey, _)| {
            Some(self.relative(case, score) - self.relative(case, *other.get(&case)?))
        };
        let gains: Vec<f64> = own.scores.iter().filter_map(gain).collect();
        Some((Difference::of(&gains)?, gains.len()))
    }

    fn relative(&self, case: CaseKey, score: Option<f64>) -> f64 {
        relative(score, self.bests.get(&case).map(|(best, _)| *best))
    }
}
