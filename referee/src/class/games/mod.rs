//! Marks from a tournament. A student earns the share of the points that their bot wins against the teacher's
//! opponents. Games between classmates give a rating and no marks, so nobody's mark depends on another's work.

mod feedback;
mod report;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::io;

use super::FinalMark;
use super::assessment::{Assessment, give_ranks};
use crate::runner::review;
use crate::stats::elo::Elo;
use crate::store::SolverInfo;
use crate::support::text::{count, list};
use crate::tournament::report::Narrator;
use crate::tournament::{Entrant, Fault, Game, GameTally, Record, Roster, Standing, Tournament};

/// The one reason for having no mark that needs no review.
pub(super) const NO_OPPONENT: &str = "no opponent was named, so the games give ratings and no marks";

pub struct GameGrades<'a, G: Narrator> {
    tournament: &'a Tournament<G>,
    roster: &'a Roster,
    /// By score, and then by rating.
    ranking: Vec<GameGrade<'a>>,
    /// For each bot, the numbers of its games.
    games_of: Vec<Vec<u32>>,
}

struct GameGrade<'a> {
    assessment: Assessment<'a>,
    /// Its index in the setup, and how it did in all. `None` if it sat out.
    bot: Option<(usize, &'a Standing)>,
    /// For each opponent.
    against: Vec<Option<&'a GameTally>>,
}

impl<'a, G: Narrator> GameGrades<'a, G> {
    /// `None` if the tournament is not a class's.
    pub fn of(tournament: &'a Tournament<G>) -> io::Result<Option<Self>> {
        let (Some(roster), setup) = (&tournament.class, &tournament.setup) else { return Ok(None) };
        let mut games_of = vec![Vec::new(); setup.bots.len()];
        let mut first_unjudged = HashMap::new();
        for game in tournament.games.iter() {
            let game = game?;
            let fixture = game.fixture();
            let is_for_marks = fixture.players.iter().any(|bot| setup.opponents().contains(bot));
            for &bot in fixture.players.iter().filter(|bot| !setup.opponents().contains(bot)) {
                games_of[bot].push(fixture.number);
                if is_for_marks && game.outcome().is_err() {
                    first_unjudged.entry(bot).or_insert(fixture.number);
                }
            }
        }
        let bots = places(tournament);
        let grade = |solver: &'a SolverInfo| {
            let bot = bots.get(&*solver.name).copied();
            let between = |opponent| tournament.standings.between(bot?, opponent);
            let against: Vec<_> = setup.opponents().map(between).collect();
            let planned = setup.games_per_pairing * (setup.game.seats() as u32 - 1);
            let is_whole = |tally: &&GameTally| tally.wins + tally.draws + tally.losses == planned;
            let scores: Option<Vec<f64>> =
                against.iter().map(|tally| tally.filter(is_whole)?.score).collect();
            let earned = match (&solver.review, bot.and_then(|bot| first_unjudged.get(&bot)), scores) {
                (Some(review), ..) => Err(review.clone()),
                _ if against.is_empty() => Err(NO_OPPONENT.to_owned()),
                _ if solver.build_error.is_some() => Ok(0.0),
                (_, Some(game), _) => Err(format!("the game's referee gave no result for game {game}")),
                (.., None) => {
                    Err("not all of its games against the opponents have been played out".to_owned())
                }
                (.., Some(scores)) => {
                    Ok(roster.marking.maximum * scores.iter().sum::<f64>() / scores.len() as f64)
                }
            };
            let assessment = Assessment::new(solver, earned, &roster.marking);
            GameGrade { assessment, bot: bot.map(|bot| (bot, &tournament.standings.bots[bot])), against }
        };
        let mut ranking: Vec<GameGrade> = roster.students.iter().map(grade).collect();
        let merit = |grade: &GameGrade| (grade.assessment.score(), grade.elo().and_then(|elo| elo.estimate));
        ranking.sort_by(|one, other| merit(other).partial_cmp(&merit(one)).unwrap_or(Ordering::Equal));
        give_ranks(ranking.iter_mut().map(|grade| &mut grade.assessment));
        Ok(Some(Self { tournament, roster, ranking, games_of }))
    }

    /// In the order of the ranking.
    pub fn final_marks(&self) -> Vec<FinalMark<'a>> {
        self.ranking.iter().map(|grade| grade.assessment.final_mark()).collect()
    }

    fn opponents(&self) -> &'a [String] {
        &self.tournament.setup.bots[self.tournament.setup.opponents()]
    }
}

impl GameGrade<'_> {
    fn elo(&self) -> Option<Elo> {
        self.bot.and_then(|(_, standing)| standing.rating)
    }

    /// Why it sat out, or its forfeits.
    fn remark(&self) -> String {
        let forfeits = self.bot.iter().flat_map(|(_, standing)| &standing.forfeits);
        let causes = forfeits
            .map(|(cause, forfeits)| format!("{} by {cause}", count(forfeits.games as usize, "forfeit")));
        let sat_out = self.assessment.solver.build_error.iter().map(|why| format!("sits out: {why}"));
        list(sat_out.chain(causes))
    }
}

/// The index of each student's bot, by name.
fn places<G: Game>(tournament: &Tournament<G>) -> HashMap<&str, usize> {
    let students = &tournament.setup.bots[..tournament.setup.opponents().start];
    students.iter().map(String::as_str).zip(0..).collect()
}

/// Asks for a review, or raises a flag, where a forfeit may not be the student's own fault.
pub fn review_forfeits<G: Game>(tournament: &mut Tournament<G>, entrants: &[Entrant]) -> io::Result<()> {
    let Some(roster) = &mut tournament.class else { return Ok(()) };
    let mut students: HashMap<_, _> = roster.students.iter_mut().map(|own| (own.name.clone(), own)).collect();
    for game in tournament.games.iter() {
        let game = game?;
        let Ok(outcome) = game.outcome() else { continue };
        for (seat, (&bot, fault)) in game.fixture().players.iter().zip(outcome.forfeits).enumerate() {
            let Entrant { name, runnable, .. } = &entrants[bot];
            if let Some((student, fault)) = students.get_mut(name).zip(fault) {
                review::annotate_failure(student, runnable, fault == Fault::Crash, game.last_words(seat));
            }
        }
    }
    Ok(())
}
