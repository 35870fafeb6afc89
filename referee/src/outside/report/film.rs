//! A game as a page shows it. `page/data.d.ts` describes it too.

use serde::Serialize;

use super::story;
use crate::outside::{GameRecord, Setup};
use crate::report::html::ShortNames;
use crate::support::text::{printable, printable_lines};
use crate::tournament::Record;
use crate::tournament::report::NO_RESULT;

/// Beside its text.
pub const BYTES_PER_TURN: usize = 32;

#[derive(Serialize)]
pub struct Game {
    number: u32,
    /// As text, since a script's numbers cannot hold 64 bits.
    seed: Option<String>,
    players: Vec<usize>,
    ranks: Vec<usize>,
    /// The seat of each, and its turn if that is known.
    forfeits: Vec<(usize, Option<usize>)>,
    ending: String,
    outcome: String,
    turns: Vec<Turn>,
    log: String,
    command: String,
}

/// The seat, what it was sent, what it answered, its stderr and its time.
#[derive(Serialize)]
struct Turn(usize, String, String, String, String);

impl Game {
    pub fn of(setup: &Setup, game: &GameRecord, names: &ShortNames) -> Self {
        let names: Vec<String> = game.players.iter().map(|&bot| names.get(&setup.bots[bot])).collect();
        let turns = (1..).zip(&game.turns).map(|(number, turn)| {
            let stderr = game.stderr_by_turn.get(number).unwrap_or_default();
            let [input, output, stderr] = [&turn.input, &turn.output, stderr].map(printable_lines);
            Turn(turn.seat, input, output, stderr, story::time(turn))
        });
        Self {
            number: game.number,
            seed: setup.game.referee.takes_seed.then(|| game.seed.to_string()),
            players: game.players.clone(),
            ranks: game.ranks.clone(),
            forfeits: game.forfeits.iter().map(|forfeit| (forfeit.seat, forfeit.turn)).collect(),
            ending: game.outcome().map_or(NO_RESULT.to_owned(), |outcome| outcome.ending),
            outcome: printable(&story::outcome(game, &names)),
            turns: turns.collect(),
            log: printable_lines(&game.log),
            command: printable(&game.command),
        }
    }
}
