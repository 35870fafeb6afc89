//! A score as a difference in Elo, with a 95% interval.
//! The interval is a likelihood-ratio one, so it stays honest after a whitewash or a run of equal pairs.

use schemars::JsonSchema;
use serde::Serialize;

use super::trials::{Trials, boundary};

/// Half the 95th percentile of χ² with one degree of freedom.
const LARGEST_PLAUSIBLE_MISFIT: f64 = 3.841_458_820_694_124 / 2.0;

/// Elo above the opponents. A value is absent where it is unbounded, because every game went one way.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Elo {
    pub estimate: Option<f64>,
    /// The lower end of the 95% interval.
    pub low: Option<f64>,
    /// The upper end of the 95% interval.
    pub high: Option<f64>,
}

impl Elo {
    /// `None` until there is a trial.
    pub fn of(trials: &Trials) -> Option<Self> {
        let score = trials.score()?;
        let end_towards = |extreme: f64| {
            let plausible = |mean| trials.misfit(mean) <= LARGEST_PLAUSIBLE_MISFIT;
            if score == extreme { None } else { from_score(boundary(score, extreme, plausible)) }
        };
        Some(Self { estimate: from_score(score), low: end_towards(0.0), high: end_towards(1.0) })
    }
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn from_score(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(pairs: [u32; 5]) -> [Option<f64>; 3] {
        let Elo { estimate, low, high } = Elo::of(&Trials::of_pairs(pairs)).unwrap();
        [low, estimate, high].map(|elo| elo.map(|elo| (elo * 100.0).round() / 100.0))
    }

    /// SciPy's values come from maximising the likelihood over the five probabilities directly, with SLSQP.
    #[test]
    fn intervals_agree_with_scipy() {
        assert_eq!(rounded([5, 12, 40, 28, 15]), [26.61, 63.23, 100.13].map(Some));
        assert_eq!(rounded([410, 950, 2300, 1010, 450]), [-0.14, 4.75, 9.64].map(Some));
        assert_eq!(rounded([0, 0, 30, 0, 0]), [-21.57, 0.00, 21.57].map(Some));
        assert_eq!(rounded([3, 0, 9, 0, 1]), [-170.82, -53.88, 54.99].map(Some));
    }

    /// Twenty wins in twenty have the likelihood `score²⁰`, so the lowest plausible score is `e^(−1.9207/20)`.
    #[test]
    fn a_whitewash_has_a_lower_bound_and_no_other() {
        assert_eq!(rounded([0, 0, 0, 0, 20]), [Some(398.62), None, None]);
        assert_eq!(rounded([20, 0, 0, 0, 0]), [None, None, Some(-398.62)]);
        assert_eq!(Elo::of(&Trials::default()), None);
    }

    #[test]
    fn the_interval_holds_the_true_elo_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let mut pairs = Trials::default();
            (0..50).for_each(|_| pairs.simulate_one(expected_score(60.0), &mut random));
            let elo = Elo::of(&pairs).unwrap();
            (elo.low.unwrap()..elo.high.unwrap()).contains(&60.0)
        };
        let covered = (0..1000).filter(covers).count();
        assert!((930..=970).contains(&covered), "{covered} of 1000");
    }
}
