//! The figures that a bot reports to cgarena on stderr, in lines such as `[PDATA][3] depth = 7`.

use reference_solver::duel::Player;
use serde::Serialize;

/// A line of cgarena's `attributes`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Attribute {
    pub name: String,
    /// `None` for a fact about the whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u16>,
    pub value: String,
}

impl Attribute {
    pub fn new(name: &str, player: Option<Player>, value: impl ToString) -> Self {
        Self {
            name: name.to_owned(),
            player: player.map(Player::index),
            turn: None,
            value: value.to_string(),
        }
    }

    /// `[PDATA]` is about the bot that wrote it, and `[TDATA]` about the game.
    pub fn parse(line: &str, writer: Player) -> Option<Self> {
        let (tag, rest) = bracketed(line)?;
        let player = match tag.to_ascii_uppercase().as_str() {
            "PDATA" => Some(writer),
            "TDATA" => None,
            _ => return None,
        };
        let (turn, rest) = match bracketed(rest) {
            Some((turn, rest)) => (Some(turn.trim().parse().ok()?), rest),
            None => (None, rest),
        };
        let (name, value) = rest.split_once('=').map(|(name, value)| (name.trim(), value.trim()))?;
        let is_name =
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        is_name.then(|| Self { turn, ..Self::new(name, player, value) })
    }
}

fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix('[')?.split_once(']')
}
