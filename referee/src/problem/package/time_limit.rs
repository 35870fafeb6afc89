//! The time limit of a package that gives none: a multiple of what its accepted submissions take.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::read::Submission;
use super::trial::{Trial, Trials};
use crate::model::Verdict;
use crate::runner::Event;
use crate::support::cache_key;
use crate::support::files::{self, Destination};

/// What a submission is allowed while it is being measured.
const LONGEST_MEASURED: Duration = Duration::from_secs(20);

impl Trials<'_> {
    /// Measured once, and then read from the cache. `None` if there is no submission to measure.
    pub fn inferred_time_limit(&self) -> Result<Option<Duration>> {
        let mut submissions = self.problem.package.submissions()?.filed;
        submissions.retain(|submission| submission.sets_time_limit);
        if submissions.is_empty() {
            return Ok(None);
        }
        let file = self.time_limit_file(submissions.iter())?;
        if let Some(milliseconds) = fs::read_to_string(&file).ok().and_then(|text| text.parse().ok()) {
            return Ok(Some(Duration::from_millis(milliseconds)));
        }
        let (mut trials, _) = self.build(submissions)?;
        let limit = self.measure(&mut trials.iter_mut().collect::<Vec<_>>(), file)?;
        limit.map(Some).context(
            "the package gives no time limit, and none of its accepted submissions passes here to set one: \
             pass --time-limit (`referee verify` tells why)",
        )
    }

    /// Judges `trials`, and keeps the limit that they give in `file`. `None` if none of them finished a case.
    pub(super) fn measure(&self, trials: &mut [&mut Trial], file: PathBuf) -> Result<Option<Duration>> {
        self.judge(trials, LONGEST_MEASURED)?;
        let times = trials.iter().flat_map(|trial| {
            let finished = trial.records().into_iter().filter(|record| record.verdict != Verdict::TimeLimit);
            finished.filter_map(|record| trial.time_of(record))
        });
        // A wrong submission may give up at once, so alone it says nothing.
        let is_right = |trial: &&mut Trial| {
            trial.submission.name.starts_with("accepted/")
                && trial.records().iter().all(|record| record.verdict == Verdict::Accepted)
        };
        let Some(slowest) = times.max().filter(|_| trials.iter().any(is_right)) else { return Ok(None) };
        let limits = self.problem.package.limits();
        let steps = slowest.div_duration_f64(limits.time_resolution) * limits.time_multiplier;
        let limit = limits.time_resolution.saturating_mul(steps.ceil().max(1.0) as u32);
        if let Err(error) = Destination::File(file).write_text(&limit.as_millis().to_string()) {
            (self.listener)(Event::Warning(format!("cannot keep the time limit: {error:#}")));
        }
        Ok(Some(limit))
    }

    pub(super) fn time_limit_file<'a>(
        &self,
        submissions: impl Iterator<Item = &'a Submission>,
    ) -> Result<PathBuf> {
        let sources: Vec<&str> = submissions.map(|submission| &*submission.files.digest).collect();
        let languages = self.builder.languages();
        let key =
            (self.problem.package.info().digest, sources, languages, self.conditions.memory_limit_bytes);
        Ok(files::cache_folder("time-limits")?.join(cache_key(&key)))
    }
}
