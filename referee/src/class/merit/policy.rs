//! `marking.quality` and `marking.speed`, as the teacher writes them.

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::class::policy::Share;
use crate::store::bench::Clock;
use crate::store::merit::{Against, IfUnsure, QualityRule, SpeedRule, SpeedStep};
use crate::support::yaml::{Entries, Scalar};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "marks for quality, with keys such as `against` and `full_at`")]
pub struct QualityPolicy {
    /// Its share of the mark; all that speed leaves, unless it is set.
    #[serde(alias = "Weight", alias = "WEIGHT")]
    weight: Option<Scalar<Share>>,
    /// Whose score is the best known for a case; the solution's, unless it is set.
    #[serde(alias = "Against", alias = "AGAINST")]
    against: Option<Against>,
    /// The relative score that earns nothing; 0% unless it is set.
    #[serde(alias = "zero-at", alias = "ZERO_AT")]
    zero_at: Option<Scalar<Share>>,
    /// The relative score that earns everything; 100% unless it is set.
    #[serde(alias = "full-at", alias = "FULL_AT")]
    full_at: Option<Scalar<Share>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "marks for speed, with keys such as `weight` and `within`")]
pub struct SpeedPolicy {
    /// Its share of the mark.
    #[serde(alias = "Weight", alias = "WEIGHT")]
    weight: Scalar<Share>,
    /// The credit for each multiple of the solution's time, as in `2x: 100%`.
    #[serde(alias = "Within", alias = "WITHIN")]
    within: Entries<Scalar<Share>>,
    /// `cpu`, unless it is set to `instructions`.
    #[serde(alias = "Clock", alias = "CLOCK")]
    clock: Option<Clock>,
    #[serde(alias = "if-unsure", alias = "IF_UNSURE")]
    if_unsure: Option<IfUnsure>,
}

impl QualityPolicy {
    pub fn rule(&self, speed: Option<&SpeedRule>) -> QualityRule {
        let or = |written: Option<Scalar<Share>>, usual| written.map_or(usual, |Scalar(Share(share))| share);
        QualityRule {
            weight: or(self.weight, 1.0 - speed.map_or(0.0, |speed| speed.weight)),
            against: self.against.unwrap_or_default(),
            zero_at: or(self.zero_at, 0.0),
            full_at: or(self.full_at, 1.0),
        }
    }
}

impl SpeedPolicy {
    pub fn rule(&self) -> Result<SpeedRule> {
        let step = |(multiple, Scalar(Share(credit))): &(String, Scalar<Share>)| {
            let within = multiple.trim().trim_end_matches(['x', 'X', '×']).trim().parse().ok();
            let within = within.filter(|within: &f64| within.is_finite() && *within > 0.0).with_context(|| {
                format!("marking.speed.within: {multiple:?} is not a multiple of the solution's time, such as 2x")
            })?;
            Ok(SpeedStep { within, credit: *credit })
        };
        let mut steps = self.within.0.iter().map(step).collect::<Result<Vec<_>>>()?;
        steps.sort_by(|one, other| one.within.total_cmp(&other.within));
        let (Scalar(Share(weight)), clock) = (self.weight, self.clock.unwrap_or(Clock::Cpu));
        Ok(SpeedRule { weight, clock, steps, if_unsure: self.if_unsure.unwrap_or_default() })
    }
}
