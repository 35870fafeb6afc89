//! How long a bot takes over its moves, in memory that does not grow with their number.
//! Percentiles are exact to three significant figures, which is all that a report shows.

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::Millis;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct MoveTimes {
    pub median_ms: Millis,
    /// The 99th percentile.
    pub p99_ms: Millis,
    pub worst_ms: Millis,
}

#[derive(Debug, Default)]
pub struct Histogram {
    counts: BTreeMap<u32, u64>,
    worst_us: u32,
}

pub fn micros(time: Duration) -> u32 {
    time.as_micros().try_into().unwrap_or(u32::MAX)
}

impl Histogram {
    pub fn add(&mut self, micros: u32) {
        let unit = 10u32.pow(micros.checked_ilog10().unwrap_or(0).saturating_sub(2));
        *self.counts.entry(micros / unit * unit).or_default() += 1;
        self.worst_us = self.worst_us.max(micros);
    }

    pub fn summary(&self) -> Option<MoveTimes> {
        let millis = |micros: u32| Millis(Duration::from_micros(micros.into()));
        Some(MoveTimes {
            median_ms: millis(self.percentile(50)?),
            p99_ms: millis(self.percentile(99)?),
            worst_ms: millis(self.worst_us),
        })
    }

    /// The least time that `percent` of the moves kept within.
    fn percentile(&self, percent: u64) -> Option<u32> {
        let rank = (self.counts.values().sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        self.counts.iter().find_map(|(&micros, count)| {
            seen += count;
            (seen >= rank).then_some(micros)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_keep_three_figures_and_the_worst_time_keeps_all() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.summary(), None);
        (1..=200).for_each(|rank| histogram.add(rank * 1001));
        let MoveTimes { median_ms, p99_ms, worst_ms } = histogram.summary().unwrap();
        assert_eq!([median_ms, p99_ms, worst_ms].map(|time| time.0.as_micros()), [100_000, 198_000, 200_200]);
    }
}
