//! What a run sets out to play, and whether that is the tournament which an earlier run began.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Entrant, Game, Roster, Setup};
use crate::store::Shard;
use crate::support::text::{excerpt, list};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan<G> {
    pub setup: Setup<G>,
    /// Empty for the whole tournament.
    pub shards: Vec<Shard>,
    /// One for each bot, or none if they are not known.
    pub fingerprints: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Roster>,
}

impl<G: Game> Plan<G> {
    pub fn new(setup: Setup<G>, entrants: &[Entrant], shard: Option<Shard>) -> Self {
        Self {
            setup,
            shards: shard.into_iter().collect(),
            fingerprints: entrants.iter().map(|entrant| entrant.runnable.identity()).collect(),
            class: None,
        }
    }

    /// Only the number of games may differ, and it may only grow.
    pub fn check_continues(&self, earlier: &Self) -> Result<()> {
        let (now, then) = (&self.setup, &earlier.setup);
        ensure!(then.runs.is_empty(), "it is a sum of several runs");
        ensure!(now.bots == then.bots, "its bots were {}", excerpt(&list(&then.bots), 500));
        let flag = now.flag_that_differs(then).or_else(|| {
            first_change([
                ("--seed", now.first_seed != then.first_seed),
                ("--time-factor", now.time_factors != then.time_factors),
                ("--shard", self.shards != earlier.shards),
            ])
        });
        if let Some(flag) = flag {
            bail!("{flag} has changed");
        }
        ensure!(
            now.games_per_pairing >= then.games_per_pairing,
            "it was to have --games {}, which may only grow",
            then.games_per_pairing
        );
        ensure!(
            earlier.fingerprints.len() == now.bots.len(),
            "it does not record which programs played: play on from a later --seed into another file, \
             and add the two up with `referee report`"
        );
        for ((name, now), then) in now.bots.iter().zip(&self.fingerprints).zip(&earlier.fingerprints) {
            ensure!(now == then, "{name} has changed, or is built in another way");
        }
        Ok(())
    }
}

impl<G: Game> Setup<G> {
    /// Of those that say how games are played and judged, rather than by whom and on which seeds.
    pub(super) fn flag_that_differs(&self, other: &Self) -> Option<&'static str> {
        let Self {
            game,
            schedule,
            sprt,
            must_pass,
            min_score,
            bots: _,
            time_factors: _,
            games_per_pairing: _,
            first_seed: _,
            runs: _,
        } = self;
        let of_game =
            game.flag_that_differs(&other.game).or(game.limits().flag_that_differs(other.game.limits()));
        of_game.or(first_change([
            ("--gauntlet or --class", *schedule != other.schedule),
            ("--sprt or one of its bounds", *sprt != other.sprt),
            ("--must-pass", *must_pass != other.must_pass),
            ("--min-score", *min_score != other.min_score),
        ]))
    }
}

/// The first flag that has changed.
pub fn first_change<const N: usize>(flags: [(&'static str, bool); N]) -> Option<&'static str> {
    flags.into_iter().find_map(|(flag, has_changed)| has_changed.then_some(flag))
}
