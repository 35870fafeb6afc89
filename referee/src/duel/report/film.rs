//! A game as its replay needs it: each turn as the judge played it again. `page/data.d.ts` describes it too.

use std::collections::BTreeMap;
use std::time::Duration;

use reference_solver::duel::{self, Die, Player};
use serde::Serialize;

use crate::duel::report::{replay, review};
use crate::duel::rules::GameEnding;
use crate::duel::{GameRecord, Lead, Review, Setup};
use crate::report::html::ShortNames;
use crate::support::text::{printable, printable_lines};
use crate::support::units;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    number: u32,
    /// Its seed as text, since a script's numbers cannot hold 64 bits. `None` if it starts from a given position.
    seed: Option<String>,
    /// The indices of the bots, from the one that moved first.
    players: [usize; 2],
    /// 0 or 1, or `None` for a draw.
    winner: Option<usize>,
    ending: GameEnding,
    forfeit: Option<Forfeit>,
    outcome: String,
    opening: Vec<Piece>,
    turns: Vec<Turn>,
    stderr: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stderr_by_turn: BTreeMap<usize, String>,
    /// One for each legal move.
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Vec<Opinion>>,
}

/// The turn that lost the game. It follows the last move, unless it is an invalid one.
#[derive(Serialize)]
struct Forfeit {
    turn: usize,
    limit: String,
}

/// A die's owner, its cell counted in reading order, and its faces in the order of the protocol.
#[derive(Serialize)]
struct Piece(usize, i8, [u8; 6]);

/// The line, the die's path, its faces afterwards unless the move was invalid, whether it captured,
/// the time taken, and that time as a percentage of the limit.
#[derive(Serialize)]
struct Turn(String, Vec<i8>, Option<[u8; 6]>, bool, String, u32);

/// A move's line of a review.
#[derive(Serialize)]
struct Opinion {
    /// Player 0's, in dice.
    lead: f64,
    words: String,
    mistake: Option<String>,
}

impl Game {
    pub fn of(setup: &Setup, game: &GameRecord, names: &ShortNames) -> Self {
        let replay = game.replay(setup);
        let turns = replay.turns.iter().zip(&game.moves).zip(&game.times_us).enumerate();
        let turns = turns.map(|(index, ((turn, line), &micros))| {
            let limit = setup.clock(game.players[turn.player.index()], index + 1);
            let (time, played) = (Duration::from_micros(micros.into()), turn.outcome.as_ref().ok());
            Turn(
                printable(line),
                turn.path().iter().copied().map(place).collect(),
                played.map(|played| played.walk.die.faces.into()),
                played.is_some_and(|played| played.captured.is_some()),
                replay::time(setup, game, index + 1),
                (100.0 * time.div_duration_f64(limit)).round() as u32,
            )
        });
        let piece = |die: &Die| Piece(die.owner.index(), place(die.cell), die.faces.into());
        let shown = |player: Player| names.get(&setup.bots[game.players[player.index()]]);
        let forfeit = |loser: Player| {
            let turn = game.turns_asked();
            Forfeit { turn, limit: units::time(setup.clock(game.players[loser.index()], turn)) }
        };
        let stderr_on = |turn| Some((turn, printable_lines(game.stderr_by_turn.get(turn)?.trim_end())));
        Self {
            number: game.number,
            seed: setup.game.position.is_none().then(|| game.seed.to_string()),
            players: game.players,
            winner: game.winner().map(Player::index),
            ending: game.ending,
            forfeit: game.forfeited_by().map(forfeit),
            outcome: printable(&replay::outcome(game, shown)),
            opening: replay.opening.dice.iter().map(piece).collect(),
            turns: turns.collect(),
            stderr: printable_lines(game.stderr.trim_end()),
            stderr_by_turn: (1..=game.turns_asked()).filter_map(stderr_on).collect(),
            review: game.review.as_ref().filter(|review| !review.scores.is_empty()).map(opinions),
        }
    }
}

/// The players go by the colours of their dice, which keeps an opinion to one line.
fn opinions(review: &Review) -> Vec<Opinion> {
    let name = |player: Player| ["light", "dark"][player.index()].to_owned();
    let opinion = |(turn, &lead): (usize, &Lead)| Opinion {
        words: review::score(lead, name),
        mistake: review.mistake_on(turn).map(|mistake| printable(&review::mistake(mistake, name))),
        lead: lead.0,
    };
    (1..).zip(&review.scores).map(opinion).collect()
}

/// Row 8 is at the top, so that U goes up.
fn place(cell: duel::Cell) -> i8 {
    (7 - cell.row()) * 8 + cell.column()
}
