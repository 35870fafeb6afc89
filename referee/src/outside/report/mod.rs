//! An outside referee's games in reports. Nothing here knows what their lines mean, so no board is drawn.

mod film;
mod story;

use std::io::{self, Write};

use serde::Serialize;

use super::{GameRecord, OutsideGame, Protocol, Setup};
use crate::report::html::{ShortNames, Subject};
use crate::support::text::count;
use crate::tournament::Tournament;
use crate::tournament::report::{Narrator, clocks, page, seeds};

impl Narrator for OutsideGame {
    const SUBJECT: &'static Subject = &Subject {
        name: "Tournament",
        styles: &[include_str!("page/turns.css")],
        scripts: &[page::SCRIPT, include_str!("page/main.js")],
    };
    const LEGEND: Option<&'static str> = None;
    const SCORES_GIVE_RANKS: bool = false;

    fn conditions(setup: &Setup, games: &str) -> String {
        let OutsideGame { referee, limits } = &setup.game;
        let start = if referee.takes_seed { format!(" from {}", seeds(setup)) } else { String::new() };
        let clock = match referee.protocol {
            Protocol::Arena => "which timed the bots itself".to_owned(),
            Protocol::Relay => format!("with {}", clocks(*limits)),
        };
        let mut text =
            format!("{games} of {} players{start} under `{}`, {clock}.", referee.players, referee.command);
        if !referee.takes_seed {
            text += " That referee is given no seed, so it chose the start of each game.";
        }
        text
    }

    fn findings(tournament: &Tournament<Self>) -> io::Result<Vec<String>> {
        let mut cut_short = Vec::new();
        for game in tournament.games.iter().take_while(|_| tournament.setup.game.referee.players > 2) {
            let game = game?;
            cut_short.extend(game.cut_short.then_some(game.number));
        }
        let finding = cut_short.first().map(|first| {
            format!(
                "In {}, such as game {first}, the referee failed on the empty line that stands in for a bot that is \
                 out. The other bots beat that one, and have no result between them.",
                count(cut_short.len(), "game")
            )
        });
        Ok(finding.into_iter().collect())
    }

    fn outcome(game: &GameRecord, names: &[String]) -> String {
        story::outcome(game, names)
    }

    fn headline(setup: &Setup, game: &GameRecord) -> String {
        story::headline(setup, game)
    }

    fn evidence(_: &Setup, game: &GameRecord) -> String {
        story::evidence(game)
    }

    fn turns(game: &GameRecord) -> usize {
        game.turns.len()
    }

    fn input(_: &Setup, game: &GameRecord, turn: usize) -> io::Result<String> {
        Ok(game.turns[turn - 1].input.clone())
    }

    fn write(setup: &Setup, game: &GameRecord, turn: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        story::write(setup, game, turn, out)
    }

    fn film(setup: &Setup, game: &GameRecord, names: &ShortNames) -> impl Serialize {
        film::Game::of(setup, game, names)
    }

    fn film_bytes(game: &GameRecord) -> usize {
        game.turns.iter().map(|turn| turn.input.len() + turn.output.len() + film::BYTES_PER_TURN).sum()
    }

    fn stderr_bytes(game: &GameRecord) -> usize {
        game.stderr_bytes()
    }

    fn fit_stderr(game: &mut GameRecord, budget: usize) {
        game.fit_stderr(budget);
    }

    fn stderr_mut(game: &mut GameRecord) -> impl Iterator<Item = &mut String> {
        game.stderr_by_turn.texts_mut().chain(game.forfeits.iter_mut().map(|forfeit| &mut forfeit.stderr))
    }

    /// An arena referee's log may hold every bot's stderr.
    fn keep_private(game: &mut GameRecord, is_own: impl Fn(usize) -> bool) {
        game.stderr_by_turn.retain(|turn| is_own(game.turns[turn - 1].seat));
        game.forfeits
            .iter_mut()
            .filter(|forfeit| !is_own(forfeit.seat))
            .for_each(|other| other.stderr.clear());
        (game.log, game.command) = Default::default();
        game.failure.iter_mut().for_each(|failure| "the referee failed".clone_into(failure));
    }
}
