//! A tournament's games, kept in a journal so that memory stays flat however many are played.
//! In JSON it is a plain array, written and read one game at a time.

use std::collections::BTreeMap;
use std::{fmt, io};

use schemars::JsonSchema;
use serde::de::{self, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Record;
use crate::store::{Journal, Place};

#[derive(Debug, JsonSchema)]
#[schemars(with = "Vec<R>", bound = "R: JsonSchema", inline)]
pub struct GameLog<R> {
    journal: Journal<R>,
    /// By game number.
    places: BTreeMap<u32, Place>,
}

impl<R: Record> GameLog<R> {
    pub fn new() -> io::Result<Self> {
        Ok(Self { journal: Journal::temporary()?, places: BTreeMap::new() })
    }

    /// Games may come in any order, but each only once.
    pub fn push(&mut self, game: &R) -> io::Result<()> {
        let number = game.fixture().number;
        if self.has(number) {
            return Err(io::Error::other(format!("game {number} appears twice")));
        }
        self.places.insert(number, self.journal.append(game)?);
        Ok(())
    }

    /// Puts a game in the place of the one with its number.
    pub fn replace(&mut self, game: &R) -> io::Result<()> {
        self.remove(game.fixture().number);
        self.push(game)
    }

    pub fn remove(&mut self, number: u32) {
        self.places.remove(&number);
    }

    pub fn has(&self, number: u32) -> bool {
        self.places.contains_key(&number)
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.places.keys().copied()
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, number: u32) -> io::Result<Option<R>> {
        self.places.get(&number).map(|&place| self.journal.read(place)).transpose()
    }

    /// In the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = io::Result<R>> {
        self.places.values().map(|&place| self.journal.read(place))
    }
}

impl<R: Record> Serialize for GameLog<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut games = serializer.serialize_seq(Some(self.count()))?;
        for game in self.iter() {
            games.serialize_element(&game.map_err(ser::Error::custom)?)?;
        }
        games.end()
    }
}

impl<'de, R: Record> Deserialize<'de> for GameLog<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::new().map_err(de::Error::custom)?)
    }
}

impl<'de, R: Record> Visitor<'de> for GameLog<R> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of games")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut games: A) -> Result<Self, A::Error> {
        while let Some(game) = games.next_element()? {
            self.push(&game).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}
