//! One game in the terminal: every move with its board, or just how it ended.
//! The boards come from the judge, which plays the saved lines again.

use std::io::{self, Write};
use std::time::Duration;

use reference_solver::duel::{League, Player};

use super::board;
use crate::duel::record::{GameRecord, Setup};
use crate::duel::rules::{GameEnding, Turn};
use crate::report::terminal::{paragraph, quoted};
use crate::support::units;

pub fn write(setup: &Setup, game: &GameRecord, out: &mut dyn Write) -> io::Result<()> {
    let replay = game.replay(setup.rules.league);
    let [first, second] = Player::BOTH.map(|player| name(&setup.bots, game, player));
    let title = format!(
        "Game {}, seed {}, league {}: {first} against {second}.",
        game.number, game.seed, setup.rules.league
    );
    write!(out, "{}{}\n{}", paragraph(&title), paragraph(board::LEGEND), board::draw(&replay.opening, &[]))?;
    for (index, (turn, &micros)) in replay.turns.iter().zip(&game.times_us).enumerate() {
        let Ok(played) = &turn.outcome else { break };
        let capture = played.captured.map(|victim| format!(", capturing on {}", victim.cell));
        let line = format!(
            "Turn {}: {} plays {}{} ({})",
            index + 1,
            name(&setup.bots, game, turn.player),
            game.moves[index],
            capture.unwrap_or_default(),
            units::time(Duration::from_micros(micros.into()))
        );
        write!(out, "\n{}{}", paragraph(&line), board::draw(&turn.board, turn.path()))?;
    }
    write!(out, "\n{}", ending(&setup.bots, setup.rules.league, game))
}

/// The outcome and, after a forfeit, its evidence.
pub fn ending(bots: &[String], league: League, game: &GameRecord) -> String {
    let evidence = game.ending.is_forfeit().then(|| evidence(league, game));
    paragraph(&outcome(game, |player| name(bots, game, player))) + &evidence.unwrap_or_default()
}

/// The outcome, for a game among others.
pub fn headline(bots: &[String], game: &GameRecord) -> String {
    format!("Game {}, seed {}: {}", game.number, game.seed, outcome(game, |player| name(bots, game, player)))
}

/// Who won and why, in a sentence or two.
pub fn outcome(game: &GameRecord, name: impl Fn(Player) -> String) -> String {
    let [first, second] = game.scores;
    let Some(winner) = game.winner() else {
        return format!("Drawn, {first} to {second}: {}.", game.explanation);
    };
    let turn = game.moves.len()
        + usize::from(!matches!(game.ending, GameEnding::TurnLimit | GameEnding::InvalidMove));
    let loser = name(winner.opponent());
    format!(
        "{loser} lost on turn {turn}, {} to {}: {}.",
        first.min(second),
        first.max(second),
        game.explanation
    )
}

/// The board on which a bot forfeited, with as much of its move as was legal, and its last words.
pub fn evidence(league: League, game: &GameRecord) -> String {
    let replay = game.replay(league);
    let path = replay.turns.last().filter(|turn| turn.outcome.is_err()).map_or(&[][..], Turn::path);
    let mut text = board::draw(replay.game.board(), path);
    if !game.stderr.is_empty() {
        text += &format!("The end of its stderr:\n{}", quoted(&game.stderr));
    }
    text
}

fn name(bots: &[String], game: &GameRecord, player: Player) -> String {
    format!("{} ({})", bots[game.players[player.index()]], board::mark(player))
}
