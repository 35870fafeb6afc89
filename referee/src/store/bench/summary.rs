//! Where each solver stands after a benchmark: its time, its ratio to the first, and the speed gate's ruling.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bench, Clock, Gate, Method, Series, Slowdown, StopReason, Timing};
use crate::stats::interval::{self, Estimate};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    pub solver: Arc<str>,
    /// Its time per case: the geometric mean over the cases.
    pub time_ms: Interval,
    /// Under `--clock instructions`: their number per case. `time_ms` is then CPU time, and `ratio` is of these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Interval>,
    /// Its time over the first timed solver's, in the same round: the geometric mean over the cases.
    pub ratio: Option<Interval>,
    /// Null for the first solver, and without `--max-slowdown`.
    pub gate: Option<Gate>,
    /// Under the gate: the ratio of the total time, and the cases that got slower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowdown: Option<Slowdown>,
}

/// An estimate and its 95% interval, which takes two measurements or more.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Interval {
    pub estimate: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Bench {
    /// Works out `standings` from `timings`. The gate rules only if `first`, the old solver, was timed.
    pub fn rank(&mut self, first: &str) {
        let Some(base) = self.timings.first() else { return self.standings.clear() };
        let limit = self.method.max_slowdown.filter(|_| *base.solver == *first).map(|limit| 1.0 + limit);
        let standing = |timing: &Timing| {
            let per_case = |clock| {
                let logs = timing.series.iter().map(|series| series.times(clock).map(f64::ln).collect());
                interval::estimate(logs, self.method.plan()).map(Interval::from)
            };
            let (time_ms, instructions) = match self.method.clock {
                Clock::Instructions => (per_case(Clock::Cpu)?, per_case(Clock::Instructions)),
                clock => (per_case(clock)?, None),
            };
            let ratio =
                self.method.ratio(&timing.series, &base.series).filter(|_| timing.solver != base.solver);
            let weigh = |(ratio, limit)| {
                let slowdown = Slowdown::of(&timing.series, &base.series, &self.method, limit)?;
                let ruling = match slowdown.ruling(ratio, limit) {
                    Gate::Passed if self.stop == StopReason::Interrupted => Gate::Unsure,
                    ruling => ruling,
                };
                Some((ruling, slowdown))
            };
            let (gate, slowdown) = ratio.zip(limit).and_then(weigh).unzip();
            Some(Standing { solver: timing.solver.clone(), time_ms, instructions, ratio, gate, slowdown })
        };
        self.standings = self.timings.iter().filter_map(standing).collect();
    }

    /// Whether every ratio, or else the only solver's time, is known to the precision that was asked for.
    pub fn is_tight(&self) -> bool {
        let is_tight =
            |interval: Interval| interval.margin().is_some_and(|margin| margin <= self.method.precision);
        let leaves_no_doubt = |slowdown: &Slowdown| {
            is_tight(slowdown.total) && slowdown.cases.iter().all(|case| is_tight(case.ratio))
        };
        match &self.standings[..] {
            [only] => is_tight(only.cost()),
            all => all.iter().all(|standing| {
                standing.ratio.is_none_or(is_tight) && standing.slowdown.as_ref().is_none_or(leaves_no_doubt)
            }),
        }
    }

    /// Whether there is a gate, and it is sure of every solver.
    pub fn is_decided(&self) -> bool {
        self.rulings().next().is_some() && self.rulings().all(|gate| gate != Gate::Unsure)
    }

    pub fn rulings(&self) -> impl Iterator<Item = Gate> {
        self.standings.iter().filter_map(|standing| standing.gate)
    }
}

impl Standing {
    /// What it is compared by, per case.
    pub fn cost(&self) -> Interval {
        self.instructions.unwrap_or(self.time_ms)
    }
}

impl Method {
    /// The geometric mean of `own` times over `base` times on the same cases, paired by round.
    pub fn ratio(&self, own: &[Series], base: &[Series]) -> Option<Interval> {
        self.ratio_at(interval::RISK, own, base)
    }

    pub(super) fn ratio_at(&self, risk: f64, own: &[Series], base: &[Series]) -> Option<Interval> {
        let log_ratios = |(own, base): (&Series, &Series)| {
            own.times(self.clock).zip(base.times(self.clock)).map(|(own, base)| (own / base).ln()).collect()
        };
        interval::estimate_at(risk, own.iter().zip(base).map(log_ratios), self.plan()).map(Interval::from)
    }
}

impl Interval {
    /// How far the interval reaches above the estimate, as a share of it.
    pub fn margin(self) -> Option<f64> {
        Some(self.high? / self.estimate - 1.0)
    }

    pub fn is_above(self, value: f64) -> bool {
        self.low.is_some_and(|low| low > value)
    }

    pub fn is_below(self, value: f64) -> bool {
        self.high.is_some_and(|high| high < value)
    }
}

/// From an estimate of a logarithm.
impl From<Estimate> for Interval {
    fn from(Estimate { centre, margin }: Estimate) -> Self {
        let bound = |side: f64| margin.map(|margin| (centre + side * margin).exp());
        Self { estimate: centre.exp(), low: bound(-1.0), high: bound(1.0) }
    }
}
