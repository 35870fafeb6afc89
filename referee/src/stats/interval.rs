//! A 95% interval for a level that is measured again and again, on several things at once.
//! It shrugs off outliers, and stays valid if the measuring stops as soon as it looks good.

use super::sample::{Sample, mean};
use super::student;

pub const RISK: f64 = 0.05;
/// The highest and the lowest fifth of each series are set aside.
const TRIMMED: f64 = 0.2;
const FIRST_LOOK: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub centre: f64,
    /// Half the width of the interval. One round gives none.
    pub margin: Option<f64>,
}

/// How the number of rounds was chosen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Plan {
    Fixed,
    /// By looking at the interval after 8, 16, 32, … rounds.
    Sequential,
}

impl Plan {
    pub fn looks_after(self, rounds: usize) -> bool {
        self == Self::Sequential && rounds >= FIRST_LOOK && rounds.is_power_of_two()
    }

    /// The chance that the interval after `rounds` may be wrong. Look `k` gets `1 / (k (k + 1))` of `in_all`,
    /// which sums to all of it. An end between two looks takes the place of the later one.
    fn risk(self, in_all: f64, rounds: usize) -> f64 {
        let look = f64::from(rounds.div_ceil(FIRST_LOOK).next_power_of_two().ilog2() + 1);
        match self {
            Self::Fixed => in_all,
            Self::Sequential => in_all / (look * (look + 1.0)),
        }
    }
}

/// The mean of the trimmed means of several series, each with a value per round.
///
/// The margin is Tukey and McLaughlin's: a t interval on values that are clamped to the untrimmed range. These
/// are averaged within each round first, so that what a round does to all series alike counts in full.
pub fn estimate(all_series: impl IntoIterator<Item = Vec<f64>>, plan: Plan) -> Option<Estimate> {
    estimate_at(RISK, all_series, plan)
}

/// As [`estimate`], with another chance that the interval is wrong.
pub fn estimate_at(
    risk: f64,
    all_series: impl IntoIterator<Item = Vec<f64>>,
    plan: Plan,
) -> Option<Estimate> {
    let (mut centres, mut round_sums) = (Vec::new(), Vec::new());
    let cut = |rounds: usize| (rounds as f64 * TRIMMED) as usize;
    for series in all_series {
        let sample = Sample::new(series.iter().copied());
        let kept = &sample.sorted()[cut(series.len())..series.len() - cut(series.len())];
        let (lowest, highest) = (*kept.first()?, *kept.last()?);
        centres.push(mean(kept.iter().copied()));
        round_sums.resize(series.len(), 0.0);
        for (sum, value) in round_sums.iter_mut().zip(series) {
            *sum += value.max(lowest).min(highest);
        }
    }
    let rounds = round_sums.len();
    let kept = rounds - 2 * cut(rounds);
    let margin = (rounds > 1).then(|| {
        let middle = mean(round_sums.iter().copied());
        let squares: f64 = round_sums.iter().map(|sum| (sum - middle).powi(2)).sum();
        let deviation = (squares / (rounds - 1) as f64).sqrt() / centres.len() as f64;
        student::critical_value(kept - 1, plan.risk(risk, rounds)) * deviation * (rounds as f64).sqrt()
            / kept as f64
    });
    (rounds > 0).then(|| Estimate { centre: mean(centres), margin })
}

#[cfg(test)]
mod tests {
    use super::super::sample::tests::{TIMES, assert_close};
    use super::*;

    fn bounds(all_series: &[&[f64]]) -> (f64, f64) {
        let Estimate { centre, margin } =
            estimate(all_series.iter().map(|s| s.to_vec()), Plan::Fixed).unwrap();
        (centre - margin.unwrap(), centre + margin.unwrap())
    }

    /// `scipy.stats.mstats.trimmed_mean_ci` and, where nothing is trimmed, `scipy.stats.t.interval`.
    #[test]
    fn intervals_agree_with_scipy() {
        for (times, low, high) in
            [(&TIMES[..], 9.82516742, 10.54149925), (&TIMES[..4], -1.20652001, 31.95652001)]
        {
            assert_close(bounds(&[times]).0, low);
            assert_close(bounds(&[times]).1, high);
        }
    }

    #[test]
    fn series_that_move_together_are_no_surer_than_one() {
        assert_close(bounds(&[&TIMES, &TIMES, &TIMES]).1, bounds(&[&TIMES]).1);
    }

    #[test]
    fn stopping_at_the_first_interval_that_misses_still_errs_under_5_times_in_100() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut time = move || random.f64() + random.f64() + if random.f64() < 0.1 { 20.0 } else { 0.0 };
        let errs = |_: &usize| {
            let differences: Vec<f64> = (0..256).map(|_| time() - time()).collect();
            (1..=256).filter(|&rounds| Plan::Sequential.looks_after(rounds)).any(|rounds| {
                let found = estimate([differences[..rounds].to_vec()], Plan::Sequential).unwrap();
                found.centre.abs() > found.margin.unwrap()
            })
        };
        let errors = (0..1000).filter(errs).count();
        assert!((10..=50).contains(&errors), "{errors} in 1000");
    }
}
