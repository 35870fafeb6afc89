//! How a solver's time depends on the size of a case.

use std::collections::BTreeMap;

use super::{Bench, Clock, Timing};
use crate::stats::power_law;
use crate::stats::sample::{self, Sample};

/// The largest input must be this many times the smallest, and in three sizes, for growth to mean something.
const LEAST_SPAN: f64 = 3.0;
const FEWEST_SIZES: usize = 3;
const MOST_SIZES: f64 = 12.0;
/// Inputs of one shape differ by less than this factor, in the lengths of their numbers.
const SAME_SIZE: f64 = 1.15;
/// A time that grows by less is mostly start-up.
const LEAST_RISE: f64 = 1.5;

pub struct Growth {
    /// The geometric mean of the cases' median times, for each size.
    pub by_size: BTreeMap<usize, f64>,
}

impl Timing {
    /// `sizes` are those of the cases, in their order.
    pub fn growth(&self, sizes: &[usize], clock: Clock) -> Growth {
        let mut medians: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for (&size, series) in sizes.iter().zip(&self.series) {
            medians.entry(size).or_default().push(Sample::new(series.times(clock)).median());
        }
        let to_microseconds = |time: f64| (time * 1000.0).round() / 1000.0;
        let time = |(size, medians)| (size, to_microseconds(sample::geometric_mean(medians)));
        Growth { by_size: medians.into_iter().map(time).collect() }
    }
}

impl Growth {
    /// What one more unit of size multiplies the time by, on a fitted line.
    pub fn per_unit(&self) -> Option<f64> {
        sample::slope(&self.points().map(|(size, time)| (size, time.ln())).collect::<Vec<_>>()).map(f64::exp)
    }

    /// The power of the size with which the time grows, if it grows enough to tell.
    pub fn exponent(&self) -> Option<f64> {
        let points: Vec<_> = self.points().collect();
        let rises = points.last()?.1 >= LEAST_RISE * points.first()?.1;
        power_law::exponent(&points).filter(|_| rises)
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.by_size.iter().map(|(&size, &time)| (size as f64, time))
    }
}

impl Bench {
    /// The size of each timed case's input, where those of about one size get their mean.
    /// `None` unless they span enough to show growth.
    pub fn input_sizes(&self) -> Option<Vec<usize>> {
        let series = &self.timings.first()?.series;
        let bytes = series.iter().map(|series| Some((*self.input_bytes.get(&series.case)?).max(1) as f64));
        let bytes: Vec<f64> = bytes.collect::<Option<_>>()?;
        let sample = Sample::new(bytes.iter().copied());
        let mut rest = sample.sorted();
        let span = rest.last()? / rest.first()?;
        let width = span.powf(1.0 / MOST_SIZES).max(SAME_SIZE);
        // The largest of each class, and its mean.
        let mut classes = Vec::new();
        while let Some(smallest) = rest.first() {
            let class;
            (class, rest) = rest.split_at(rest.partition_point(|size| *size <= smallest * width));
            classes.push((*class.last()?, sample::geometric_mean(class.iter().copied()).round() as usize));
        }
        let size_of = |bytes: &f64| classes[classes.partition_point(|(largest, _)| largest < bytes)].1;
        (span >= LEAST_SPAN && classes.len() >= FEWEST_SIZES).then(|| bytes.iter().map(size_of).collect())
    }
}
