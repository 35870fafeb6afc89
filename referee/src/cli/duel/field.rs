//! The bots of a tournament, once they are built, and the words that start each one again.

use anyhow::Result;

use super::referee::RefereeFlags;
use crate::cli::flags::{GameFlags, NamedProgram};
use crate::cli::given_flags;
use crate::outside::{OutsideGame, Protocol};
use crate::program::shell_words;
use crate::tournament::{Entrant, Fixture};

pub struct Field {
    pub entrants: Vec<Entrant>,
    /// For each, a BOT argument that means it, if there is one.
    pub arguments: Vec<Option<String>>,
}

/// The `duel` command whose first game is a given one.
pub struct Rematch {
    flags: Vec<String>,
}

impl Field {
    pub fn new(entrants: Vec<Entrant>, bots: &[NamedProgram]) -> Self {
        let argument = |bot: &NamedProgram| bot.environment.is_empty().then(|| bot.argument.clone());
        Self { entrants, arguments: bots.iter().map(argument).collect() }
    }

    /// For an arena referee to run, or for the user to give to `duel`.
    pub fn commands(&self, protocol: Protocol) -> Result<Vec<String>> {
        let command = |(entrant, argument): (&Entrant, &Option<String>)| match argument {
            Some(argument) if protocol == Protocol::Relay => Ok(argument.clone()),
            _ => Ok(entrant.runnable.command_line()?),
        };
        self.entrants.iter().zip(&self.arguments).map(command).collect()
    }
}

impl Rematch {
    pub fn new(game: &OutsideGame) -> Self {
        let mut flags = [given_flags::<RefereeFlags>(), given_flags::<GameFlags>()].concat();
        flags.retain(|flag| !flag.starts_with("--sandbox="));
        flags.extend(game.limits.sandbox.then(|| "--sandbox=on".to_owned()));
        flags.push(format!("--games={}", game.referee.players));
        Self { flags }
    }

    pub fn of(&self, Fixture { seed, players, .. }: &Fixture, commands: &[String]) -> String {
        let bots = players.iter().map(|&bot| &commands[bot]);
        format!("referee duel {} --seed={seed}", shell_words(bots.chain(&self.flags)))
    }
}
