//! Dice and rolls as they are written in suites, in results and in a solver's YAML input.

use std::str::FromStr;

use reference_solver::codindice::{Cell, Die, Face, Roll};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::support::yaml::Scalar;

/// A die's cell, counted from the top left, and where its six is.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a die such as { x: 0, y: 0, face: TOP }")]
#[schemars(rename = "Die")]
pub struct DieEntry {
    #[serde(alias = "X")]
    #[schemars(with = "u8", range(max = Cell::SIDE - 1))]
    x: Coordinate,
    #[serde(alias = "Y")]
    #[schemars(with = "u8", range(max = Cell::SIDE - 1))]
    y: Coordinate,
    #[serde(alias = "Face", alias = "FACE")]
    #[schemars(with = "String", extend("enum" = Face::ALL.map(|face| face.to_string())))]
    face: Scalar<Face>,
}

#[derive(Serialize, Deserialize, Clone, Copy)]
#[serde(from = "Scalar<Coordinate>")]
struct Coordinate(u8);

impl FromStr for Coordinate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<i64>() {
            Ok(number) if (0..Cell::SIDE.into()).contains(&number) => Ok(Self(number as u8)),
            Ok(number) => Err(format!("{number} is off the board, which runs from 0 to {}", Cell::SIDE - 1)),
            Err(_) => Err(format!("{text:?} is not a whole number")),
        }
    }
}

impl From<Scalar<Self>> for Coordinate {
    fn from(scalar: Scalar<Self>) -> Self {
        scalar.0
    }
}

pub fn serialize<S: Serializer>(dice: &[Die], serializer: S) -> Result<S::Ok, S::Error> {
    let entry = |die: &Die| DieEntry {
        x: Coordinate(die.cell.x()),
        y: Coordinate(die.cell.y()),
        face: Scalar(die.face),
    };
    serializer.collect_seq(dice.iter().map(entry))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Die>, D::Error> {
    /// Stops one long list from being copied into every case through an alias.
    const LONGEST_LIST: usize = 32;

    let entries = Vec::<DieEntry>::deserialize(deserializer)?;
    if entries.len() > LONGEST_LIST {
        return Err(D::Error::custom(format!("{} dice do not fit on the board", entries.len())));
    }
    let die = |entry: &DieEntry| Some(Die { cell: Cell::new(entry.x.0, entry.y.0)?, face: entry.face.0 });
    entries.iter().map(|entry| die(entry).ok_or_else(|| D::Error::custom("a die is off the board"))).collect()
}

pub fn parse_roll(line: &str) -> Option<Roll> {
    let (id, direction) = line.split_once([' ', '\t'])?;
    let die = id.parse().ok().filter(|_| !id.starts_with('+'))?;
    Some(Roll { die, direction: direction.trim_ascii().parse().ok()? })
}
