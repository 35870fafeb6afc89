//! What `grade` saves of marks for quality and speed: their rules, and what was measured for them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bench::{Clock, Interval};
use super::{ProblemInfo, Results};

/// How far the CPU time that a program takes to start may drift between gradings.
const START_UP_DRIFT: Duration = Duration::from_millis(5);
/// The margin for CPU time where the cases are long, and where they are all start-up.
const CPU_MARGINS: [f64; 2] = [0.1, 0.5];

/// How a relative score becomes credit. All shares are from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct QualityRule {
    /// Its share of the mark.
    pub weight: f64,
    pub against: Against,
    /// The relative score that earns nothing.
    pub zero_at: f64,
    /// The relative score that earns everything.
    pub full_at: f64,
}

/// Whose score is the best known for a case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    #[default]
    #[serde(alias = "Solution", alias = "SOLUTION")]
    Solution,
    #[serde(alias = "Class", alias = "CLASS")]
    Class,
    #[serde(alias = "Both", alias = "BOTH")]
    Both,
}

/// How time against the teacher's solution becomes credit. It goes in steps, so that noise moves no mark.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SpeedRule {
    /// Its share of the mark, from 0 to 1.
    pub weight: f64,
    pub clock: Clock,
    /// The fastest first. What is slower than the last earns nothing.
    pub steps: Vec<SpeedStep>,
    pub if_unsure: IfUnsure,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SpeedStep {
    /// How many times the solution's time may be taken.
    pub within: f64,
    /// From 0 to 1.
    pub credit: f64,
}

/// What a submission gets whose time could be on either side of a step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IfUnsure {
    /// No score, until the teacher has looked.
    #[default]
    #[serde(alias = "Review", alias = "REVIEW")]
    Review,
    /// The higher credit, and a flag.
    #[serde(alias = "Higher", alias = "HIGHER")]
    Higher,
}

/// The teacher's own solution.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Solution {
    pub name: String,
    /// By case.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: BTreeMap<Arc<str>, f64>,
    /// Whether merged files gave it different scores. `scores` then has the best of each case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub varies: bool,
}

/// What came of timing a submission beside the solution.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    Measured {
        /// Its total over the solution's in the same round, divided by `allowance`.
        ratio: Interval,
        rounds: usize,
        /// Its language's time factor over that of the solution's.
        allowance: f64,
        /// The share by which `ratio` must be clear of every step. If absent, it is the least for the clock.
        #[serde(skip_serializing_if = "Option::is_none")]
        margin: Option<f64>,
    },
    /// Why it has no time. The student may read this.
    Failed(String),
}

impl QualityRule {
    pub fn credit(&self, relative: f64) -> f64 {
        ((relative - self.zero_at) / (self.full_at - self.zero_at)).clamp(0.0, 1.0)
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.weight > 0.0, "marking.quality.weight must be above 0%");
        ensure!(self.zero_at < self.full_at, "marking.quality.zero_at must be below full_at");
        Ok(())
    }
}

impl SpeedRule {
    /// The share by which load may favour one program in every round alike, which no interval shows.
    pub fn least_margin(&self) -> f64 {
        if self.clock == Clock::Instructions { 0.01 } else { CPU_MARGINS[0] }
    }

    /// That share, if the solution takes `per_case`. It grows smoothly, so that no mark hangs on a threshold.
    pub fn margin(&self, per_case: Duration) -> f64 {
        if self.clock == Clock::Instructions {
            return self.least_margin();
        }
        let percent = (100.0 * START_UP_DRIFT.div_duration_f64(per_case)).round();
        (percent / 100.0).clamp(CPU_MARGINS[0], CPU_MARGINS[1])
    }

    /// The least and the most that `ratio` may earn.
    pub fn credits(&self, ratio: Interval, margin: f64) -> [f64; 2] {
        let bias = 1.0 + margin;
        [ratio.high.map_or(f64::INFINITY, |high| high * bias), ratio.low.map_or(0.0, |low| low / bias)]
            .map(|ratio| self.steps.iter().find(|step| ratio <= step.within).map_or(0.0, |step| step.credit))
    }

    /// Whether more rounds would change nothing: all of `ratio` is clear of the steps, or all is too near one.
    pub fn is_settled(&self, ratio: Interval, margin: f64) -> bool {
        let at = |end| self.credits(Interval { low: end, high: end, ..ratio }, margin);
        ratio.low.is_some() && at(ratio.low) == at(ratio.high)
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.weight > 0.0, "marking.speed.weight must be above 0%");
        ensure!(
            self.clock != Clock::Wall,
            "marking.speed.clock must be cpu or instructions: load moves wall time"
        );
        ensure!(
            self.steps.first().is_some_and(|step| step.credit == 1.0),
            "marking.speed.within needs a fastest step that earns 100%, as in {{ 2x: 100%, 5x: 50% }}"
        );
        ensure!(
            self.steps.is_sorted_by(|fast, slow| {
                fast.within < slow.within && (0.0..fast.credit).contains(&slow.credit)
            }),
            "in marking.speed.within, each step must be slower than the one before, and earn less"
        );
        Ok(())
    }
}

impl Solution {
    /// Takes over what another run of it scored.
    pub(super) fn learn_from(&mut self, other: Self, problem: &ProblemInfo) {
        self.varies |= other.varies;
        for (case, score) in other.scores {
            let own = self.scores.entry(case).or_insert(score);
            self.varies |= *own != score;
            *own = problem.best_of([*own, score]).unwrap_or(score);
        }
    }
}

impl Results {
    /// The cases that earn marks: those that are not void, in suites that have weight.
    pub fn counted_cases(&self) -> HashSet<&str> {
        let suites = self.suites.iter().filter(|suite| suite.weight > 0.0);
        let suites: HashSet<&str> = suites.map(|suite| &*suite.name).collect();
        let cases = self.cases.iter().filter(|case| !case.void && suites.contains(&*case.suite));
        cases.map(|case| &*case.id).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_is_sure_only_well_clear_of_every_step() {
        let steps = [(2.0, 1.0), (5.0, 0.5)].map(|(within, credit)| SpeedStep { within, credit }).into();
        let rule = SpeedRule { weight: 0.2, clock: Clock::Cpu, steps, if_unsure: IfUnsure::Review };
        for (low, high, credits, is_settled) in [
            (0.1, 1.8, [1.0, 1.0], true),
            (1.7, 1.9, [0.5, 1.0], false),
            (1.9, 2.1, [0.5, 1.0], true),
            (2.3, 4.5, [0.5, 0.5], true),
            (1.0, 9.0, [0.0, 1.0], false),
            (5.6, 90.0, [0.0, 0.0], true),
        ] {
            let ratio = Interval { estimate: low, low: Some(low), high: Some(high) };
            assert_eq!(
                (rule.credits(ratio, 0.1), rule.is_settled(ratio, 0.1)),
                (credits, is_settled),
                "{ratio:?}"
            );
        }
        assert_eq!(rule.credits(Interval { estimate: 1.0, low: None, high: None }, 0.1), [0.0, 1.0]);
    }

    #[test]
    fn short_cases_widen_the_margin_of_cpu_time_alone() {
        for (clock, margins) in [(Clock::Cpu, [0.5, 0.5, 0.2, 0.1, 0.1]), (Clock::Instructions, [0.01; 5])] {
            let rule = SpeedRule { weight: 0.2, clock, steps: Vec::new(), if_unsure: IfUnsure::Review };
            assert_eq!([0, 10, 25, 50, 2000].map(|ms| rule.margin(Duration::from_millis(ms))), margins);
        }
    }
}
