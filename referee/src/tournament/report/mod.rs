//! Reports of a tournament. What they say of a single game comes from its [`Narrator`].

mod csv;
mod links;
mod own_games;
pub mod page;
pub mod summary;

use std::io::{self, Write};

use serde::Serialize;

use super::{Game, Setup, Tournament};
use crate::report::document::{Block, Document};
use crate::report::html::{Page, ShortNames, Subject};
use crate::report::terminal::paragraph;
use crate::report::{Detail, Report};
use crate::store::json;

pub use own_games::OwnGames;
pub use summary::{NO_FORGIVING, clocks, seeds};

pub const NO_JUNIT: &str = "--junit does not apply to a tournament; --min-score gates CI by the exit code";

/// The ending of a game that has no outcome.
pub const NO_RESULT: &str = "referee-error";

/// Puts a game into words and onto a page. Turns count from 1, over all seats.
pub trait Narrator: Game {
    /// Its scripts end with [`page::SCRIPT`], and one that calls `startTournament`.
    const SUBJECT: &'static Subject;
    /// How to read [`Narrator::evidence`].
    const LEGEND: Option<&'static str>;
    /// If not, the CSV has the ranks too.
    const SCORES_GIVE_RANKS: bool = true;

    /// A sentence on what was played. `games` is their number in words.
    fn conditions(setup: &Setup<Self>, games: &str) -> String;

    /// What else it finds in the games.
    fn findings(_: &Tournament<Self>) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// How many mistakes its review finds, if it has one.
    fn mistakes(_: &Self::Record) -> Option<usize> {
        None
    }

    /// Who won and why, in a sentence or two. There is a name for each seat.
    fn outcome(game: &Self::Record, names: &[String]) -> String;

    /// The outcome, for a game among others.
    fn headline(setup: &Setup<Self>, game: &Self::Record) -> String;

    /// What shows why a bot forfeited, as lines that are safe to print.
    fn evidence(setup: &Setup<Self>, game: &Self::Record) -> String;

    /// How many times a bot was asked for an answer.
    fn turns(game: &Self::Record) -> usize;

    /// What the bot to move was sent on `turn`.
    fn input(setup: &Setup<Self>, game: &Self::Record, turn: usize) -> io::Result<String>;

    /// The whole game, or one turn of it, for the terminal.
    fn write(
        setup: &Setup<Self>,
        game: &Self::Record,
        turn: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()>;

    /// What the page's script needs to replay it.
    fn film(setup: &Setup<Self>, game: &Self::Record, names: &ShortNames) -> impl Serialize;

    /// About the size of that without the stderr, for a game whose length has no small bound.
    fn film_bytes(_: &Self::Record) -> usize {
        0
    }

    fn stderr_bytes(game: &Self::Record) -> usize;

    /// Keeps at most `budget` bytes of each seat's stderr.
    fn fit_stderr(game: &mut Self::Record, budget: usize);

    /// Each piece of the bots' stderr.
    fn stderr_mut(game: &mut Self::Record) -> impl Iterator<Item = &mut String>;

    /// Leaves only what the author of the bot in these seats may read.
    fn keep_private(game: &mut Self::Record, is_own: impl Fn(usize) -> bool);
}

impl<G: Narrator> Report for Tournament<G> {
    fn terminal(&self, _: Detail) -> io::Result<Document> {
        summary::document(self)
    }

    fn listing(&self, out: &mut dyn Write) -> io::Result<()> {
        for game in self.games.iter() {
            out.write_all(paragraph(&G::headline(&self.setup, &game?)).as_bytes())?;
        }
        writeln!(out)
    }

    fn summary(&self, _: Detail) -> io::Result<Document> {
        let mut document = summary::document(self)?;
        document.0.insert(0, Block::Heading(format!("{} results", G::SUBJECT.name)));
        Ok(document)
    }

    fn page(&self, _: Detail) -> io::Result<Page> {
        page::of(self)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self, out)
    }

    fn junit(&self, _: &mut dyn Write) -> io::Result<()> {
        Err(io::Error::other(NO_JUNIT))
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        csv::write(self, out)
    }
}
