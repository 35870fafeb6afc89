//! Student's t distribution, for whole degrees of freedom.
//! With `t = √ν · tan θ` its probabilities are finite sums (Abramowitz and Stegun, 26.7.3 and 26.7.4).

use std::f64::consts::FRAC_PI_2;

/// The `t` that a variable exceeds in size with probability `risk`.
pub fn critical_value(freedom: usize, risk: f64) -> f64 {
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        if central_mass(freedom, middle) < 1.0 - risk {
            low = middle;
        } else {
            high = middle;
        }
    }
    (freedom as f64).sqrt() * high.tan()
}

fn central_mass(freedom: usize, angle: f64) -> f64 {
    let (sine, cosine) = angle.sin_cos();
    let is_odd = freedom % 2 == 1;
    let (mut sum, mut term) = (0.0, if is_odd { cosine } else { 1.0 });
    for power in (freedom % 2..freedom.saturating_sub(1)).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { (angle + sine * sum) / FRAC_PI_2 } else { sine * sum }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `scipy.stats.t.ppf(1 - risk / 2, freedom)`, in SciPy 1.17.
    #[test]
    fn critical_values_agree_with_scipy() {
        for (freedom, risk, expected) in [
            (1, 0.05, 12.706204736),
            (1, 0.001, 636.619248769),
            (2, 0.05, 4.302652730),
            (3, 0.001, 12.923978637),
            (4, 0.05, 2.776445105),
            (9, 0.05, 2.262157163),
            (30, 0.001, 3.645958635),
            (1001, 0.05, 1.962336705),
        ] {
            let found = critical_value(freedom, risk);
            assert!((found - expected).abs() < 1e-7, "{freedom} {risk}: {found}");
        }
    }
}
