//! Joins saved tournaments: the shards of one, or whole runs of the same bots on different seeds.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};

use super::setup::Run;
use super::standings::Standings;
use super::{Fixture, Game, GameLog, Record, Schedule, Setup, Tournament};
use crate::store::Shard;
use crate::store::shard::Merger;

impl<G: Game> Merger for Tournament<G> {
    type File = Self;

    fn shards(file: &Self) -> &[Shard] {
        &file.shards
    }

    fn start(_: &str, first: Self) -> Result<Self> {
        Ok(first)
    }

    fn mismatch(&self, file: &Self) -> Option<&'static str> {
        const DIFFERENT: &str = "they are from tournaments with different bots or flags";
        match (self.shards.is_empty(), file.shards.is_empty()) {
            (false, false)
                if self.class.iter().zip(&file.class).any(|(own, other)| !own.agrees_with(other)) =>
            {
                Some("their submissions or their marking policies differ")
            }
            (true, true) if self.setup.is_class() || file.setup.is_class() => {
                Some("a class's runs cannot be added up: `duel --resume` with a larger --games extends one")
            }
            (false, false) => {
                let but_for_the_game = Setup { game: self.setup.game.clone(), ..file.setup.clone() };
                (but_for_the_game != self.setup || !self.setup.game.is_played_in(&file.setup.game))
                    .then_some(DIFFERENT)
            }
            (true, true) => match self.setup.places_of_bots(&file.setup) {
                None => Some(DIFFERENT),
                Some(places) => {
                    let has_changed = |(fingerprint, &place): (&String, &usize)| {
                        self.fingerprints.get(place).is_some_and(|own| own != fingerprint)
                    };
                    let changed = file.fingerprints.iter().zip(&places).any(has_changed);
                    changed.then_some("a bot was changed, or built in another way, between the two runs")
                }
            },
            _ => Some("they are not both shards"),
        }
    }

    fn add(&mut self, name: &str, mut file: Self) -> Result<()> {
        if let Some((own, other)) = self.class.as_mut().zip(file.class.take()) {
            own.learn_from(other);
        }
        self.interrupted |= file.interrupted;
        self.could_not_forgive |= file.could_not_forgive;
        if file.shards.is_empty() {
            return self.add_run(file).with_context(|| format!("cannot add {name}"));
        }
        Ok(file.games.iter().try_for_each(|game| self.games.push(&game?))?)
    }

    fn finish(self, shards: Vec<Shard>) -> Result<Self> {
        Ok(Self { shards, standings: Standings::of(&self.setup, &self.games)?, ..self })
    }
}

impl<G: Game> Tournament<G> {
    /// Numbers the other's games on from this one's.
    fn add_run(&mut self, other: Self) -> Result<()> {
        let places = self.setup.places_of_bots(&other.setup).context("it has other bots")?;
        let (mut runs, added) =
            (runs_played(&self.setup, &self.games), runs_played(&other.setup, &other.games));
        for run in &added {
            if let Some(seed) = runs.iter().find_map(|earlier| earlier.seed_shared_with(*run, G::SEED_BITS)) {
                bail!("the opening of seed {seed} is in an earlier file too, and would count twice");
            }
        }
        let earlier_rounds: u32 = runs.iter().map(|run| run.seeds).sum();
        runs.extend(added);
        self.setup.set_runs(runs);
        self.setup.check()?;
        let (own, others) = (self.setup.fixtures(), other.setup.fixtures());
        let round = own.games_per_round();
        let numbers: HashMap<_, _> = (1..=round).map(|number| (own.get(number).players, number)).collect();
        for game in other.games.iter() {
            let game = game?;
            let Fixture { number, seed, players } = game.fixture();
            let players: Vec<usize> = players.iter().map(|&bot| places[bot]).collect();
            let in_round = numbers.get(&players).context("its bots sit in another order")?;
            let number = (earlier_rounds + others.round_of(number)) * round + in_round;
            self.games.push(&game.renumbered(Fixture { number, seed, players }))?;
        }
        Ok(())
    }
}

/// The runs without the seeds that they never reached, as when a test has stopped early.
fn runs_played<G: Game>(setup: &Setup<G>, games: &GameLog<G::Record>) -> Vec<Run> {
    let mut rounds_left =
        games.numbers().next_back().map_or(0, |number| setup.fixtures().round_of(number) + 1);
    let reached = |run: Run| {
        let seeds = run.seeds.min(rounds_left);
        rounds_left -= seeds;
        (seeds > 0).then_some(Run { seeds, ..run })
    };
    setup.runs().into_iter().filter_map(reached).collect()
}

impl<G: Game> Setup<G> {
    /// Where each of the other's bots stands among these, if the two differ only in their seeds and
    /// in an order of the bots that means nothing.
    fn places_of_bots(&self, other: &Self) -> Option<Vec<usize>> {
        let place = |name| self.bots.iter().position(|own| own == name);
        let places: Vec<usize> = other.bots.iter().map(place).collect::<Option<_>>()?;
        let first_bot_is_special =
            self.schedule == Schedule::Gauntlet || self.sprt.is_some() || self.min_score.is_some();
        let has_same_bots = places.len() == self.bots.len()
            && (0..places.len()).all(|bot| {
                places.contains(&bot) && self.time_limit(places[bot], true) == other.time_limit(bot, true)
            })
            && (places[0] == 0 || !first_bot_is_special);
        (has_same_bots && self.flag_that_differs(other).is_none()).then_some(places)
    }
}
