//! Figures that describe one solver's times: on a case or a suite, by the size of the case, and how far to trust them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Clock, Series, Timing};
use crate::model::Usage;
use crate::stats::sample::{self, Sample};

/// A solver's cost on one case or, summed within each round, on several.
#[derive(Debug, Clone, Copy)]
pub struct Figures {
    /// Median times, and the highest peak of memory.
    pub usage: Usage,
    /// Of the compared time.
    pub median: f64,
    /// Half the distance between the quartiles of the compared time, as a share of its median.
    pub spread: f64,
}

/// How a solver's time depends on the size of a case.
pub struct Growth {
    /// The geometric mean of the cases' median times, for each size.
    pub by_size: BTreeMap<usize, f64>,
    /// What one more unit of size multiplies the time by, on a fitted line.
    pub per_unit: Option<f64>,
}

impl Figures {
    pub fn of(cases: &[Series], compared: Clock) -> Self {
        let totals = |clock| {
            let mut totals = vec![0.0; cases.first().map_or(0, |series| series.wall_ms.len())];
            for series in cases {
                totals.iter_mut().zip(series.times(clock)).for_each(|(total, time)| *total += time);
            }
            Sample::new(totals)
        };
        let (wall, cpu) = (totals(Clock::Wall), totals(Clock::Cpu));
        let peak_kib = cases.iter().map(|series| series.peak_kib).max().unwrap_or(0);
        let compared = totals(compared);
        Self {
            usage: Usage { wall: duration(wall.median()), cpu: duration(cpu.median()), peak_kib },
            median: compared.median(),
            spread: compared.spread() / compared.median(),
        }
    }
}

impl Timing {
    /// A run that takes this many times its case's median is an outlier.
    pub const OUTLIER_FACTOR: f64 = 1.5;

    /// `sizes` are those of the cases, in their order.
    pub fn growth(&self, sizes: &[usize], clock: Clock) -> Growth {
        let mut medians: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for (&size, series) in sizes.iter().zip(&self.series) {
            medians.entry(size).or_default().push(Sample::new(series.times(clock)).median());
        }
        let times: Vec<(usize, f64)> =
            medians.into_iter().map(|(size, medians)| (size, sample::geometric_mean(medians))).collect();
        let points: Vec<(f64, f64)> = times.iter().map(|&(size, time)| (size as f64, time.ln())).collect();
        Growth {
            by_size: times.into_iter().map(|(size, time)| (size, (time * 1000.0).round() / 1000.0)).collect(),
            per_unit: sample::slope(&points).map(f64::exp),
        }
    }

    /// The share of its runs that were outliers.
    pub fn outlier_share(&self, clock: Clock) -> f64 {
        let share = |series: &Series| {
            Sample::new(series.times(clock)).outliers(Self::OUTLIER_FACTOR) as f64
                / series.wall_ms.len() as f64
        };
        sample::mean(self.series.iter().map(share))
    }

    /// On how many cases start-up is more than half of the median time.
    pub fn cases_ruled_by_startup(&self, clock: Clock) -> usize {
        let startup = self.startup_ms.unwrap_or_default().as_f64();
        self.series.iter().filter(|series| Sample::new(series.times(clock)).median() < 2.0 * startup).count()
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0).round() as u64)
}
