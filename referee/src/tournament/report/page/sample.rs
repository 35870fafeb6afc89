//! The games that a page has room for. A long tournament keeps its forfeits, and a sample of its other games.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bytesize::ByteSize;

use crate::support::text::count;
use crate::tournament::report::Narrator;
use crate::tournament::{Fixture, Outcome, Record, Tournament};

/// A full game takes about 11 kB of a page.
const MOST_GAMES: usize = 500;
const MOST_FORFEITS: usize = 400;
const MOST_FILM_BYTES: usize = 8 << 20;
const MOST_STDERR_BYTES: usize = 4 << 20;

pub struct Sample<G: Narrator> {
    pub games: Vec<G::Record>,
    /// What was left out.
    pub shortfall: Option<String>,
}

impl<G: Narrator> Sample<G> {
    pub fn of(tournament: &Tournament<G>) -> io::Result<Self> {
        let (kept, forfeits) = choose(tournament)?;
        let read = || kept.iter().filter_map(|&number| tournament.games.get(number).transpose());
        let stderr_bytes = read().map(|game| Ok(G::stderr_bytes(&game?))).sum::<io::Result<usize>>()?;
        let stderr_budget = (stderr_bytes > MOST_STDERR_BYTES)
            .then(|| MOST_STDERR_BYTES / kept.len() / tournament.setup.game.seats());
        let fitted = |mut game: G::Record| {
            G::fit_stderr(&mut game, stderr_budget.unwrap_or(usize::MAX));
            game
        };
        let games: Vec<G::Record> = read().map(|game| game.map(fitted)).collect::<io::Result<_>>()?;
        let mut cuts = Vec::new();
        if games.len() < tournament.games.count() {
            cuts.push(format!(
                "{} of the {} games, with {} of the {}",
                games.len(),
                tournament.games.count(),
                games
                    .iter()
                    .filter(|game| game.outcome().is_ok_and(|outcome| outcome.forfeit().is_some()))
                    .count(),
                count(forfeits, "forfeit")
            ));
        }
        cuts.extend(
            stderr_budget.map(|bytes| format!("{} of a bot's stderr in each game", ByteSize(bytes as u64))),
        );
        let shortfall = (!cuts.is_empty()).then(|| {
            format!(
                "To stay small, this page keeps {}. referee report --game N shows any game.",
                cuts.join(", and ")
            )
        });
        Ok(Self { games, shortfall })
    }
}

/// The numbers of the games to keep, and how many forfeits there are in all.
/// Forfeits take turns by bot and cause, and other games by pairing and winner, so that no rare kind is crowded out.
fn choose<G: Narrator>(tournament: &Tournament<G>) -> io::Result<(BTreeSet<u32>, usize)> {
    let (mut forfeits, mut others, mut film_bytes) = (Vec::new(), Vec::new(), 0);
    for game in tournament.games.iter() {
        let game = game?;
        let (Fixture { number, mut players, .. }, outcome) = (game.fixture(), game.outcome());
        film_bytes += G::film_bytes(&game);
        match outcome.as_ref().ok().and_then(Outcome::forfeit) {
            Some((seat, fault)) => forfeits.push(((players[seat], fault), number)),
            None => {
                let winner = outcome.ok().map(|outcome| outcome.winner().map(|seat| players[seat]));
                players.sort_unstable();
                others.push(((players, winner), number));
            }
        }
    }
    fastrand::Rng::with_seed(0).shuffle(&mut others);
    let (forfeits, others) = (by_turns(forfeits), by_turns(others));
    let mean_bytes = film_bytes / tournament.games.count().max(1);
    let most = (MOST_FILM_BYTES / mean_bytes.max(1)).clamp(1, MOST_GAMES);
    let room = (most * MOST_FORFEITS / MOST_GAMES).max(most.saturating_sub(others.len()));
    let mut kept: BTreeSet<u32> = forfeits.iter().copied().take(room).collect();
    kept.extend(others.iter().take(most - kept.len()));
    Ok((kept, forfeits.len()))
}

/// The first game of each kind, then the second of each, and so on.
pub fn by_turns<Kind: Ord>(games: Vec<(Kind, u32)>) -> Vec<u32> {
    let mut seen: BTreeMap<Kind, usize> = BTreeMap::new();
    let with_turn = |(kind, number)| {
        let turn = seen.entry(kind).or_default();
        *turn += 1;
        (*turn, number)
    };
    let mut turns: Vec<(usize, u32)> = games.into_iter().map(with_turn).collect();
    turns.sort_unstable();
    turns.into_iter().map(|(_, number)| number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_kind_of_game_comes_before_the_repeats_of_a_common_one() {
        assert_eq!(by_turns(vec![("won", 1), ("won", 2), ("won", 3), ("lost", 4)]), [1, 4, 2, 3]);
    }
}
