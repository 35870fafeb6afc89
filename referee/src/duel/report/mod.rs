//! Dice Duel games in reports, and in the forms that arena tools read.

pub mod arena;
mod board;
mod bot_data;
mod film;
pub mod replay;
mod review;

use std::io::{self, Write};

use serde::Serialize;

use super::{DiceDuel, Duel, GameRecord, Setup};
use crate::report::html::{ShortNames, Subject};
use crate::tournament::Game;
use crate::tournament::report::{Narrator, clocks, page, seeds};

impl Narrator for DiceDuel {
    const SUBJECT: &'static Subject = &Subject {
        name: "Dice Duel",
        styles: &[include_str!("page/duel.css")],
        scripts: &[
            include_str!("page/duel-board.js"),
            include_str!("page/curve.js"),
            include_str!("page/replay.js"),
            page::SCRIPT,
            include_str!("page/main.js"),
        ],
    };
    const LEGEND: Option<&'static str> = Some(board::LEGEND);

    fn conditions(setup: &Setup, games: &str) -> String {
        let start = if setup.game.position.is_some() { "a given position".to_owned() } else { seeds(setup) };
        format!(
            "League {}, {games} from {start}, with {}.",
            setup.game.rules.league,
            clocks(setup.game.limits())
        )
    }

    fn findings(duel: &Duel) -> io::Result<Vec<String>> {
        review::by_bot(duel)
    }

    fn mistakes(game: &GameRecord) -> Option<usize> {
        game.review.as_ref().map(|review| review.mistakes.len())
    }

    fn outcome(game: &GameRecord, names: &[String]) -> String {
        replay::outcome(game, |player| names[player.index()].clone())
    }

    fn headline(setup: &Setup, game: &GameRecord) -> String {
        replay::headline(setup, game)
    }

    fn evidence(setup: &Setup, game: &GameRecord) -> String {
        replay::evidence(setup, game)
    }

    fn turns(game: &GameRecord) -> usize {
        game.turns_asked()
    }

    fn input(setup: &Setup, game: &GameRecord, turn: usize) -> io::Result<String> {
        Ok(replay::input(setup, game, turn))
    }

    fn write(setup: &Setup, game: &GameRecord, turn: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        match turn {
            Some(turn) => replay::write_turn(setup, game, turn, out),
            None => replay::write(setup, game, out),
        }
    }

    fn film(setup: &Setup, game: &GameRecord, names: &ShortNames) -> impl Serialize {
        film::Game::of(setup, game, names)
    }

    fn stderr_bytes(game: &GameRecord) -> usize {
        game.stderr_by_turn.bytes()
    }

    fn fit_stderr(game: &mut GameRecord, budget: usize) {
        game.fit_stderr(budget);
    }

    fn stderr_mut(game: &mut GameRecord) -> impl Iterator<Item = &mut String> {
        game.stderr_by_turn.texts_mut().chain([&mut game.stderr])
    }

    fn keep_private(game: &mut GameRecord, is_own: impl Fn(usize) -> bool) {
        game.stderr_by_turn.retain(|turn| is_own((turn + 1) % 2));
        if !game.forfeited_by().is_some_and(|loser| is_own(loser.index())) {
            game.stderr.clear();
        }
    }
}
