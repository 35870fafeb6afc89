//! What describes a list of measurements: its middle, its spread, its outliers and its trend.

/// Measurements in rising order. Every figure of an empty sample is zero.
pub struct Sample(Vec<f64>);

impl Sample {
    pub fn new(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }

    pub fn sorted(&self) -> &[f64] {
        &self.0
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Half the distance between the quartiles.
    pub fn spread(&self) -> f64 {
        (self.quantile(0.75) - self.quantile(0.25)) / 2.0
    }

    /// How many values are more than `factor` times the median.
    pub fn outliers(&self, factor: f64) -> usize {
        let fence = self.median() * factor;
        self.0.iter().filter(|&&value| value > fence).count()
    }

    /// Interpolates between the two nearest values.
    fn quantile(&self, share: f64) -> f64 {
        let place = self.0.len().saturating_sub(1) as f64 * share;
        let at = |place: f64| self.0.get(place as usize).copied().unwrap_or_default();
        at(place.floor()) + (at(place.ceil()) - at(place.floor())) * place.fract()
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / f64::max(count, 1.0)
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(values.into_iter().map(f64::ln)).exp()
}

/// The slope of the least-squares line through `points`, unless they all have the same x.
pub fn slope(points: &[(f64, f64)]) -> Option<f64> {
    let centre = mean(points.iter().map(|(x, _)| *x));
    let variance = mean(points.iter().map(|(x, _)| (x - centre).powi(2)));
    (variance > 0.0).then(|| mean(points.iter().map(|(x, y)| (x - centre) * y)) / variance)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub const TIMES: [f64; 10] = [10.2, 9.8, 10.5, 31.0, 10.1, 9.9, 10.4, 10.0, 12.5, 9.6];

    #[track_caller]
    pub fn assert_close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-7, "{found} is not {expected}");
    }

    /// `numpy.percentile`, `scipy.stats.gmean` and `scipy.stats.linregress`, in SciPy 1.17.
    #[test]
    fn descriptions_agree_with_scipy() {
        let sample = Sample::new(TIMES);
        assert_close(sample.median(), 10.15);
        assert_close(sample.spread(), (10.475 - 9.925) / 2.0);
        assert_close(geometric_mean(TIMES.into_iter().chain([10.3])), 11.389105127);
        assert_close(slope(&[(2.0, 1.0), (3.0, 2.5), (5.0, 2.9), (8.0, 7.1)]).unwrap(), 0.954761905);
    }

    #[test]
    fn only_values_far_above_the_median_are_outliers() {
        assert_eq!(Sample::new(TIMES).outliers(1.5), 1);
    }
}
