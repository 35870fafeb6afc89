//! Figures that describe one solver's times: on a case or a suite, and how far to trust them.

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

impl Figures {
    pub fn of(cases: &[Series], compared: Clock) -> Self {
        let totals = |clock| Sample::new(Series::totals(cases, clock));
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
