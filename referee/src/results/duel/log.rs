//! A tournament's games, kept in a temporary file so that memory stays flat however many are played.
//! In JSON it is a plain array, written and read one game at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::{fmt, io};

use schemars::JsonSchema;
use serde::de::{self, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::GameRecord;

#[derive(Debug, JsonSchema)]
#[schemars(with = "Vec<GameRecord>")]
pub struct GameLog {
    file: File,
    length: u64,
    /// By game number, where its JSON lies in the file.
    places: BTreeMap<u32, Range<u64>>,
}

impl GameLog {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, length: 0, places: BTreeMap::new() })
    }

    /// Games may come in any order, but each only once.
    pub fn push(&mut self, game: &GameRecord) -> io::Result<()> {
        if self.places.contains_key(&game.number) {
            return Err(io::Error::other(format!("game {} appears twice", game.number)));
        }
        let json = serde_json::to_vec(game)?;
        self.file.write_all_at(&json, self.length)?;
        let place = self.length..self.length + json.len() as u64;
        self.length = place.end;
        self.places.insert(game.number, place);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, number: u32) -> io::Result<Option<GameRecord>> {
        self.places.get(&number).map(|place| self.read(place)).transpose()
    }

    /// In the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = io::Result<GameRecord>> {
        self.places.values().map(|place| self.read(place))
    }

    fn read(&self, place: &Range<u64>) -> io::Result<GameRecord> {
        let mut json = vec![0; (place.end - place.start) as usize];
        self.file.read_exact_at(&mut json, place.start)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

impl Serialize for GameLog {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut games = serializer.serialize_seq(Some(self.count()))?;
        for game in self.iter() {
            games.serialize_element(&game.map_err(ser::Error::custom)?)?;
        }
        games.end()
    }
}

impl<'de> Deserialize<'de> for GameLog {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::new().map_err(de::Error::custom)?)
    }
}

impl<'de> Visitor<'de> for GameLog {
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
