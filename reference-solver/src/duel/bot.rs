//! The three built-in players, behind one interface: a turn's dice in, a move out.
//! Their random choices are seeded by the board, so the same game is played the same way again.

use std::time::{Duration, Instant};

use super::search::{Limit, Search, Weights};
use super::{Die, ImpossibleBoard, League, Move, Player, Position, TURN_LIMIT, greedy};

/// How a bot chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Any legal move, each as likely as the next.
    Random,
    /// Captures when it can, and avoids moves after which it can be captured.
    Greedy,
    /// Alpha-beta search.
    Reference,
}

/// How much [`Strategy::Reference`] searches for each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// As deep as it gets in this time.
    Time(Duration),
    /// This many moves ahead, and at least one, however long that takes. Play is then repeatable.
    Depth(u8),
}

/// A player for one game. It counts the turns, which its input does not tell it.
pub struct Bot {
    strategy: Strategy,
    league: League,
    effort: Effort,
    search: Option<Search>,
    /// Both players' moves from the next turn of this bot to the turn limit, once it has seen a board.
    turns_left: Option<u8>,
}

impl Bot {
    /// A bot that has not yet been asked for a move.
    pub fn new(strategy: Strategy, league: League, effort: Effort) -> Self {
        Self { strategy, league, effort, search: None, turns_left: None }
    }

    /// Chooses a move for the dice of [`Player::First`], or `None` if they have no legal move.
    pub fn answer(&mut self, dice: &[Die]) -> Result<Option<Move>, ImpossibleBoard> {
        let limit = match self.effort {
            Effort::Time(time) => Limit { depth: u8::MAX, deadline: Instant::now().checked_add(time) },
            Effort::Depth(depth) => Limit { depth, deadline: None },
        };
        let position = Position::new(dice, Player::First, self.league)?;
        let turns_left = self.count_turn(dice);
        let mut random = fastrand::Rng::with_seed(position.key() ^ u64::from(turns_left));
        let mut shuffled_hops = || {
            let mut hops = position.hops();
            random.shuffle(&mut hops);
            hops
        };
        let hop = match self.strategy {
            Strategy::Random => return Ok(random.choice(position.moves()).map(|(chosen, _)| chosen)),
            Strategy::Greedy => greedy::best(&position, &shuffled_hops()),
            Strategy::Reference => {
                let search = self.search.get_or_insert_with(|| Search::new(Weights::tuned(self.league)));
                search.best(&position, shuffled_hops(), turns_left, limit)
            }
        };
        Ok(hop.and_then(|hop| position.move_for(hop)))
    }

    /// Returns the turns left, this one included.
    fn count_turn(&mut self, dice: &[Die]) -> u8 {
        // The list starts with a die of whoever moved first, at least until a player's first answer.
        let moves_second = dice.first().is_some_and(|die| die.owner == Player::Second);
        let left = self.turns_left.unwrap_or(TURN_LIMIT - u8::from(moves_second));
        self.turns_left = Some(left.saturating_sub(2).max(1));
        left
    }
}
