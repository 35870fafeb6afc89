//! The counts from which standings are drawn up, fed one game at a time.
//! Each two seats of a game are a win, a draw or a loss, so a game of three gives a bot two results.

use std::collections::BTreeMap;
use std::time::Duration;

use super::fixtures::Fixtures;
use super::standings::{Forgiven, GameTally, Occurrences, Pairing, Standing, Standings};
use super::times::Histogram;
use super::{Fault, Fixture, Game, Outcome, Record, Setup};
use crate::model::Millis;
use crate::stats::elo::Elo;
use crate::stats::sprt::Evidence;
use crate::stats::trials::Trials;

pub struct Scoreboard<'a, G> {
    setup: &'a Setup<G>,
    fixtures: &'a Fixtures,
    bots: Vec<BotCounts>,
    /// For a bot and its opponent, the bot's results.
    meetings: BTreeMap<[usize; 2], Counts>,
    /// The games so far of the latest rotation.
    rotation: Vec<(Fixture, Outcome)>,
    /// Which trial is open, and what each bot has won in it against each other.
    trial: (u32, BTreeMap<[usize; 2], Results>),
    evidence: Option<Evidence>,
    unjudged: Option<Occurrences>,
}

#[derive(Default)]
struct BotCounts {
    counts: Counts,
    forfeits: BTreeMap<Fault, Occurrences>,
    first_move_times: Histogram,
    move_times: Histogram,
    forgiven: Forgiven,
}

#[derive(Default)]
struct Counts {
    results: Results,
    trials: Trials,
}

/// Losses, draws and wins.
#[derive(Clone, Copy, Default)]
struct Results([u32; 3]);

/// Each bot of a game with each other one, and the half-points that it won against that one.
pub(super) fn meetings(players: &[usize], outcome: &Outcome) -> impl Iterator<Item = ([usize; 2], usize)> {
    let seats = 0..players.len();
    let couples = seats.clone().flat_map(move |seat| seats.clone().map(move |other| (seat, other)));
    couples.map(|(seat, other)| ([players[seat], players[other]], outcome.half_points(seat, other))).filter(
        |&([bot, opponent], half_points)| bot != opponent && !(outcome.is_cut_short && half_points == 1),
    )
}

impl<'a, G: Game> Scoreboard<'a, G> {
    pub fn new(setup: &'a Setup<G>, fixtures: &'a Fixtures) -> Self {
        Self {
            setup,
            fixtures,
            bots: setup.bots.iter().map(|_| BotCounts::default()).collect(),
            meetings: BTreeMap::new(),
            rotation: Vec::new(),
            trial: Default::default(),
            evidence: setup.sprt.map(|_| Evidence::default()),
            unjudged: None,
        }
    }

    /// Games must come in the order of their numbers, though some may be missing.
    pub fn add(&mut self, game: &G::Record) {
        let fixture = game.fixture();
        let Ok(outcome) = game.outcome() else {
            self.unjudged.get_or_insert(Occurrences { games: 0, first: fixture.number }).games += 1;
            return;
        };
        for (meeting @ [bot, _], half_points) in meetings(&fixture.players, &outcome) {
            self.meetings.entry(meeting).or_default().results.0[half_points] += 1;
            self.bots[bot].counts.results.0[half_points] += 1;
        }
        self.add_conduct(game, &fixture, &outcome);

        let (number, fixtures) = (fixture.number, self.fixtures);
        self.rotation
            .retain(|(earlier, _)| fixtures.rotation_of(earlier.number) == fixtures.rotation_of(number));
        self.rotation.push((fixture, outcome));
        if self.rotation.len() == self.setup.game.seats() {
            self.add_rotation(number);
        }
    }

    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// The first bot's wins, draws and losses.
    pub fn first_bots_results(&self) -> [u32; 3] {
        let Results([losses, draws, wins]) = self.bots[0].counts.results;
        [wins, draws, losses]
    }

