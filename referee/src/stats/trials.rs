//! A bot's scores counted by trial: one seed, played once from each seat.
//! Those games share their luck, so the seed, not the game, is what is independent.

/// Each share of the points that some trial gave, in rising order, and how many gave it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trials(Vec<(f64, u32)>);

const SCORES_OF_A_PAIR: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

impl Extend<f64> for Trials {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, scores: I) {
        for score in scores {
            match self.0.binary_search_by(|(seen, _)| seen.total_cmp(&score)) {
                Ok(place) => self.0[place].1 += 1,
                Err(place) => self.0.insert(place, (score, 1)),
            }
        }
    }
}

impl Trials {
    pub fn count(&self) -> u32 {
        self.0.iter().map(|(_, times)| times).sum()
    }

    /// The mean share of the points, if there was any trial.
    pub fn score(&self) -> Option<f64> {
        let points: f64 = self.outcomes().map(|(score, times)| score * times).sum();
        (self.count() > 0).then(|| points / f64::from(self.count()))
    }

    /// For trials of two games each: how many gave 0, ½, 1, 1½ and 2 points.
    pub fn as_pairs(&self) -> [u32; 5] {
        SCORES_OF_A_PAIR.map(|score| self.0.iter().find(|seen| seen.0 == score).map_or(0, |seen| seen.1))
    }

    /// How badly a true score, strictly between 0 and 1, explains these trials: the log-likelihood of the
    /// likeliest of all distributions of scores, less that of the likeliest with this mean.
    ///
    /// By Lagrange duality that is the maximum over `t` of `Σ times · ln(1 + t · (score − mean))`, which is
    /// concave. The ends of `t`'s range stand for giving weight to an outcome that has not been seen.
    pub fn misfit(&self, mean: f64) -> f64 {
        let offsets = || self.outcomes().map(|(score, times)| (score - mean, times));
        let rising =
            |t: f64| offsets().map(|(offset, times)| times * offset / (1.0 + t * offset)).sum::<f64>() > 0.0;
        let t = boundary(-1.0 / (1.0 - mean), 1.0 / mean, rising);
        offsets().map(|(offset, times)| times * (t * offset).ln_1p()).sum()
    }

    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(|&(score, times)| (score, f64::from(times)))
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
impl Trials {
    pub fn of_pairs(pairs: [u32; 5]) -> Self {
        Self(SCORES_OF_A_PAIR.into_iter().zip(pairs).filter(|&(_, times)| times > 0).collect())
    }

    /// Adds a simulated pair between bots whose true score is `score`. A fifth of the openings decide both
    /// games for one side, and a fifth of the other games are drawn.
    pub fn simulate_one(&mut self, score: f64, random: &mut fastrand::Rng) {
        let win = 0.4 + (score - 0.5) / 0.8;
        let lopsided = random.f64() < 0.2;
        let mut game = || match random.f64() {
            luck if luck < win => 2,
            luck => usize::from(luck < win + 0.2),
        };
        self.extend([SCORES_OF_A_PAIR[if lopsided { 2 } else { game() + game() }]]);
    }
}
