//! Games played inside one process between copies of the search, at a fixed depth.
//! They keep the evaluation honest: a change of weights has to earn its place here.

use std::collections::HashSet;

use super::*;
use crate::duel::orientation::{Orientation, Rotation};
use crate::duel::{Cell, Die, Direction, League, Player, TURN_LIMIT};

fn random_opening(random: &mut fastrand::Rng, league: League) -> Position {
    let mut dice = Vec::new();
    for (owner, row) in [(Player::First, 0), (Player::Second, 7)] {
        for column in 0..8 {
            let rolls = 0..random.u8(10..12);
            let rotation =
                rolls.fold(Rotation::default(), |turn, _| turn.then(Direction::ALL[random.usize(..4)]));
            let faces = Orientation::default().rotated(rotation).faces();
            dice.push(Die { owner, cell: Cell::new(column, row).unwrap(), faces });
        }
    }
    Position::new(&dice, Player::First, league).unwrap()
}

/// 1 if the first player wins, 0 for a draw and -1 if it loses.
fn play(mut position: Position, players: [Weights; 2], depth: u8) -> i32 {
    let mut searches = players.map(Search::new);
    for turn in 0..TURN_LIMIT {
        let mover = usize::from(turn % 2);
        let limit = Limit { depth, deadline: None };
        match searches[mover].best(&position, position.hops(), TURN_LIMIT - turn, limit) {
            Some(hop) => position = position.after(hop),
            None => return [-1, 1][mover],
        }
    }
    position.lead().signum()
}

/// The challenger's wins less its losses, with each opening played from both sides.
fn margin(
    challenger: Weights,
    holder: Weights,
    league: League,
    depth: u8,
    seeds: std::ops::Range<u64>,
) -> i32 {
    let pair = |seed| {
        let opening = random_opening(&mut fastrand::Rng::with_seed(seed), league);
        play(opening, [challenger, holder], depth) - play(opening, [holder, challenger], depth)
    };
    seeds.map(pair).sum()
}

#[test]
fn the_tuned_weights_beat_counting_dice_alone() {
    for league in [League::One, League::Two] {
        let margin = margin(Weights::tuned(league), Weights::default(), league, 1, 0..20);
        assert!(margin >= 20, "league {league}: only {margin} more wins than losses in 40 games");
    }
}

#[test]
fn the_search_is_offered_each_distinct_move_exactly_once() {
    let mut random = fastrand::Rng::with_seed(1);
    for league in [League::One, League::Two] {
        let mut position = random_opening(&mut random, league);
        for _ in 0..TURN_LIMIT {
            let expected: HashSet<_> = position.moves().into_iter().map(|(_, after)| after).collect();
            let mut hops = Vec::new();
            Stage::Captures.push_hops(&position, &mut hops);
            assert_eq!(position.can_capture(), !hops.is_empty());
            Stage::Quiet.push_hops(&position, &mut hops);
            assert_eq!(hops.len(), expected.len());
            assert_eq!(hops.iter().map(|&hop| position.after(hop)).collect::<HashSet<_>>(), expected);
            let Some(hop) = random.choice(hops) else { break };
            position = position.after(hop);
        }
    }
}
