//! The time limit of a package that gives none: a multiple of what its accepted submissions take.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::read::{Bound, Submission};
use super::trial::{Coverage, Trial, Trials};
use crate::model::Verdict;
use crate::runner::Event;
use crate::support::cache_key;
use crate::support::files::{self, Destination};

/// What a submission is allowed while it is being measured.
pub const LONGEST_MEASURED: Duration = Duration::from_secs(20);

impl Trials<'_> {
    /// Measured once, and then read from the cache. `None` if there is no submission to measure.
    pub fn inferred_time_limit(&self) -> Result<Option<Duration>> {
        let mut submissions = self.problem.package.submissions()?.filed;
        submissions.retain(|submission| self.bounding_cases(submission).contains(&true));
        if submissions.is_empty() {
            return Ok(None);
        }
        let file = self.time_limit_file(&submissions)?;
        if let Some(milliseconds) = fs::read_to_string(&file).ok().and_then(|text| text.parse().ok()) {
            return Ok(Some(Duration::from_millis(milliseconds)));
        }
        let (mut trials, _) = self.build(&submissions)?;
        let mut trials: Vec<_> = trials.iter_mut().collect();
        self.judge(&mut trials, LONGEST_MEASURED, Coverage::Bounding)?;
        let limit = self.limit_for(&trials).inspect(|&limit| self.keep_time_limit(limit, file));
        limit.map(Some).context(
            "the package gives no time limit, and none of its accepted submissions passes here to set one: \
             pass --time-limit (`referee verify` tells why)",
        )
    }

    /// The limit that leaves room for what `trials` have run. `None` if no right one among them passed.
    pub(super) fn limit_for(&self, trials: &[&mut Trial]) -> Option<Duration> {
        let times = trials.iter().flat_map(|trial| {
            let finished = trial.records().into_iter().filter(|record| record.verdict != Verdict::TimeLimit);
            finished.filter_map(|record| trial.time_of(record))
        });
        // A wrong submission may give up at once, so alone it says nothing.
        let is_right = |trial: &&mut Trial| {
            trial.expectations.is_right && trial.records().iter().all(|record| !record.verdict.is_failure())
        };
        let slowest = times.max().filter(|_| trials.iter().any(is_right))?;
        let limits = self.problem.package.limits();
        let steps = slowest.div_duration_f64(limits.time_resolution) * limits.time_multiplier;
        Some(limits.time_resolution.saturating_mul(steps.ceil().max(1.0) as u32))
    }

    pub(super) fn keep_time_limit(&self, limit: Duration, file: PathBuf) {
        if let Err(error) = Destination::File(file).write_text(&limit.as_millis().to_string()) {
            (self.listener)(Event::Warning(format!("cannot keep the time limit: {error:#}")));
        }
    }

    /// For each case, whether the limit must leave room for the submission on it.
    pub(super) fn bounding_cases(&self, submission: &Submission) -> Vec<bool> {
        self.problem
            .package
            .cases()
            .map(|case| submission.expectations.bounds(&case.id, Bound::Lower))
            .collect()
    }

    pub(super) fn time_limit_file(&self, submissions: &[Submission]) -> Result<PathBuf> {
        let sources = submissions.iter().map(|own| (&own.files.digest, self.bounding_cases(own)));
        let sources: Vec<_> = sources.filter(|(_, cases)| cases.contains(&true)).collect();
        let languages = self.builder.languages();
        let key =
            (self.problem.package.info().digest, sources, languages, self.conditions.memory_limit_bytes);
        Ok(files::cache_folder("time-limits")?.join(cache_key(&key)))
    }
}
