//! The speed gate. A solver is too slow if the typical case, the total, or any one case is surely over the limit.

use std::slice;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Clock, Interval, Method, Series};
use crate::stats::interval;
use crate::stats::sample::Sample;

/// The chance of a wrong interval that all single cases share, so that many cases raise no more alarms than one.
const RISK_OF_ALL_CASES: f64 = 0.01;
/// A shorter run is mostly start-up and noise.
const LEAST_MILLISECONDS: f64 = 10.0;
const LEAST_INSTRUCTIONS: f64 = 1e7;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Gate {
    /// The intervals of the ratio and of the total are within the limit, and no case looks to be over it.
    Passed,
    /// Nothing is surely over the limit, but something may be. This passes too, unless the run was interrupted.
    Unsure,
    /// A whole interval is beyond the limit.
    TooSlow,
}

/// What the gate weighs beside the ratio of the typical case.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Slowdown {
    /// The time of all cases together, over the first solver's in the same round.
    pub total: Interval,
    /// The cases that are long enough to measure and look to be over the limit, the slowest first.
    pub cases: Vec<SlowCase>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SlowCase {
    pub case: Arc<str>,
    /// Its interval is wider than 95%, to allow for the number of cases.
    pub ratio: Interval,
}

impl Slowdown {
    /// `limit` is the highest ratio that passes.
    pub(super) fn of(own: &[Series], base: &[Series], method: &Method, limit: f64) -> Option<Self> {
        let clock = method.clock;
        let total = interval::estimate([Series::log_ratios_of_totals(own, base, clock)], method.plan())?;

        let least = if clock == Clock::Instructions { LEAST_INSTRUCTIONS } else { LEAST_MILLISECONDS };
        let is_long = |series: &Series| Sample::new(series.times(clock)).median() >= least;
        let long: Vec<_> = own.iter().zip(base).filter(|(own, base)| is_long(own) || is_long(base)).collect();
        let risk = RISK_OF_ALL_CASES / long.len() as f64;
        let slow_case = |&(own, base): &(&Series, &Series)| {
            let ratio = method.ratio_at(risk, slice::from_ref(own), slice::from_ref(base))?;
            (ratio.estimate > limit).then(|| SlowCase { case: own.case.clone(), ratio })
        };
        let mut cases: Vec<SlowCase> = long.iter().filter_map(slow_case).collect();
        cases.sort_by(|one, other| other.ratio.estimate.total_cmp(&one.ratio.estimate));
        Some(Self { total: total.into(), cases })
    }

    pub fn cases_surely_over(&self, limit: f64) -> impl Iterator<Item = &SlowCase> {
        self.cases.iter().filter(move |case| case.ratio.is_above(limit))
    }

    pub(super) fn ruling(&self, typical: Interval, limit: f64) -> Gate {
        if typical.is_above(limit) || self.total.is_above(limit) || self.cases_surely_over(limit).count() > 0
        {
            Gate::TooSlow
        } else if typical.is_below(limit) && self.total.is_below(limit) && self.cases.is_empty() {
            Gate::Passed
        } else {
            Gate::Unsure
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::Millis;

    /// The gate's ruling at 10%, where each case takes the two solvers these times, with noise and outliers.
    fn ruling(cases: &[(f64, f64)], rounds: usize, random: &mut fastrand::Rng) -> Gate {
        let mut series = |milliseconds: f64| {
            let time = |_| {
                let noise =
                    (0.3 * (random.f64() + random.f64())).exp() * if random.f64() < 0.05 { 3.0 } else { 1.0 };
                Millis(Duration::from_secs_f64(milliseconds * noise / 1000.0))
            };
            let wall_ms = (0..rounds).map(time).collect();
            Series { case: "case".into(), wall_ms, cpu_ms: Vec::new(), peak_kib: 0, instructions: Vec::new() }
        };
        let (base, own): (Vec<_>, Vec<_>) =
            cases.iter().map(|&(old, new)| (series(old), series(new))).unzip();
        let method = Method {
            clock: Clock::Wall,
            warmup: 0,
            runs: Some(rounds),
            precision: 0.0,
            max_slowdown: Some(0.1),
        };
        Slowdown::of(&own, &base, &method, 1.1).unwrap().ruling(method.ratio(&own, &base).unwrap(), 1.1)
    }

    #[test]
    fn a_hundred_unchanged_cases_raise_an_alarm_under_once_in_100_tries() {
        let mut random = fastrand::Rng::with_seed(1);
        for rounds in [3, 8] {
            let alarms =
                (0..300).filter(|_| ruling(&[(20.0, 20.0); 100], rounds, &mut random) == Gate::TooSlow);
            assert!(alarms.count() < 3, "after {rounds} rounds");
        }
    }

    #[test]
    fn one_slow_case_fails_among_many_that_are_short_or_long() {
        let mut random = fastrand::Rng::with_seed(2);
        for (others, slow) in [(1.0, (100.0, 800.0)), (500.0, (5.0, 40.0))] {
            let cases = [vec![(others, others); 39], vec![slow]].concat();
            assert_eq!(ruling(&cases, 16, &mut random), Gate::TooSlow);
        }
        let too_short_to_tell = [vec![(500.0, 500.0); 39], vec![(1.0, 2.0)]].concat();
        assert_eq!(ruling(&too_short_to_tell, 64, &mut random), Gate::Passed);
    }
}
