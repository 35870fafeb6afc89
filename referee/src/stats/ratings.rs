//! Ratings on one scale for bots that did not all meet: the Bradley–Terry model, by maximum likelihood.
//! The intervals are cluster-robust, with a trial as the cluster, since the results of one seed are not independent.
//!
//! Each bot is also given one draw against a bot rated 0. That keeps a whitewash finite, and joins up bots that
//! no chain of games connects.

use std::f64::consts::LN_10;

use super::elo::Elo;
use super::student::critical_value;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 200;
const TOLERANCE: f64 = 1e-9;

/// Some results between two bots.
#[derive(Debug, Clone, Copy)]
pub struct Meeting {
    pub bots: [usize; 2],
    pub results: f64,
    /// Those that the first won, with half for a draw.
    pub points: f64,
}

/// The likeliest strengths, in logits, and how far the trials so far pull at them.
pub struct Ratings {
    meetings: Vec<Meeting>,
    strengths: Vec<f64>,
    has_played: Vec<bool>,
    curvature: Curvature,
    variances: Vec<f64>,
    trials: usize,
}

/// The negated second derivatives of the log-likelihood: a sparse matrix, since a class is too large for a dense one.
#[derive(Default)]
struct Curvature {
    diagonal: Vec<f64>,
    links: Vec<([usize; 2], f64)>,
}

impl Ratings {
    /// By Newton's method. `meetings` are the sums over all trials.
    pub fn fit(bots: usize, meetings: Vec<Meeting>) -> Self {
        let mut has_played = vec![false; bots];
        meetings.iter().flat_map(|meeting| meeting.bots).for_each(|bot| has_played[bot] = true);
        let (strengths, variances) = (vec![0.0; bots], vec![0.0; bots]);
        let mut fit =
            Self { meetings, strengths, has_played, curvature: Curvature::default(), variances, trials: 0 };
        for _ in 0..MOST_STEPS {
            fit.curvature = fit.curvature();
            let step = fit.curvature.solve(fit.surprise(&fit.meetings, fit.surprise_of_the_draws()));
            let longest = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
            // A long step could overshoot to where the likelihood is flat.
            add_scaled(&mut fit.strengths, &step, longest.max(1.0).recip());
            if longest < TOLERANCE {
                break;
            }
        }
        fit.add_pull(fit.surprise_of_the_draws());
        fit
    }

    pub fn add_trial(&mut self, meetings: &[Meeting]) {
        self.trials += 1;
        self.add_pull(self.surprise(meetings, vec![0.0; self.strengths.len()]));
    }

    /// Each bot's Elo above the mean of all, if it has played. One trial gives no interval.
    pub fn finish(self) -> Vec<Option<Elo>> {
        let trials = self.trials as f64;
        let spread = (self.trials > 1).then(|| critical_value(self.trials - 1, 0.05));
        let rating = |(bot, strength): (usize, f64)| {
            // Trials that all agree do not show that the next would. One that did not would move a rating this far.
            let error = (self.variances[bot] * trials / (trials - 1.0)).sqrt().max(2.0 / trials);
            let end = |side: f64| spread.map(|spread| ELO_PER_LOGIT * (strength + side * spread * error));
            let estimate = Some(ELO_PER_LOGIT * strength);
            self.has_played[bot].then(|| Elo { estimate, low: end(-1.0), high: end(1.0) })
        };
        self.centred(self.strengths.clone()).into_iter().enumerate().map(rating).collect()
    }

    fn add_pull(&mut self, surprise: Vec<f64>) {
        let pull = self.centred(self.curvature.solve(surprise));
        self.variances.iter_mut().zip(pull).for_each(|(variance, pull)| *variance += pull * pull);
    }

    /// Adds to `sums` each bot's points above those expected, which is the slope of the log-likelihood.
    fn surprise(&self, meetings: &[Meeting], mut sums: Vec<f64>) -> Vec<f64> {
        for &Meeting { bots: [one, other], results, points } in meetings {
            let excess = points - results * chance(self.strengths[one] - self.strengths[other]);
            sums[one] += excess;
            sums[other] -= excess;
        }
        sums
    }

    fn surprise_of_the_draws(&self) -> Vec<f64> {
        self.strengths.iter().map(|&strength| 0.5 - chance(strength)).collect()
    }

    fn curvature(&self) -> Curvature {
        let variance = |lead: f64| chance(lead) * chance(-lead);
        let mut diagonal: Vec<f64> = self.strengths.iter().map(|&strength| variance(strength)).collect();
        let link = |&Meeting { bots: bots @ [one, other], results, .. }: &Meeting| {
            let weight = results * variance(self.strengths[one] - self.strengths[other]);
            bots.iter().for_each(|&bot| diagonal[bot] += weight);
            (bots, weight)
        };
        let links = self.meetings.iter().map(link).collect();
        Curvature { diagonal, links }
    }

