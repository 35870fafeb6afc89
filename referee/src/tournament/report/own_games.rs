//! One student's games, with all that is anybody else's taken out before a report can see them.

use std::io;

use super::Narrator;
use super::page::{self, Reader, by_turns};
use crate::report::html::Page;
use crate::report::terminal::{indent, paragraph};
use crate::support::cache_paths::without_cache_paths;
use crate::tournament::{Fixture, Record, Setup, Tournament};

const CLASSMATE: &str = "a classmate";
const EXPLAINED_FORFEITS: usize = 3;
/// There is a page for each student, so each is kept small.
const MOST_REPLAYS: usize = 30;
const MOST_FILM_BYTES: usize = 1 << 20;
const STDERR_BYTES_PER_REPLAY: usize = 16 << 10;

pub struct OwnGames<G: Narrator> {
    /// Its bots are the student, the opponents, and one that stands for every classmate.
    setup: Setup<G>,
    games: Vec<G::Record>,
}

impl<G: Narrator> OwnGames<G> {
    /// `numbers` are those of the games that `bot` played in.
    pub fn of(tournament: &Tournament<G>, bot: usize, numbers: &[u32]) -> io::Result<Self> {
        let whole = &tournament.setup;
        let shown: Vec<usize> = [bot].into_iter().chain(whole.opponents()).collect();
        let names = shown.iter().map(|&bot| whole.bots[bot].clone());
        let factors = shown.iter().map(|&bot| whole.time_factors.get(bot).copied().unwrap_or(1.0));
        let setup = Setup {
            bots: names.chain([CLASSMATE.to_owned()]).collect(),
            time_factors: factors.chain([1.0]).collect(),
            ..whole.clone()
        };
        let private = |mut game: G::Record| {
            let Fixture { number, seed, players } = game.fixture();
            G::keep_private(&mut game, |seat| players[seat] == bot);
            G::stderr_mut(&mut game).for_each(|text| *text = without_cache_paths(text));
            G::fit_stderr(&mut game, STDERR_BYTES_PER_REPLAY);
            let place = |player: &usize| shown.iter().position(|bot| bot == player).unwrap_or(shown.len());
            game.renumbered(Fixture { number, seed, players: players.iter().map(place).collect() })
        };
        let games = numbers.iter().filter_map(|&number| tournament.games.get(number).transpose());
        Ok(Self { setup, games: games.map(|game| game.map(private)).collect::<io::Result<_>>()? })
    }

    /// For a student whose bot sat out.
    pub fn none(tournament: &Tournament<G>) -> Self {
        Self { setup: Setup { bots: Vec::new(), ..tournament.setup.clone() }, games: Vec::new() }
    }

    /// The first forfeits in full, and then a line for each game.
    pub fn text(&self) -> String {
        let headline = |game| paragraph(&G::headline(&self.setup, game));
        let mut text = String::new();
        for game in self.games.iter().filter(|game| result(*game).1).take(EXPLAINED_FORFEITS) {
            text += &format!("\n{}{}", headline(game), indent(&G::evidence(&self.setup, game)));
        }
        if !text.is_empty() {
            text = format!("\n== Forfeits =={text}{}", G::LEGEND.map(paragraph).unwrap_or_default());
        }
        text + "\n== Games ==\n" + &self.games.iter().map(headline).collect::<String>()
    }

    /// Replays of some of each kind: won, lost and forfeited, against each opponent.
    pub fn add_to(&self, page: &mut Page) -> io::Result<()> {
        let kind = |game: &G::Record| (game.fixture().players.into_iter().max(), result(game));
        let mut room = MOST_FILM_BYTES;
        let mut chosen = by_turns(self.games.iter().map(kind).zip(0..).collect());
        chosen.truncate(MOST_REPLAYS);
        let mut games: Vec<G::Record> = Vec::new();
        for game in chosen.into_iter().map(|index| &self.games[index as usize]) {
            games.extend((room > 0).then(|| game.clone()));
            room = room.saturating_sub(G::film_bytes(game));
        }
        games.sort_by_key(|game| game.fixture().number);
        let shortfall = (games.len() < self.games.len()).then(|| {
            format!("These are {} of your {} games. All of them count.", games.len(), self.games.len())
        });
        page::add_games(&self.setup, self.games.len(), &games, shortfall, Reader::Student, page)
    }
}

/// The student's rank, and whether that was by a forfeit.
fn result(game: &impl Record) -> (Option<usize>, bool) {
    let seat = game.fixture().players.iter().position(|&bot| bot == 0);
    let placed = seat.zip(game.outcome().ok());
    placed.map_or((None, false), |(seat, outcome)| {
        (Some(outcome.ranks[seat]), outcome.forfeits[seat].is_some())
    })
}
