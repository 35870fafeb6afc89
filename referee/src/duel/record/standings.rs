//! The standings and the cross table: a pure function of a tournament's setup and games.
//! Games are counted in the order of their numbers, so how they were spread over jobs or shards changes nothing.

use std::collections::BTreeMap;
use std::io;

use reference_solver::duel::Player;
use schemars::JsonSchema;
use serde::Serialize;

use super::times::{Histogram, MoveTimes};
use super::{GameLog, GameRecord, Setup};
use crate::duel::rules::GameEnding;
use crate::model::Millis;
use crate::stats::elo::Elo;
use crate::stats::pairs::Pairs;
use crate::stats::sprt::Evidence;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Standings {
    /// In the order of `setup.bots`.
    pub bots: Vec<Standing>,
    /// The cross table: one entry for each two bots that have met.
    pub pairings: Vec<Pairing>,
    /// The test as it stood when it first reached a bound, or else after the last pair.
    pub sprt: Option<Evidence>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Standing {
    pub name: String,
    /// Against all of its opponents together.
    pub tally: GameTally,
    /// The games that it lost by a fault of its program, by cause.
    pub forfeits: BTreeMap<GameEnding, Forfeits>,
    /// Of its first answer in each game, which includes starting the program.
    pub first_move_times: Option<MoveTimes>,
    /// Of its later answers.
    pub move_times: Option<MoveTimes>,
    /// Its answers that were over the limit on the wall clock, but not once its waiting was taken off.
    pub forgiven: Forgiven,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Forgiven {
    pub moves: u64,
    /// The games that have such a move, each of which the plain wall clock would have ended.
    pub games: u32,
    /// The longest of them on the wall clock.
    pub worst_ms: Option<Millis>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Forfeits {
    pub games: u32,
    /// The number of the first such game.
    pub first: u32,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Pairing {
    /// Indices in `setup.bots`, the lower first.
    pub bots: [usize; 2],
    /// Each one's results against the other.
    pub tallies: [GameTally; 2],
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct GameTally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The share of the points, from 0 to 1, with half a point for a draw. Null before the first game.
    pub score: Option<f64>,
    pub pairs: Pairs,
    /// From the complete pairs alone. Null before the first.
    pub elo: Option<Elo>,
}

/// The counts from which standings are drawn up, fed one game at a time.
pub struct Scoreboard<'a> {
    setup: &'a Setup,
    bots: Vec<BotCounts>,
    /// For a bot and its opponent, the bot's results.
    meetings: BTreeMap<[usize; 2], Counts>,
    /// The number of the last game, and the half-points that its player 0 won.
    last: Option<(u32, usize)>,
    evidence: Option<Evidence>,
}

#[derive(Default)]
struct BotCounts {
    counts: Counts,
    forfeits: BTreeMap<GameEnding, Forfeits>,
    first_move_times: Histogram,
    move_times: Histogram,
    forgiven: Forgiven,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    by_half_points: [u32; 3],
    pairs: Pairs,
}

impl Standings {
    pub fn of(setup: &Setup, games: &GameLog) -> io::Result<Self> {
        let mut scoreboard = Scoreboard::new(setup);
        for game in games.iter() {
            scoreboard.add(&game?);
        }
        Ok(scoreboard.standings())
    }

    /// The bots with their indices, best score first.
    pub fn ranked(&self) -> Vec<(usize, &Standing)> {
        let mut ranked: Vec<_> = self.bots.iter().enumerate().collect();
        let score = |standing: &Standing| standing.tally.score.unwrap_or(-1.0);
        ranked.sort_by(|(_, one), (_, other)| score(other).total_cmp(&score(one)));
        ranked
    }

    /// A cell of the cross table, if the two have met.
    pub fn between(&self, bot: usize, opponent: usize) -> Option<&GameTally> {
        let bots = [bot.min(opponent), bot.max(opponent)];
        let index = self.pairings.binary_search_by_key(&bots, |pairing| pairing.bots).ok()?;
        Some(&self.pairings[index].tallies[usize::from(bot > opponent)])
    }
}

impl<'a> Scoreboard<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let bots = setup.bots.iter().map(|_| BotCounts::default()).collect();
        Self {
            setup,
            bots,
            meetings: BTreeMap::new(),
            last: None,
            evidence: setup.sprt.map(|_| Evidence::default()),
        }
    }

    /// Games must come in the order of their numbers, though some may be missing.
    pub fn add(&mut self, game: &GameRecord) {
        let half_points = |player| game.winner().map_or(1, |winner| if winner == player { 2 } else { 0 });
        let last = self.last.replace((game.number, half_points(Player::First)));
        let first_leg = last.filter(|&(number, _)| number % 2 == 1 && number + 1 == game.number);
        for player in Player::BOTH {
            let [bot, opponent] = [player, player.opponent()].map(|side| game.players[side.index()]);
            // The sides were the other way round in the first leg.
            let earlier = first_leg.map(|(_, won)| if player == Player::Second { won } else { 2 - won });
            self.meetings.entry([bot, opponent]).or_default().add(half_points(player), earlier);
            self.bots[bot].counts.add(half_points(player), earlier);
            self.bots[bot].add_conduct(self.setup, game, player);
        }
        if self.evidence.is_some_and(|evidence| evidence.accepted.is_none()) {
            self.evidence = self.setup.sprt.map(|sprt| sprt.weigh(self.bots[0].counts.pairs));
        }
    }

    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// The first bot's wins, draws and losses.
    pub fn first_bots_results(&self) -> [u32; 3] {
        let [losses, draws, wins] = self.bots[0].counts.by_half_points;
        [wins, draws, losses]
    }

    fn standings(self) -> Standings {
        let pairing = |[host, guest]: [usize; 2]| {
            let tallies =
                [self.meetings.get(&[host, guest])?.tally(), self.meetings.get(&[guest, host])?.tally()];
            Some(Pairing { bots: [host, guest], tallies })
        };
        let standing = |(name, bot): (&String, BotCounts)| Standing {
            name: name.clone(),
            tally: bot.counts.tally(),
            first_move_times: bot.first_move_times.summary(),
            move_times: bot.move_times.summary(),
            forfeits: bot.forfeits,
            forgiven: bot.forgiven,
        };
        Standings {
            pairings: self.setup.pairings().filter_map(pairing).collect(),
            bots: self.setup.bots.iter().zip(self.bots).map(standing).collect(),
            sprt: self.evidence,
        }
    }
}

impl BotCounts {
    fn add_conduct(&mut self, setup: &Setup, game: &GameRecord, player: Player) {
        if game.forfeited_by() == Some(player) {
            self.forfeits.entry(game.ending).or_insert(Forfeits { games: 0, first: game.number }).games += 1;
        }
        let mut times = game.times_us.iter().copied().skip(player.index()).step_by(2);
        times.next().into_iter().for_each(|micros| self.first_move_times.add(micros));
        times.for_each(|micros| self.move_times.add(micros));
        let earlier = self.forgiven.moves;
        let turns = (player.index() + 1..=game.moves.len()).step_by(2);
        for wall in turns.filter_map(|turn| game.forgiven_time(setup, turn)) {
            self.forgiven.moves += 1;
            self.forgiven.worst_ms = self.forgiven.worst_ms.max(Some(Millis(wall)));
        }
        self.forgiven.games += u32::from(self.forgiven.moves > earlier);
    }
}

impl Counts {
    fn add(&mut self, half_points: usize, in_first_leg: Option<usize>) {
        self.by_half_points[half_points] += 1;
        if let Some(earlier) = in_first_leg {
            self.pairs.0[earlier + half_points] += 1;
        }
    }

    fn tally(self) -> GameTally {
        let [losses, draws, wins] = self.by_half_points;
        let games = wins + draws + losses;
        let score = (games > 0).then(|| f64::from(2 * wins + draws) / f64::from(2 * games));
        GameTally { wins, draws, losses, score, pairs: self.pairs, elo: Elo::of(self.pairs) }
    }
}
