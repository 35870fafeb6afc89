//! Rates all bots on one scale, where a score alone would depend on whom each has met.

use std::collections::BTreeMap;
use std::io;

use super::fixtures::Fixtures;
use super::scoreboard::meetings;
use super::{GameLog, Record};
use crate::stats::elo::Elo;
use crate::stats::ratings::{Meeting, Ratings};

/// `totals` are the results between each two bots. The games are read again, to see how those vary by seed.
pub(super) fn rate<R: Record>(
    bots: usize,
    totals: Vec<Meeting>,
    fixtures: &Fixtures,
    games: &GameLog<R>,
) -> io::Result<Vec<Option<Elo>>> {
    let mut ratings = Ratings::fit(bots, totals);
    let (mut round, mut sums) = (0, BTreeMap::<[usize; 2], Meeting>::new());
    let mut close_round = |sums: &mut BTreeMap<_, _>| {
        if !sums.is_empty() {
            ratings.add_trial(&Vec::from_iter(std::mem::take(sums).into_values()));
        }
    };
    for game in games.iter() {
        let game = game?;
        let (fixture, Ok(outcome)) = (game.fixture(), game.outcome()) else { continue };
        if std::mem::replace(&mut round, fixtures.round_of(fixture.number)) != round {
            close_round(&mut sums);
        }
        for (bots, half_points) in
            meetings(&fixture.players, &outcome).filter(|([one, other], _)| one < other)
        {
            let sum = sums.entry(bots).or_insert(Meeting { bots, results: 0.0, points: 0.0 });
            sum.results += 1.0;
            sum.points += half_points as f64 / 2.0;
        }
    }
    close_round(&mut sums);
    Ok(ratings.finish())
}
