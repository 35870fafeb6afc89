//! One game in words: how it ended, or each of its turns.

use std::io::{self, Write};
use std::time::Duration;

use crate::launch::STDERR_BYTES;
use crate::outside::record::{Forfeit, Turn};
use crate::outside::{GameRecord, Setup};
use crate::report::terminal::{paragraph, quoted};
use crate::support::text::{list, printable};
use crate::support::units;
use crate::tournament::ending_of;

const PLACES: [&str; 4] = ["1st", "2nd", "3rd", "4th"];
/// Of a turn's input or output, among other games.
const SHOWN_BYTES: usize = 512;

/// The places, and why any bot forfeited. There is a name for each seat.
pub fn outcome(game: &GameRecord, names: &[String]) -> String {
    if let Some(failure) = &game.failure {
        return format!("No result for {}: {failure}.", list(names));
    }
    let placed = |seat: usize| match game.scores.get(seat) {
        Some(score) => format!("{} with {score}", names[seat]),
        None => names[seat].clone(),
    };
    let place = |(rank, place): (usize, &str)| {
        let level: Vec<String> =
            (0..names.len()).filter(|&seat| game.ranks[seat] == rank).map(placed).collect();
        let joint = if level.len() > 1 { "equal " } else { "" };
        (!level.is_empty()).then(|| format!("{joint}{place} {}", level.join(" and ")))
    };
    let mut text = match game.cut_short {
        true => "The referee could not go on after a forfeit.".to_owned(),
        false => list(PLACES.into_iter().enumerate().filter_map(place)) + ".",
    };
    for Forfeit { seat, turn, explanation, .. } in &game.forfeits {
        let when = turn.map(|turn| format!(" on turn {turn}")).unwrap_or_default();
        text += &format!(" {} forfeited{when}: {explanation}.", names[*seat]);
    }
    text
}

pub fn headline(setup: &Setup, game: &GameRecord) -> String {
    format!("{}: {}", title(setup, game), outcome(game, &names(setup, game)))
}

/// The turn of each forfeit, or else the end of the referee's log.
pub fn evidence(game: &GameRecord) -> String {
    let mut text = String::new();
    for Forfeit { seat, turn, stderr, .. } in &game.forfeits {
        if let Some(Turn { input, output, .. }) = turn.map(|turn| &game.turns[turn - 1]) {
            text += &section(&format!("Seat {seat} was sent"), &ending_of(input, SHOWN_BYTES));
            text += &section("It answered", &ending_of(output, SHOWN_BYTES));
        }
        text += &section("The end of its stderr", stderr);
    }
    if game.failure.is_some() || text.is_empty() {
        text += &section("The end of the referee's log", &ending_of(&game.log, STDERR_BYTES));
    }
    text + &again(game)
}

/// The whole game, or only one turn of it.
pub fn write(setup: &Setup, game: &GameRecord, only: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let names = names(setup, game);
    write!(out, "{}", paragraph(&format!("{}: {}.", title(setup, game), names.join(" against "))))?;
    for number in only.map_or(1..=game.turns.len(), |turn| turn..=turn) {
        let turn @ Turn { seat, input, output, .. } = &game.turns[number - 1];
        write!(out, "\n{}", paragraph(&format!("Turn {number}: {} ({})", names[*seat], time(turn))))?;
        let stderr = game.stderr_by_turn.get(number).unwrap_or_default();
        for (heading, text) in [("Sent", input.as_str()), ("Answered", output), ("Stderr", stderr)] {
            write!(out, "{}", section(heading, text))?;
        }
    }
    if only.is_none_or(|turn| turn == game.turns.len()) {
        let log = section("\nThe referee's log", &game.log);
        write!(out, "{log}\n{}{}", paragraph(&outcome(game, &names)), again(game))?;
    }
    Ok(())
}

pub fn time(turn: &Turn) -> String {
    turn.time_us.map_or("no answer".to_owned(), |micros| units::time(Duration::from_micros(micros.into())))
}

fn title(setup: &Setup, GameRecord { number, seed, .. }: &GameRecord) -> String {
    if setup.game.referee.takes_seed {
        format!("Game {number}, seed {seed}")
    } else {
        format!("Game {number}")
    }
}

fn names(setup: &Setup, game: &GameRecord) -> Vec<String> {
    game.players.iter().enumerate().map(|(seat, &bot)| format!("{} (seat {seat})", setup.bots[bot])).collect()
}

fn section(heading: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{heading}:\n{}", quoted(text)) }
}

/// On one line, so that it can be pasted.
fn again(game: &GameRecord) -> String {
    if game.command.is_empty() {
        String::new()
    } else {
        format!("To play it again: {}\n", printable(&game.command))
    }
}
