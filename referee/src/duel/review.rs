//! The reference's opinion of a game: a score after each move, and the moves that cost something.

use reference_solver::duel::{Analyst, Appraisal, Outlook, Player, Position, TURN_LIMIT};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GameRecord, Setup};

/// Less than a whole die, because losing one can also improve the rest of the position.
const LEAST_MISTAKE: i32 = Outlook::DIE * 6 / 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    /// How many moves ahead the reference searched.
    pub depth: u8,
    /// Player 0's lead after each legal move.
    pub scores: Vec<Lead>,
    pub mistakes: Vec<Mistake>,
}

/// Player 0's lead in dice, with the reference's best play to follow: 100 is a forced win, and -100 a forced loss.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lead(pub f64);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mistake {
    /// From 1.
    pub turn: usize,
    pub cost: Cost,
    pub better: String,
    /// The lead after the better move.
    pub better_score: Lead,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cost {
    /// About a die or more: one that it gives away, or one that it could have won.
    Die,
    /// The same, and the loser, who could have stayed within a die, is behind from then on.
    DieAndGame,
    /// It lets a forced win go.
    Win,
    /// It allows a forced loss.
    Game,
}

impl Review {
    pub fn of(setup: &Setup, game: &GameRecord, depth: u8) -> Self {
        let (league, replay) = (setup.game.rules.league, game.replay(setup));
        let mut analyst = Analyst::new(league);
        let mut review = Self { depth, scores: Vec::new(), mistakes: Vec::new() };
        for (turn, (line, turns_left)) in (1..).zip(game.moves.iter().zip((1..=TURN_LIMIT).rev())) {
            let mut appraise = || {
                let (board, mover) = replay.before(turn)?;
                let position = Position::new(&board.dice, mover, league).ok()?;
                Some((mover, analyst.appraise(&position, &line.parse().ok()?, turns_left, depth)?))
            };
            let Some((mover, appraisal)) = appraise() else { break };
            review.scores.push(Lead::of(appraisal.played, mover));
            review.mistakes.extend(Cost::of(&appraisal).map(|cost| Mistake {
                turn,
                cost,
                better: appraisal.best_move.to_string(),
                better_score: Lead::of(appraisal.best, mover),
            }));
        }
        if let Some(winner) = game.winner().filter(|_| !game.ending.is_forfeit()) {
            review.mark_turning_point(winner);
        }
        review
    }

    /// Most games are decided long before a search can prove it.
    fn mark_turning_point(&mut self, winner: Player) {
        let last_chance = self.scores.iter().rposition(|lead| lead.of_player(winner) <= 0.0);
        let is_turning_point = |mistake: &&mut Mistake| {
            let index = mistake.turn - 1;
            index % 2 != winner.index()
                && Some(index) > last_chance
                && mistake.better_score.of_player(winner) < 1.0
        };
        if let Some(mistake) = self.mistakes.iter_mut().rfind(is_turning_point)
            && mistake.cost == Cost::Die
        {
            mistake.cost = Cost::DieAndGame;
        }
    }

    pub fn score_after(&self, turn: usize) -> Option<Lead> {
        self.scores.get(turn.checked_sub(1)?).copied()
    }

    pub fn mistake_on(&self, turn: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.turn == turn)
    }
}

impl Lead {
    const FORCED_WIN: f64 = 100.0;

    fn of(outlook: Outlook, player: Player) -> Self {
        let own = match outlook {
            Outlook::Lost => -Self::FORCED_WIN,
            Outlook::Lead(lead) => f64::from(lead) / f64::from(Outlook::DIE),
            Outlook::Won => Self::FORCED_WIN,
        };
        Self(if player == Player::First { own } else { 0.0 - own })
    }

    fn of_player(self, player: Player) -> f64 {
        if player == Player::First { self.0 } else { -self.0 }
    }

    pub fn leader(self) -> Player {
        if self.0 < 0.0 { Player::Second } else { Player::First }
    }

    pub fn is_forced_win(self) -> bool {
        self.0.abs() >= Self::FORCED_WIN
    }
}

impl Cost {
    fn of(appraisal: &Appraisal) -> Option<Self> {
        match (appraisal.played, appraisal.best) {
            (Outlook::Lost, Outlook::Lead(_) | Outlook::Won) => Some(Self::Game),
            (Outlook::Lead(_), Outlook::Won) => Some(Self::Win),
            (Outlook::Lead(played), Outlook::Lead(best)) => {
                (best - played >= LEAST_MISTAKE).then_some(Self::Die)
            }
            _ => None,
        }
    }
}
