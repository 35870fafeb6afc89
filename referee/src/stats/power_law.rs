//! Fits `cost = fixed + factor · size^exponent`. Without the fixed part, start-up would flatten the exponent.

/// Exponents are tried in hundredths, up to this.
const STEEPEST: u16 = 600;

/// The exponent with the least squared relative error. It takes three points, each a size and its cost.
pub fn exponent(points: &[(f64, f64)]) -> Option<f64> {
    let largest = points.iter().map(|(size, _)| *size).reduce(f64::max).filter(|_| points.len() >= 3)?;
    let fit = |hundredths: u16| {
        let exponent = f64::from(hundredths) / 100.0;
        let terms = points.iter().map(|(size, cost)| (1.0 / cost, (size / largest).powf(exponent) / cost));
        (exponent, least_error(&terms.collect::<Vec<_>>()))
    };
    (1..=STEEPEST).map(fit).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(exponent, _)| exponent)
}

/// The least sum of `(fixed · u + factor · v − 1)²` over the terms `(u, v)`, where `fixed` is not negative.
fn least_error(terms: &[(f64, f64)]) -> f64 {
    let sum = |of: &dyn Fn(f64, f64) -> f64| terms.iter().map(|&(u, v)| of(u, v)).sum::<f64>();
    let (uu, uv, vv) = (sum(&|u, _| u * u), sum(&|u, v| u * v), sum(&|_, v| v * v));
    let (all_u, all_v) = (sum(&|u, _| u), sum(&|_, v| v));
    let fixed = ((all_u * vv - all_v * uv) / (uu * vv - uv * uv)).max(0.0);
    let factor = (all_v - fixed * uv) / vv;
    sum(&|u, v| (fixed * u + factor * v - 1.0).powi(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `scipy.optimize.curve_fit` with `sigma` set to the costs gives 1.9945.
    #[test]
    fn the_exponent_agrees_with_scipy() {
        let points = [(500.0, 22.4), (1000.0, 31.0), (2000.0, 58.7), (4000.0, 184.0), (8000.0, 655.0)];
        assert_eq!(exponent(&points), Some(1.99));
        assert_eq!(exponent(&points[..2]), None);
    }

    #[test]
    fn a_fixed_cost_does_not_change_the_exponent() {
        for (fixed, expected) in [(0.0, 1.0), (0.0, 3.0), (50.0, 1.0), (50.0, 1.5)] {
            let points = [2.0, 8.0, 32.0, 128.0].map(|size: f64| (size, fixed + size.powf(expected)));
            assert_eq!(exponent(&points), Some(expected));
        }
    }
}
