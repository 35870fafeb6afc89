//! The mean of differences that were each measured once, such as two solvers' scores case by case.

use super::interval::{Estimate, RISK};
use super::sample::mean;
use super::student;

/// How many standard errors a difference must span for a 95% interval to find it 4 times in 5.
const ERRORS_TO_FIND: f64 = 2.801_585_218;

pub struct Differences {
    count: usize,
    mean: f64,
    /// One difference has none.
    deviation: Option<f64>,
}

impl Differences {
    /// `None` if there are none.
    pub fn of(values: &[f64]) -> Option<Self> {
        let (count, mean) = (values.len(), mean(values.iter().copied()));
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        (count > 0).then(|| Self {
            count,
            mean,
            deviation: (count > 1).then(|| (squares / (count - 1) as f64).sqrt()),
        })
    }

    /// Student's 95% interval.
    pub fn estimate(&self) -> Estimate {
        let margin = |deviation| {
            student::critical_value(self.count - 1, RISK) * deviation / (self.count as f64).sqrt()
        };
        Estimate { centre: self.mean, margin: self.deviation.map(margin) }
    }

    /// How many more would probably tell the mean from 0, if it and the spread stay as they look.
    pub fn more_needed(&self) -> Option<usize> {
        let (count, deviation) = (self.count as f64, self.deviation.filter(|_| self.mean != 0.0)?);
        // The 2 allows for the deviation's being an estimate.
        let in_all = (ERRORS_TO_FIND * deviation / self.mean).powi(2) + 2.0;
        Some((in_all - count).ceil().max(1.0) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::tests::assert_close;
    use super::*;

    /// `scipy.stats.ttest_1samp(values, 0).confidence_interval()`.
    #[test]
    fn the_interval_agrees_with_scipy() {
        let Estimate { centre, margin } =
            Differences::of(&[1.2, -0.4, 3.1, 0.0, 2.2, -1.5, 0.7, 1.9]).unwrap().estimate();
        assert_close(centre - margin.unwrap(), -0.360781006);
        assert_close(centre + margin.unwrap(), 2.160781006);
    }

    #[test]
    fn the_cases_that_it_asks_for_find_the_difference_about_4_times_in_5() {
        let seen: Vec<f64> = (0..11).map(|step| f64::from(step - 5) + 0.8).collect();
        let in_all = seen.len() + Differences::of(&seen).unwrap().more_needed().unwrap();
        let mut random = fastrand::Rng::with_seed(3);
        let finds = |_: &usize| {
            let drawn: Vec<f64> = (0..in_all).map(|_| seen[random.usize(..seen.len())]).collect();
            let Estimate { centre, margin } = Differences::of(&drawn).unwrap().estimate();
            centre > margin.unwrap()
        };
        let found = (0..500).filter(finds).count();
        assert!((375..=445).contains(&found), "{found} in 500");
    }
}
