//! Results counted by game pair: one opening, played once from each side.
//! The two games share their luck, so the pair, not the game, is the independent trial.

use schemars::JsonSchema;
use serde::Serialize;

/// How many pairs gave a bot 0, ½, 1, 1½ and 2 points.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    /// The share of the points won, if any pair was played.
    pub fn score(self) -> Option<f64> {
        let points: f64 = self.outcomes().map(|(score, times)| score * times).sum();
        (self.count() > 0).then(|| points / f64::from(self.count()))
    }

    /// How badly a true score, strictly between 0 and 1, explains these pairs: the log-likelihood of the
    /// likeliest of all distributions over the five outcomes, less that of the likeliest with this mean.
    ///
    /// By Lagrange duality that is the maximum over `t` of `Σ times · ln(1 + t · (score − mean))`, which is
    /// concave. The ends of `t`'s range stand for giving weight to an outcome that has not been seen.
    pub fn misfit(self, mean: f64) -> f64 {
        let offsets = || self.outcomes().map(|(score, times)| (score - mean, times));
        let rising =
            |t: f64| offsets().map(|(offset, times)| times * offset / (1.0 + t * offset)).sum::<f64>() > 0.0;
        let t = boundary(-1.0 / (1.0 - mean), 1.0 / mean, rising);
        offsets().map(|(offset, times)| times * (t * offset).ln_1p()).sum()
    }

    /// Each score per game that some pair had, and how many had it.
    fn outcomes(self) -> impl Iterator<Item = (f64, f64)> {
        let seen = (0u8..).zip(self.0).filter(|&(_, times)| times > 0);
        seen.map(|(half_points, times)| (f64::from(half_points) / 4.0, f64::from(times)))
    }
}

/// The point between `inside` and `outside` at which `holds` stops holding, by bisection.
pub fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside.midpoint(outside)
}

#[cfg(test)]
impl Pairs {
    /// Adds a simulated pair between bots whose true score is `score`. A fifth of the openings decide both
    /// games for one side, and a fifth of the other games are drawn.
    pub fn simulate_one(&mut self, score: f64, random: &mut fastrand::Rng) {
        let win = 0.4 + (score - 0.5) / 0.8;
        let lopsided = random.f64() < 0.2;
        let mut game = || match random.f64() {
            luck if luck < win => 2,
            luck => usize::from(luck < win + 0.2),
        };
        self.0[if lopsided { 2 } else { game() + game() }] += 1;
    }
}
