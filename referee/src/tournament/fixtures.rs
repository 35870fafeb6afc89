//! Who plays whom, on which seed and in which seats.
//! A game's number alone tells all of that, so shards need no coordination.
//!
//! A *pairing* is the bots that meet in a game. A *rotation* is their games on one seed, in which each has each
//! seat once. A *round* is every pairing's rotation on one seed, so a tournament that stops early is still balanced.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::setup::Run;
use crate::store::Shard;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Schedule {
    /// Every bot meets every other.
    RoundRobin,
    /// The first bot meets each of the others.
    Gauntlet,
    /// The last bots are opponents, and each student meets each of them alone.
    Class {
        opponents: usize,
        /// Whether students also meet each other: on each seed, different ones.
        classmates: bool,
    },
}

/// A game that is yet to be played.
#[derive(Debug, Clone, PartialEq)]
pub struct Fixture {
    /// From 1.
    pub number: u32,
    pub seed: i64,
    /// The bot in each seat.
    pub players: Vec<usize>,
}

pub struct Fixtures {
    /// One with a single bot is a student, whose classmates change with the round.
    pub(super) pairings: Vec<Vec<usize>>,
    pub(super) ring: Ring,
    pub(super) seats: u32,
    pub(super) games_per_pairing: u32,
    pub(super) runs: Vec<Run>,
}

/// A class in a circle. In each round, a student meets those who stand one stride on, two strides on, and so on.
/// So games grow with the size of the class and not with its square, and enough rounds let all meet all.
pub(super) struct Ring {
    students: usize,
    /// Those that bring nobody to a game twice.
    strides: Vec<usize>,
}

impl Ring {
    pub(super) fn new(students: usize, seats: usize) -> Self {
        let is_fit = |stride: &usize| (1..seats).all(|step| !(step * stride).is_multiple_of(students));
        Self { students, strides: (1..students).filter(is_fit).collect() }
    }

    fn group(&self, student: usize, round: u32, seats: u32) -> Vec<usize> {
        let stride = self.strides[round as usize % self.strides.len()];
        (0..seats as usize).map(|step| (student + step * stride) % self.students).collect()
    }
}

impl Schedule {
    /// If there are more seats than bots, the first bot has one and the others share the rest.
    pub(super) fn pairings(self, bots: usize, seats: usize) -> Box<dyn Iterator<Item = Vec<usize>>> {
        if let Self::Class { opponents, classmates } = self {
            let students = bots.saturating_sub(opponents);
            let alone = move |student| {
                (students..bots).map(move |other| [vec![student], vec![other; seats - 1]].concat())
            };
            let hosts = (0..students).filter(move |_| classmates && students >= seats);
            return Box::new((0..students).flat_map(alone).chain(hosts.map(|student| vec![student])));
        }
        let shared = (bots < seats).then(|| [0].into_iter().chain((1..bots).cycle()).take(seats).collect());
        let is_played = move |pairing: &Vec<usize>| self != Self::Gauntlet || pairing[0] == 0;
        Box::new(combinations(bots, seats).take_while(is_played).chain(shared))
    }
}

/// Each choice of `size` of the numbers below `count`, in dictionary order.
fn combinations(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors((size <= count).then(|| Vec::from_iter(0..size)), move |last| {
        let place = (0..size).rfind(|&place| last[place] + size - place < count)?;
        Some(last[..place].iter().copied().chain(last[place] + 1..).take(size).collect())
    })
}

impl Fixtures {
    pub fn count(&self) -> u32 {
        self.pairings.len() as u32 * self.games_per_pairing
    }

    pub fn get(&self, number: u32) -> Fixture {
        let mut players = self.pairings[self.rotation_of(number) as usize % self.pairings.len()].clone();
        if let [student] = players[..] {
            players = self.ring.group(student, self.round_of(number), self.seats);
        }
        players.rotate_left(((number - 1) % self.seats) as usize);
        Fixture { number, seed: self.seed_of(self.round_of(number)), players }
    }

    pub fn has(&self, fixture: &Fixture) -> bool {
        (1..=self.count()).contains(&fixture.number) && self.get(fixture.number) == *fixture
    }

    /// Counted from 0 over all rounds.
    pub fn rotation_of(&self, number: u32) -> u32 {
        (number - 1) / self.seats
    }

    /// Counted from 0.
    pub fn round_of(&self, number: u32) -> u32 {
        self.rotation_of(number) / self.pairings.len() as u32
    }

    pub fn games_per_round(&self) -> u32 {
        self.pairings.len() as u32 * self.seats
    }

    /// The numbers of the games in `shards`, or with none, of all. A rotation is never split.
    pub fn numbers_in(&self, shards: &[Shard]) -> impl Iterator<Item = u32> {
        let is_dealt = |rotation| shards.is_empty() || shards.iter().any(|shard| shard.takes(rotation));
        (1..=self.count()).filter(move |&number| is_dealt(self.rotation_of(number) as usize))
    }

    fn seed_of(&self, mut round: u32) -> i64 {
        let mut seed = 0;
        for run in &self.runs {
            seed = run.first_seed.wrapping_add(round.into());
            let Some(later) = round.checked_sub(run.seeds) else { break };
            round = later;
        }
        seed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_lists_each_pairing_once_and_fills_spare_seats_with_the_later_bots() {
        let pairings = |schedule: Schedule, bots, seats| Vec::from_iter(schedule.pairings(bots, seats));
        assert_eq!(pairings(Schedule::RoundRobin, 3, 2), [[0, 1], [0, 2], [1, 2]]);
        assert_eq!(pairings(Schedule::RoundRobin, 4, 3), [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]);
        assert_eq!(pairings(Schedule::Gauntlet, 4, 3), [[0, 1, 2], [0, 1, 3], [0, 2, 3]]);
        assert_eq!(pairings(Schedule::RoundRobin, 2, 4), [[0, 1, 1, 1]]);
    }

    #[test]
    fn in_each_round_of_a_class_all_have_as_many_games_and_nobody_meets_themselves() {
        for (students, seats) in (2..=4).flat_map(|seats| (seats..14).map(move |students| (students, seats)))
        {
            let ring = Ring::new(students, seats);
            for round in 0..14 {
                let groups = Vec::from_iter((0..students).map(|host| ring.group(host, round, seats as u32)));
                let games_of = |student| groups.iter().filter(|group| group.contains(&student)).count();
                assert!((0..students).all(|student| games_of(student) == seats), "{groups:?}");
            }
        }
    }
}
