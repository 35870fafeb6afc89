//! The sequential probability ratio test: play until the trials favour one of two Elo differences enough.
//! This is the generalised test that chess engine testers use, over the scores that a seed can give.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::elo::expected_score;
use super::trials::Trials;

/// A test of whether the first bot is `elo0` or `elo1` above the second.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when the truth is `elo0`.
    pub alpha: f64,
    /// The chance of accepting `elo0` when the truth is `elo1`.
    pub beta: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Hypothesis {
    /// The difference is `elo0` or less, rather than `elo1`.
    H0,
    /// The difference is `elo1` or more, rather than `elo0`.
    H1,
}

/// Where a test stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Evidence {
    /// The seeds that it has weighed: with two players, pairs of games.
    pub pairs: u32,
    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub llr: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub fn check(self) -> Result<Self, &'static str> {
        if !(-1000.0 <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= 1000.0) {
            return Err("elo0 must be below elo1, and both between -1000 and 1000");
        }
        if ![self.alpha, self.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err("alpha and beta must be above 0 and below 0.5");
        }
        Ok(self)
    }

    /// Wald's bounds: the ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn weigh(self, trials: &Trials) -> Evidence {
        let llr = trials.misfit(expected_score(self.elo0)) - trials.misfit(expected_score(self.elo1));
        let (lower, upper) = self.bounds();
        let accepted = (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1));
        Evidence { pairs: trials.count(), llr, accepted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: Sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05 };

    /// SciPy's values come from maximising each hypothesis's likelihood directly, with SLSQP.
    #[test]
    fn ratios_agree_with_scipy() {
        for (pairs, expected) in [
            ([5, 12, 40, 28, 15], 1.5586),
            ([410, 950, 2300, 1010, 450], -0.4006),
            ([0, 0, 30, 0, 0], -0.8759),
            ([3, 0, 9, 0, 1], -0.2011),
        ] {
            let llr = USUAL.weigh(&Trials::of_pairs(pairs)).llr;
            assert!((llr - expected).abs() < 1e-3, "{pairs:?} gave {llr}");
        }
    }

    #[test]
    fn one_lucky_pair_decides_nothing() {
        assert_eq!(USUAL.weigh(&Trials::of_pairs([0, 0, 0, 0, 1])).accepted, None);
        assert_eq!(USUAL.weigh(&Trials::of_pairs([0, 0, 1, 0, 0])).accepted, None);
    }

    #[test]
    fn simulated_tests_err_about_as_often_as_they_promise_and_no_more() {
        let test = Sprt { elo0: 0.0, elo1: 60.0, alpha: 0.05, beta: 0.1 };
        let mut random = fastrand::Rng::with_seed(1);
        let mut run = |true_elo| {
            let mut pairs = Trials::default();
            loop {
                pairs.simulate_one(expected_score(true_elo), &mut random);
                if let Some(accepted) = test.weigh(&pairs).accepted {
                    return accepted;
                }
            }
        };
        let false_gains = (0..1000).filter(|_| run(test.elo0) == Hypothesis::H1).count();
        let missed_gains = (0..1000).filter(|_| run(test.elo1) == Hypothesis::H0).count();
        // The upper ends are three standard errors above the promise; the lower ones catch a test that is too timid.
        assert!((20..=70).contains(&false_gains), "{false_gains} of 1000");
        assert!((50..=128).contains(&missed_gains), "{missed_gains} of 1000");
    }
}
