//! One game in the terminal: every move with its board, or just how it ended.
//! The boards come from the judge, which plays the saved lines again.

use std::io::{self, Write};
use std::time::Duration;

use reference_solver::duel::{Player, turn_text};

use super::{board, review};
use crate::duel::rules::{Replay, Turn};
use crate::duel::{GameRecord, Review, Setup};
use crate::report::terminal::{paragraph, quoted};
use crate::support::text::count;
use crate::support::units;

pub fn write(setup: &Setup, game: &GameRecord, out: &mut dyn Write) -> io::Result<()> {
    let replay = game.replay(setup);
    write!(out, "{}\n{}", title(setup, game), board::draw(&replay.opening, &[]))?;
    for turn in 1..=game.turns_asked() {
        write!(out, "{}", told_turn(setup, game, &replay, turn))?;
    }
    write!(out, "\n{}", ending(setup, game))?;
    game.review.iter().try_for_each(|review| write!(out, "\n{}", mistakes(setup, game, review)))
}

/// One turn, counted from 1, with the board before it.
pub fn write_turn(setup: &Setup, game: &GameRecord, turn: usize, out: &mut dyn Write) -> io::Result<()> {
    let replay = game.replay(setup);
    let before = replay.before(turn).map(|(before, _)| board::draw(before, &[])).unwrap_or_default();
    write!(out, "{}\n{before}{}", title(setup, game), told_turn(setup, game, &replay, turn))?;
    if turn == game.turns_asked() { write!(out, "\n{}", ending(setup, game)) } else { Ok(()) }
}

/// What the bot to move was sent on `turn`, counted from 1.
pub fn input(setup: &Setup, game: &GameRecord, turn: usize) -> String {
    game.replay(setup).before(turn).map(|(board, mover)| turn_text(&board.dice, mover)).unwrap_or_default()
}

/// The time that a move was charged, and its wall time if that was over the limit.
pub fn time(setup: &Setup, game: &GameRecord, turn: usize) -> String {
    let charged = units::time(Duration::from_micros(game.times_us[turn - 1].into()));
    match game.forgiven_time(setup, turn) {
        Some(wall) => format!("{charged} of {} on the wall clock", units::time(wall)),
        None => charged,
    }
}

/// Where a game starts.
pub fn start(setup: &Setup, game: &GameRecord) -> String {
    if setup.game.position.is_some() {
        "from a given position".to_owned()
    } else {
        format!("seed {}", game.seed)
    }
}

fn title(setup: &Setup, game: &GameRecord) -> String {
    let [first, second] = Player::BOTH.map(|player| name(&setup.bots, game, player));
    let (start, league) = (start(setup, game), setup.game.rules.league);
    paragraph(&format!("Game {}, {start}, league {league}: {first} against {second}.", game.number))
        + &paragraph(board::LEGEND)
}

fn told_turn(setup: &Setup, game: &GameRecord, replay: &Replay, number: usize) -> String {
    let mover = name(&setup.bots, game, Player::BOTH[(number - 1) % 2]);
    let stderr = game.stderr_by_turn.get(number).map(quoted);
    let Some(turn @ Turn { outcome: Ok(played), .. }) = replay.turns.get(number - 1) else {
        let line = paragraph(&format!("Turn {number}: {mover} forfeits"));
        return stderr.map(|stderr| format!("\n{line}{stderr}")).unwrap_or_default();
    };
    let capture = played.captured.map(|victim| format!(", capturing on {}", victim.cell)).unwrap_or_default();
    let (line, time) = (&game.moves[number - 1], time(setup, game, number));
    format!(
        "\n{}{}{}{}",
        paragraph(&format!("Turn {number}: {mover} plays {line}{capture} ({time})")),
        stderr.unwrap_or_default(),
        game.review.as_ref().and_then(|review| opinion(review, number)).unwrap_or_default(),
        board::draw(&turn.board, turn.path())
    )
}

fn opinion(review: &Review, turn: usize) -> Option<String> {
    let score = review::score(review.score_after(turn)?, mark);
    let mistake =
        review.mistake_on(turn).map(|mistake| format!(" The move {}.", review::mistake(mistake, mark)));
    Some(paragraph(&format!("Review: {score}.{}", mistake.unwrap_or_default())))
}

fn mistakes(setup: &Setup, game: &GameRecord, review: &Review) -> String {
    let found = count(review.mistakes.len(), "mistake");
    let mut text = paragraph(&format!("Review at depth {}, with leads in dice: {found}.", review.depth));
    for mistake in &review.mistakes {
        let (turn, told) = (mistake.turn, review::mistake(mistake, mark));
        let mover = name(&setup.bots, game, Player::BOTH[(turn - 1) % 2]);
        text += &paragraph(&format!("Turn {turn}, {mover}: {} {told}.", game.moves[turn - 1]));
    }
    text
}

fn mark(player: Player) -> String {
    board::mark(player).to_string()
}

/// The outcome and, after a forfeit, its evidence.
pub fn ending(setup: &Setup, game: &GameRecord) -> String {
    let evidence = game.ending.is_forfeit().then(|| evidence(setup, game));
    paragraph(&outcome(game, |player| name(&setup.bots, game, player))) + &evidence.unwrap_or_default()
}

/// The outcome, for a game among others.
pub fn headline(setup: &Setup, game: &GameRecord) -> String {
    let outcome = outcome(game, |player| name(&setup.bots, game, player));
    format!("Game {}, {}: {outcome}", game.number, start(setup, game))
}

/// Who won and why, in a sentence or two.
pub fn outcome(game: &GameRecord, name: impl Fn(Player) -> String) -> String {
    let [first, second] = game.scores;
    let Some(winner) = game.winner() else {
        return format!("Drawn, {first} to {second}: {}.", game.explanation);
    };
    let when = match game.turns_asked() {
        0 => "before turn 1".to_owned(),
        last => format!("on turn {last}"),
    };
    let loser = name(winner.opponent());
    format!("{loser} lost {when}, {} to {}: {}.", first.min(second), first.max(second), game.explanation)
}

/// The board on which a bot forfeited, with as much of its move as was legal, and its last words.
pub fn evidence(setup: &Setup, game: &GameRecord) -> String {
    let replay = game.replay(setup);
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
