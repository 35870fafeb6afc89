//! The `reference` bot's opinion of a move that somebody else has played.

use super::search::{DIE, Score, Search, WIN, Weights};
use super::{League, Move, Position};

/// How a game stands for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    /// It loses against the best play.
    Lost,
    /// Its lead in thousandths of a die, which is negative if it is behind.
    Lead(i32),
    /// It wins against any play.
    Won,
}

/// A move beside the best one, both as the player who moved sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The outlook after the move that was played.
    pub played: Outlook,
    /// The best move that the search found. It is no worse than the one played.
    pub best_move: Move,
    /// The outlook after that move.
    pub best: Outlook,
}

/// Appraises the moves of one game. The same questions in the same order get the same answers.
pub struct Analyst(Search);

impl Outlook {
    /// The lead that one die is worth.
    pub const DIE: i32 = DIE;

    fn of(score: Score) -> Self {
        match score {
            WIN.. => Self::Won,
            _ if score <= -WIN => Self::Lost,
            lead => Self::Lead(lead),
        }
    }
}

impl Analyst {
    /// An analyst for positions of this league.
    pub fn new(league: League) -> Self {
        Self(Search::new(Weights::tuned(league)))
    }

    /// Searches `depth` moves ahead, `played` included. `turns_left` counts both players' turns, from this
    /// one to the turn limit. Gives `None` if the move is not legal or no turn is left.
    pub fn appraise(
        &mut self,
        position: &Position,
        played: &Move,
        turns_left: u8,
        depth: u8,
    ) -> Option<Appraisal> {
        let (_, after) = position.moves().into_iter().find(|(legal, _)| legal == played)?;
        let mut hops = position.hops();
        let index = hops.iter().position(|&hop| position.after(hop) == after).filter(|_| turns_left > 0)?;
        hops.swap(0, index);
        let [played, best] = self.0.compare(position, &mut hops, turns_left, depth)?.map(Outlook::of);
        Some(Appraisal { played, best_move: position.move_for(hops[0])?, best })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::Player;

    fn appraise(dice: &[&str], played: &str, turns_left: u8) -> Option<Appraisal> {
        let dice: Vec<_> = dice.iter().map(|die| die.parse().unwrap()).collect();
        let position = Position::new(&dice, Player::First, League::One).unwrap();
        Analyst::new(League::One).appraise(&position, &played.parse().unwrap(), turns_left, 2)
    }

    #[test]
    fn a_move_into_the_reach_of_the_enemy_loses_the_last_die_unless_the_game_ends_first() {
        let dice = ["0 A1 1 5 6 4 2 3", "1 C1 1 5 6 4 2 3"];
        let appraisal = appraise(&dice, "A1 R", 100).unwrap();
        assert_eq!((appraisal.played, appraisal.best_move.to_string()), (Outlook::Lost, "A1 U".to_owned()));
        assert!(appraisal.best > Outlook::Lost);
        assert_eq!(appraise(&dice, "A1 R", 1).unwrap().played, Outlook::Lead(0));
    }

    #[test]
    fn an_illegal_move_has_no_appraisal() {
        let dice = ["0 A1 1 5 6 4 2 3", "1 B1 1 5 6 4 2 3"];
        assert_eq!(appraise(&dice, "A1 R", 100).unwrap().played, Outlook::Won);
        assert_eq!(appraise(&dice, "A1 L", 100), None);
        assert_eq!(appraise(&dice, "A1 R", 0), None);
    }
}
