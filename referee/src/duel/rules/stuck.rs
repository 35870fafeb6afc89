//! The test that ends a game when the player to move has no move.
//! It repeats a mistake of the original referee's on purpose, because bots are tuned for that arena.

use reference_solver::duel::{Direction, League, Player};

use super::board::{Board, may_capture};
use super::walk::Walk;

/// The arena's stuck test walks the right cells, but rolls the die as if up were down. The top face that it
/// predicts can so be wrong, which matters only to league 2's sum of 7, for a player with nothing but
/// captures left: it may be declared stuck though it has one, or asked for a move though it has none.
/// A move that is played is always judged by the true roll.
fn roll_as_the_arena_does(step: Direction) -> Direction {
    match step {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        sideways => sideways,
    }
}

pub fn is_stuck(board: &Board, player: Player, league: League) -> bool {
    moves_the_arena_sees(board, player, league).next().is_none()
}

/// Whether the mistake changes the answer of [`is_stuck`].
pub fn is_misjudged(board: &Board, player: Player, league: League) -> bool {
    is_stuck(board, player, league) != moves(board, player, league, |step| step).next().is_none()
}

pub fn moves_the_arena_sees(board: &Board, player: Player, league: League) -> impl Iterator<Item = Walk> {
    moves(board, player, league, roll_as_the_arena_does)
}

fn moves(
    board: &Board,
    player: Player,
    league: League,
    roll: fn(Direction) -> Direction,
) -> impl Iterator<Item = Walk> {
    let walks_of = move |die| {
        let mut pending = vec![Walk::start(die)];
        std::iter::from_fn(move || {
            loop {
                let walk = pending.pop()?;
                if walk.is_complete() {
                    return Some(walk);
                }
                let longer = |step| Some(walk.advanced(board.next_cell(&walk, step).ok()?, roll(step)));
                pending.extend(Direction::ALL.into_iter().filter_map(longer));
            }
        })
    };
    let may_land = move |walk: &Walk| {
        board.die_on(walk.die.cell).is_none_or(|victim| may_capture(league, walk.die, victim))
    };
    board.dice_of(player).flat_map(walks_of).filter(may_land)
}
