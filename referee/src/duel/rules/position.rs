//! A board to start from, written as a bot's input is: the number of dice, then a line for each.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, ensure};
use reference_solver::duel::{Die, League, Player, Position, turn_text};
use serde::{Deserialize, Serialize};

use super::Board;
use crate::support::text::{count, excerpt};

const DICE_PER_PLAYER: usize = 8;

/// A board on which a game can be played. Owner 0 moves first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StartPosition(Board);

impl StartPosition {
    pub fn board(&self) -> Board {
        self.0.clone()
    }
}

impl FromStr for StartPosition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (number, first) = lines.next().context("it is empty")?;
        let promised: usize = first.parse().map_err(|_| {
            anyhow!("line {number}: expected the number of dice, found {:?}", excerpt(first, 40))
        })?;
        let mut board = Board { dice: Vec::new() };
        for (number, line) in lines {
            ensure!(board.dice.len() < promised, "line {number}: there is more after the {promised} dice");
            add_die(&mut board, line).with_context(|| format!("line {number}"))?;
        }
        let found = count(board.dice.len(), "line");
        ensure!(
            board.dice.len() == promised,
            "line {number} promises {promised} dice, but has {found} after it"
        );
        for player in Player::BOTH {
            ensure!(board.dice_of(player).next().is_some(), "owner {} has no dice", player.index());
        }
        Ok(Self(board))
    }
}

fn add_die(board: &mut Board, line: &str) -> Result<()> {
    let die: Die = line.parse().map_err(|problem| anyhow!("{problem}, found {:?}", excerpt(line, 40)))?;
    ensure!(
        board.dice_of(die.owner).count() < DICE_PER_PLAYER,
        "owner {} has more than {DICE_PER_PLAYER} dice",
        die.owner.index()
    );
    board.dice.push(die);
    Position::new(&board.dice, Player::First, League::One)?;
    Ok(())
}

impl TryFrom<String> for StartPosition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|error| format!("the position: {error:#}"))
    }
}

impl From<StartPosition> for String {
    fn from(position: StartPosition) -> Self {
        turn_text(&position.0.dice, Player::First)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::opening::opening;
    use super::*;
    use crate::support::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn any_opening_reads_back_however_it_is_spaced(seed: i64, line_end in " ?\r?\n\n?") {
            let position = StartPosition(opening(seed));
            let typed = String::from(position.clone()).to_lowercase().replace('\n', &line_end);
            prop_assert_eq!(typed.parse::<StartPosition>().unwrap(), position);
        }
    }
}