    fn centred(&self, values: Vec<f64>) -> Vec<f64> {
        let counted = || values.iter().zip(&self.has_played).filter(|(_, has_played)| **has_played);
        let mean = counted().map(|(value, _)| value).sum::<f64>() / counted().count() as f64;
        values.iter().map(|value| value - mean).collect()
    }
}

impl Curvature {
    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> =
            self.diagonal.iter().zip(vector).map(|(own, value)| own * value).collect();
        for &([one, other], weight) in &self.links {
            product[one] -= weight * vector[other];
            product[other] -= weight * vector[one];
        }
        product
    }

    /// The vector that it maps to `residual`, by conjugate gradients scaled by the diagonal.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let scaled = |vector: &[f64]| Vec::from_iter(vector.iter().zip(&self.diagonal).map(|(v, d)| v / d));
        let (mut solution, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
        let mut size = dot(&residual, &direction);
        let enough = size * TOLERANCE * TOLERANCE;
        for _ in 0..MOST_STEPS + residual.len() {
            if size <= enough {
                break;
            }
            let image = self.times(&direction);
            let length = size / dot(&direction, &image);
            add_scaled(&mut solution, &direction, length);
            add_scaled(&mut residual, &image, -length);
            let mut next = scaled(&residual);
            let next_size = dot(&residual, &next);
            add_scaled(&mut next, &direction, next_size / size);
            (direction, size) = (next, next_size);
        }
        solution
    }
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add_scaled(sum: &mut [f64], vector: &[f64], factor: f64) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each game is its bots from the best to the worst.
    fn rate(bots: usize, trials: &[Vec<Vec<usize>>]) -> Vec<[f64; 3]> {
        let meetings = |games: &Vec<Vec<usize>>| {
            let mut meetings = Vec::new();
            for order in games {
                for (place, &bot) in order.iter().enumerate() {
                    let beat = |&other| Meeting { bots: [bot, other], results: 1.0, points: 1.0 };
                    meetings.extend(order[place + 1..].iter().map(beat));
                }
            }
            meetings
        };
        let mut ratings = Ratings::fit(bots, trials.iter().flat_map(meetings).collect());
        trials.iter().for_each(|games| ratings.add_trial(&meetings(games)));
        let figures =
            |elo: Elo| [elo.low, elo.estimate, elo.high].map(|elo| (elo.unwrap() * 10.0).round() / 10.0);
        ratings.finish().into_iter().flatten().map(figures).collect()
    }

    /// statsmodels 0.15 fitted a binomial GLM with a row for each two bots of a game and for each added draw, and
    /// `cov_type="cluster"` by seed. Its covariance was centred, and scaled by 12/11 and by Student's t.
    #[test]
    fn ratings_and_intervals_agree_with_statsmodels() {
        let seeds = "012 013 023, 102 031 203, 021 013 302, 210 130 230, 012 103 023, 120 310 032, \
                     012 013 023, 201 301 320, 102 013 203, 012 031 023, 021 103 032, 120 130 230";
        let game = |order: &str| order.bytes().map(|digit| usize::from(digit - b'0')).collect();
        let trials: Vec<_> =
            seeds.split(',').map(|seed| seed.split_whitespace().map(game).collect()).collect();
        assert_eq!(
            rate(4, &trials),
            [[-65.4, 67.1, 199.6], [-57.2, 36.9, 131.1], [-97.8, -21.7, 54.4], [-196.1, -82.3, 31.4]]
        );
    }

    #[test]
    fn a_whitewash_is_finite_and_a_bot_without_a_game_has_no_rating() {
        let [[low, best, high], [_, worst, _]] = rate(3, &vec![vec![vec![0, 1]]; 20])[..] else { panic!() };
        assert!(0.0 < low && best == -worst && high < 1000.0, "{low} {best} {high}");
    }

    /// A seed's three games are the same, so intervals over games would be far too narrow.
    #[test]
    fn the_interval_holds_the_true_rating_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let mut trial = || {
                // With Gumbel noise, each two bots of an order follow the model.
                let form = [60.0, 0.0, -60.0].map(|elo| elo / ELO_PER_LOGIT - (-random.f64().ln()).ln());
                let mut order = vec![0, 1, 2];
                order.sort_by(|&one, &other| form[other].total_cmp(&form[one]));
                vec![order; 3]
            };
            let [low, _, high] = rate(3, &Vec::from_iter((0..40).map(|_| trial())))[0];
            (low..high).contains(&60.0)
        };
        let covered = (0..300).filter(covers).count();
        assert!((274..=296).contains(&covered), "{covered} of 300");
    }
}
