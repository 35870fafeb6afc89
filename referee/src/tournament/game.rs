//! What a tournament needs to know of a game, and of one that has been played.

use std::cmp::Ordering;
use std::fmt::{self, Debug};

use anyhow::Result;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Fixture, Limits, Setup};

/// A game, with the conditions under which it is played. Its fields are saved among those of the [`Setup`].
pub trait Game: Debug + Clone + PartialEq + Send + Sync + Serialize + DeserializeOwned + JsonSchema {
    type Record: Record;

    /// How many of a seed's low bits tell its game from another.
    const SEED_BITS: u32;

    /// How many bots play in each game.
    fn seats(&self) -> usize;

    fn limits(&self) -> Limits;

    /// Whether we time the bots' answers, and not somebody else.
    fn times_answers(&self) -> bool {
        true
    }

    /// Of the flags that set its own conditions, apart from the limits.
    fn flag_that_differs(&self, other: &Self) -> Option<&'static str>;

    /// Whether a shard that another machine played, with its own builds, is of this game.
    fn is_played_in(&self, shard: &Self) -> bool {
        self == shard
    }

    /// Refuses a saved game that contradicts itself. Its fixture has been checked.
    fn check(setup: &Setup<Self>, game: &Self::Record) -> Result<()>;
}

/// One finished game.
pub trait Record: Debug + Clone + Send + Serialize + DeserializeOwned + JsonSchema {
    fn fixture(&self) -> Fixture;

    /// The same game, as a fixture of a larger tournament.
    fn renumbered(self, fixture: Fixture) -> Self;

    /// Or why it has none, which is no bot's fault. Such a game counts for nobody.
    fn outcome(&self) -> Result<Outcome, &str>;

    /// In the order that they were given.
    fn answers(&self) -> impl Iterator<Item = Answer>;

    /// The end of the stderr of a seat that forfeited.
    fn last_words(&self, seat: usize) -> &str;
}

/// How a game ended. Each list has an entry for each seat.
pub struct Outcome {
    /// A lower rank is better, and equal ranks draw.
    pub ranks: Vec<usize>,
    /// Empty if the game gives none.
    pub scores: Vec<i64>,
    pub forfeits: Vec<Option<Fault>>,
    /// What ended it, in a word.
    pub ending: String,
    /// Whether it stopped before it could tell apart the seats that rank level.
    pub is_cut_short: bool,
}

/// Why a bot forfeited a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    /// Its answer broke a rule.
    InvalidMove,
    /// It did not finish its answer in time.
    Timeout,
    /// Its program ended without answering.
    Crash,
    /// Its program used too much memory.
    MemoryLimit,
    /// It printed an endless line, or wrote too much to disk.
    OutputLimit,
    /// A referee that runs the bots itself put it out, for any of these.
    Disqualified,
}

/// How long a bot took over one answer, in microseconds.
pub struct Answer {
    pub seat: usize,
    pub charged_us: u32,
    pub wall_us: Option<u32>,
}

impl Outcome {
    /// What `seat` won against `other`: 2 for ranking above it, and 1 for ranking level.
    pub fn half_points(&self, seat: usize, other: usize) -> usize {
        match self.ranks[seat].cmp(&self.ranks[other]) {
            Ordering::Less => 2,
            Ordering::Equal => 1,
            Ordering::Greater => 0,
        }
    }

    /// The seat that ranks above all others.
    pub fn winner(&self) -> Option<usize> {
        let seats = 0..self.ranks.len();
        seats
            .clone()
            .find(|&seat| seats.clone().all(|other| other == seat || self.half_points(seat, other) == 2))
    }

    /// The first seat that forfeited, and why.
    pub fn forfeit(&self) -> Option<(usize, Fault)> {
        self.forfeits.iter().enumerate().find_map(|(seat, fault)| Some((seat, (*fault)?)))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
