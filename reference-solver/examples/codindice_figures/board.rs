//! A board with its name and known answer, and the files that hold one on each line.

use std::path::Path;

use reference_solver::codindice::{Face, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Result;

/// A number of rolls, or `unsolvable`. It is `None` while the board is undecided.
pub type Optimum = Option<Value>;

pub const UNSOLVABLE: &str = "unsolvable";
const UNKNOWN: &str = "unknown";

pub struct Board {
    pub name: String,
    pub puzzle: Puzzle,
    pub optimum: Optimum,
}

#[derive(Serialize, Deserialize)]
struct Row {
    name: String,
    input: String,
    optimal: Value,
}

impl Board {
    pub fn read_all(file: &Path) -> Result<Vec<Board>> {
        let text = std::fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let board = |(number, line)| {
            Board::from_row(line).map_err(|error| format!("{}:{number}: {error}", file.display()).into())
        };
        lines.map(board).collect()
    }

    fn from_row(line: &str) -> Result<Board> {
        let Row { name, input, optimal } = serde_json::from_str(line)?;
        Ok(Board {
            name,
            puzzle: input.parse()?,
            optimum: Some(optimal).filter(|optimal| optimal != UNKNOWN),
        })
    }

    pub fn to_row(&self) -> Result<String> {
        let optimal = self.optimum.clone().unwrap_or(UNKNOWN.into());
        Ok(serde_json::to_string(&Row { name: self.name.clone(), input: self.puzzle.to_string(), optimal })?)
    }

    /// How many dice it has, and how many of them are iron.
    pub fn kind(&self) -> (usize, usize) {
        let dice = self.puzzle.dice();
        (dice.len(), dice.iter().filter(|die| die.face == Face::Iron).count())
    }
}