    pub fn standings(mut self) -> Standings {
        self.close_trial();
        let has_pairs = self.setup.game.seats() == 2;
        let pairing = |(&[host, guest], counts): (&[usize; 2], &Counts)| {
            let other = self.meetings.get(&[guest, host]).filter(|_| host < guest)?;
            Some(Pairing { bots: [host, guest], tallies: [counts, other].map(|own| own.tally(has_pairs)) })
        };
        let standing = |(name, bot): (&String, BotCounts)| Standing {
            name: name.clone(),
            tally: bot.counts.tally(has_pairs),
            rating: None,
            first_move_times: bot.first_move_times.summary(),
            move_times: bot.move_times.summary(),
            forfeits: bot.forfeits,
            forgiven: bot.forgiven,
        };
        Standings {
            pairings: self.meetings.iter().filter_map(pairing).collect(),
            bots: self.setup.bots.iter().zip(self.bots).map(standing).collect(),
            sprt: self.evidence,
            unjudged: self.unjudged,
        }
    }

    /// With two seats a rotation is a trial. With more, two bots meet in several pairings, so a round is one.
    fn add_rotation(&mut self, last_game: u32) {
        let games_per_trial = if self.setup.game.seats() == 2 { 2 } else { self.fixtures.games_per_round() };
        let trial = (last_game - 1) / games_per_trial;
        if trial != self.trial.0 {
            self.close_trial();
            self.trial.0 = trial;
        }
        for (fixture, outcome) in self.rotation.drain(..) {
            for (meeting, half_points) in meetings(&fixture.players, &outcome) {
                self.trial.1.entry(meeting).or_default().0[half_points] += 1;
            }
        }
        if last_game.is_multiple_of(games_per_trial) {
            self.close_trial();
        }
    }

    fn close_trial(&mut self) {
        let mut totals: BTreeMap<usize, Results> = BTreeMap::new();
        for (meeting @ [bot, _], results) in std::mem::take(&mut self.trial.1) {
            self.meetings.entry(meeting).or_default().trials.extend(results.score());
            let Results(total) = totals.entry(bot).or_default();
            total.iter_mut().zip(results.0).for_each(|(total, more)| *total += more);
        }
        for (&bot, results) in &totals {
            self.bots[bot].counts.trials.extend(results.score());
        }
        if !totals.is_empty() && self.evidence.is_some_and(|evidence| evidence.accepted.is_none()) {
            self.evidence = self.setup.sprt.map(|sprt| sprt.weigh(&self.bots[0].counts.trials));
        }
    }

    fn add_conduct(&mut self, game: &G::Record, fixture: &Fixture, outcome: &Outcome) {
        for (seat, &index) in fixture.players.iter().enumerate() {
            let bot = &mut self.bots[index];
            if let Some(fault) = outcome.forfeits[seat] {
                bot.forfeits.entry(fault).or_insert(Occurrences { games: 0, first: fixture.number }).games +=
                    1;
            }
            let earlier = bot.forgiven.moves;
            for (nth, answer) in game.answers().filter(|answer| answer.seat == seat).enumerate() {
                let times = if nth == 0 { &mut bot.first_move_times } else { &mut bot.move_times };
                times.add(answer.charged_us);
                let wall = answer.wall_us.map(|micros| Duration::from_micros(micros.into()));
                if let Some(wall) = wall.filter(|&wall| wall > self.setup.time_limit(index, nth == 0)) {
                    bot.forgiven.moves += 1;
                    bot.forgiven.worst_ms = bot.forgiven.worst_ms.max(Some(Millis(wall)));
                }
            }
            bot.forgiven.games += u32::from(bot.forgiven.moves > earlier);
        }
    }
}

impl Results {
    fn score(self) -> Option<f64> {
        let Self([losses, draws, wins]) = self;
        let count = wins + draws + losses;
        (count > 0).then(|| f64::from(2 * wins + draws) / f64::from(2 * count))
    }
}

impl Counts {
    fn tally(&self, has_pairs: bool) -> GameTally {
        let Results([losses, draws, wins]) = self.results;
        let pairs = has_pairs.then(|| self.trials.as_pairs());
        GameTally { wins, draws, losses, score: self.results.score(), pairs, elo: Elo::of(&self.trials) }
    }
}
