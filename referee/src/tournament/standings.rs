//! The standings and the cross table: a pure function of a tournament's setup and games.
//! Games are counted in the order of their numbers, so how they were spread over jobs or shards changes nothing.

use std::collections::BTreeMap;
use std::io;

use schemars::JsonSchema;
use serde::Serialize;

use super::scoreboard::Scoreboard;
use super::times::MoveTimes;
use super::{Fault, Game, GameLog, Setup, ratings};
use crate::model::Millis;
use crate::stats::elo::Elo;
use crate::stats::ratings::Meeting;
use crate::stats::sprt::Evidence;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Standings {
    /// In the order of `setup.bots`.
    pub bots: Vec<Standing>,
    /// The cross table: one entry for each two bots that have met.
    pub pairings: Vec<Pairing>,
    /// The test as it stood when it first reached a bound, or else after the last pair.
    pub sprt: Option<Evidence>,
    /// The games for which an outside referee gave no result. They count for nobody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unjudged: Option<Occurrences>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Standing {
    pub name: String,
    /// Against all of its opponents together.
    pub tally: GameTally,
    /// Its Bradley–Terry rating above the mean of all bots, in a class or where three or more play a game for more than two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Elo>,
    /// The games that it lost by a fault of its program, by cause.
    pub forfeits: BTreeMap<Fault, Occurrences>,
    /// Of its first answer in each game, which includes starting the program.
    pub first_move_times: Option<MoveTimes>,
    /// Of its later answers.
    pub move_times: Option<MoveTimes>,
    /// Its answers that were over the limit on the wall clock, but not once its waiting was taken off.
    pub forgiven: Forgiven,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Forgiven {
    pub moves: u64,
    /// The games that have such a move, each of which the plain wall clock would have ended.
    pub games: u32,
    /// The longest of them on the wall clock.
    pub worst_ms: Option<Millis>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Occurrences {
    pub games: u32,
    /// The number of the first such game.
    pub first: u32,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Pairing {
    /// Indices in `setup.bots`, the lower first.
    pub bots: [usize; 2],
    /// Each one's results against the other.
    pub tallies: [GameTally; 2],
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct GameTally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The share of the points, from 0 to 1, with half a point for a draw. Null before the first game.
    pub score: Option<f64>,
    /// In a game for two: how many pairs of games, on one seed, gave 0, ½, 1, 1½ and 2 points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairs: Option<[u32; 5]>,
    /// From the seeds that were played from every seat. Null before the first.
    pub elo: Option<Elo>,
}

impl Standing {
    /// What the reports show.
    pub fn elo(&self) -> Option<Elo> {
        self.rating.or(self.tally.elo)
    }
}

impl Pairing {
    fn meeting(&self) -> Meeting {
        let [wins, draws, losses] =
            [self.tallies[0].wins, self.tallies[0].draws, self.tallies[0].losses].map(f64::from);
        Meeting { bots: self.bots, results: wins + draws + losses, points: wins + draws / 2.0 }
    }
}

impl Standings {
    pub fn of<G: Game>(setup: &Setup<G>, games: &GameLog<G::Record>) -> io::Result<Self> {
        let fixtures = setup.fixtures();
        let mut scoreboard = Scoreboard::new(setup, &fixtures);
        for game in games.iter() {
            scoreboard.add(&game?);
        }
        let mut standings = scoreboard.standings();
        if setup.needs_ratings() {
            let totals = standings.pairings.iter().map(Pairing::meeting).collect();
            let ratings = ratings::rate(setup.bots.len(), totals, &fixtures, games)?;
            standings.bots.iter_mut().zip(ratings).for_each(|(bot, rating)| bot.rating = rating);
        }
        Ok(standings)
    }

    /// The bots with their indices, the best first.
    pub fn ranked(&self) -> Vec<(usize, &Standing)> {
        let mut ranked: Vec<_> = self.bots.iter().enumerate().collect();
        let score = |standing: &Standing| {
            standing.rating.and_then(|rating| rating.estimate).or(standing.tally.score).unwrap_or(f64::MIN)
        };
        ranked.sort_by(|(_, one), (_, other)| score(other).total_cmp(&score(one)));
        ranked
    }

    /// A cell of the cross table, if the two have met.
    pub fn between(&self, bot: usize, opponent: usize) -> Option<&GameTally> {
        let bots = [bot.min(opponent), bot.max(opponent)];
        let index = self.pairings.binary_search_by_key(&bots, |pairing| pairing.bots).ok()?;
        Some(&self.pairings[index].tallies[usize::from(bot > opponent)])
    }
}
